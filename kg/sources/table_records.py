"""CSV, TSV and workbooks, one record a row."""

from collections.abc import Callable, Iterator
from itertools import islice, zip_longest

from kg.model.document import Problem
from kg.sources.files import SourceFile
from kg.sources.options import FIELDS, ReadOptions, column_key, column_names
from kg.sources.plain import SAMPLE_LINES, are_whole_texts, read_lines
from kg.sources.records import unread_record
from kg.sources.spreadsheets import is_workbook, read_sheets
from kg.sources.steps import Unread
from kg.sources.tables import Table, read_table, table_of
from kg.sources.tagged import WEB_OF_SCIENCE, tagged_record

# Web of Science heads its columns with its tags.
TAGS = frozenset({"TI", "AB"})


def read_csv(file: SourceFile, options: ReadOptions) -> Iterator[Unread | Problem]:
    is_column = _column_test(options)
    if is_workbook(file.head()):
        sheets = read_sheets(file.content())
        for name, rows in sheets.items():
            place = f"{file.place}, sheet {name}" if len(sheets) > 1 else file.place
            yield from _read_rows(table_of(rows, is_column), place, options)
        return
    table = read_table(file.lines(), is_column)
    if not table.header and are_whole_texts(list(islice(file.lines(), SAMPLE_LINES))):
        yield from read_lines(file, options)
    else:
        yield from _read_rows(table, file.place, options)


def _column_test(options: ReadOptions) -> Callable[[str], bool]:
    known = {name for field in FIELDS for name in column_names(field, options)}
    return lambda cell: cell.upper() in TAGS or column_key(cell) in known


def _read_rows(table: Table, file: str, options: ReadOptions) -> Iterator[Unread | Problem]:
    header, rows = table
    keys, is_tagged = set(map(column_key, header)), TAGS.issubset(map(str.upper, header))
    if keys.isdisjoint(column_names("text", options)) and not is_tagged:
        found = ", ".join(header or next((row.cells for row in rows), ()))
        yield Problem(file, f"has no column of text; name it with --column text=NAME (it has: {found:.200})")
        return
    for field, column in options.columns.items():
        if column_key(column) not in keys:
            yield Problem(file, f"has no column {column!r} for the {field} (it has: {', '.join(header):.200})")
    for line, cells in rows:
        place = f"{file}:{line}"
        if len(header) == 1:
            cells = (", ".join(cells),)
        if any(cells[len(header) :]):
            yield Problem(
                place, f"has {len(cells)} cells under {len(header)} columns; quote cells that hold separators"
            )
        elif cells != header:
            record = dict(zip_longest(header, cells[: len(header)], fillvalue=""))
            yield unread_record(_untagged(record) if is_tagged else record, place, options)


def _untagged(row: dict[str, str]) -> dict[str, object]:
    lines = {tag.upper(): cell.split(";") if tag.upper() in ("AU", "AF") else [cell] for tag, cell in row.items()}
    return tagged_record(lines, WEB_OF_SCIENCE)
