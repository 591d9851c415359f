"""The query page. Its queries run in the endpoint's workers, under the same limits."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import pyoxigraph as ox
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from extractors.errors import MathkgError
from kg.exports.spreadsheet import write_csv
from kg.model.vocabulary import PREFIXES
from kg.store.results import TRIPLE, python_value
from kg.store.sparql import Query, catalogue
from kg.web.addresses import address, community_address, document_address, outside_address, term_address
from kg.web.prose import typeset
from kg.web.rendering import current_snapshot, paged, render
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import Answer, RefusedError

FIRST_EXAMPLE = "widespread-concepts"
ROWS_A_PAGE = 100
# Parameters are bound, and cells typeset, in the server's own process, which must not be handed much.
LONGEST_QUERY, LONGEST_CELL = 20_000, 2000
FIELD = "bind."
_TSV, _N_TRIPLES = "text/tab-separated-values", "application/n-triples"
# A VALUES block of one number or string declares a parameter's default; any other is the query's own data.
_DEFAULT = re.compile(r'[+-]?\d*\.?\d+|"[^"]*"')


class Field(NamedTuple):
    """A query's parameter. Left empty, it has its `default`; with none it must be filled in."""

    name: str
    value: str
    default: str | None


class Cell(NamedTuple):
    content: str
    kind: str = "text"
    href: str | None = None


async def query(request: Request) -> Response:
    snapshot, given = await run_in_threadpool(current_snapshot, request), request.query_params
    name = given.get("name", FIRST_EXAMPLE)
    if name not in catalogue():
        raise RefusedError(404, f"There is no shipped query {name!r}. There are: {', '.join(catalogue())}.")
    text = given.get("sparql", catalogue()[name].text).replace("\r\n", "\n")
    fields = _fields(request, snapshot, Query(text[:LONGEST_QUERY]))
    page = partial(render, request, "query", snapshot, name=name, examples=catalogue(), text=text, fields=fields)
    try:
        sparql = await run_in_threadpool(_prepared, snapshot, text, fields)
        answer = await request.app.state.pool.ask(sparql, _TSV, _N_TRIPLES, request.is_disconnected)
    except MathkgError as error:
        status = error.status if isinstance(error, RefusedError) else 400
        return page(status=status, error=str(error), table=None)
    if given.get("format") == "csv":
        return await run_in_threadpool(_spreadsheet, answer)
    table = await run_in_threadpool(_table, request, snapshot, answer)
    links = {"csv": address("/query", **{**given, "format": "csv"}), "raw": address("/sparql", query=sparql)}
    notice = await run_in_threadpool(snapshot.graph.notice, Query(text), _bindings(fields))
    return await run_in_threadpool(page, error=notice, table=table | links)


def _fields(request: Request, snapshot: Snapshot, asked: Query) -> list[Field]:
    """An example that has just been chosen is filled in from the graph, so that it shows something at once."""
    suggested = {} if "sparql" in request.query_params else _suggestions(snapshot)
    return [
        Field(name, request.query_params.get(FIELD + name, suggested.get(name, "")).strip(), default)
        for name, default in asked.parameters.items()
        if default is None or _DEFAULT.fullmatch(default)
    ]


def _suggestions(snapshot: Snapshot) -> dict[str, str]:
    defined = (term for term in snapshot.key_terms if term.definition and " " in term.label)
    term = next(defined, None) or next(iter(snapshot.concepts), None)
    return {
        "term": term.label if term else "",
        "other": next((each.label for each in snapshot.concepts), ""),
        "block": next((row["block"] for row in snapshot.graph.ask("web/proved-theorem")), "Theorem 1"),
        "document": next((listing.iri for listing in snapshot.listings), ""),
        "author": next((author for listing in snapshot.listings for author in listing.authors), ""),
    }


def _prepared(snapshot: Snapshot, text: str, fields: list[Field]) -> str:
    if len(text) > LONGEST_QUERY:
        raise RefusedError(413, f"This page takes queries of up to {LONGEST_QUERY:,} characters. Post it to /sparql.")
    for field in fields:
        if field.default is None and not field.value:
            raise MathkgError(f"This query needs a value for {field.name}.")
    return snapshot.graph.prepare(Query(text), _bindings(fields))


def _bindings(fields: list[Field]) -> dict[str, str]:
    return {field.name: field.value for field in fields if field.value}


def _rows(answer: Answer) -> tuple[Sequence[str], Iterator[Sequence[Any]]]:
    if answer.media_type == _N_TRIPLES:
        quads = ox.parse(answer.body, ox.RdfFormat.N_TRIPLES, lenient=True)
        return TRIPLE, (tuple(quad.triple) for quad in quads)
    found = ox.parse_query_results(answer.body, ox.QueryResultsFormat.TSV)
    if isinstance(found, ox.QueryBoolean):
        return ("answer",), iter([(ox.Literal(bool(found)),)])
    return [variable.value for variable in found.variables], map(tuple, found)


def _table(request: Request, snapshot: Snapshot, answer: Answer) -> dict[str, Any]:
    (header, rows), page = _rows(answer), paged(request, range(answer.rows), ROWS_A_PAGE)
    shown = islice(rows, (page.number - 1) * ROWS_A_PAGE, page.number * ROWS_A_PAGE)
    return {"header": header, "page": page, "rows": [[_cell(snapshot, node) for node in row] for row in shown]}


def _spreadsheet(answer: Answer) -> Response:
    (header, rows), out = _rows(answer), io.StringIO()
    write_csv(header, (map(_value, row) for row in rows), out)
    marked = out.getvalue().encode("utf-8-sig")  # Without a byte order mark, Excel reads "é" as "Ã©".
    return Response(marked, 200, {"Content-Disposition": 'attachment; filename="results.csv"'}, "text/csv")


def _value(node: Any) -> Any:
    return str(node) if isinstance(node, ox.Triple) else python_value(node)


def _cell(snapshot: Snapshot, node: Any) -> Cell:
    value = _value(node)
    if isinstance(node, ox.NamedNode):
        return _resource(snapshot, value)
    if isinstance(value, bool):
        return Cell("yes" if value else "no")
    if isinstance(value, int | float):
        return Cell(node.value[:LONGEST_CELL], "number")
    text = value or ""
    return Cell(typeset(text[:LONGEST_CELL]) + "…" * (len(text) > LONGEST_CELL))


def _resource(snapshot: Snapshot, iri: str) -> Cell:
    local = ":" + iri.removeprefix(snapshot.iris.base) if iri.startswith(snapshot.iris.base) else None
    prefixed = next(
        (iri.replace(start, f"{name}:", 1) for name, start in PREFIXES.items() if iri.startswith(start)), None
    )
    shown = (local or prefixed or iri)[:LONGEST_CELL]
    if iri in snapshot.terms:
        return Cell(shown, "iri", term_address(snapshot, iri))
    if iri in snapshot.documents:
        return Cell(shown, "iri", document_address(iri))
    if iri in snapshot.communities:
        return Cell(shown, "iri", community_address(iri))
    return Cell(shown, "iri", None if local or iri.startswith(PREFIXES["mk"]) else outside_address(iri))
