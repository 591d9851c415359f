"""The concepts and their edges, for NetworkX."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

import networkx

from kg.terms import TermRecord


def to_networkx(terms: Iterable[TermRecord], edges: Iterable[dict[str, Any]]) -> networkx.MultiDiGraph:
    network: networkx.MultiDiGraph = networkx.MultiDiGraph()
    for term in terms:
        fields = term._asdict() | {"variants": "; ".join(term.variants)}
        network.add_node(fields.pop("iri"), **_present(fields))
    for edge in sorted(edges, key=itemgetter("source", "relation", "target")):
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
