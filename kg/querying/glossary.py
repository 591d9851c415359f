"""One term as a glossary entry."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import groupby
from typing import Any, NamedTuple

from kg.model.terms import TermRecord, from_facts, qualified
from kg.model.vocabulary import expand
from kg.querying.citations import Use
from kg.querying.facts import Fact, facts_from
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


class Definition(NamedTuple):
    """One that is not `general` is a convention of its own work. One that the curator wrote has no `source`."""

    text: str | None
    source: Use | None
    general: bool


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """`variations` are the concepts that are variants of this one; its spellings are `term.variants`.

    `namesake` is an nLab page of the term's name that is not linked to it. `senses` are the name's other
    senses, `definitions` all of the term's, the one shown first, and `names` the evidence for its synonyms.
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
    senses: list[Related]
    definitions: list[Definition]
    facts: list[Fact]
    examples: list[Related]
    names: list[Fact]


def glossary_entry(ask: Callable[[str], Result]) -> GlossaryEntry:
    """`ask` runs a shipped query with `?term` bound to the term."""
    facts, evidence, children = (list(ask(f"internal/term-{part}")) for part in ("facts", "evidence", "children"))

    def parents(name: str) -> list[Related]:
        return [Related(row["value"], row["name"], row["reason"]) for row in _having(name, evidence)]

    def kinds(name: str) -> list[Related]:
        return [Related(row["concept"], row["label"]) for row in _having(name, children)]

    term, claims = from_facts(facts)[0], facts_from(ask("internal/term-claims"))
    senses = [row for row in ask("internal/term-senses") if row["concept"] != term.iri] if term.qualifier else []
    definitions = [
        Definition(row["text"], Use.from_row(row) if row["sentence"] else None, not row["scope"])
        for row in ask("internal/term-definitions")
    ]
    return GlossaryEntry(
        term=term,
        senses=[Related(row["concept"], qualified(row["label"], row["qualifier"])) for row in senses],
        definitions=sorted(definitions, key=lambda each: (each.text != term.definition, not each.general)),
        facts=[fact for fact in claims if fact.relation != "mk:synonymOf"],
        examples=kinds("mk:instanceOf"),
        names=[fact for fact in claims if fact.relation == "mk:synonymOf"],
        defined_in=next((Use.from_row(row) for row in ask("internal/term-definition")), None),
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
        uses=_telling(Use.from_row(row) for row in ask("internal/term-uses")),
        extracted_by=sorted(row["name"] for row in _having("mk:extractedBy", facts)),
        listed_in=sorted(row["name"] for row in _having("mk:listedIn", facts)),
    )


def as_json(entries: Sequence[GlossaryEntry]) -> str:
    """An array, since a name may have several senses."""
    return json.dumps(_plain(entries), ensure_ascii=False, indent=1)


def _plain(value: Any) -> Any:
    if isinstance(value, GlossaryEntry):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_fields"):
        derived = [name for name in ("citation", "wording") if hasattr(value, name)]
        return {name: _plain(getattr(value, name)) for name in (*value._fields, *derived)}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def _having(name: str, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    iri = expand(name)
    return [row for row in rows if row["property"] == iri]


def _link(rows: list[dict[str, Any]]) -> Link | None:
    if not rows:
        return None
    row, others = rows[0], tuple(row["runnerUp"] for row in rows if row["runnerUp"])
    return Link(row["value"], row["name"] or "", row["description"] or "", row["reason"], row["confidence"], others)


def _telling(uses: Iterable[Use]) -> list[Use]:
    """A few different uses of readable length, from as many documents as possible."""

    def oddness(use: Use) -> int:
        return abs(len(use.text) - IDEAL_USE_LENGTH)

    by_document = groupby(sorted(uses, key=lambda use: (use.document, oddness(use))), key=lambda use: use.document)
    ranked = sorted((turn, oddness(use), use[:2], use) for _, own in by_document for turn, use in enumerate(own))
    firsts: dict[str, Use] = {}
    for *_, use in ranked:
        firsts.setdefault(use.text, use)
    return list(firsts.values())[:USES_SHOWN]
