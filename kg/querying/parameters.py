"""From what a user types to a query and the RDF terms to bind into it."""

import math
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pyoxigraph import Literal, NamedNode

from extractors.errors import ChoiceError, MathkgError
from kg.model.vocabulary import COMBINED, PREFIXES, URL, expand, is_iri
from kg.store.results import XSD, Node, Result
from kg.store.sparql import Query, catalogue, shipped, skeleton

Value = str | int | float | Node
Bindings = Mapping[str, Value | list[Value]]
_NUMBER = re.compile(r"[+-]?\d*\.?\d+")
_QUOTED = re.compile(r'"(.*)"(?:@([a-z]{2,3}(?:-[A-Za-z0-9]+)*))?', re.DOTALL)
_PREFIXED = re.compile(rf"(?:{'|'.join(PREFIXES)}):[A-Za-z]+\d*")
_LABEL_PROPERTY = r"(?:[Ll]abel|skos:definition)\s+[?$]"
# How the evaluation names an extractor's tier of key terms.
_KEY_TIER = re.compile(r"(.+?) ?\(key\)")


class Range(NamedTuple):
    least: int
    most: float = math.inf
    is_whole: bool = True

    def __str__(self) -> str:
        bounds = f"from {self.least} to {self.most}" if self.most < math.inf else f"of at least {self.least}"
        return f"a {'whole ' * self.is_whole}number {bounds}"


# Outside these a shipped query would give no rows, or scores that look real.
RANGES = {
    "minConnectivity": Range(0, 1, is_whole=False),
    "minDocuments": Range(0),
    "minLists": Range(1),
    "k": Range(1),
    "filtered": Range(0, 1),
}


def find_query(given: str | Path) -> Query:
    """The query that a name, a file or SPARQL text stands for."""
    text = str(given)
    if text in catalogue():
        return shipped(text)
    if "{" in text or re.search(r"(?i)\b(?:select|ask|construct|describe)\s+[?$*<(\w]", text):
        return Query(text)
    if Path(text).is_file():
        from kg.sources.decoding import decode

        return Query(decode(Path(text).read_bytes()))
    raise MathkgError(f"{text!r} is not SPARQL, a file or a shipped query. Those are: {', '.join(catalogue())}.")


def choices(name: str, ask: Callable[[str], Result]) -> list[str]:
    """The values that a shipped query's parameter can take in a graph, or none if it can take any."""
    listings = {"reference": "evaluation/lists", "extractor": "internal/runs"}
    listed = [row["name"] for row in ask(listings[name])] if name in listings else []
    return listed + {"reference": [COMBINED], "tier": ["all", "key"]}.get(name, [])


def bound_to(name: str, bind: Bindings) -> list[Value]:
    """A variable's values, whether it was given none, one or a list."""
    given = bind.get(name, [])
    return given if isinstance(given, list) else [given]


def checked(query: Query, bind: Bindings, ask: Callable[[str], Result]) -> dict[str, list[Value]]:
    """The values for a shipped query, each within its range and each choice under the graph's own name for it."""
    values = {name: bound_to(name, bind) for name in bind}
    declared = query.parameters if query.name else {}
    for number, value in enumerate(values.get("extractor", ()) if "tier" in declared else ()):
        if type(value) is str and (tier := _KEY_TIER.fullmatch(value)):
            values["extractor"] = [*values["extractor"][:number], tier[1], *values["extractor"][number + 1 :]]
            values["tier"] = ["key"]
    for name in filter(declared.__contains__, values):
        if name in RANGES:
            for value in values[name]:
                _check_range(name, value)
        elif known := choices(name, ask):
            values[name] = [chosen for value in values[name] for chosen in _chosen(name, value, known)]
    return values


def _check_range(name: str, value: Value) -> None:
    allowed, text = RANGES[name], str(getattr(value, "value", value))
    number = float(value) if isinstance(value, int | float) else float(text) if _NUMBER.fullmatch(text) else math.nan
    if not allowed.least <= number <= allowed.most or (allowed.is_whole and not number.is_integer()):
        raise MathkgError(f"{name} must be {allowed}, not {value!r}.")


def _chosen(name: str, value: Value, known: list[str]) -> list[Value]:
    """Capitals do not matter, and several reference lists may be given with commas."""
    if type(value) is not str or not value or value in known:
        return [value]
    by_spelling = {choice.casefold(): choice for choice in known}
    typed = [part.strip(' "').casefold() for part in (value.split(",") if name == "reference" else [value])]
    if not set(typed) <= by_spelling.keys():
        raise ChoiceError(f"The graph has no {name} {value!r}. Choose from: {', '.join(known)}.", value, known)
    return [by_spelling[part] for part in typed]


def to_node(value: Value, name: str, query: Query) -> Node:
    """An IRI for a URL, `<…>` or `wd:Q1`, a number for digits, and otherwise text; `"…"` or `"…"@en` forces text.

    Labels are tagged as English, so text is too where the query puts its variable in a label's place.
    """
    if isinstance(value, int | float):
        return Literal(value)
    if not isinstance(value, str):
        return value
    if hasattr(value, "n3"):
        return _from_rdflib(value)
    if quoted := _QUOTED.fullmatch(value):
        return Literal(quoted[1], language=quoted[2])
    if iri := as_iri(value):
        return iri
    if _NUMBER.fullmatch(value):
        return Literal(value, datatype=NamedNode(XSD + ("decimal" if "." in value else "integer")))
    if _NUMBER.fullmatch(query.parameters.get(name) or ""):
        raise MathkgError(f"{name} must be a number such as {query.parameters[name]}, not {value!r}.")
    is_label = re.search(rf"{_LABEL_PROPERTY}{re.escape(name)}\b", skeleton(query.text))
    return Literal(value, language="en" if is_label else None)


def _from_rdflib(term: Any) -> Node:
    """Its terms are subclasses of `str`."""
    if not hasattr(term, "language"):
        return NamedNode(str(term))
    return Literal(str(term), language=term.language, datatype=term.datatype and NamedNode(str(term.datatype)))


def as_iri(text: str) -> NamedNode | None:
    if _PREFIXED.fullmatch(text):
        return NamedNode(expand(text))
    bracketed = text.startswith("<") and text.endswith(">")
    iri = text[1:-1] if bracketed else text
    return NamedNode(iri) if (bracketed or URL.fullmatch(iri)) and is_iri(iri) else None
