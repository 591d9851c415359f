"""Sends each file of each source to its reader, and passes on each document once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path
from textwrap import shorten

from kg.model.document import Document, Problem
from kg.model.structure import IN_TITLE, Structure
from kg.sources.corpora import find_source
from kg.sources.files import READ_ERRORS, SourceFile, cause_of, is_archive, list_files, list_members
from kg.sources.formats import FORMATS, choose_format, load_reader, page_formats
from kg.sources.languages import other_language
from kg.sources.nlab import is_page_name
from kg.sources.options import ReadOptions, check_columns
from kg.sources.tidying import ILLEGAL, fingerprint, tidy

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
    stream = (found for listing, named in _listings(paths) for found in _read_files(listing, named, options, 0))
    return _each_once(_in_english(_works(stream, on_problem), on_problem), on_problem)


def _listings(paths: Sequence[Path]) -> Iterator[tuple[Iterable[SourceFile | Problem], bool]]:
    """Files that are named together, as by `*.tex`, are read like one folder, since some may include others.

    With each listing comes whether the user named its files, in which case none is passed over.
    """
    for is_folder, group in groupby(paths, Path.is_dir):
        listings = map(list_files, group)
        yield from ((listing, False) for listing in listings) if is_folder else [(chain.from_iterable(listings), True)]


def _read_files(
    listing: Iterable[SourceFile | Problem], named: bool, options: ReadOptions, depth: int
) -> Iterator[Found]:
    """LaTeX comes first, since its works tell which of the other files are theirs."""
    files = []
    for entry in listing:
        if isinstance(entry, Problem):
            yield entry
        else:
            files.append(entry)
    tex = [file for file in files if file.suffix in FORMATS["latex"].suffixes and options.format in (None, "latex")]
    if tex:
        from kg.sources.latex.folders import Folder

        folder = Folder(files, named)
        for file, results in folder.works(tex):
            yield from _guarded(file, _placed(file, results))
        files = folder.others(tex)
        yield from folder.report()
    pages = _pages(files, options)
    for file in files:
        if is_page_name(file):
            continue
        if file not in pages:
            yield from _guarded(file, _read_file(file, options, depth))
        elif reading := pages[file]:
            yield from _guarded(file, _placed(file, reading))


def _pages(files: list[SourceFile], options: ReadOptions) -> dict[SourceFile, Iterator[Document | Problem] | None]:
    if not (formats := page_formats(files, options.format)):
        return {}
    from kg.sources.pages.site import read_pages

    return read_pages(files, formats)


def _read_file(file: SourceFile, options: ReadOptions, depth: int) -> Iterator[Found]:
    head = file.head()
    if not is_archive(file, head):
        yield from _placed(file, load_reader(options.format or choose_format(file, head))(file, options))
    elif depth < MAX_ARCHIVE_DEPTH:
        yield from _read_files(list_members(file), False, options, depth + 1)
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


def _works(stream: Iterable[Found], on_problem: Callable[[Problem], None]) -> Iterator[tuple[str, list[Document]]]:
    """Each work's place and its documents. The parts of a work follow its first document."""
    place, parts = "", list[Document]()
    for found in stream:
        if parts and (isinstance(found, Problem) or not found[1].part_of):
            yield place, parts
            parts = []
        if isinstance(found, Problem):
            on_problem(Problem(*(ILLEGAL.sub(" ", text).replace("\n", " ") for text in found)))
        else:
            place = found[0]
            parts.append(tidy(found[1]))
    if parts:
        yield place, parts


def _in_english(
    works: Iterable[tuple[str, list[Document]]], on_problem: Callable[[Problem], None]
) -> Iterator[tuple[str, list[Document]]]:
    """A work stays whole if any of its documents is in English."""
    for place, parts in works:
        texts = [f"{part.title} {part.body}" for part in parts if part.body or len(parts) == 1]
        if texts and all(map(other_language, texts)):
            cause = f"“{_called(parts[0])}” is not in English: it seems to be in {other_language(texts[-1])}"
            on_problem(Problem(place, cause))
        else:
            yield place, parts


def _called(document: Document) -> str:
    return document.title or shorten(document.body[:200], 60, placeholder="…")


def _heading_of(part: Document) -> Document:
    """A section without its text, so that its work's contents stay whole."""
    sections = tuple(section for section in part.structure.sections if section.start == IN_TITLE)
    return replace(part, body="", marks=(), origins=(), lines=(), structure=Structure(sections))


def _on_its_own(document: Document) -> Document:
    """A work whose id was taken refers to no other: the ids of its companions may well be taken too."""
    references = (
        each._replace(target=None) if each.target and each.target.work else each
        for each in document.structure.references
    )
    return replace(document, structure=document.structure._replace(references=tuple(references)))


def _each_once(
    works: Iterable[tuple[str, list[Document]]], on_problem: Callable[[Problem], None]
) -> Iterator[Document]:
    ids: set[str] = set()
    first_with: dict[str, str] = {}
    for place, parts in works:
        digests = [fingerprint(part.title, part.body or " ".join(part.authors)) for part in parts]
        # The first document stands for the work, and goes only if the whole work is a repeat.
        own, digests[0] = digests[0], fingerprint(*digests) if len(parts) > 1 else digests[0]
        work, position = "", 0
        for document, digest in zip(parts, digests, strict=True):
            if digest in first_with and (document.body or not work):
                on_problem(Problem(place, f"“{_called(document)}” repeats {first_with[digest]}, and counts once"))
                if not work:
                    break
                if not (document := _heading_of(document)).structure.sections:
                    continue
            while document.id in ids:
                document = replace(document, id=f"{document.id}{'-' if '#' in document.id else '#'}{digest}")
            if (work or document.id) != parts[0].id:
                document = _on_its_own(document)
            ids.add(document.id)
            first_with.setdefault(digest, document.id)
            yield replace(document, part_of=work, position=position) if work else document
            work, position = work or document.id, position + 1
        if work:
            first_with.setdefault(own, work)
