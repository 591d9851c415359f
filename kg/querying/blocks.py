"""Which block a user means."""

import re
from collections.abc import Callable

import pyoxigraph as ox

from extractors.errors import MathkgError
from extractors.identity import term_key
from kg.model.vocabulary import Iris
from kg.querying.parameters import as_iri
from kg.store.results import Node, Result

CHOICES_SHOWN = 3


def find_block(given: str, iris: Iris, ask: Callable[..., Result]) -> Node:
    """By IRI, label, heading, number or name. Words of a work's title and a comma may go before it."""
    if node := as_iri(given):
        return node
    if not ask("internal/any-block"):
        return ox.Literal(given)  # It matches nothing, and the answer says so if the graph is too old to have any.
    if not (blocks := blocks_called(given, iris, ask)):
        raise MathkgError(
            f'The graph has no theorem or other block {given!r}. Give its label, its name, or "Lemma 4.2".'
        )
    if len(blocks) > 1:
        choices = [f'"{row["work"]}, {row["label"]}"' if row["label"] else row["block"] for row in blocks]
        raise MathkgError(
            f"{len(blocks):,} blocks match {given!r}. Give one such as {' or '.join(choices[:CHOICES_SHOWN])}."
        )
    return ox.NamedNode(blocks[0]["block"])


def blocks_called(given: str, iris: Iris, ask: Callable[..., Result]) -> list[dict[str, str]]:
    """A row for each, with its `block`, `heading`, `label` and `work`."""
    work, _, name = given.rpartition(", ")
    rows = _named(given, "", iris, ask) or (_named(name, work, iris, ask) if work else [])
    return list({row["block"]: row for row in rows}.values())


def _named(name: str, work: str, iris: Iris, ask: Callable[..., Result]) -> list[dict[str, str]]:
    words = re.sub(r"[()]", "", "Equation " * name.startswith("(") + name).split()
    heading = " ".join(word[:1].upper() + word[1:] for word in words)
    values = {"name": ox.Literal(name), "english": ox.Literal(heading, language="en")}
    found = ask("internal/blocks-named", **values, term=ox.NamedNode(iris.term(term_key(name))))
    rows = [row for row in found if work.casefold() in row["work"].casefold()]
    rows = [row for row in rows if row["work"].casefold() == work.casefold()] or rows
    return [row for row in rows if row["way"] == rows[0]["way"]]
