"""Sends each file of each source to its reader, and passes on each document once."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path
from textwrap import shorten

from kg.model.document import Document, Problem
from kg.sources.corpora import find_source
from kg.sources.files import READ_ERRORS, SourceFile, cause_of, is_archive, list_files, list_members
from kg.sources.formats import FORMATS, choose_format, load_reader
from kg.sources.nlab import is_page_name
from kg.sources.options import ReadOptions, check_columns
from kg.sources.tidying import ILLEGAL, fingerprint, tidy

# arXiv's bulk files are archives of archives.
MAX_ARCHIVE_DEPTH = 2
HOUSEKEEPING = re.compile(r"(?i)(?:\d*readme|copying|licen[cs]e|makefile|latexmkrc)(?:\.\w+)?")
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
    return _each_once((found for listing in _listings(paths) for found in _read_files(listing, options, 0)), on_problem)


def _listings(paths: Sequence[Path]) -> Iterator[Iterable[SourceFile | Problem]]:
    """Files that are named together, as by `*.tex`, are read like one folder, since some may include others."""
    for is_folder, group in groupby(paths, Path.is_dir):
        listings = map(list_files, group)
        yield from listings if is_folder else [chain.from_iterable(listings)]


def _read_files(listing: Iterable[SourceFile | Problem], options: ReadOptions, depth: int) -> Iterator[Found]:
    """LaTeX comes first, since its works tell which of the other files are theirs."""
    files = []
    for entry in listing:
        if isinstance(entry, Problem):
            yield entry
        else:
            files.append(entry)
    used: set[str] = set()
    tex = [file for file in files if file.suffix in FORMATS["latex"].suffixes and options.format in (None, "latex")]
    if tex:
        from kg.sources.latex.works import main_files_first, read_latex

        for file in main_files_first(tex):
            if file.identity not in used:
                yield from _guarded(file, _placed(file, read_latex(file, options, used)))
                used.add(file.identity)
    compiled = {posixpath.splitext(file.name)[0] + ".pdf" for file in tex}
    for file in files:
        if (used and file.identity in used) or is_page_name(file):
            continue
        if file.name in compiled or (tex and HOUSEKEEPING.fullmatch(posixpath.basename(file.name))):
            yield Problem(file.place, "belongs with the LaTeX beside it; to read it, name it as a source of its own")
        else:
            yield from _guarded(file, _read_file(file, options, depth))


def _read_file(file: SourceFile, options: ReadOptions, depth: int) -> Iterator[Found]:
    head = file.head()
    if not is_archive(file, head):
        yield from _placed(file, load_reader(options.format or choose_format(file, head))(file, options))
    elif depth < MAX_ARCHIVE_DEPTH:
        yield from _read_files(list_members(file), options, depth + 1)
    else:
        yield Problem(file.place, f"archives are nested deeper than the limit of {MAX_ARCHIVE_DEPTH}")


def _placed(file: SourceFile, results: Iterable[Document | Problem]) -> Iterator[Found]:
    empty = True
    for found in results:
        empty = False
        yield found if isinstance(found, Problem) else (file.place, found)
    if empty:
        yield Problem(file.place, "holds no text")


def _guarded(file: SourceFile, results: Iterator[Found]) -> Iterator[Found]:
    try:
        yield from results
    except READ_ERRORS as error:
        yield Problem(file.place, cause_of(error))


def _each_once(stream: Iterable[Found], on_problem: Callable[[Problem], None]) -> Iterator[Document]:
    ids: set[str] = set()
    first_with: dict[str, str] = {}
    # The parts of a work follow it, so the latest work of an id is theirs.
    renamed: dict[str, str] = {}
    for found in stream:
        if isinstance(found, Problem):
            on_problem(Problem(*(ILLEGAL.sub(" ", text).replace("\n", " ") for text in found)))
            continue
        place, document = found[0], tidy(found[1])
        if document.part_of:
            document = replace(document, part_of=renamed.get(document.part_of, document.part_of))
        given, digest = document.id, fingerprint(document.title, document.body or " ".join(document.authors))
        if digest in first_with:
            renamed[given] = first_with[digest]
            repeat = document.title or shorten(document.body[:200], 60, placeholder="…")
            on_problem(Problem(place, f"“{repeat}” repeats {first_with[digest]}, and counts once"))
            continue
        while document.id in ids:
            document = replace(document, id=f"{document.id}{'-' if '#' in document.id else '#'}{digest}")
        ids.add(document.id)
        first_with[digest] = renamed[given] = document.id
        yield document
