"""What a writer is asked for."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import IO, Any, TextIO

import pyoxigraph as ox

from kg.model.vocabulary import expand
from kg.querying.reader import Reader


def node(name: str) -> ox.NamedNode:
    """From a prefixed name."""
    return ox.NamedNode(expand(name))


@dataclass(frozen=True)
class Request:
    """`named` is the graph's name in a format of quads. `spread` is like `map`, and may use other processes."""

    graph: Reader
    min_connectivity: float = 0
    named: str | None = None
    title: str | None = None
    spread: Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]] = map

    @cached_property
    def dropped(self) -> set[Any]:
        """The nodes that the filter leaves out."""
        if not self.min_connectivity:
            return set()
        weak = self.graph.ask("internal/weakly-connected", minConnectivity=ox.Literal(self.min_connectivity))
        return {row[0] for row in weak.rows}

    @property
    def scheme(self) -> ox.NamedNode:
        return ox.NamedNode(self.graph.iris.node("scheme", "concepts"))

    def documents(self) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        """Each document's IRI, with the IRI and text of each of its sentences."""
        for document, rows in groupby(self.graph.ask("internal/sentences"), itemgetter("document")):
            yield document, [(row["sentence"], row["text"]) for row in rows]

    def filter_triples(self, subject: ox.NamedNode) -> list[ox.Triple]:
        """The record of the filter, if there is one."""
        digits = f"{self.min_connectivity:.12f}".rstrip("0").rstrip(".")
        least = ox.Literal(digits, datatype=node("xsd:decimal"))
        return [ox.Triple(subject, node("mk:minConnectivity"), least)] if self.min_connectivity else []


@contextmanager
def as_text(out: IO[bytes]) -> Iterator[TextIO]:
    """UTF-8 with its line ends as written. It leaves `out` open."""
    text = io.TextIOWrapper(out, encoding="utf-8", newline="")
    try:
        yield text
    finally:
        text.detach()
