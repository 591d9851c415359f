"""The Python API: programs and the command line call it, and nothing below them does.

Each function imports what it needs when it is called, so that reading a graph does not pay for building one.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING

from extractors.errors import MathkgError
from kg.querying.parameters import Bindings, Value, find_query
from kg.querying.reader import Reader, check_connectivity
from kg.store.embedded import EmbeddedStore
from kg.store.results import Store
from kg.store.sparql import Query

if TYPE_CHECKING:
    import networkx
    import rdflib

    from extractors.protocol import Extractor
    from kg.building.summary import Summary
    from kg.drafts import Finding
    from kg.evaluation import Score
    from kg.querying.annotation import Annotation, ExtractedTerm
    from kg.querying.validation import Violation
    from kg.remote.upload import Loaded
    from kg.web.server import Limits

Location = str | Path


def build(
    sources: Location | Sequence[Location],
    output: Location,
    *,
    extractors: "Sequence[str | Extractor]" = ("termhood",),
    references: Mapping[str, Location] | None = None,
    import_terms: Mapping[str, Location] | None = None,
    unranked: Sequence[str] = (),
    verbatim: bool = False,
    curation: Location | None = None,
    modifiers: Location | None = None,
    data: Location | None = None,
    base: str | None = None,
    anchors: Location | None = None,
    flag_below: float | None = None,
    columns: Mapping[str, str] | None = None,
    input_format: str | None = None,
    opentapioca: str | None = None,
    spacy_model: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[str, int], None] | None = None,
) -> "Graph":
    """Build a graph in the folder `output` from files, folders or named corpora.

    The options are those of `mathkg build`. Any graph already there is replaced atomically. Raises `MathkgError` for
    what a user can mend; records that had to be left out are in the result's `summary`.
    """
    from kg.building.build import build_folder
    from kg.building.options import Options

    options = Options(
        extractors=extractors,
        references=references or {},
        import_terms=import_terms or {},
        unranked=[unranked] if isinstance(unranked, str) else unranked,
        verbatim=verbatim,
        curation=curation,
        modifiers=modifiers,
        data=data,
        base=base,
        anchors=anchors,
        flag_below=flag_below,
        columns=columns or {},
        input_format=input_format,
        opentapioca=opentapioca,
        spacy_model=spacy_model,
        jobs=jobs,
        scheduler=scheduler,
    )
    summary = build_folder(_several(sources), Path(output), options, on_progress)
    return Graph(EmbeddedStore(Path(output)), summary)


def update(
    graph: Location,
    sources: Location | Sequence[Location] = (),
    *,
    drop: Location | Sequence[Location] = (),
    extractors: "Sequence[str | Extractor] | None" = None,
    data: Location | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[str, int], None] | None = None,
) -> "Graph":
    """Repeat the build of the folder `graph`, with further `sources` and without those to `drop`.

    It is as atomic as `build`, and the result's `summary.changes` says what changed. Extractors that were objects
    cannot be recorded, so pass `extractors` again if any was.
    """
    from kg.building.update import update_folder

    given = {"extractors": extractors, "data": data, "jobs": jobs, "scheduler": scheduler}
    summary = update_folder(Path(graph), _several(sources), _several(drop), on_progress, **given)
    return Graph(EmbeddedStore(Path(graph)), summary)


def _several(sources: Location | Sequence[Location]) -> Sequence[Location]:
    return [sources] if isinstance(sources, Location) else list(sources)


def open(location: Location, *, graph: str | None = None) -> "Graph":
    """Open a graph folder, or the URL of a SPARQL endpoint; `graph` is then the named graph to ask."""
    if str(location).startswith(("http://", "https://")):
        from kg.remote.store import RemoteStore

        return Graph(RemoteStore(str(location), graph))
    if graph:
        raise MathkgError(f"{location} is a folder, which holds one graph. Name a graph only with an endpoint's URL.")
    return Graph(EmbeddedStore(Path(location)))


def extract(text: str) -> "list[ExtractedTerm]":
    """The terms of one text, best first, each with its places in `text`. It reads and writes no files of yours."""
    from kg.querying.annotation import extract

    return extract(text)


def check(
    sources: Location | Sequence[Location],
    *,
    against: "Location | Graph | Sequence[Location | Graph]" = (),
    on_left_out: Callable[[str, str], None] | None = None,
) -> "list[Finding]":
    """The faults in the terms of a draft, in the order of reading. It leaves no files behind.

    What the graphs `against` define needs no definition. `on_left_out` is given the place and the cause of each thing
    that could not be read.
    """
    from kg import drafts

    given = [against] if isinstance(against, Location | Graph) else against
    graphs = [each if isinstance(each, Graph) else open(each) for each in given]
    findings, left_out = drafts.check([sources] if isinstance(sources, Location) else sources, graphs)
    if on_left_out:
        for problem in left_out:
            on_left_out(*problem)
    return findings


class Graph(Reader):
    """Use `kg.build` or `kg.open` to get one. `summary` describes the build that has just made it."""

    def __init__(self, store: Store, summary: "Summary | None" = None) -> None:
        super().__init__(store)
        self.summary = summary

    def annotate(self, text: str) -> "list[Annotation]":
        """The graph's concepts in a text, in order, read as a build reads it. One inside a longer one is not given."""
        from kg.querying.annotation import annotate

        return annotate(text, self)

    def why_absent(self, term: str) -> str:
        """Where a phrase stands in the corpus, why it is no concept, and how to add it."""
        from kg.querying.absence import absence

        return absence(self, term).message

    def why_empty(
        self, query: str | Path | Query, /, bind: Bindings | None = None, **values: Value | list[Value]
    ) -> str:
        """Why a query gave no rows, beyond its result's `notice`, and what to try. Give it what `query` was given."""
        from kg.querying.hints import why_empty

        return why_empty(self, query if isinstance(query, Query) else find_query(query), {**(bind or {}), **values})

    def evaluate(self, *, k: int = 100) -> "list[Score]":
        """Every extractor's scores against every reference list, and against their union, with precision at `k`."""
        from kg.evaluation import evaluate

        return evaluate(self, k)

    def export(
        self,
        path: str | Path | IO[bytes],
        *,
        format: str | None = None,
        min_connectivity: float = 0,
        graph: str | None = None,
        title: str | None = None,
    ) -> list[Path]:
        """Write the graph to a file, which appears whole or not at all, or to a binary stream.

        The options are those of `mathkg export`. Without `format`, the ending of the file's name decides. Returns the
        notes of a vault that were kept because the user has changed them.
        """
        from kg.building.workers import spread
        from kg.exports.formats import export
        from kg.exports.request import Request

        check_connectivity(min_connectivity)
        target = Path(path) if isinstance(path, str | PathLike) else path
        is_folder = isinstance(path, str) and path.endswith(("/", os.sep))
        return export(Request(self, min_connectivity, graph, title, spread), target, format, is_folder=is_folder)

    def load(
        self,
        endpoint: str,
        *,
        graph: str | None = None,
        update_url: str | None = None,
        graph_store_url: str | None = None,
        overwrite: bool = False,
        progress: Callable[[int, int], None] | None = None,
    ) -> "Loaded":
        """Replace a store's named graph, by default that of the base IRI, with this one. A failure leaves it whole."""
        from kg.remote.upload import load

        return load(
            self.embedded,
            endpoint,
            graph=graph or self.iris.base,
            update_url=update_url,
            graph_store_url=graph_store_url,
            overwrite=overwrite,
            progress=progress,
        )

    def serve(
        self,
        *,
        port: int = 8000,
        host: str = "127.0.0.1",
        allowed_hosts: Sequence[str] = (),
        limits: "Limits | None" = None,
        on_ready: Callable[[str], None] = print,
    ) -> None:
        """Serve the explorer and the SPARQL endpoint until interrupted. `on_ready` is given the address."""
        from kg.web.server import Limits, serve

        serve(self, port=port, host=host, allowed_hosts=allowed_hosts, limits=limits or Limits(), on_ready=on_ready)

    def validate(self) -> "list[Violation]":
        """Where the graph breaks the ontology's SHACL shapes or SKOS's integrity conditions; empty if nowhere."""
        from kg.querying.validation import validate

        return validate(self)

    def to_rdflib(self) -> "rdflib.Graph":
        """A copy in memory, to query or change freely."""
        from kg.store.for_rdflib import to_rdflib

        return to_rdflib(self.embedded.edition, self.iris.base)

    def to_networkx(self, *, min_connectivity: float = 0) -> "networkx.MultiDiGraph":
        """The concepts by IRI, with co-occurrence, hierarchy and prerequisite edges keyed by `relation`."""
        from kg.exports.for_networkx import to_networkx

        return to_networkx(self, min_connectivity)
