"""All of a graph's triples, in each RDF syntax."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter
from typing import IO, Any

import msgspec
import pyoxigraph as ox

from kg.exports.request import Request
from kg.model.vocabulary import PREFIXES, expand
from kg.store.embedded import open_triples

_TYPE, _STRING, _INTEGER = map(expand, ("rdf:type", "xsd:string", "xsd:integer"))
_PIECE_BYTES = 1 << 20


def write_rdf(syntax: ox.RdfFormat, request: Request, out: IO[bytes]) -> None:
    """TriG names the graph by its base, unless it is given a name."""
    named = request.named or (request.graph.iris.base if syntax == ox.RdfFormat.TRIG else None)
    name = ox.NamedNode(named) if named else None
    with open_triples(request.graph.embedded.edition) as stream:
        if not request.min_connectivity and syntax in (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS):
            ending = f" {name} .\n".encode() if name else b" .\n"
            while piece := stream.read(_PIECE_BYTES) + stream.readline():
                out.write(piece.replace(b" .\n", ending))
            return
        quads: Iterable[Any] = _kept(ox.parse(stream, ox.RdfFormat.N_TRIPLES, lenient=True), request)
        if name:
            quads = (ox.Quad(quad.subject, quad.predicate, quad.object, name) for quad in quads)
        ox.serialize(quads, out, syntax, prefixes=PREFIXES)


def _kept(quads: Iterable[ox.Quad], request: Request) -> Iterable[Any]:
    if not request.min_connectivity:
        return quads
    dropped = request.dropped
    kept = (quad for quad in quads if quad.subject not in dropped and quad.object not in dropped)
    return chain(kept, request.filter_triples(request.scheme))


def write_json_ld(request: Request, out: IO[bytes]) -> None:
    """One object for each node, a line each. The context says what each property's values are, so they are plain."""
    context = _Context()
    quads = _kept(request.graph.embedded.oxigraph, request)
    # The context must come first for a reader that streams, but is known only at the end.
    with tempfile.TemporaryFile() as body:
        for number, (subject, facts) in enumerate(groupby(quads, attrgetter("subject"))):
            body.write(b",\n" * bool(number) + msgspec.json.encode(context.described(subject, facts)))
        head = {"@context": context.definitions()} | ({"@id": request.named} if request.named else {})
        out.write(json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}").encode() + b',\n "@graph": [\n')
        body.seek(0)
        shutil.copyfileobj(body, out)
        out.write(b"\n]}\n")


class _Context:
    """A property is defined by the first value that it is met with. A value of another kind is spelt out."""

    def __init__(self) -> None:
        self._kinds: dict[str, tuple[str, str]] = {}
        self._names: dict[str, str] = {_TYPE: "@type"}

    def definitions(self) -> dict[str, Any]:
        kinds = sorted((name, kind) for name, kind in self._kinds.items() if kind[1] not in (_STRING, _INTEGER))
        return PREFIXES | {name: {key: self._short(value)} for name, (key, value) in kinds}

    def described(self, subject: Any, facts: Iterator[Any]) -> dict[str, Any]:
        found: dict[str, list[Any]] = {}
        for fact in facts:
            name = self._short(fact.predicate.value)
            found.setdefault(name, []).append(self._value(name, fact.object))
        values = ((name, each[0] if len(each) == 1 else sorted(each, key=str)) for name, each in sorted(found.items()))
        return {"@id": subject.value, **dict(values)}

    def _value(self, name: str, value: Any) -> Any:
        if name == "@type":
            return self._short(value.value)
        if type(value) is ox.NamedNode:
            kind = "@type", "@id"
        else:
            kind = ("@language", value.language) if value.language else ("@type", value.datatype.value)
        if self._kinds.setdefault(name, kind) == kind:
            return int(value.value) if kind[1] == _INTEGER else value.value
        if kind[1] == "@id":
            return {"@id": value.value}
        return {"@value": value.value} | ({} if kind[1] == _STRING else dict([kind]))

    def _short(self, iri: str) -> str:
        if iri not in self._names:
            prefixed = (f"{name}:{iri[len(start) :]}" for name, start in PREFIXES.items() if iri.startswith(start))
            self._names[iri] = next(prefixed, iri)
        return self._names[iri]
