"""A term as a user reads it from a graph."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from kg.model.vocabulary import expand


class TermRecord(NamedTuple):
    """`key` says whether it is a key term, `reason` why it was extracted, and `flag` why it is flagged."""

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
}
_FIELDS = {expand(name): field for field, name in PROPERTIES.items()}
_VARIANT, _KEY_TERM = expand("skos:altLabel"), expand("mk:keyTermOf")


def from_facts(facts: Iterable[dict[str, Any]]) -> list[TermRecord]:
    """Records from rows of `term`, `property` and `value`. A row's own `score` and `key` stand in for the term's."""
    fields: dict[str, dict[str, Any]] = defaultdict(lambda: {"variants": ()})
    for fact in facts:
        known, name = fields[fact["term"]], fact["property"]
        if name == _VARIANT:
            known["variants"] = tuple(sorted((*known["variants"], fact["value"])))
        elif name == _KEY_TERM:
            known["key"] = True
        elif name in _FIELDS:
            known[_FIELDS[name]] = fact["value"]
        if "score" in fact:
            known.update(score=fact["score"], key=bool(fact["key"]))
    return best_first(TermRecord(iri, flagged="flag" in known, **known) for iri, known in fields.items())


def best_first(records: Iterable[TermRecord]) -> list[TermRecord]:
    return sorted(records, key=lambda term: (-(term.score or 0), -term.frequency, term.iri))
