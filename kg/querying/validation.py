"""Checking a graph against the ontology's SHACL shapes and SKOS's integrity conditions."""

from importlib.resources import files
from typing import NamedTuple

import pyshacl
import rdflib
from rdflib import SH

from kg.querying.reader import Reader
from kg.store.for_rdflib import to_rdflib
from kg.store.sparql import FOLDER, shipped


class Violation(NamedTuple):
    node: str
    rule: str


def validate(graph: Reader) -> list[Violation]:
    rules = [shipped(f"integrity/{path.stem}") for path in (FOLDER / "integrity").glob("*.rq")]
    broken = [Violation(row["node"], rule.description) for rule in rules for row in graph.query(rule)]
    return sorted(broken + _against_shapes(to_rdflib(graph.embedded.edition, graph.iris.base)))


def _against_shapes(data: rdflib.Graph) -> list[Violation]:
    shapes = rdflib.Graph().parse(data=files("kg.ontology").joinpath("shapes.ttl").read_bytes(), format="turtle")
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes, inplace=True)
    return [
        Violation(str(node), str(report.value(result, SH.resultMessage)))
        for result, node in report.subject_objects(SH.focusNode)
    ]
