"""CSV and TSV, one record a row."""

from collections.abc import Iterator
from itertools import islice, zip_longest

from kg.document import Document, Problem
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions
from kg.sources.plain import SAMPLE_LINES, are_whole_texts, read_lines
from kg.sources.records import FIELDS, column_key, column_names, to_document
from kg.sources.tables import read_table


def read_csv(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    known = {name for field in FIELDS for name in column_names(field, options)}
    header, rows = read_table(file.lines(), lambda cell: column_key(cell) in known)
    if not header and are_whole_texts(list(islice(file.lines(), SAMPLE_LINES))):
        yield from read_lines(file, options)
        return
    if set(map(column_key, header)).isdisjoint(column_names("text", options) + column_names("title", options)):
        found = ", ".join(header or next(rows).cells)
        yield Problem(file.place, f"has no column of text; name it with --column text=NAME (it has: {found:.200})")
        return
    for line, cells in rows:
        place = f"{file.place}:{line}"
        if len(header) == 1:
            cells = (", ".join(cells),)
        if any(cells[len(header) :]):
            yield Problem(
                place, f"has {len(cells)} cells under {len(header)} columns; quote cells that hold separators"
            )
        elif cells != header:
            yield to_document(dict(zip_longest(header, cells[: len(header)], fillvalue="")), place, options)
