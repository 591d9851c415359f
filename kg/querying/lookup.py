"""From what a user types to the concepts that it may mean."""

from collections.abc import Callable
from typing import Any

import pyoxigraph as ox

from extractors.identity import expand, term_key, term_label
from extractors.identity.notation import standard_category
from kg.model.curation import sense_name
from kg.model.vocabulary import Iris
from kg.querying.parameters import as_iri
from kg.store.results import Result

Row = dict[str, Any]


def look_up(name: str, iris: Iris, ask: Callable[..., Result]) -> list[Row]:
    """Rows of `concept`, `label` and `qualifier`, the commonest first.

    A name gives all its senses, "ideal (lattice)" one of them, and "(co)limit" both of its terms.
    """
    if node := as_iri(name):
        senses = list(ask("internal/term-senses", term=node))
        return [row for row in senses if row["concept"] == node.value] or senses[:1]
    if (category := standard_category(name)) and (senses := _by_key(term_key(category), iris, ask)):
        return senses
    key, qualifier = sense_name(name)
    if qualifier:
        senses = _by_key(key, iris, ask)
        if chosen := [row for row in senses if (row["qualifier"] or "").casefold() == qualifier.casefold()]:
            return chosen
    if "(" in name and len(labels := expand(name)) > 1:
        found = [row for label in labels for row in _by_name(label, iris, ask)]
        return found or _by_name(name, iris, ask)
    return _by_name(name, iris, ask)


def _by_key(key: str, iris: Iris, ask: Callable[..., Result]) -> list[Row]:
    return list(ask("internal/term-senses", term=ox.NamedNode(iris.term(key))))


def _by_name(name: str, iris: Iris, ask: Callable[..., Result]) -> list[Row]:
    """By key; by label (an abbreviation, a curated name, an adjective) where the key gives no extracted term."""
    senses = _by_key(term_key(name), iris, ask)
    if senses and senses[0]["score"] is not None:
        return senses
    for label in dict.fromkeys((name, term_label(name), name.lower())):
        if found := list(ask("internal/term-by-name", name=ox.Literal(label, language="en"))):
            return found
    return senses
