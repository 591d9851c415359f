"""One term as a glossary entry."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from kg.model.terms import TermRecord, from_facts
from kg.model.vocabulary import expand
from kg.store.results import Result

USES_SHOWN = 8
# Shorter sentences are mostly titles, and longer ones mostly formulas.
IDEAL_USE_LENGTH = 150


class Related(NamedTuple):
    iri: str
    label: str
    reason: str = ""


class Link(NamedTuple):
    iri: str
    label: str
    description: str
    reason: str
    confidence: float | None
    runners_up: tuple[str, ...]


class Neighbour(NamedTuple):
    iri: str
    label: str
    strength: float
    sentences: int
    documents: int


class Use(NamedTuple):
    text: str
    document: str
    title: str | None
    file: str | None


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """`variations` are the concepts that are variants of this one; its spellings are `term.variants`.

    `namesake` is an nLab page of the term's name that is not linked to it.
    """

    term: TermRecord
    defined_in: Use | None
    requires: list[Related]
    broader: list[Related]
    narrower: list[Related]
    variant_of: list[Related]
    variations: list[Related]
    duals: list[Related]
    neighbours: list[Neighbour]
    community: Related | None
    nlab: Link | None
    namesake: str | None
    wikidata: Link | None
    uses: list[Use]
    extracted_by: list[str]
    listed_in: list[str]


def glossary_entry(ask: Callable[[str], Result]) -> GlossaryEntry:
    """`ask` runs a shipped query with `?term` bound to the term."""
    facts, evidence, children = (list(ask(f"internal/term-{part}")) for part in ("facts", "evidence", "children"))

    def parents(name: str) -> list[Related]:
        return [Related(row["value"], row["name"], row["reason"]) for row in _having(name, evidence)]

    def kinds(name: str) -> list[Related]:
        return [Related(row["concept"], row["label"]) for row in _having(name, children)]

    return GlossaryEntry(
        term=from_facts(facts)[0],
        defined_in=next((Use(**row) for row in ask("internal/term-definition")), None),
        requires=sorted(Related(row["value"], row["name"]) for row in _having("mk:requires", facts)),
        broader=parents("skos:broader"),
        narrower=kinds("skos:broader"),
        variant_of=parents("mk:variantOf"),
        variations=kinds("mk:variantOf"),
        duals=parents("mk:dualOf") + kinds("mk:dualOf"),
        neighbours=[Neighbour(row.pop("neighbour"), **row) for row in ask("neighbours")],
        community=next((Related(row["community"], row["label"]) for row in ask("internal/term-community")), None),
        nlab=_link(_having("mk:nlab", evidence)),
        namesake=next((row["value"] for row in _having("mk:nlabNamesake", facts)), None),
        wikidata=_link(_having("mk:wikidata", evidence)),
        uses=_telling(Use(**row) for row in ask("internal/term-uses")),
        extracted_by=sorted(row["name"] for row in _having("mk:extractedBy", facts)),
        listed_in=sorted(row["name"] for row in _having("mk:listedIn", facts)),
    )


def _having(name: str, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    iri = expand(name)
    return [row for row in rows if row["property"] == iri]


def _link(rows: list[dict[str, Any]]) -> Link | None:
    if not rows:
        return None
    row, others = rows[0], tuple(row["runnerUp"] for row in rows if row["runnerUp"])
    return Link(row["value"], row["name"] or "", row["description"] or "", row["reason"], row["confidence"], others)


def _telling(uses: Iterable[Use]) -> list[Use]:
    """A few uses of readable length, from as many documents as possible."""

    def oddness(use: Use) -> int:
        return abs(len(use.text) - IDEAL_USE_LENGTH)

    by_document = groupby(sorted(uses, key=lambda use: (use.document, oddness(use))), key=lambda use: use.document)
    ranked = sorted((turn, oddness(use), use[:2], use) for _, own in by_document for turn, use in enumerate(own))
    return [use for *_, use in ranked[:USES_SHOWN]]
