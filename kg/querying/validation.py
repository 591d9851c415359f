"""Checking a graph against the ontology's SHACL shapes and SKOS's integrity conditions."""

import io
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pyoxigraph as ox

from extractors.errors import FileError
from kg.model.vocabulary import expand
from kg.querying.reader import Reader
from kg.querying.shacl import failures
from kg.store.compression import READ_ERRORS, decompressing, without_compression
from kg.store.embedded import open_triples
from kg.store.sparql import FOLDER, Query, shipped


class Violation(NamedTuple):
    node: str
    rule: str


def validate(graph: Reader) -> list[Violation]:
    with open_triples(graph.embedded.edition) as stream:
        lines = io.TextIOWrapper(stream, encoding="utf-8", newline="\n")
        return _violations(lines, lambda rule: (row["node"] for row in graph.query(rule)))


def validate_file(path: Path) -> list[Violation]:
    """An RDF file, compressed or not, with all of its graphs taken together."""
    syntax = ox.RdfFormat.from_extension(without_compression(path).suffix.lower().removeprefix("."))
    if syntax is None:
        raise FileError(f"{path} is neither a graph folder nor RDF: .ttl, .nt, .nq, .trig, .jsonld or .rdf.", path)
    try:
        with decompressing(path) as stream:
            triples = ox.serialize((quad.triple for quad in ox.parse(stream, syntax)), format=ox.RdfFormat.N_TRIPLES)
    except (SyntaxError, ValueError, *READ_ERRORS) as error:
        raise FileError(f"Cannot read {path} as {syntax.name}: {error}", path) from error
    store = ox.Store()
    store.bulk_load(triples or b"", ox.RdfFormat.N_TRIPLES, lenient=True)
    if not any(store.quads_for_pattern(None, None, ox.NamedNode(expand("mk:Scheme")))):
        raise FileError(f"{path} has no mk:Scheme, so it is no export of a whole mathkg graph.", path)

    def breaking(rule: Query) -> list[str]:
        answer = store.query(rule.text)
        return [row["node"].value for row in answer] if isinstance(answer, ox.QuerySolutions) else []

    return _violations(io.TextIOWrapper(io.BytesIO(triples or b""), encoding="utf-8", newline="\n"), breaking)


def _violations(lines: Iterable[str], breaking: Callable[[Query], Iterable[str]]) -> list[Violation]:
    """The store answers the rules' queries on another core, while this one checks the shapes."""
    rules = [shipped(f"integrity/{path.stem}") for path in (FOLDER / "integrity").glob("*.rq")]
    with ThreadPoolExecutor(1) as pool:
        broken = pool.submit(lambda: [Violation(node, rule.description) for rule in rules for node in breaking(rule)])
        unshaped = failures(lines, files("kg.ontology").joinpath("shapes.ttl").read_bytes())
        return sorted([*broken.result(), *(Violation(*failure) for failure in unshaped)])
