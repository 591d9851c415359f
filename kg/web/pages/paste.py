"""A text of the reader's own, with the graph's concepts linked in it. It is kept nowhere."""

from collections.abc import Iterator
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from extractors.errors import MathkgError
from extractors.identity import term_label
from kg.querying.annotation import Reading, read_against
from kg.web.pages.sequel import sequel
from kg.web.reading.layout import laid_out
from kg.web.reading.marking import Marker
from kg.web.reading.passages import from_text
from kg.web.rendering import current_snapshot, render
from kg.web.requests import parameters
from kg.web.snapshot import Snapshot
from kg.web.typesetting.prose import Wrap

# About fifteen printed pages. Anything longer is better built into a graph.
LONGEST_PASTE = 50_000


async def paste(request: Request) -> Response:
    text = (await parameters(request)).get("text", "").replace("\r\n", "\n")
    response = await run_in_threadpool(_pasted, request, text)
    response.headers["Cache-Control"] = "no-store"
    return response


def _pasted(request: Request, text: str) -> Response:
    snapshot = current_snapshot(request)
    values: dict[str, Any] = {"text": text, "error": "", "linked": None, "is_posted": request.method == "POST"}
    if len(text) > LONGEST_PASTE:
        limit = f"That is {len(text):,} characters, and this page takes {LONGEST_PASTE:,}."
        values |= {"status": 413, "error": f"{limit} Give a longer text to mathkg build."}
    elif text.strip():
        try:
            values |= _linked(snapshot, read_against(text, snapshot.graph, snapshot.names))
        except MathkgError as error:
            values |= {"status": 400, "error": f"That cannot be read: {error}"}
    return render(request, "paste", snapshot, **values)


def _linked(snapshot: Snapshot, reading: Reading) -> dict[str, Any]:
    sentences = list(from_text(reading.body, reading.sentences))
    marker = Marker(snapshot, here={reference.target for each in sentences for reference in each.references})
    doubts = {found.senses: found.text for found in reversed(reading.known) if not found.term}

    def wraps() -> Iterator[Wrap]:
        yield from (Wrap(each.start, each.end, '<span class="new">', "</span>") for each in reading.new)
        for start, end, _, term, _ in reading.known:
            yield (
                marker.link(start, end, term)
                if term
                else Wrap(start, end, '<a class="term doubt" href="#doubts">', "</a>")
            )

    every = list(wraps())
    own = {
        sentence.iri: [
            wrap._replace(start=wrap.start - start, end=wrap.end - start)
            for wrap in every
            if start <= wrap.start < wrap.end <= end
        ]
        for sentence, (start, end) in zip(sentences, reading.sentences, strict=True)
    }
    return {
        "linked": laid_out(sentences, lambda sentence: marker(sentence, own[sentence.iri])),
        "doubts": [(text, senses) for senses, text in reversed(doubts.items())],
        "new": list({each.key: term_label(each.form) for each in reading.new}.values()),
        "sequel": sequel(snapshot, marker.linked.values()),
    }
