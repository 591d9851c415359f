"""Link a corpus's terms to nLab pages and Wikidata items. A wrong link is worse than none."""

from collections.abc import Mapping, MutableMapping, Sequence

from extractors.opentapioca.disambiguation import LEAST_CONFIDENCE, Choice, disambiguate
from extractors.opentapioca.evidence import Spot
from extractors.opentapioca.names import everyday_senses
from kg.indexes import Indexes
from kg.linking.pages import choose_pages, page_of
from kg.records import Entry, Links, WikidataLink

# skos:exactMatch says that the two may be used for each other, so it needs the same name and little doubt.
EXACT_CONFIDENCE = 0.9


def link(
    entries: Sequence[Entry],
    neighbours: Mapping[str, Sequence[str]],
    indexes: Indexes,
    server: str | None = None,
    cache: MutableMapping[str, bytes] | None = None,
) -> dict[str, Links]:
    """The links of the entries that have any, by key.

    `neighbours` are each key's most strongly co-occurring keys. With `server`, that OpenTapioca server chooses the
    Wikidata items, and `cache` keeps its replies; `MathkgError` is raised if it fails.
    """
    spots = as_spots(entries, neighbours, indexes)
    if server:
        from extractors.opentapioca.remote import disambiguate_remotely

        choices = disambiguate_remotely(spots, server, cache)
    else:
        found = disambiguate(spots, indexes.catalogue)
        choices = {key: choice for key, choice in found.items() if choice.confidence >= LEAST_CONFIDENCE}
    pages = choose_pages(spots, {entry.key: entry.score for entry in entries}, choices, indexes)
    return {
        key: Links(pages.get(key), _wikidata_link(choices[key]) if key in choices else None)
        for key in sorted(pages.keys() | choices.keys())
    }


def as_spots(entries: Sequence[Entry], neighbours: Mapping[str, Sequence[str]], indexes: Indexes) -> list[Spot]:
    """The entries to link. An everyday word that was not accepted as a concept is most likely just that."""
    return [
        Spot(
            entry.key,
            entry.label,
            entry.documents,
            neighbours.get(entry.key, ()),
            page_of(entry, indexes.nlab_names),
            plural=not entry.label.endswith("s") and any(variant.endswith("s") for variant in entry.variants),
        )
        for entry in entries
        if entry.score > 0 or not everyday_senses(entry.key)
    ]


def _wikidata_link(choice: Choice) -> WikidataLink:
    exact = choice.same_name and choice.confidence >= EXACT_CONFIDENCE
    return WikidataLink(
        choice.qid, choice.label, choice.description, exact, choice.confidence, choice.reason, choice.runners_up
    )
