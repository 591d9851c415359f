"""A page, or the pages of a book, written as prose whose references are still open."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kg.model.document import Document, Problem
from kg.model.structure import IN_TITLE
from kg.sources.files import READ_ERRORS, SourceFile, cause_of
from kg.sources.pages.contents import Entry
from kg.sources.pages.labels import address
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

Parser = Callable[[SourceFile], Page]
PARSERS: dict[str, Parser] = {"markdown": markdown_page, "notebook": notebook_page, "html": html_page}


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


def open_book(contents: SourceFile, metadata: Mapping[str, object], chapters: Sequence[Chapter]) -> Work:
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


def open_page(file: SourceFile, form: str) -> Work:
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
    target = statements[0].target if len(statements) == 1 and statements[0].has_text else None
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
