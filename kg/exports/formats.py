"""The table of formats, and writing one to a file, a folder or a stream."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import pyoxigraph as ox

from extractors.errors import ChoiceError, FileError, MathkgError
from kg.exports.folders import write_folder
from kg.exports.glossary import is_a_glossary, write_glossary
from kg.exports.json_ld import write_json_ld
from kg.exports.request import Request, as_text
from kg.exports.thesaurus import write_owl, write_skos
from kg.exports.whole import write_rdf
from kg.model.vocabulary import MANIFEST, is_iri
from kg.store.atomic import replacing
from kg.store.compression import compressing, without_compression


class Format(NamedTuple):
    """A name that has the `ending` asks for it. `write` gets a binary stream or, if the ending has no dot, a folder.

    `options` are those of a request that it honours. It may return the files that it kept as the user has them. Where
    people write such files too, `is_ours` says whether one may be replaced.
    """

    ending: str
    title: str
    description: str
    write: Callable[[Request, Any], list[Path] | None]
    options: tuple[str, ...] = ("min_connectivity",)
    is_ours: Callable[[Path], bool] | None = None

    @property
    def is_folder(self) -> bool:
        return not self.ending.startswith(".")


def _graphml(request: Request, out: IO[bytes]) -> None:
    from kg.exports.for_networkx import write_graphml

    write_graphml(request, out)


def _sssom(request: Request, out: IO[bytes]) -> None:
    from kg.exports.sssom import write_sssom

    graph, least = request.graph, request.min_connectivity
    with as_text(out) as text:
        write_sssom(graph.query("wikidata-links", minConnectivity=least), text, base=graph.iris.base, least=least)


def _conllu(request: Request, out: IO[bytes]) -> None:
    from kg.exports.conllu import write_conllu

    with as_text(out) as text:
        write_conllu(request.documents(), text, request.spread)


def _nif(request: Request, out: IO[bytes]) -> None:
    from kg.exports.nif import write_nif

    write_nif(request, out)


def _neo4j(request: Request, folder: Path) -> None:
    from kg.exports.neo4j import write_neo4j

    write_folder(partial(write_neo4j, request), folder)


def _vault(request: Request, folder: Path) -> list[Path]:
    from kg.exports.vault import write_vault

    return write_vault(request, folder)


def _rdf(syntax: ox.RdfFormat) -> Callable[[Request, IO[bytes]], None]:
    return partial(write_rdf, syntax)


_RDF, _NAMED, _TITLED = ox.RdfFormat, ("min_connectivity", "named"), ("min_connectivity", "title")
FORMATS = {
    "turtle": Format(".ttl", "Turtle", "The whole graph, in the most readable RDF syntax.", _rdf(_RDF.TURTLE)),
    "ntriples": Format(".nt", "N-Triples", "The whole graph, a triple to a line.", _rdf(_RDF.N_TRIPLES)),
    "nquads": Format(".nq", "N-Quads", "The whole graph, for tools that take only quads.", _rdf(_RDF.N_QUADS), _NAMED),
    "trig": Format(".trig", "TriG", "The whole graph, as a named graph.", _rdf(_RDF.TRIG), _NAMED),
    "jsonld": Format(".jsonld", "JSON-LD", "The whole graph as JSON, an object for each node.", write_json_ld, _NAMED),
    "rdfxml": Format(".rdf", "RDF/XML", "The whole graph, for older tools.", _rdf(_RDF.RDF_XML)),
    "skos": Format(".skos.ttl", "SKOS", "The concepts as a thesaurus.", partial(write_skos, _RDF.TURTLE), _TITLED),
    "owl": Format(".owl", "OWL", "The concepts as a tree of classes, for Protégé.", write_owl, _TITLED),
    "graphml": Format(".graphml", "GraphML", "The network of concepts, for Gephi, Cytoscape or NetworkX.", _graphml),
    "neo4j": Format("neo4j", "Neo4j", "The network of concepts as two tables.", _neo4j),
    "sssom": Format(".sssom.tsv", "SSSOM", "The links to Wikidata as a table, each with its confidence.", _sssom),
    "nif": Format(".nif.ttl", "NIF", "The corpus, with each mention of a concept.", _nif),
    "conllu": Format(".conllu", "CoNLL-U", "Every sentence, split into words, tagged and parsed.", _conllu, ()),
    "glossary": Format(".tex", "LaTeX", "The defined concepts as a glossary.", write_glossary, is_ours=is_a_glossary),
    "vault": Format("vault", "Vault", "A Markdown note for each concept, for Obsidian.", _vault),
}
_FLAGS = {"min_connectivity": "--min-connectivity", "named": "--graph", "title": "--title"}


def export(
    request: Request, target: Path | IO[bytes], name: str | None = None, *, is_folder: bool = False
) -> list[Path]:
    """`name` is one of `FORMATS`. Without it the file's name decides, and a stream gets N-Triples.

    Returns the files that were kept as the user has them.
    """
    chosen = _chosen(target, name, is_folder)
    for option in (option for option in _FLAGS if getattr(request, option) and option not in chosen.options):
        takers = ", ".join(each.title for each in FORMATS.values() if option in each.options)
        raise MathkgError(f"{chosen.title} has no use for {_FLAGS[option]}. These have: {takers}.")
    if request.named and not is_iri(request.named):
        raise MathkgError(f"The graph name {request.named!r} is not an absolute IRI, like https://example.org/graph")
    if not isinstance(target, Path):
        if chosen.is_folder:
            raise MathkgError(f"The {chosen.title} export is a folder. Give its name.")
        chosen.write(request, target)
    elif _is_the_graphs_own(target, request):
        raise FileError(f"{target} is a part of the graph itself. Choose another name.", target)
    elif chosen.is_folder:
        return chosen.write(request, target) or []
    elif target.is_file() and _is_anothers(target, chosen):
        raise FileError(f"{target} is not from an export, so it was left alone. Choose another name.", target)
    else:
        with replacing(target) as scratch, scratch.open("wb") as file, compressing(file, target) as out:
            chosen.write(request, out)
    return []


def _chosen(target: Path | IO[bytes], name: str | None, is_folder: bool) -> Format:
    if name and name not in FORMATS:
        raise ChoiceError(f"There is no format {name!r}. Choose from: {', '.join(FORMATS)}.", name, list(FORMATS))
    if name or not isinstance(target, Path):
        return FORMATS[name or "ntriples"]
    plain = without_compression(target).name.lower()
    if fitting := [each for each in FORMATS.values() if plain.endswith(each.ending)]:
        return max(fitting, key=lambda each: len(each.ending))
    if is_folder or target.is_dir():
        return FORMATS["vault"]
    endings = [each.ending + "/" * each.is_folder for each in FORMATS.values()]
    advice = f"Give --format, or end its name with one of: {' '.join(endings)}"
    raise ChoiceError(f"Cannot tell the format of {target}. {advice}", target.suffix, endings)


def _is_anothers(target: Path, chosen: Format) -> bool:
    """A paper is not replaced, whichever format is asked for."""
    named = (each for each in FORMATS.values() if each is chosen or target.name.lower().endswith(each.ending))
    return any(each.is_ours and not each.is_ours(target) for each in named)


def _is_the_graphs_own(target: Path, request: Request) -> bool:
    edition, place = request.graph.embedded.edition, target.resolve()
    return place in (edition.triples.resolve(), (edition.folder / MANIFEST).resolve(), edition.folder.resolve())
