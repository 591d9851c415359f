"""What a curation does to links, and which of its rows do nothing."""

from collections.abc import Container, Iterator
from urllib.parse import unquote_plus

from extractors.identity import Key, term_key
from kg.knowledge.concepts import Meanings
from kg.model.curation import PAGE, Curation, Decision, item_id, split_value
from kg.model.document import Problem
from kg.model.indexes import Indexes
from kg.model.records import Links, NlabLink, WikidataLink


def rows_named(meanings: Meanings, key: str, qualifier: str = "") -> list[int]:
    """All the senses of a name, or the one with a qualifier."""
    concepts = meanings.census.concepts
    return [
        row
        for row in meanings.named(key)
        if not qualifier or concepts[row].qualifier.casefold() == qualifier.casefold()
    ]


def by_concept(curation: Curation, meanings: Meanings) -> Curation:
    """With a row for each sense that a decision is about, which has that concept's id for its key."""
    concepts = meanings.census.concepts
    return Curation(
        tuple(
            decision._replace(key=Key(name))
            for decision in curation.decisions
            for name in [concepts[row].id for row in rows_named(meanings, decision.key, decision.qualifier)]
            or [decision.key] * (not decision.qualifier)
        )
    )


def unmatched(curation: Curation, meanings: Meanings, indexes: Indexes) -> Iterator[Problem]:
    """The rows that name a term or a sense that the corpus lacks, or a page that the index lacks."""
    found = {concept.key for concept in meanings.census.concepts if concept.frequency}
    found |= {other.name.key for other in meanings.other_names}
    for decision in curation.decisions:
        has_sense = rows_named(meanings, decision.key, decision.qualifier) or decision.action == "merge"
        if decision.key not in found:
            yield Problem(decision.place, f"curation of {decision.term!r} matches no term of the corpus")
        elif decision.qualifier and not has_sense:
            senses = ", ".join(
                filter(None, (meanings.census.concepts[row].qualifier for row in meanings.named(decision.key)))
            )
            yield Problem(decision.place, f"{decision.term!r} names no sense; that name has {senses or 'only one'}")
        elif decision.action == "split" and not rows_named(meanings, decision.key, split_value(decision.value)[0]):
            yield Problem(decision.place, f"{decision.term!r} is used in none of those documents, or in no others")
        elif decision.action == "link" and not (item_id(decision.value) or _page(decision.value, indexes)):
            yield Problem(decision.place, f"the nLab index has no page {decision.value!r}; give its URL")
        elif decision.other and not (
            decision.other in found
            and (
                not decision.other_qualifier
                or decision.action == "merge"
                or rows_named(meanings, decision.other, decision.other_qualifier)
            )
        ):
            links = ", nlab, wikidata, definition, a Wikidata ID or an nLab URL" * (decision.action == "unlink")
            yield Problem(decision.place, f"{decision.value!r} is not a term of the corpus{links}")


def relink(curation: Curation, links: dict[str, Links], keys: Container[str], indexes: Indexes) -> dict[str, Links]:
    """`links`, with the decisions about the terms `keys` applied."""
    links = dict(links)
    for decision in curation.decisions:
        if decision.action == "link" and decision.key in keys:
            links[decision.key] = _linked(links.get(decision.key, Links()), decision, indexes)
        elif decision.action == "unlink" and decision.key in links:
            links[decision.key] = _unlinked(links[decision.key], decision.value)
    return links


def _page(value: str, indexes: Indexes) -> str:
    """A URL is taken at its word, but a name must be in the index."""
    if url := PAGE.fullmatch(value):
        return unquote_plus(url[1])
    return value if value in indexes.nlab_names.values() else indexes.nlab_names.get(term_key(value), "")


def _linked(links: Links, decision: Decision, indexes: Indexes) -> Links:
    if qid := item_id(decision.value):
        known = indexes.catalogue.items.get(qid)
        label, description = (known.label, known.description) if known else ("", "")
        return links._replace(wikidata=WikidataLink(qid, label, description, True, 1.0, decision.reason))
    page = _page(decision.value, indexes)
    return links._replace(nlab=NlabLink(page, decision.reason)) if page else links


def _unlinked(links: Links, value: str) -> Links:
    """Naming an item or a page undoes only a link to that one."""
    (page, item), url = links, PAGE.fullmatch(value)
    drop_page = value.lower() in ("", "nlab") or (page and url and page.page == unquote_plus(url[1]))
    drop_item = value.lower() in ("", "wikidata") or (item and item.qid == item_id(value))
    return Links(None if drop_page else page, None if drop_item else item)
