"""Sends each file of each source to its reader."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, tee
from pathlib import Path
from typing import Any, NamedTuple

from extractors.errors import MathkgError
from kg.model.chunks import chunks
from kg.model.document import Document, Problem
from kg.sources.archives import is_archive, list_members
from kg.sources.corpora import find_source
from kg.sources.files import READ_ERRORS, SourceFile, cause_of, list_files
from kg.sources.formats import FORMATS, choose_format, load_reader, page_formats
from kg.sources.nlab import NAME, is_page_name
from kg.sources.options import ReadOptions, check_columns
from kg.sources.packing import Found, Packed, Work, guarded, packed_works, placed, unplaced, works_in
from kg.sources.repeats import each_once
from kg.sources.steps import Perform, Step, Unread, in_turn
from kg.sources.tidying import ILLEGAL
from kg.store.shelf import Shelf, shelf

# arXiv's bulk files are archives of archives.
MAX_ARCHIVE_DEPTH = 2
# An archive of up to this many bytes is taken for one paper's, and is one step.
SMALL_ARCHIVE = 2**21
RECORD_BYTES_A_STEP = 100_000
DEFAULT_OPTIONS = ReadOptions()


class Listing(NamedTuple):
    """The files of a folder or, if they were `named`, some that the user gave together. Then none is passed over."""

    entries: Iterable[SourceFile | Problem]
    named: bool = False


class Awaited(NamedTuple):
    """A step, and what to make of its value."""

    step: Step
    then: Callable[[Any], Iterable[Found]]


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
    return map(Packed.unpack, read_packed(list_sources(sources, data, options), options, in_turn, on_problem))


def list_sources(sources: Sequence[str | Path], data: Path, options: ReadOptions) -> list[Listing]:
    """Files that are named together, as by `*.tex`, are read like one folder, since some may include others."""
    paths = [find_source(source, data) for source in sources]
    check_columns(options.columns)
    if options.format:
        load_reader(options.format)
    listings: list[Listing] = []
    for is_folder, group in groupby(paths, Path.is_dir):
        each = [list(list_files(path)) for path in group]
        listings += map(Listing, each) if is_folder else [Listing(list(chain.from_iterable(each)), named=True)]
    return listings


def read_packed(
    listings: Iterable[Listing], options: ReadOptions, perform: Perform, on_problem: Callable[[Problem], None]
) -> Iterator[Packed]:
    def works() -> Iterator[Work]:
        for found in _found(listings, options, perform, 0):
            if isinstance(found, Work):
                yield found
            else:
                on_problem(Problem(*(ILLEGAL.sub(" ", text).replace("\n", " ") for text in found)))

    return each_once(works(), on_problem)


def _found(listings: Iterable[Listing], options: ReadOptions, perform: Perform, depth: int) -> Iterator[Found]:
    with shelf() as shelve:
        planner = _Planner(options, perform, shelve)
        plan, ahead = tee(chain.from_iterable(planner.listing(listing, depth) for listing in listings))
        results = perform(each.step for each in ahead if isinstance(each, Awaited))
        for each in plan:
            yield from each.then(next(results).value) if isinstance(each, Awaited) else [each]


class _Planner(NamedTuple):
    """Gives the steps whose values are works, in the corpus's order. Those that must come first it has performed."""

    options: ReadOptions
    perform: Perform
    shelve: Shelf

    def listing(self, listing: Listing, depth: int) -> Iterator[Awaited | Problem]:
        """LaTeX comes first, since its works tell which of the other files are theirs."""
        files = []
        for entry in listing.entries:
            if isinstance(entry, Problem):
                yield entry
            else:
                files.append(entry)
        is_latex = self.options.format in (None, "latex")
        if tex := [file for file in files if is_latex and file.suffix in FORMATS["latex"].suffixes]:
            from kg.sources.latex.folders import Folder

            folder = Folder(files, listing.named, *self)
            yield from map(_of_file, folder.works(tex))
            files = folder.others(tex)
            yield from folder.report()
        pages = {}
        if formats := page_formats(files, self.options.format):
            from kg.sources.pages.site import read_pages

            pages = read_pages(files, formats, *self)
        for file in (file for file in files if not is_page_name(file)):
            yield from map(_of_file, pages[file]) if file in pages else self._file(file, depth)

    def _file(self, file: SourceFile, depth: int) -> Iterable[Awaited | Problem]:
        try:
            head = file.head()
            if not is_archive(file, head):
                return self._in_format(file, self.options.format or choose_format(file, head))
            if depth >= MAX_ARCHIVE_DEPTH:
                return [Problem(file.place, f"archives are nested deeper than the limit of {MAX_ARCHIVE_DEPTH}")]
            if file.size <= SMALL_ARCHIVE:
                return [_of_file(Step(_read_archive, file, (self.options, depth + 1)))]
            return self.listing(Listing(list(list_members(file))), depth + 1)
        except READ_ERRORS as error:
            return [Problem(file.place, cause_of(error))]

    def _in_format(self, file: SourceFile, form: str) -> Iterator[Awaited | Problem]:
        if not FORMATS[form].has_records:
            yield _of_file(Step(_read_whole, file, (form, self.options), [file.name_beside(NAME)] * (form == "nlab")))
            return
        records, chunk = guarded(file, load_reader(form)(file, self.options)), None
        for chunk in chunks(records, RECORD_BYTES_A_STEP, lambda record: len(_call(record)), _call):
            calls = [item.call for item in chunk if isinstance(item, Unread)]
            yield Awaited(Step(_read_records, None, (calls, self.options)), partial(_of_records, file, chunk))
        if not chunk:
            yield Problem(file.place, "holds no text")


def _of_file(step: Step | Problem) -> Awaited | Problem:
    if isinstance(step, Problem):
        return step
    assert step.file
    return Awaited(step, partial(map, partial(placed, step.file)))


def _read_whole(file: SourceFile, form: str, options: ReadOptions) -> list[Found]:
    return works_in(file, load_reader(form)(file, options), options)


def _read_archive(file: SourceFile, options: ReadOptions, depth: int) -> list[Found]:
    found: list[Found] = []
    try:
        found.extend(_found([Listing(list_members(file))], options, in_turn, depth))
    except READ_ERRORS as error:
        found.append(Problem(file.place, cause_of(error)))
    return [unplaced(file, each) for each in found]


def _call(record: Unread | Problem) -> bytes:
    return record.call if isinstance(record, Unread) else b""


def _read_records(calls: Sequence[bytes], options: ReadOptions) -> list[list[Found]]:
    """Without their places, so that a line added above them changes nothing here."""

    def works(call: bytes) -> list[Found]:
        try:
            return list(packed_works("", pickle.loads(call)(), options))
        except MathkgError as error:
            return [Problem("", str(error))]

    return list(map(works, calls))


def _of_records(file: SourceFile, chunk: Sequence[Unread | Problem], values: list[list[Found]]) -> Iterator[Found]:
    results = iter(values)
    for item in chunk:
        if isinstance(item, Problem):
            yield item
        else:
            yield from (each._replace(place=item.place) for each in next(results))
