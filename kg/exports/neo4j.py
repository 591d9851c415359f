"""The network of concepts as two tables, with the headers that `neo4j-admin database import` reads."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from kg.exports.for_networkx import to_networkx
from kg.exports.request import Request
from kg.exports.spreadsheet import write_csv

_TYPES = {bool: ":boolean", int: ":long", float: ":double"}


def write_neo4j(request: Request, folder: Path) -> None:
    """Neo4j follows an edge either way, so one that holds both ways is written once."""
    network, least = to_networkx(request.graph, request.min_connectivity), request.min_connectivity
    nodes = [{"iri:ID": iri, ":LABEL": "Concept", **facts} for iri, facts in network.nodes(data=True)]
    nodes += [{"iri:ID": request.scheme.value, ":LABEL": "Scheme", "min_connectivity": float(least)}] * bool(least)
    edges = (
        {":START_ID": source, ":END_ID": target, ":TYPE": re.sub("(?=[A-Z])", "_", facts["relation"]).upper(), **facts}
        for source, target, facts in network.edges(data=True)
        if facts["relation"] != "coOccursWith" or source < target
    )
    _write_table(folder / "nodes.csv", ("iri:ID", ":LABEL"), nodes)
    _write_table(folder / "relationships.csv", (":START_ID", ":END_ID", ":TYPE"), list(edges))


def _write_table(path: Path, first: Iterable[str], rows: Sequence[Mapping[str, Any]]) -> None:
    kinds: dict[str, set[type]] = {name: set() for name in first}
    for row in rows:
        for name, value in row.items():
            kinds.setdefault(name, set()).add(type(value))
    header = [name + _TYPES.get(float if float in kind else next(iter(kind), str), "") for name, kind in kinds.items()]
    with path.open("w", encoding="utf-8", newline="") as out:
        write_csv(header, ([_cell(row.get(name)) for name in kinds] for row in rows), out)


def _cell(value: Any) -> Any:
    """The importer takes only `true` for true, and by default no line break in a field."""
    return str(value).lower() if type(value) is bool else " ".join(value.split()) if type(value) is str else value
