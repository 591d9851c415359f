"""From what a user types to a query and the RDF terms to bind into it."""

import re
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, NamedNode

from extractors.errors import MathkgError
from kg.model.vocabulary import PREFIXES, URL, expand, is_iri
from kg.store.results import XSD, Node
from kg.store.sparql import Query, catalogue, shipped, skeleton

Value = str | int | float | Node
_NUMBER = re.compile(r"[+-]?\d*\.?\d+")
_QUOTED = re.compile(r'"(.*)"(?:@([a-z]{2,3}(?:-[A-Za-z0-9]+)*))?', re.DOTALL)
_PREFIXED = re.compile(rf"(?:{'|'.join(PREFIXES)}):[A-Za-z]+\d*")
_LABEL_PROPERTY = r"(?:[Ll]abel|skos:definition)\s+[?$]"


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
