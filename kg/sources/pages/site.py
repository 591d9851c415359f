"""The pages of one source, which may refer to each other, and some of which may make up books."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, partial
from typing import NamedTuple

from kg.model.document import Document, Problem
from kg.model.structure import IN_TITLE
from kg.sources.files import READ_ERRORS, SourceFile, cause_of
from kg.sources.options import ReadOptions
from kg.sources.pages.contents import CONTENTS, Book, Entry, read_contents
from kg.sources.pages.labels import BY_NAME, address, slug
from kg.sources.pages.notes import markdown_page, notebook_page
from kg.sources.pages.numbering import Numbering
from kg.sources.pages.page import Page, stem
from kg.sources.pages.tree import HEADINGS, Element, Words
from kg.sources.pages.webpages import html_page
from kg.sources.pages.writer import NUMBERED, Writer
from kg.sources.pointers import Anchor
from kg.sources.prose import Prose
from kg.sources.records import about
from kg.sources.sections import documents

Reading = Iterator[Document | Problem]
Parser = Callable[[SourceFile], Page]
PARSERS: dict[str, Parser] = {"markdown": markdown_page, "notebook": notebook_page, "html": html_page}
SIGN_OF_LABEL = re.compile(r"label|name:|\)=|\{[^{}\n]*#|\$\$ *\(|id=")
MOST_NAMED = 5


class Work(NamedTuple):
    """A page or a book whose references are still open. `pages` are the names of its files."""

    about: Document
    prose: Prose
    pages: tuple[str, ...]
    problems: tuple[Problem, ...] = ()
    is_titled: bool = False


class Site:
    """`formats` has each page's format by its file. A page's labels are read when another first refers to it."""

    def __init__(self, formats: Mapping[SourceFile, str]) -> None:
        self.formats = formats
        self._by_path = {stem(file.name): file for file in reversed(list(formats))}
        self._by_name = {posixpath.basename(path).casefold(): file for path, file in self._by_path.items()}
        self._anchors: dict[SourceFile, dict[str, Anchor]] = {}

    def page(self, file: SourceFile) -> Page:
        return PARSERS[self.formats[file]](file)

    def read(self, file: SourceFile) -> Iterator[Document | Problem]:
        page = self.page(file)
        is_draft = str(page.metadata.get("draft")).lower() == "true" or page.metadata.get("published") == "false"
        if is_draft and len(self.formats) > 1:
            yield Problem(file.place, "a draft, which its site does not show; to read it, name it as the only source")
        else:
            yield from self._finish(_single(page, file))

    def read_book(self, contents: SourceFile, book: Book) -> Iterator[Document | Problem]:
        """A part is named after the page that its heading is on."""
        work, serial = self._book(contents, book), 0
        firsts = {
            anchor.target.serial: name
            for name in work.pages
            if (anchor := work.prose.outline.places.get(address(name))) and anchor.target
        }
        for found in self._finish(work):
            if isinstance(found, Document) and found.part_of:
                heading = next((each.serial for each in found.structure.sections if each.start == IN_TITLE), 0)
                serial = heading or serial
                page = firsts.get(max((first for first in firsts if first <= serial), default=0), work.about.id)
                place = found.id.removeprefix(found.part_of)[1:]
                found = replace(found, id=page if heading in firsts and page != work.about.id else f"{page}#{place}")
            yield found

    def chapters(self, contents: SourceFile, book: Book) -> Iterator[tuple[Entry, SourceFile | None]]:
        seen = set()
        for entry in book.entries:
            path = stem(posixpath.join(posixpath.dirname(contents.name), entry.path))
            paths = sorted(each for each in self._by_path if fnmatchcase(each, path)) if "*" in path else [path]
            for file in map(self._by_path.get, paths):
                if file not in seen or not file:
                    seen.add(file)
                    yield entry, file

    def _book(self, contents: SourceFile, book: Book) -> Work:
        prose, numbering, pages, problems = Prose(), Numbering(), list[str](), []
        metadata = dict(book.metadata)
        for entry, file in self.chapters(contents, book):
            if not entry.path:
                prose.paragraph()
                prose.add(entry.title)
                prose.heading(prose.length - 1, -1)
                continue
            try:
                if not file:
                    raise FileNotFoundError(0, f"it lists {entry.path}, which is no page beside it")
                page = self.page(file)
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
        return Work(about(metadata, pages[0] if pages else contents.name), prose, tuple(pages), tuple(problems))

    def _finish(self, work: Work) -> Iterator[Document | Problem]:
        yield from work.problems
        body = work.prose.finish(partial(self._find, work, work.prose.anchors()))
        yield from documents(work.about, body) if body.text or not work.is_titled else [work.about]

    def _find(self, work: Work, own: Mapping[str, Anchor], label: str) -> Anchor | None:
        """What a label stands for, if that is not simply one of the work's own."""
        path, is_address, place = label.removeprefix(BY_NAME).partition("#")
        if not is_address:  # bookdown puts the kind before a label.
            return own.get(label.partition(":")[2]) or self._anywhere(work, own, label)
        file = self._by_path.get(path)
        if not file and (label.startswith(BY_NAME) or not place):
            file = self._by_name.get(posixpath.basename(path).casefold())
        if not file:
            name = re.sub(r"[_-]+", " ", posixpath.basename(path))
            return None if place else self._anywhere(work, own, posixpath.basename(path)) or Anchor("", name=name)
        table = own if file.name in work.pages else self._labels(file)
        found = table.get(address(file.name, place))
        return found or (self._anywhere(work, own, place) if file.name in work.pages else None)

    def _anywhere(self, work: Work, own: Mapping[str, Anchor], label: str) -> Anchor | None:
        """MyST's labels hold throughout a project, and in any letter case."""
        found = (own.get(address(page, label)) for page in work.pages)
        return next(filter(None, found), None) or (self._everywhere.get(slug(label)) if len(self.formats) > 1 else None)

    @cached_property
    def _everywhere(self) -> dict[str, Anchor | None]:
        """The labels that only one page has."""
        table: dict[str, Anchor | None] = {}
        for file in (file for file, form in self.formats.items() if form != "html" and _may_have_labels(file)):
            for label, anchor in self._labels(file).items():
                if "#" not in label:
                    table[slug(label)] = None if slug(label) in table else anchor
        return table

    def _labels(self, file: SourceFile) -> dict[str, Anchor]:
        if file not in self._anchors:
            try:
                work = _single(self.page(file), file)
                self._anchors[file] = {
                    label: anchor._replace(target=anchor.target and anchor.target._replace(work=work.about.id))
                    for label, anchor in work.prose.anchors().items()
                }
            except READ_ERRORS:  # It is named when its own turn comes.
                self._anchors[file] = {}
        return self._anchors[file]


def _may_have_labels(file: SourceFile) -> bool:
    """Looking is many times faster than parsing."""
    try:
        return bool(SIGN_OF_LABEL.search(file.text()))
    except READ_ERRORS:
        return False


def _single(page: Page, file: SourceFile) -> Work:
    """A heading at the very start is the title, unless that is known to be another."""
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
    return Work(work, prose, (page.name,), tuple(Problem(f"{file.place}:1", fault) for fault in page.faults), is_titled)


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


def read_pages(files: Sequence[SourceFile], formats: Mapping[SourceFile, str]) -> dict[SourceFile, Reading | None]:
    """The lazy reading of each page and table of contents among some files. The other files of a book have none."""
    site = Site(formats)
    readings: dict[SourceFile, Reading | None] = {file: site.read(file) for file in formats}
    for contents in (file for file in files if posixpath.basename(file.name) in CONTENTS and readings.get(file, True)):
        try:
            book = read_contents(contents)
        except READ_ERRORS as error:
            readings[contents] = iter([Problem(contents.place, cause_of(error))])
            continue
        if book and (listed := {file for _, file in site.chapters(contents, book) if file}):
            folder = posixpath.join(posixpath.dirname(contents.name), "")
            others = [file for file in files if file.name.startswith(folder) and file not in listed]
            passed = sorted(
                (file for file in others if file != contents and file.suffix != ".yml"),
                key=lambda file: file not in formats,
            )
            readings |= dict.fromkeys([*others, *listed])
            readings[contents] = _with_note(site.read_book(contents, book), contents, passed)
    return readings


def _with_note(
    book: Iterator[Document | Problem], contents: SourceFile, passed: Sequence[SourceFile]
) -> Iterator[Document | Problem]:
    yield from book
    if passed:
        names = ", ".join(file.name for file in passed[:MOST_NAMED]) + ", …" * (len(passed) > MOST_NAMED)
        yield Problem(contents.place, f"does not list {names}; to read one, name it as a source of its own")


def _read(form: str, file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    return Site({file: form}).read(file)


read_markdown, read_notebook, read_html = (partial(_read, form) for form in PARSERS)
