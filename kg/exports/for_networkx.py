"""The concepts and their edges, for NetworkX."""

from operator import itemgetter
from typing import IO, Any

import networkx

from kg.exports.request import Request
from kg.model.terms import as_cells
from kg.querying.reader import Reader


def to_networkx(graph: Reader, min_connectivity: float) -> networkx.MultiDiGraph:
    network: networkx.MultiDiGraph = networkx.MultiDiGraph()
    for term in graph.terms(min_connectivity=min_connectivity):
        fields = as_cells(term)
        network.add_node(fields.pop("iri"), **_present(fields))
    for edge in sorted(graph.ask("internal/concept-edges"), key=itemgetter("source", "relation", "target")):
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


def write_graphml(request: Request, out: IO[bytes]) -> None:
    # GraphML's edge ids must be unique in the file, and Gephi merges edges that share one.
    network = to_networkx(request.graph, request.min_connectivity)
    numbered: networkx.MultiDiGraph = networkx.MultiDiGraph()
    numbered.graph.update({"min_connectivity": float(request.min_connectivity)} if request.min_connectivity else {})
    numbered.add_nodes_from(network.nodes(data=True))
    numbered.add_edges_from((a, b, n, data) for n, (a, b, data) in enumerate(network.edges(data=True)))
    networkx.write_graphml_xml(numbered, out)
