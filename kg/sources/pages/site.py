"""The pages of one source, which may refer to each other, and some of which may make up books."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from kg.model.document import Document, Problem
from kg.model.structure import IN_TITLE
from kg.sources.files import READ_ERRORS, SourceFile, cause_of
from kg.sources.open_works import Opened, Outlook, open_all, opening, outlook_of
from kg.sources.options import ReadOptions
from kg.sources.pages.contents import CONTENTS, Book, Entry, read_contents
from kg.sources.pages.labels import BY_NAME, address, slug
from kg.sources.pages.notes import markdown_page, notebook_page
from kg.sources.pages.numbering import Numbering
from kg.sources.pages.page import Page, stem
from kg.sources.pages.tree import HEADINGS, Element, Words
from kg.sources.pages.webpages import html_page
from kg.sources.pages.writer import NUMBERED, Writer
from kg.sources.pointers import Anchor, Lookup
from kg.sources.prose import Prose
from kg.sources.records import about
from kg.sources.sections import documents
from kg.sources.steps import Perform, Step
from kg.store.shelf import Shelf

Outlooks = Callable[[Sequence[SourceFile]], list[Outlook]]
Parser = Callable[[SourceFile], Page]
PARSERS: dict[str, Parser] = {"markdown": markdown_page, "notebook": notebook_page, "html": html_page}
SIGN_OF_LABEL = re.compile(r"label|name:|\)=|\{[^{}\n]*#|\$\$ *\(|id=")
MOST_NAMED = 5


class Facts(NamedTuple):
    """`pages` are the names of a work's files."""

    pages: tuple[str, ...]
    is_draft: bool = False


class Work(NamedTuple):
    """A page or a book whose references are still open."""

    about: Document
    prose: Prose
    facts: Facts
    problems: tuple[Problem, ...] = ()
    is_titled: bool = False
    is_book: bool = False

    def documents(self, elsewhere: Lookup) -> Iterator[Document | Problem]:
        yield from self.problems
        body = self.prose.finish(elsewhere)
        found = documents(self.about, body) if body.text or not self.is_titled else [self.about]
        yield from self._named_by_page(found) if self.is_book else found

    def _named_by_page(self, parts: Iterable[Document]) -> Iterator[Document]:
        """A part is named after the page that its heading is on."""
        serial, firsts = (
            0,
            {
                anchor.target.serial: name
                for name in self.facts.pages
                if (anchor := self.prose.outline.places.get(address(name))) and anchor.target
            },
        )
        for part in parts:
            if part.part_of:
                heading = next((each.serial for each in part.structure.sections if each.start == IN_TITLE), 0)
                serial = heading or serial
                page = firsts.get(max((first for first in firsts if first <= serial), default=0), self.about.id)
                place = part.id.removeprefix(part.part_of)[1:]
                part = replace(part, id=page if heading in firsts and page != self.about.id else f"{page}#{place}")
            yield part


class Chapter(NamedTuple):
    """An entry of a table of contents, with the name and the format of its page if there is one."""

    entry: Entry
    name: str = ""
    form: str = ""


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


def _open_book(contents: SourceFile, metadata: Mapping[str, object], chapters: Sequence[Chapter]) -> Work:
    prose, numbering, pages, problems = Prose(), Numbering(), list[str](), []
    metadata = dict(metadata)
    for entry, name, form in chapters:
        if not entry.path:
            prose.paragraph()
            prose.add(entry.title)
            prose.heading(prose.length - 1, -1)
            continue
        file = contents.find(name) if name else None
        try:
            if not file:
                raise FileNotFoundError(0, f"it lists {entry.path}, which is no page beside it")
            page = PARSERS[form](file)
        except READ_ERRORS as error:
            problems.append(Problem((file or contents).place, cause_of(error)))
            continue
        title = _opening_heading(page.root) or _add_heading(page, entry.title)
        if not pages:
            metadata.setdefault("title", title.text())
        if not pages and metadata["title"] == title.text():
            title.children = []
        numbering.top = 0 if entry.is_numbered and "unnumbered" not in title.classes else None
        first = len(prose.outline.sections)
        Writer(page, prose, numbering, shift=entry.level - 1).write()
        for chapter in prose.outline.sections[first : first + 1]:
            prose.outline.places[address(page.name)] = Anchor(
                chapter.number, chapter.word, chapter.name, chapter.target
            )
        pages.append(page.name)
    book = about(metadata, pages[0] if pages else contents.name)
    return Work(book, prose, Facts(tuple(pages)), tuple(problems), is_book=True)


def _may_have_labels(file: SourceFile) -> bool:
    """Looking is many times faster than parsing."""
    try:
        return bool(SIGN_OF_LABEL.search(file.text()))
    except READ_ERRORS:
        return False


def _open_page(file: SourceFile, form: str) -> Work:
    """A heading at the very start is the title, unless that is known to be another."""
    page = PARSERS[form](file)
    work, prose = about(page.metadata, page.name), Prose()
    heading = _opening_heading(page.root)
    title = _plain(heading, page) if heading else ""
    title = title[number.end() :] if (number := NUMBERED.match(title)) else title
    if heading and (not work.title or title.lower() in work.title.lower()):
        work, heading.children = replace(work, title=title), []
    is_titled = bool(work.title)
    work = work if is_titled else replace(work, title=about({"title": page.fallback_title}, "").title)
    ranks = (
        [HEADINGS[each.tag] for each in page.root.descendants() if each.tag in HEADINGS and each.children]
        if page.metadata.get("number-sections") == "true"
        else []
    )
    Writer(page, prose, Numbering(min(ranks, default=None))).write()
    # A link to a note that holds one statement is a reference to that statement.
    statements = [each for each in prose.outline.blocks if each.kind not in ("proof", "remark", "equation")]
    target = statements[0].target if len(statements) == 1 and statements[0].start < statements[0].end else None
    prose.outline.places[address(page.name)] = Anchor("", name=work.title or stem(page.name), target=target)
    for label in filter(None, (heading.get("id"), *_targets(page.root)) if heading and not heading.children else ()):
        for each in (label, address(page.name, label)):
            prose.outline.places[each] = Anchor("", name=work.title)
    is_draft = str(page.metadata.get("draft")).lower() == "true" or page.metadata.get("published") == "false"
    faults = tuple(Problem(f"{file.place}:1", fault) for fault in page.faults)
    return Work(work, prose, Facts((page.name,), is_draft), faults, is_titled)


def _plain(heading: Element, page: Page) -> str:
    if all(isinstance(child, Words) for child in heading.children):
        return heading.text()
    prose = Prose()
    Writer(
        page._replace(root=Element("#page", children=heading.children), source=heading.text()), prose, Numbering()
    ).write()
    return prose.finish().text


def _targets(root: Element) -> Iterator[str]:
    """Those that stand before the first heading."""
    for element in root.descendants():
        if element.tag in HEADINGS:
            return
        if element.tag == "#target":
            yield element.get("id")


def _opening_heading(root: Element) -> Element | None:
    """The heading of the first rank that no text precedes, if there is one."""
    waiting: list[Element | Words] = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Words):
            if node.text.strip():
                return None
        elif node.tag in HEADINGS:
            return node if node.tag == "h1" else None
        elif node.tag != "img":
            waiting += reversed(node.children)
    return None


def _add_heading(page: Page, listed: str) -> Element:
    title = about(page.metadata, "").title or listed or page.fallback_title or posixpath.basename(stem(page.name))
    page.root.children.insert(0, heading := Element("h1", children=[Words(title, 0)]))
    return heading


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
        openings = [opening(_open_page, file, formats[file]) for file in pages if file not in opened]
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
            books[contents] = opening(_open_book, contents, book.metadata, chapters, likely=sorted(listed))
            passed = [file for file in taken if file.name not in listed and file != contents and file.suffix != ".yml"]
            if names := [file.name for file in sorted(passed, key=lambda file: file not in site.formats)]:
                shown = ", ".join(names[:MOST_NAMED]) + ", …" * (len(names) > MOST_NAMED)
                cause = f"does not list {shown}; to read one, name it as a source of its own"
                notes[contents] = [Problem(contents.place, cause)]
    return list(books.values()), notes


def _read(form: str, file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    work = _open_page(file, form)
    yield from work.documents(partial(Site({file: form}, lambda pages: []).find, outlook_of(work)))


read_markdown, read_notebook, read_html = (partial(_read, form) for form in PARSERS)
