"""The graph as files."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse

from kg.exports.formats import FORMATS, export
from kg.exports.request import Request as ExportRequest
from kg.web.rendering import current_snapshot, render
from kg.web.sparql.messages import RefusedError

FILES = {each.ending: (each.title, each.description) for each in FORMATS.values() if not each.is_folder}
PIECE_BYTES = 1 << 20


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
