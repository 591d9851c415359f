"""Sends each file of each source to its reader, and passes on each document once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kg.document import Document, Problem
from kg.sources.corpora import find_source
from kg.sources.files import READ_ERRORS, SourceFile, cause_of, is_archive, list_files, list_members
from kg.sources.formats import choose_format, load_reader
from kg.sources.options import ReadOptions
from kg.sources.records import check_columns
from kg.sources.tidying import fingerprint, tidy

# arXiv's bulk files are archives of archives.
MAX_ARCHIVE_DEPTH = 2
DEFAULT_OPTIONS = ReadOptions()

Found = tuple[str, Document] | Problem


def read(
    sources: Sequence[str | Path],
    *,
    data: Path,
    options: ReadOptions = DEFAULT_OPTIONS,
    on_problem: Callable[[Problem], None],
) -> Iterator[Document]:
    """The documents of the sources, lazily and in a repeatable order, each with an id of its own.

    Whatever is left out goes to `on_problem`. A missing source or a wrong option raises `MathkgError` at once.
    """
    paths = [find_source(source, data) for source in sources]
    check_columns(options.columns)
    if options.format:
        load_reader(options.format)
    return _each_once((found for path in paths for found in _read_files(list_files(path), options, 0)), on_problem)


def _read_files(listing: Iterable[SourceFile | Problem], options: ReadOptions, depth: int) -> Iterator[Found]:
    files = []
    for entry in listing:
        if isinstance(entry, Problem):
            yield entry
        else:
            files.append(entry)
    for file in files:
        try:
            yield from _read_file(file, options, depth)
        except READ_ERRORS as error:
            yield Problem(file.place, cause_of(error))


def _read_file(file: SourceFile, options: ReadOptions, depth: int) -> Iterator[Found]:
    head = file.head()
    if is_archive(head):
        if depth == MAX_ARCHIVE_DEPTH:
            yield Problem(file.place, f"archives are nested deeper than the limit of {MAX_ARCHIVE_DEPTH}")
        else:
            yield from _read_files(list_members(file), options, depth + 1)
        return
    empty = True
    for found in load_reader(options.format or choose_format(file, head))(file, options):
        empty = False
        yield found if isinstance(found, Problem) else (file.place, found)
    if empty:
        yield Problem(file.place, "holds no text")


def _each_once(stream: Iterable[Found], on_problem: Callable[[Problem], None]) -> Iterator[Document]:
    ids: set[str] = set()
    first_with: dict[str, str] = {}
    for found in stream:
        if isinstance(found, Problem):
            on_problem(found)
            continue
        place, document = found[0], tidy(found[1])
        digest = fingerprint(document.title, document.body)
        if digest in first_with:
            on_problem(Problem(place, f"{document.id} repeats the text of {first_with[digest]}, and counts once"))
            continue
        while document.id in ids:
            document = replace(document, id=f"{document.id}{'-' if '#' in document.id else '#'}{digest}")
        ids.add(document.id)
        first_with[digest] = document.id
        yield document
