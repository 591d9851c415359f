"""The pages of one source, which may refer to each other, and some of which may make up books."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property, partial
from itertools import chain

from kg.model.document import Document, Problem
from kg.sources.files import READ_ERRORS, SourceFile, cause_of
from kg.sources.open_works import Opened, Outlook, open_all, opening, outlook_of
from kg.sources.options import ReadOptions
from kg.sources.pages.contents import CONTENTS, Book, read_contents
from kg.sources.pages.labels import BY_NAME, address, slug
from kg.sources.pages.page import stem
from kg.sources.pages.works import PARSERS, Chapter, open_book, open_page
from kg.sources.pointers import Anchor
from kg.sources.steps import Perform, Step
from kg.store.shelf import Shelf

Outlooks = Callable[[Sequence[SourceFile]], list[Outlook]]
SIGN_OF_LABEL = re.compile(r"label|name:|\)=|\{[^{}\n]*#|\$\$ *\(|id=")
MOST_NAMED = 5


class Site:
    """`formats` has each page's format by its file. `outlooks` gives those of some pages, each on its own."""

    def __init__(self, formats: Mapping[SourceFile, str], outlooks: Outlooks) -> None:
        self.formats, self._outlooks = formats, outlooks
        self._by_path = {stem(file.name): file for file in reversed(list(formats))}
        self._by_name = {posixpath.basename(path).casefold(): file for path, file in self._by_path.items()}

    def chapters(self, contents: SourceFile, book: Book) -> Iterator[Chapter]:
        seen = set()
        for entry in book.entries:
            path = stem(contents.name_beside(entry.path))
            paths = sorted(each for each in self._by_path if fnmatchcase(each, path)) if "*" in path else [path]
            for file in map(self._by_path.get, paths):
                if file not in seen or not file:
                    seen.add(file)
                    yield Chapter(entry, file.name, self.formats[file]) if file else Chapter(entry)

    def find(self, work: Outlook, label: str) -> Anchor | None:
        """What a label stands for, if that is not simply one of the work's own."""
        path, is_address, place = label.removeprefix(BY_NAME).partition("#")
        if not is_address:  # bookdown puts the kind before a label.
            return work.anchors.get(label.partition(":")[2]) or self._anywhere(work, label)
        file = self._by_path.get(path)
        if not file and (label.startswith(BY_NAME) or not place):
            file = self._by_name.get(posixpath.basename(path).casefold())
        if not file:
            name = re.sub(r"[_-]+", " ", posixpath.basename(path))
            return None if place else self._anywhere(work, posixpath.basename(path)) or Anchor("", name=name)
        if file.name in work.facts.pages:
            return work.anchors.get(address(file.name, place)) or self._anywhere(work, place)
        return next((page.exported(address(file.name, place)) for page in self._outlooks([file])), None)

    def _anywhere(self, work: Outlook, label: str) -> Anchor | None:
        """MyST's labels hold throughout a project, and in any letter case."""
        found = (work.anchors.get(address(page, label)) for page in work.facts.pages)
        return next(filter(None, found), None) or (self._everywhere.get(slug(label)) if len(self.formats) > 1 else None)

    @cached_property
    def _everywhere(self) -> dict[str, Anchor | None]:
        """The labels that only one page has."""
        table: dict[str, Anchor | None] = {}
        labelled = [file for file, form in self.formats.items() if form != "html" and _may_have_labels(file)]
        for page in self._outlooks(labelled):
            for label in (label for label in page.anchors if "#" not in label):
                table[slug(label)] = None if slug(label) in table else page.exported(label)
        return table


def _may_have_labels(file: SourceFile) -> bool:
    """Looking is many times faster than parsing."""
    try:
        return bool(SIGN_OF_LABEL.search(file.text()))
    except READ_ERRORS:
        return False


def read_pages(
    files: Sequence[SourceFile],
    formats: Mapping[SourceFile, str],
    options: ReadOptions,
    perform: Perform,
    shelve: Shelf,
) -> dict[SourceFile, Iterable[Step | Problem]]:
    """What finishes each page and table of contents among some files. The other files of a book have nothing."""
    opened: dict[SourceFile, Opened] = {}

    def outlooks(pages: Sequence[SourceFile]) -> list[Outlook]:
        """A book's pages are opened alone only if something else refers to them."""
        openings = [opening(open_page, file, formats[file]) for file in pages if file not in opened]
        opened.update((work.file, work) for work in open_all(openings, perform, shelve))
        return [outlook for file in pages if isinstance(outlook := opened[file].outlook, Outlook)]

    def finishing(work: Opened) -> Iterator[Step | Problem]:
        if isinstance(work.outlook, Outlook) and work.outlook.facts.is_draft and len(formats) > 1:
            cause = "a draft, which its site does not show; to read it, name it as the only source"
            yield Problem(work.file.place, cause)
        else:
            yield work.finishing(lambda outlook: partial(site.find, outlook), options)

    site = Site(formats, outlooks)
    books, notes = _books(files, site)
    alone = [file for file in formats if file not in notes]
    outlooks(alone)
    works = [*(opened[file] for file in alone), *open_all(books, perform, shelve)]
    return {**notes, **{work.file: chain(finishing(work), notes.get(work.file, ())) for work in works}}


def _books(files: Sequence[SourceFile], site: Site) -> tuple[list[Step], dict[SourceFile, list[Problem]]]:
    """The opening of each book, and what there is to say of each file in a book's folder."""
    books: dict[SourceFile, Step] = {}
    notes: dict[SourceFile, list[Problem]] = {}
    for contents in (file for file in files if posixpath.basename(file.name) in CONTENTS and file not in notes):
        try:
            book = read_contents(contents)
        except READ_ERRORS as error:
            notes[contents] = [Problem(contents.place, cause_of(error))]
            continue
        chapters = list(site.chapters(contents, book)) if book else []
        if book and (listed := {chapter.name for chapter in chapters if chapter.name}):
            taken = [file for file in files if file.name.startswith(contents.name_beside("")) or file.name in listed]
            notes |= {file: [] for file in taken}
            books = {file: step for file, step in books.items() if file not in taken}
            books[contents] = opening(open_book, contents, book.metadata, chapters, likely=sorted(listed))
            passed = [file for file in taken if file.name not in listed and file != contents and file.suffix != ".yml"]
            if names := [file.name for file in sorted(passed, key=lambda file: file not in site.formats)]:
                shown = ", ".join(names[:MOST_NAMED]) + ", …" * (len(names) > MOST_NAMED)
                cause = f"does not list {shown}; to read one, name it as a source of its own"
                notes[contents] = [Problem(contents.place, cause)]
    return list(books.values()), notes


def _read(form: str, file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    work = open_page(file, form)
    yield from work.documents(partial(Site({file: form}, lambda pages: []).find, outlook_of(work)))


read_markdown, read_notebook, read_html = (partial(_read, form) for form in PARSERS)
