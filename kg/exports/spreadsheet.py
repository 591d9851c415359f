"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from kg.model.cells import safe_cell


def write_csv(header: Sequence[str], rows: Iterable[Iterable[object]], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([safe_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
