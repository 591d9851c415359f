"""Link a corpus's terms to nLab pages and Wikidata items. A wrong link is worse than none."""

from collections.abc import Mapping, Sequence

from extractors.grounding.annotator import Annotator, disambiguate_remotely
from extractors.grounding.disambiguation import LEAST_CONFIDENCE, Choice, disambiguate
from extractors.grounding.evidence import Usage
from extractors.grounding.names import everyday_senses
from kg.knowledge.links.pages import choose_pages, page_of
from kg.model.indexes import Indexes
from kg.model.records import Concept, Links, WikidataLink

# skos:exactMatch says that the two may be used for each other, so it needs the same name and little doubt.
EXACT_CONFIDENCE = 0.9


def link(
    concepts: Sequence[Concept],
    neighbours: Mapping[str, Sequence[str]],
    indexes: Indexes,
    server: Annotator | None = None,
) -> dict[str, Links]:
    """The links of the concepts that have any, by key.

    `neighbours` are each key's most strongly co-occurring keys. With `server`, that OpenTapioca server chooses the
    Wikidata items; `MathkgError` is raised if it fails.
    """
    usages = usages_of(concepts, neighbours, indexes)
    if server:
        choices = disambiguate_remotely(usages, server)
    else:
        found = disambiguate(usages, indexes.catalogue)
        choices = {key: choice for key, choice in found.items() if choice.confidence >= LEAST_CONFIDENCE}
    pages = choose_pages(usages, {concept.key: concept.score for concept in concepts}, choices, indexes)
    return {
        key: Links(pages.get(key), _wikidata_link(choices[key]) if key in choices else None)
        for key in sorted(pages.keys() | choices.keys())
    }


def usages_of(concepts: Sequence[Concept], neighbours: Mapping[str, Sequence[str]], indexes: Indexes) -> list[Usage]:
    """The concepts to link. An everyday word that was not accepted as a concept is most likely just that."""
    return [
        Usage(
            concept.key,
            concept.label,
            concept.documents,
            neighbours.get(concept.key, ()),
            page_of(concept, indexes.nlab_names),
            plural=not concept.label.endswith("s") and any(variant.endswith("s") for variant in concept.variants),
        )
        for concept in concepts
        if concept.score > 0 or not everyday_senses(concept.key)
    ]


def _wikidata_link(choice: Choice) -> WikidataLink:
    exact = choice.same_name and choice.confidence >= EXACT_CONFIDENCE
    return WikidataLink(
        choice.qid, choice.label, choice.description, exact, choice.confidence, choice.reason, choice.runners_up
    )
