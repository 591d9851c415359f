"""Lists of terms that users give: reference lists, and other tools' output."""

import re
from collections import Counter
from pathlib import Path
from statistics import median_low

import msgspec

from extractors.errors import FileError, MathkgError
from kg.model.cells import original_cell
from kg.sources.decoding import decode
from kg.sources.files import read_bytes
from kg.sources.spreadsheets import is_workbook, read_tables
from kg.sources.tables import Row, read_table

TERM_COLUMNS = ("term", "terms", "label", "keyword", "keywords", "keyphrase", "phrase", "concept", "concepts")
_WORD = re.compile(r"[^\W\d_]{2}")
_CONTROLS = dict.fromkeys([*range(9), *range(10, 32), 0xFFFE, 0xFFFF], " ")


class _Labelled(msgspec.Struct):
    """A term as `mathkg terms --format json` writes it."""

    label: str


def read_term_list(path: Path) -> list[str]:
    """The distinct entries, in order: a file's lines, a table's term column, a JSON array, or DyGIE++'s predictions."""
    data = read_bytes(path)
    try:
        entries = _from_workbook(data) if is_workbook(data) else _entries(decode(data), path.suffix.lower())
    except MathkgError as error:
        raise FileError(f"{path}: {error}", path) from error
    tidied = (entry.translate(_CONTROLS).strip() for entry in entries)
    if not (distinct := list(dict.fromkeys(filter(None, tidied)))):
        raise FileError(f"{path} lists no terms. Give one a line.", path)
    return distinct


def _entries(text: str, suffix: str) -> list[str]:
    if suffix in (".json", ".jsonl"):
        return _from_json(text)
    lines = text.splitlines(keepends=True)
    # Many extractors print a term, a tab and a score, whatever the file is called.
    if suffix in (".csv", ".tsv") or all("\t" in line.strip() for line in lines if line.strip()):
        return _from_table(lines)
    return lines


def _from_json(text: str) -> list[str]:
    try:
        items = msgspec.json.decode(text, type=list[str | _Labelled])
    except msgspec.DecodeError as error:
        if "predicted_ner" not in text:
            raise MathkgError(f"it is neither a JSON array of terms nor DyGIE++'s predictions ({error})") from error
        from extractors.dygie import read_predictions

        return read_predictions(text)
    return [item if isinstance(item, str) else item.label for item in items]


def _is_term_column(cell: str) -> bool:
    return cell.lower() in TERM_COLUMNS


def _from_workbook(data: bytes) -> list[str]:
    tables = [(header, list(rows)) for header, rows in read_tables(data, _is_term_column).values()]
    return [term for header, rows in tables if rows for term in _term_column(header, rows, len(rows[0].cells))]


def _from_table(lines: list[str]) -> list[str]:
    header, body = read_table(lines, _is_term_column)
    rows = list(body)
    width = len(header) or median_low([len(row.cells) for row in rows] or [1])
    if width == 1:  # Then the comma of "(2,1)-category" separates nothing, with or without quotation marks.
        return [lines[row.line - 1] if any(row.cells[1:]) else original_cell(row.cells[0]) for row in rows]
    return _term_column(header, rows, width)


def _term_column(header: tuple[str, ...], rows: list[Row], width: int) -> list[str]:
    named = [column for column, name in enumerate(header) if _is_term_column(name)]
    column = named[0] if named else _only_worded_column(rows, width)
    return [original_cell(row.cells[column]) for row in rows if column < len(row.cells)]


def _only_worded_column(rows: list[Row], width: int) -> int:
    """In a table with no known header, the column of terms beside those of ranks and scores."""
    worded = Counter(column for row in rows for column, cell in enumerate(row.cells) if _WORD.search(cell))
    columns = [column for column in range(width) if 2 * worded[column] > len(rows)]
    if len(columns) != 1:
        raise MathkgError('it is not clear which column holds the terms. Put "term" above it.')
    return columns[0]
