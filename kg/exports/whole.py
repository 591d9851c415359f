"""All of a graph's triples, in each RDF syntax."""

from collections.abc import Iterable
from itertools import chain
from typing import IO, Any

import pyoxigraph as ox

from kg.exports.request import Request
from kg.model.vocabulary import PREFIXES
from kg.store.embedded import open_triples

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
