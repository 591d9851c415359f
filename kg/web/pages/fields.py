"""A query's parameters as the fields of a form."""

import re
from typing import NamedTuple

from starlette.datastructures import QueryParams

from kg.querying.parameters import RANGES, Value, choices
from kg.store.sparql import Query
from kg.web.snapshot import Snapshot, remembered

# Each field sends its value, and the default that the query's text had when the field was shown.
VALUE, DEFAULT_SHOWN = "bind.", "default."
# A VALUES block of one number or string, or of nothing, declares a parameter; any other is the query's own data.
_DEFAULT = re.compile(r'[+-]?\d*\.?\d+|"[^"]*"|')
_HINTS = {"term": "in any spelling", "author": "a name", "document": "a title or an id", "block": "such as Lemma 4.2"}


class Field(NamedTuple):
    """Left empty, it has its `default`; with none it must be filled in. One with `choices` is a menu."""

    name: str
    values: list[str]
    default: str | None
    choices: list[str]
    hint: str


def fields_of(asked: Query, example: Query, given: QueryParams, snapshot: Snapshot) -> list[Field]:
    """An example that has just been chosen is filled in from the graph, so that it shows something at once.

    Where the reader has edited a default in the text, that outranks what its field still held.
    """
    fields, is_untouched = [], not any(name == "sparql" or name.startswith(VALUE) for name in given)
    for name, default in asked.parameters.items():
        if default is None or _DEFAULT.fullmatch(default):
            values = [value.strip() for value in given.getlist(VALUE + name) if value.strip()]
            before = given.get(DEFAULT_SHOWN + name, written(example.parameters.get(name, default)))
            if before != written(default):
                values = []
            elif not values and ((default is None and "sparql" not in given) or (is_untouched and name == "term")):
                values = list(filter(None, [_suggestions(snapshot).get(name)]))
            menu = ["0", "1"] if name == "filtered" else choices(name, snapshot.graph.ask)
            hint = str(RANGES[name]).removeprefix("a ") if name in RANGES and not menu else _HINTS.get(name, "")
            fields.append(Field(name, values, default, menu if asked.name else [], hint))
    return fields


def written(default: str | None) -> str:
    return "UNDEF" if default is None else default


def bindings(fields: list[Field], example: Query) -> dict[str, list[Value]]:
    """An edited default is given too, so that it is checked as any value is."""
    bound: dict[str, list[Value]] = {}
    for name, values, default, menu, _ in fields:
        is_checked = bool(menu or name in RANGES) and default != example.parameters.get(name, default)
        if own := values or ([default.strip('"')] if default and is_checked else []):
            bound[name] = [*own]
    return bound


@remembered()
def _suggestions(snapshot: Snapshot) -> dict[str, str]:
    defined = (term for term in snapshot.key_terms if term.definition and " " in term.label)
    term, library = next(defined, None) or next(iter(snapshot.concepts), None), snapshot.library
    return {
        "term": term.name if term else "",
        "other": next((each.name for each in snapshot.concepts), ""),
        "block": next((row["block"] for row in snapshot.graph.ask("web/proved-theorem")), "Theorem 1"),
        "document": next((listing.iri for listing in library.shelf), ""),
        "author": next((person.name for person in library.prolific), ""),
    }
