"""A term as a user reads it from a graph."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from kg.model.vocabulary import expand


class TermRecord(NamedTuple):
    """`key` says whether it is a key term, `reason` why it was extracted, and `flag` why it is flagged.

    `synonyms` are the labels of the other names merged into it, and `adjectives` those that stand for it. One sense
    of a name that has several has a `qualifier`.
    """

    iri: str
    label: str
    variants: tuple[str, ...] = ()
    score: float | None = None
    key: bool = False
    key_score: float | None = None
    flagged: bool = False
    connectivity: float | None = None
    frequency: int = 0
    documents: int = 0
    nlab: str | None = None
    wikidata: str | None = None
    definition: str | None = None
    reason: str | None = None
    flag: str | None = None
    synonyms: tuple[str, ...] = ()
    qualifier: str | None = None
    adjectives: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """The label, with the qualifier if it has one: what picks out this concept alone."""
        return qualified(self.label, self.qualifier)


def qualified(label: str, qualifier: str | None) -> str:
    return f"{label} ({qualifier})" if qualifier else label


# The fields that are one property each.
PROPERTIES = {
    "label": "skos:prefLabel",
    "score": "mk:score",
    "key_score": "mk:keyScore",
    "connectivity": "mk:connectivity",
    "frequency": "mk:frequency",
    "documents": "mk:documentCount",
    "nlab": "mk:nlab",
    "wikidata": "mk:wikidata",
    "definition": "skos:definition",
    "reason": "mk:reason",
    "flag": "mk:flag",
    "qualifier": "mk:qualifier",
}
_FIELDS = {expand(name): field for field, name in PROPERTIES.items()}
# The fields that are lists of labels.
LISTS = {"variants": "skos:altLabel", "synonyms": "mk:synonym", "adjectives": "skos:hiddenLabel"}
_LISTS, _KEY_TERM = {expand(name): field for field, name in LISTS.items()}, expand("mk:keyTermOf")


def from_facts(facts: Iterable[dict[str, Any]]) -> list[TermRecord]:
    """Records from rows of `term`, `property` and `value`. A row's own `score` and `key` stand in for the term's."""
    fields: dict[str, dict[str, Any]] = defaultdict(dict)
    for fact in facts:
        known, name = fields[fact["term"]], fact["property"]
        if field := _LISTS.get(name):
            known[field] = tuple(sorted((*known.get(field, ()), fact["value"])))
        elif name == _KEY_TERM:
            known["key"] = True
        elif name in _FIELDS:
            known[_FIELDS[name]] = fact["value"]
        if "score" in fact:
            known.update(score=fact["score"], key=bool(fact["key"]))
    return best_first(TermRecord(iri, flagged="flag" in known, **known) for iri, known in fields.items())


def best_first(records: Iterable[TermRecord]) -> list[TermRecord]:
    return sorted(records, key=lambda term: (-(term.score or 0), -term.frequency, term.iri))


def as_cells(term: TermRecord) -> dict[str, Any]:
    """Its fields for a table, where a list is one text."""
    return {field: "; ".join(value) if field in LISTS else value for field, value in term._asdict().items()}
