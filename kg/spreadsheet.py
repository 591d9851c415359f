"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def safe_cell(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it."""
    return "'" + text if text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS) else text


def original_cell(cell: str) -> str:
    """Undo `safe_cell`."""
    return cell[1:] if safe_cell(cell[1:]) == cell else cell


def write_csv(header: Sequence[str], rows: Iterable[Iterable[object]], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([safe_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
