"""A query's answer as a table or a spreadsheet."""

import io
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import pyoxigraph as ox
from starlette.requests import Request
from starlette.responses import Response

from kg.exports.spreadsheet import write_csv
from kg.model.vocabulary import PREFIXES, prefixed
from kg.querying.citations import CITING, Use
from kg.store.own_names import own_name
from kg.store.results import TRIPLE, python_value
from kg.web.addresses import address, document_address, outside_address, place_address, term_address, topic_address
from kg.web.negotiation import N_TRIPLES
from kg.web.paging import Page, paged
from kg.web.reading.quoting import Source, source
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import Answer
from kg.web.typesetting.prose import typeset

ROWS_A_PAGE = 100
# Cells are typeset in the server's own process, which must not be handed much.
LONGEST_CELL = 2000
DECIMALS = 3


class Cell(NamedTuple):
    """`exact` is the whole of a number that is shown rounded."""

    content: str
    kind: str = "text"
    href: str | None = None
    exact: str = ""
    source: Source | None = None


class Table(NamedTuple):
    """The answer to an ASK has only its `truth`."""

    header: Sequence[str]
    page: Page[int]
    rows: list[list[Cell]]
    truth: bool | None


def table(request: Request, snapshot: Snapshot, answer: Answer) -> Table:
    (header, rows, truth), page = _rows(answer), paged(request, range(answer.rows), ROWS_A_PAGE)
    shown = islice(rows, (page.number - 1) * ROWS_A_PAGE, page.number * ROWS_A_PAGE)
    if not set(header) >= CITING:
        return Table(header, page, [[_cell(snapshot, node) for node in row] for row in shown], truth)
    kept = [name for name in header if name == "because" or name not in {*CITING, "evidence"}]
    named = (dict(zip(header, row, strict=True)) for row in shown)
    cells = [
        [_cited(snapshot, row) if name == "because" else _cell(snapshot, row[name]) for name in kept] for row in named
    ]
    return Table(kept, page, cells, truth)


def spreadsheet(answer: Answer) -> Response:
    (header, rows, _), out = _rows(answer), io.StringIO()
    write_csv(header, (map(_value, row) for row in rows), out)
    marked = out.getvalue().encode("utf-8-sig")  # Without a byte order mark, Excel reads "é" as "Ã©".
    return Response(marked, 200, {"Content-Disposition": 'attachment; filename="results.csv"'}, "text/csv")


def _rows(answer: Answer) -> tuple[Sequence[str], Iterator[Sequence[Any]], bool | None]:
    if answer.media_type == N_TRIPLES:
        quads = ox.parse(answer.body, ox.RdfFormat.N_TRIPLES, lenient=True)
        return TRIPLE, (tuple(quad.triple) for quad in quads), None
    found = ox.parse_query_results(answer.body, ox.QueryResultsFormat.TSV)
    if isinstance(found, ox.QueryBoolean):
        return ("answer",), iter([(ox.Literal(bool(found)),)]), bool(found)
    return [variable.value for variable in found.variables], map(tuple, found), None


def _value(node: Any) -> Any:
    return str(node) if isinstance(node, ox.Triple) else python_value(node)


def _cell(snapshot: Snapshot, node: Any) -> Cell:
    value = _value(node)
    if isinstance(node, ox.NamedNode):
        short = own_name(value, snapshot.iris.base) or prefixed(value)  # As a query may have it.
        return Cell(short[:LONGEST_CELL], "iri", _page_of(snapshot, value))
    if isinstance(value, bool):
        return Cell("yes" if value else "no")
    if isinstance(value, float) and len(node.value.partition(".")[2]) > DECIMALS:
        rounded = f"{value:.{DECIMALS}f}" if 10**-DECIMALS <= abs(value) < 1e15 else f"{value:.{DECIMALS}g}"
        return Cell(rounded, "number", exact=node.value[:LONGEST_CELL])
    if isinstance(value, int | float):
        return Cell(node.value[:LONGEST_CELL], "number")
    text = value or ""
    return Cell(typeset(text[:LONGEST_CELL]) + "…" * (len(text) > LONGEST_CELL), "text" if len(text) > 40 else "word")


def _cited(snapshot: Snapshot, row: dict[str, Any]) -> Cell:
    """A claim's quotation, with the columns that place it as one citation."""
    values = {name: str(_value(row[name]) or "")[:LONGEST_CELL] for name in CITING}
    cell, use = _cell(snapshot, row["because"]), Use.from_row(values)
    if use.document not in snapshot.library.documents:
        return cell
    return cell._replace(source=source(snapshot, use)._replace(href=document_address(use.document), listing=None))


def _page_of(snapshot: Snapshot, iri: str) -> str | None:
    library, base = snapshot.library, snapshot.iris.base
    if iri in library.documents:
        return document_address(iri)
    if not iri.startswith(base):
        return None if iri.startswith(PREFIXES["mk"]) else outside_address(iri)
    kind, has_kind, _ = iri.removeprefix(base).partition("/")
    if not has_kind:
        return term_address(snapshot, iri)
    if iri in library.people or iri in library.works:
        return address("/person" if iri in library.people else "/work", id=iri)
    if kind in ("block", "section") or (kind == "sentence" and iri.removeprefix(base).count("-") == 1):
        return place_address(snapshot, iri)
    return topic_address(iri) if iri in snapshot.topics else None
