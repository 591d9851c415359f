"""Writing a graph to a file, in the format that its extension names."""

import shutil
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from pathlib import Path

import pyoxigraph as ox

from extractors.errors import ChoiceError, MathkgError
from kg.model.vocabulary import PREFIXES
from kg.querying.reader import Reader
from kg.store.atomic import replacing
from kg.store.embedded import open_triples

Writer = Callable[[Reader, Path, float], None]


def _rdf(syntax: ox.RdfFormat, graph: Reader, path: Path, min_connectivity: float) -> None:
    with path.open("wb") as out, open_triples(graph.embedded.edition) as stream:
        if not min_connectivity and syntax in (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS):
            shutil.copyfileobj(stream, out)
            return
        quads: Iterable[ox.Quad] = ox.parse(stream, ox.RdfFormat.N_TRIPLES, lenient=True)
        if min_connectivity:
            weak = graph.ask("internal/weakly-connected", minConnectivity=ox.Literal(min_connectivity))
            dropped = {node for (node,) in weak.rows}
            quads = (quad for quad in quads if quad.subject not in dropped and quad.object not in dropped)
        ox.serialize(quads, out, syntax, prefixes=PREFIXES)


def _graphml(graph: Reader, path: Path, min_connectivity: float) -> None:
    import networkx

    from kg.exports.for_networkx import to_networkx

    # GraphML's edge ids must be unique in the file, and Gephi merges edges that share one.
    network = to_networkx(graph, min_connectivity)
    numbered: networkx.MultiDiGraph = networkx.MultiDiGraph()
    numbered.add_nodes_from(network.nodes(data=True))
    numbered.add_edges_from((a, b, n, data) for n, (a, b, data) in enumerate(network.edges(data=True)))
    networkx.write_graphml(numbered, path)


def _sssom(graph: Reader, path: Path, min_connectivity: float) -> None:
    from kg.exports.sssom import write_sssom

    with path.open("w", encoding="utf-8", newline="") as out:
        write_sssom(graph.query("wikidata-links", minConnectivity=min_connectivity), out, base=graph.iris.base)


def _conllu(graph: Reader, path: Path, min_connectivity: float) -> None:
    from kg.exports.conllu import write_conllu

    if min_connectivity:
        raise MathkgError("CoNLL-U holds the corpus and no terms, so it cannot be filtered by connectivity.")
    documents = groupby(graph.ask("internal/sentences"), key=lambda row: row["document"])
    with path.open("w", encoding="utf-8", newline="\n") as out:
        write_conllu(((iri, [(row["sentence"], row["text"]) for row in rows]) for iri, rows in documents), out)


WRITERS: dict[str, Writer] = {
    ".ttl": partial(_rdf, ox.RdfFormat.TURTLE),
    ".nt": partial(_rdf, ox.RdfFormat.N_TRIPLES),
    ".nq": partial(_rdf, ox.RdfFormat.N_QUADS),
    ".jsonld": partial(_rdf, ox.RdfFormat.JSON_LD),
    ".rdf": partial(_rdf, ox.RdfFormat.RDF_XML),
    ".graphml": _graphml,
    ".sssom.tsv": _sssom,
    ".conllu": _conllu,
}


def export(graph: Reader, path: Path, min_connectivity: float = 0) -> None:
    writer = next((writer for ending, writer in WRITERS.items() if path.name.lower().endswith(ending)), None)
    if writer is None:
        raise ChoiceError(
            f"Cannot tell the format of {path}. End its name with one of: {' '.join(WRITERS)}",
            path.suffix,
            list(WRITERS),
        )
    with replacing(path) as scratch:
        writer(graph, scratch, min_connectivity)
