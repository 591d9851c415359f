"""Checking a graph against the ontology's SHACL shapes and SKOS's integrity conditions."""

from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

import pyshacl
import rdflib
from rdflib import SH

from kg.store.sparql import FOLDER, shipped

if TYPE_CHECKING:
    from kg.graph import Graph


class Violation(NamedTuple):
    node: str
    rule: str


def validate(graph: "Graph") -> list[Violation]:
    rules = [shipped(f"integrity/{path.stem}") for path in (FOLDER / "integrity").glob("*.rq")]
    broken = [Violation(row["node"], rule.description) for rule in rules for row in graph.query(rule)]
    return sorted(broken + _against_shapes(graph.to_rdflib()))


def _against_shapes(data: rdflib.Graph) -> list[Violation]:
    shapes = rdflib.Graph().parse(data=files("kg.ontology").joinpath("shapes.ttl").read_bytes(), format="turtle")
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes, inplace=True)
    return [
        Violation(str(node), str(report.value(result, SH.resultMessage)))
        for result, node in report.subject_objects(SH.focusNode)
    ]
