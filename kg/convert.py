"""The graph as other libraries' objects."""

from typing import TYPE_CHECKING, Any

from kg.store.embedded import open_triples
from kg.vocabulary import PREFIXES

if TYPE_CHECKING:
    import networkx
    import rdflib

    from kg.graph import Graph


def to_rdflib(graph: "Graph") -> "rdflib.Graph":
    import pyoxigraph as ox
    import rdflib
    from oxrdflib import OxigraphStore

    store, name = ox.Store(), graph.names.base
    with open_triples(graph.embedded.edition) as stream:
        store.bulk_load(stream, ox.RdfFormat.N_TRIPLES, to_graph=ox.NamedNode(name), lenient=True)
    converted = rdflib.Graph(OxigraphStore(store=store), identifier=rdflib.URIRef(name))
    for prefix, namespace in PREFIXES.items():
        converted.bind(prefix, namespace)
    return converted


def to_networkx(graph: "Graph", min_connectivity: float) -> "networkx.MultiDiGraph":
    import networkx

    network: networkx.MultiDiGraph = networkx.MultiDiGraph()
    for term in graph.terms(min_connectivity=min_connectivity):
        fields = term._asdict() | {"variants": "; ".join(term.variants)}
        network.add_node(fields.pop("iri"), **_present(fields))
    for edge in graph.ask("internal/concept-edges"):
        source, target = edge.pop("source"), edge.pop("target")
        if source in network and target in network:
            relation = edge["relation"] = edge["relation"].rpartition("#")[2]
            edge["weight"] = edge["strength"]
            network.add_edge(source, target, relation, **_present(edge))
            if relation == "coOccursWith":
                network.add_edge(target, source, relation, **_present(edge))
    return network


def _present(fields: dict[str, Any]) -> dict[str, Any]:
    """GraphML has no null."""
    return {name: value for name, value in fields.items() if value is not None}
