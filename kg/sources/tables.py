"""Tables as spreadsheets save them: any usual separator, a title above the header, empty rows."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from extractors.errors import MathkgError

SEPARATORS = ",\t;|"
# The header is looked for in this many lines.
OPENING_LINES = 30
MAX_CELL = 2**28


class Row(NamedTuple):
    """`line` is the row's first line in the file, from 1. Cells are stripped."""

    line: int
    cells: tuple[str, ...]


class Table(NamedTuple):
    """`header` is empty if none was found, and `rows` then start at the top. Empty rows are left out."""

    header: tuple[str, ...]
    rows: Iterator[Row]


def read_table(lines: Iterable[str], is_column: Callable[[str], bool]) -> Table:
    """The table in some lines (with their ends), under the row that has most cells for which `is_column` holds.

    The rows raise `MathkgError`, naming the line, at a quotation mark that is never closed.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    lines = iter(lines)
    opening = list(islice(lines, OPENING_LINES))
    samples = {separator: list(_rows(opening, separator, opening, whole=False)) for separator in SEPARATORS}
    headers = [(*_header(rows, is_column), separator) for separator, rows in samples.items()]
    known, header, separator = max(headers, key=lambda found: (found[0], -found[1].line))
    if not known:
        separator = max(SEPARATORS, key=lambda separator: _regularity(samples[separator]))
    rows = _rows(chain(opening, lines), separator, opening)
    return Table(header.cells, (row for row in rows if row.line > header.line))


def table_of(rows: Sequence[Row], is_column: Callable[[str], bool]) -> Table:
    """The same for rows whose cells are apart already, as in a workbook."""
    _, header = _header(rows[:OPENING_LINES], is_column)
    return Table(header.cells, (row for row in rows if row.line > header.line))


def _header(rows: Sequence[Row], is_column: Callable[[str], bool]) -> tuple[int, Row]:
    """How many known columns the best row has, and that row: an empty one if none has any."""
    scored = ((_known_columns(row, rows[:place], is_column), row) for place, row in enumerate(rows))
    return max([(0, Row(0, ())), *scored], key=lambda found: found[0])


def _known_columns(row: Row, above: Sequence[Row], is_column: Callable[[str], bool]) -> int:
    """0 for a row that only happens to hold a column's name: one that goes straight on from rows like it."""
    known = sum(map(is_column, row.cells))
    goes_on = bool(above) and above[-1].line + 1 == row.line and _filled(above[-1]) >= _filled(row)
    return 0 if known == 1 and goes_on else known


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _regularity(rows: Sequence[Row]) -> int:
    """How many rows share the commonest width above one."""
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    return max(map(widths.count, widths), default=0)


def _is_quoted(opening: Sequence[str], separator: str) -> bool:
    """Spreadsheets quote the cells of a TSV file as in CSV, but for other programs a quotation mark is only text."""
    try:
        if separator == "\t":
            list(csv.reader([*opening, '"' * ("".join(opening).count('"') % 2)], delimiter=separator, strict=True))
    except csv.Error:
        return False
    return True


def _rows(lines: Iterable[str], separator: str, opening: Sequence[str], *, whole: bool = True) -> Iterator[Row]:
    quoting: Any = csv.QUOTE_MINIMAL if _is_quoted(opening, separator) else csv.QUOTE_NONE
    # The added line is a row of its own unless an open quotation mark swallows it.
    reader = csv.reader(chain(lines, ["\0"]), delimiter=separator, skipinitialspace=True, quoting=quoting)
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if whole and cells and cells[-1].endswith("\0"):
                raise MathkgError(f"the quotation mark opened in the row at line {line} is never closed")
            if any(stripped := tuple(cell.strip() for cell in cells)):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        raise MathkgError(f"the row at line {line} cannot be read: {error}") from error
