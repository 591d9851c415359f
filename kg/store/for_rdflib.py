"""The graph for rdflib, over an Oxigraph store in memory: it loads and answers many times faster than rdflib's own."""

from collections.abc import Iterator
from typing import Any

import pyoxigraph as ox
import rdflib
from oxrdflib import OxigraphStore
from rdflib.query import Result

from kg.model.vocabulary import PREFIXES
from kg.store.embedded import open_triples
from kg.store.folder import Edition


class _PlainStrings(OxigraphStore):
    """oxrdflib marks text as xsd:string, and to rdflib that is unequal to the `Literal("…")` that users write."""

    def triples(self, triple_pattern: Any, context: Any = None) -> Iterator[Any]:
        found = super().triples(triple_pattern, context)
        return (((subject, predicate, _plain(value)), graphs) for (subject, predicate, value), graphs in found)

    def query(self, *arguments: Any, **options: Any) -> Result:
        result = super().query(*arguments, **options)
        if result.type == "SELECT":
            result.bindings = [{name: _plain(value) for name, value in row.items()} for row in result.bindings]
        elif (built := result.graph) is not None:
            result.graph = rdflib.Graph()
            result.graph += ((subject, predicate, _plain(value)) for subject, predicate, value in built)
        return result


def _plain(node: Any) -> Any:
    return rdflib.Literal(str(node)) if getattr(node, "datatype", None) == rdflib.XSD.string else node


def to_rdflib(edition: Edition, name: str) -> rdflib.Graph:
    store = ox.Store()
    with open_triples(edition) as stream:
        store.bulk_load(stream, ox.RdfFormat.N_TRIPLES, to_graph=ox.NamedNode(name), lenient=True)
    graph = rdflib.Graph(_PlainStrings(store=store), identifier=rdflib.URIRef(name))
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph
