"""The evaluation report, and the graph as files."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse

from extractors.errors import MathkgError
from kg.exports.formats import FORMATS, export
from kg.exports.request import Request as ExportRequest
from kg.web.addresses import address
from kg.web.guard import POLICY
from kg.web.pages.fields import VALUE
from kg.web.rendering import current_snapshot, render
from kg.web.snapshot import Snapshot, remembered
from kg.web.sparql.messages import RefusedError

if TYPE_CHECKING:
    from kg.evaluation import Score

FILES = {each.ending: (each.title, each.description) for each in FORMATS.values() if not each.is_folder}
# The report carries its own style sheet and icon.
REPORT_HEADERS = {
    "Content-Security-Policy": POLICY.replace("style-src", "style-src 'unsafe-inline'").replace(
        "img-src", "img-src data:"
    )
}
PIECE_BYTES = 1 << 20


def evaluation(request: Request) -> Response:
    snapshot = current_snapshot(request)
    try:
        page = render(request, "evaluation", snapshot, report=Markup(_report(snapshot, True)))
    except MathkgError as error:
        return render(request, "evaluation", snapshot, report=None, reason=str(error))
    page.headers.update(REPORT_HEADERS)
    return page


def report(request: Request) -> Response:
    return HTMLResponse(_report(current_snapshot(request), False), headers=REPORT_HEADERS)


def downloads(request: Request) -> Response:
    return render(request, "downloads", current_snapshot(request), formats=FILES)


async def download(request: Request) -> Response:
    """Each format is written for one client at a time, so that no slow one holds up the others."""
    name = request.path_params["name"]
    if name == "ontology.ttl":
        return FileResponse(str(files("kg.ontology") / "mathkg.ttl"), media_type="text/turtle", filename=name)
    if name not in (names := [f"graph{ending}" for ending in FILES]):
        raise RefusedError(404, f"There is no such download. There are: {', '.join(names)}, ontology.ttl.")
    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mathkg-")), name)
        async with request.app.state.exporting[name]:
            await run_in_threadpool(lambda: export(ExportRequest(current_snapshot(request).graph), path))
        headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Length": str(path.stat().st_size)}
        return StreamingResponse(_pieces(path, stack.pop_all()), 200, headers, "application/octet-stream")


def _pieces(path: Path, scratch: ExitStack) -> Iterator[bytes]:
    with scratch, path.open("rb") as file:
        while piece := file.read(PIECE_BYTES):
            yield piece


@remembered(2)
def _report(snapshot: Snapshot, is_linked: bool) -> str:
    """The one that is saved has no links, which would lead nowhere."""
    from kg.evaluation.report import render_report

    return render_report(snapshot.graph, address_of=_terms_behind if is_linked else None)


def _terms_behind(query: str, score: "Score") -> str:
    values = {"extractor": score.extractor, "tier": score.tier, "reference": score.reference}
    return address("/query", name=query, **{VALUE + name: value for name, value in values.items()}) + "#answer"
