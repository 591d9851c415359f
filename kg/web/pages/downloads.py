"""The evaluation report, and the graph as files."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse

from extractors.errors import MathkgError
from kg.exports.formats import WRITERS, export
from kg.web.guard import POLICY
from kg.web.rendering import current_snapshot, render
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import RefusedError

DESCRIPTIONS = {
    ".ttl": ("Turtle", "The whole graph, in the most readable RDF syntax."),
    ".nt": ("N-Triples", "The whole graph, a triple to a line: the quickest to load into a triplestore."),
    ".nq": ("N-Quads", "The whole graph, for tools that take only quads."),
    ".jsonld": ("JSON-LD", "The whole graph as JSON."),
    ".rdf": ("RDF/XML", "The whole graph, for older tools."),
    ".graphml": ("GraphML", "The network of concepts, for Gephi, Cytoscape or NetworkX."),
    ".sssom.tsv": ("SSSOM", "The links to Wikidata as a table, each with its confidence."),
    ".conllu": ("CoNLL-U", "Every sentence, split into words and tagged."),
}
# The report carries its own style sheet and icon.
REPORT_HEADERS = {
    "Content-Security-Policy": POLICY.replace("style-src", "style-src 'unsafe-inline'").replace(
        "img-src", "img-src data:"
    )
}
PIECE_BYTES = 1 << 20
_ONE_EXPORT = threading.Lock()


def evaluation(request: Request) -> Response:
    snapshot = current_snapshot(request)
    try:
        page = render(request, "evaluation", snapshot, report=Markup(_report(snapshot)))
    except MathkgError as error:
        return render(request, "evaluation", snapshot, report=None, reason=str(error))
    page.headers.update(REPORT_HEADERS)
    return page


def report(request: Request) -> Response:
    return HTMLResponse(_report(current_snapshot(request)), headers=REPORT_HEADERS)


def downloads(request: Request) -> Response:
    formats = {ending: DESCRIPTIONS.get(ending, (ending, "")) for ending in WRITERS}
    return render(request, "downloads", current_snapshot(request), formats=formats)


def download(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "ontology.ttl":
        return FileResponse(str(files("kg.ontology") / "mathkg.ttl"), media_type="text/turtle", filename=name)
    if name not in (names := [f"graph{ending}" for ending in WRITERS]):
        raise RefusedError(404, f"There is no such download. There are: {', '.join(names)}, ontology.ttl.")
    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mathkg-")), name)
        with _ONE_EXPORT:
            export(current_snapshot(request).graph, path)
        headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Length": str(path.stat().st_size)}
        return StreamingResponse(_pieces(path, stack.pop_all()), 200, headers, "application/octet-stream")


def _pieces(path: Path, scratch: ExitStack) -> Iterator[bytes]:
    with scratch, path.open("rb") as file:
        while piece := file.read(PIECE_BYTES):
            yield piece


@lru_cache(maxsize=1)
def _report(snapshot: Snapshot) -> str:
    from kg.evaluation.report import render_report

    return render_report(snapshot.graph)
