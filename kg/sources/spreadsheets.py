"""The sheets of an Excel or OpenDocument workbook, as rows of text."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice

from extractors.errors import MathkgError
from kg.sources.archives import ZIP
from kg.sources.files import MAX_BYTES, READ_ERRORS
from kg.sources.tables import Row, Table, table_of

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """By its start, since databases also call their tab-separated text .xls."""
    return data.startswith((ZIP, OLD_EXCEL))


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The sheets that are neither hidden nor empty, by name. A row's `line` is its number in the sheet."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if (
            data.startswith(ZIP)
            and sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist) > MAX_BYTES
        ):
            raise MathkgError(f"it is larger than the limit of {MAX_BYTES >> 20} MB when unpacked")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
        return {
            name: rows for name, sheet in sheets.items() if sheet.height and (rows := list(_rows(sheet.iter_rows())))
        }
    except (CalamineError, *READ_ERRORS) as error:
        raise MathkgError(f"not a workbook that can be read ({error}); save it again, or as CSV") from error


def read_tables(data: bytes, is_column: Callable[[str], bool]) -> dict[str, Table]:
    """The sheets that have a header or, if none has, the first."""
    tables = {name: table_of(rows, is_column) for name, rows in read_sheets(data).items()}
    return {name: table for name, table in tables.items() if table.header} or dict(islice(tables.items(), 1))


def _rows(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    for line, row in enumerate(rows, 1):
        if any(cells := tuple(map(_shown, row))):
            yield Row(line, cells)


def _shown(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.date().isoformat() if isinstance(cell, datetime) else str(cell).strip()
