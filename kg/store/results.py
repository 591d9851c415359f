"""A query's answer, the same from every store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any, Protocol

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from extractors.errors import MathkgError
from kg.model.vocabulary import PREFIXES

Node = NamedNode | Literal | BlankNode
XSD = PREFIXES["xsd"]
TRIPLE = ["subject", "predicate", "object"]
_CASTS: dict[str, Any] = {
    XSD + "integer": int,
    XSD + "int": int,
    XSD + "decimal": float,
    XSD + "double": float,
    XSD + "float": float,
    XSD + "boolean": lambda text: text in ("true", "1"),
}


def python_value(node: Node | None) -> Any:
    """A number or truth value for such a literal, None for nothing, and otherwise the text or IRI."""
    if node is None:
        return None
    if type(node) is Literal and (cast := _CASTS.get(node.datatype.value)):
        try:
            return cast(node.value)
        except ValueError:  # RDF allows ill-formed literals.
            pass
    return node.value


@dataclass(frozen=True, slots=True)
class Result:
    """Rows of RDF terms. Iterating gives each row as a dictionary of Python values.

    ASK sets `boolean`. CONSTRUCT and DESCRIBE give the columns subject, predicate and object.
    `notice` says what the answer lacks because the graph is of an older format.
    """

    variables: Sequence[str] = ()
    rows: Sequence[Sequence[Node | None]] = ()
    boolean: bool | None = None
    notice: str = ""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.variables, map(python_value, row), strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return bool(self.boolean or self.rows)

    def to_json(self) -> dict[str, Any]:
        """The W3C SPARQL results format."""
        if self.boolean is not None:
            return {"head": {}, "boolean": self.boolean}
        bindings = [
            {name: _binding(node) for name, node in zip(self.variables, row, strict=True) if node is not None}
            for row in self.rows
        ]
        return {"head": {"vars": list(self.variables)}, "results": {"bindings": bindings}}

    def to_turtle(self) -> bytes:
        """The answer to a CONSTRUCT or DESCRIBE."""
        if list(self.variables) != TRIPLE:
            raise MathkgError("Only a CONSTRUCT or a DESCRIBE gives triples. Choose another format.")
        rows: Any = self.rows
        return serialize(starmap(Triple, rows), format=RdfFormat.TURTLE, prefixes=PREFIXES) or b""


def _binding(node: Node) -> dict[str, str]:
    if not isinstance(node, Literal):
        return {"type": "uri" if isinstance(node, NamedNode) else "bnode", "value": node.value}
    binding = {"type": "literal", "value": node.value}
    if node.language:
        binding["xml:lang"] = node.language
    elif node.datatype.value != XSD + "string":
        binding["datatype"] = node.datatype.value
    return binding


class Store(Protocol):
    def run(self, sparql: str) -> Result:
        """The whole answer, or a MathkgError. The prefixes of `kg.model.vocabulary` need no declaration."""
