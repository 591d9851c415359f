"""A graph as two columns of numbers for each property."""

import re
from array import array
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cached_property
from itertools import count
from json import loads
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.model.vocabulary import expand

Nodes = NDArray[np.int64]
TYPE, SUBCLASS = (f"<{expand(name)}>" for name in ("rdf:type", "rdfs:subClassOf"))
_LITERAL = re.compile(r'(".*")(?:@([\w-]+)|\^\^<(.*)>)?', re.DOTALL)
_HALF = 32


class Pairs(NamedTuple):
    """Nodes, each with one of its values."""

    nodes: Nodes
    values: Nodes

    @classmethod
    def distinct(cls, nodes: Nodes, values: Nodes) -> "Pairs":
        """In order of their nodes."""
        codes = np.unique(nodes << _HALF | values)
        return cls(codes >> _HALF, codes & (1 << _HALF) - 1)

    def where(self, kept: NDArray[np.bool_]) -> "Pairs":
        return Pairs(self.nodes[kept], self.values[kept])

    def among(self, others: "Pairs") -> NDArray[np.bool_]:
        return np.isin(self.nodes << _HALF | self.values, others.nodes << _HALF | others.values)

    def join(self, nodes: Nodes) -> tuple[Nodes, Nodes]:
        """Each value of each of `nodes`, with that node's place among them. The pairs must be in order."""
        first, stop = np.searchsorted(self.nodes, nodes), np.searchsorted(self.nodes, nodes, "right")
        places = np.repeat(np.arange(len(nodes)), stop - first)
        return places, self.values[np.arange(len(places)) + (stop - np.cumsum(stop - first))[places]]


class Term(NamedTuple):
    """An IRI, a blank node or a literal. Only a literal has a `datatype`."""

    kind: str
    text: str
    datatype: str = ""
    language: str = ""

    @classmethod
    def read(cls, written: str) -> "Term":
        """From N-Triples as mathkg and Oxigraph write it, whose escapes are also JSON's."""
        if not (literal := _LITERAL.fullmatch(written)):
            return cls("IRI", written[1:-1]) if written[0] == "<" else cls("BlankNode", written)
        quoted, language, datatype = literal.groups("")
        text = loads(quoted, strict=False) if "\\" in quoted else quoted[1:-1]
        return cls("Literal", text, datatype or expand("rdf:langString" if language else "xsd:string"), language)


class Table:
    """Terms are numbered, and are named as N-Triples writes them."""

    def __init__(self, lines: Iterable[str], wanted: Container[str] | None = None) -> None:
        """`lines` are N-Triples with single spaces. Only the `wanted` properties are kept."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        columns: defaultdict[str, array] = defaultdict(lambda: array("i"))
        for line in lines:
            subject, name, value = line.split(" ", 2)
            if wanted is None or name in wanted:
                column = columns[name]
                column.append(numbers[subject])
                column.append(numbers[value[:-3]])
        self._numbers = numbers
        self._pairs = {name: Pairs.distinct(*np.array(c, np.int64).reshape(-1, 2).T) for name, c in columns.items()}

    def number(self, written: str) -> int:
        """-1 for a term that the graph lacks."""
        return self._numbers.get(written, -1)

    @cached_property
    def written(self) -> list[str]:
        return list(self._numbers)

    def pairs(self, name: str) -> Pairs:
        return self._pairs.get(name) or Pairs(np.empty(0, np.int64), np.empty(0, np.int64))

    def instances(self, kind: str) -> Nodes:
        """Those of the subclasses that the graph itself states, too."""
        kinds, below, types = np.array([self.number(kind)]), self.pairs(SUBCLASS), self.pairs(TYPE)
        while len(more := np.union1d(kinds, below.nodes[np.isin(below.values, kinds)])) > len(kinds):
            kinds = more
        return np.unique(types.nodes[np.isin(types.values, kinds)])
