"""CSV and TSV, one record a row."""

from collections.abc import Iterator
from itertools import islice, zip_longest

from kg.model.document import Document, Problem
from kg.sources.files import SourceFile
from kg.sources.options import FIELDS, ReadOptions, column_key, column_names
from kg.sources.plain import SAMPLE_LINES, are_whole_texts, read_lines
from kg.sources.records import to_documents
from kg.sources.tables import read_table


def read_csv(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    known = {name for field in FIELDS for name in column_names(field, options)}
    header, rows = read_table(file.lines(), lambda cell: column_key(cell) in known)
    if not header and are_whole_texts(list(islice(file.lines(), SAMPLE_LINES))):
        yield from read_lines(file, options)
        return
    keys = set(map(column_key, header))
    if keys.isdisjoint(column_names("text", options)):
        found = ", ".join(header or next((row.cells for row in rows), ()))
        yield Problem(file.place, f"has no column of text; name it with --column text=NAME (it has: {found:.200})")
        return
    for field, column in options.columns.items():
        if column_key(column) not in keys:
            yield Problem(file.place, f"has no column {column!r} for the {field} (it has: {', '.join(header):.200})")
    for line, cells in rows:
        place = f"{file.place}:{line}"
        if len(header) == 1:
            cells = (", ".join(cells),)
        if any(cells[len(header) :]):
            yield Problem(
                place, f"has {len(cells)} cells under {len(header)} columns; quote cells that hold separators"
            )
        elif cells != header:
            yield from to_documents(dict(zip_longest(header, cells[: len(header)], fillvalue="")), place, options)
