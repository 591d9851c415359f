"""The query page. Its queries run in the endpoint's workers, under the same limits."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from extractors.errors import MathkgError, UnknownTermError
from kg.model.vocabulary import slug
from kg.querying.hints import why_empty
from kg.querying.parameters import Value, checked
from kg.querying.people import authors_in, matching
from kg.store.sparql import Query, catalogue
from kg.web.addresses import address
from kg.web.negotiation import HTML, N_TRIPLES, TSV, is_browser
from kg.web.pages.answers import spreadsheet, table
from kg.web.pages.fields import VALUE, Field, bindings, fields_of
from kg.web.paging import readdressed
from kg.web.rendering import current_snapshot, filled, render
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import Answer, RefusedError

FIRST_EXAMPLE = "widespread-concepts"
# Parameters are bound in the server's own process, which must not be handed much.
LONGEST_QUERY = 20_000
# A browser that has waited so long is sent the form, and the answer when it comes.
PATIENCE_SECONDS = 0.5
PEOPLE_LISTED, PAPERS_LISTED = 3, 50
_ANSWER = Markup("<!--answer-->")
_BUSY = "Every worker is busy with another query. Press Run to wait for a turn."


class Asked(NamedTuple):
    """`query` keeps its example's name while it has the same parameters, and `senses` are all those of its term."""

    query: Query
    is_edited: bool
    fields: list[Field]
    bind: dict[str, list[Value]]
    senses: list[str]


async def query(request: Request) -> Response:
    snapshot, given = await run_in_threadpool(current_snapshot, request), request.query_params
    name = given.get("name", FIRST_EXAMPLE)
    if name not in catalogue():
        raise RefusedError(404, f"There is no shipped query {name!r}. There are: {', '.join(catalogue())}.")
    text = given.get("sparql", catalogue()[name].text).replace("\r\n", "\n")
    asked = await run_in_threadpool(_asked, request, snapshot, text, catalogue()[name])
    page = partial(render, request, "query", snapshot, name=name, examples=catalogue(), text=text, asked=asked)
    if given.get("format") == "csv":
        return await run_in_threadpool(spreadsheet, (await _ask(request, snapshot, asked))[1])
    if request.app.state.pool.is_full and given.keys() <= {"name"}:
        return page(answer=_notice(request, snapshot, _BUSY))
    answering = asyncio.ensure_future(_answered(request, snapshot, asked))
    await asyncio.wait([answering], timeout=PATIENCE_SECONDS if is_browser(request.headers.get("accept")) else None)
    if answering.done():
        status, answer = answering.result()
        return page(status=status, answer=answer)
    return StreamingResponse(_streamed(bytes(page(answer=_ANSWER).body), answering), media_type=HTML)


async def _streamed(page: bytes, answering: "asyncio.Future[tuple[int, Markup]]") -> AsyncIterator[bytes]:
    before, after = page.split(_ANSWER.encode())
    try:
        yield before + b'<p class="waiting" role="status">Running, or waiting for a turn\xe2\x80\xa6</p>'
        yield (await answering)[1].encode() + after
    finally:
        answering.cancel()


def _asked(request: Request, snapshot: Snapshot, text: str, example: Query) -> Asked:
    is_edited = text.strip() != example.text.strip()
    is_kin = len(text) <= LONGEST_QUERY and Query(text).parameters.keys() == example.parameters.keys()
    asked = Query(text[: LONGEST_QUERY + 1], example.name if is_kin else "")
    fields = fields_of(asked, example, request.query_params, snapshot)
    bind = bindings(fields, example)
    try:
        bind = checked(asked, bind, snapshot.graph.ask)
        senses = snapshot.graph.find_terms(str(bind["term"][0])) if len(bind.get("term", ())) == 1 else {}
    except MathkgError:  # It comes again with the answer.
        senses = {}
    # A menu shows the choice that was understood.
    fields = [each._replace(values=[*map(str, bind.get(each.name, ()))]) if each.choices else each for each in fields]
    return Asked(
        asked, is_edited, fields, bind | ({"term": [next(iter(senses))]} if senses else {}), [*senses.values()]
    )


async def _ask(request: Request, snapshot: Snapshot, asked: Asked) -> tuple[str, Answer]:
    if len(asked.query.text) > LONGEST_QUERY:
        raise RefusedError(413, f"This page takes queries of up to {LONGEST_QUERY:,} characters. Post it to /sparql.")
    for field in asked.fields:
        if field.default is None and not field.values:
            raise RefusedError(400, f"This query needs a value for {field.name}.")
    sparql = await run_in_threadpool(snapshot.graph.prepare, asked.query, asked.bind)
    return sparql, await request.app.state.pool.ask(sparql, TSV, N_TRIPLES, request.is_disconnected)


async def _answered(request: Request, snapshot: Snapshot, asked: Asked) -> tuple[int, Markup]:
    try:
        sparql, answer = await _ask(request, snapshot, asked)
        return 200, await run_in_threadpool(_shown, request, snapshot, asked, sparql, answer)
    except MathkgError as error:
        inquiry = f"/concept/{slug(error.name)}" if isinstance(error, UnknownTermError) else None
        return getattr(error, "status", 400), _notice(request, snapshot, str(error), inquiry)


def _notice(request: Request, snapshot: Snapshot, message: str, inquiry: str | None = None) -> Markup:
    return filled(request, "answer", snapshot, notice=message, inquiry=inquiry, table=None)


def _shown(request: Request, snapshot: Snapshot, asked: Asked, sparql: str, answer: Answer) -> Markup:
    graph, shown = snapshot.graph, table(request, snapshot, answer)
    said = [graph.notice(asked.query, asked.bind)]
    if not shown.page.total and shown.truth is None:
        said.append(why_empty(graph, Query(asked.query.text) if asked.is_edited else asked.query, asked.bind))
    names = [str(name) for name in asked.bind.get("author", ())]
    matched = [author.node.value for name in names for author in matching(name, authors_in(graph.ask))]
    values: dict[str, Any] = {
        "notice": " ".join(filter(None, said)),
        "inquiry": None,
        "table": shown,
        "senses": [(sense, readdressed(request, {VALUE + "term": sense, "page": None})) for sense in asked.senses],
        "people": [
            snapshot.library.people[each] for each in matched[:PEOPLE_LISTED] if each in snapshot.library.people
        ],
        "most_papers": PAPERS_LISTED,
        "csv": readdressed(request, {"format": "csv"}),
        "raw": address("/sparql", query=sparql),
    }
    return filled(request, "answer", snapshot, **values)
