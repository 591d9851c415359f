"""From a work's prose to its documents: without keywords and bibliography, and in parts if it is long."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from kg.model.document import Document
from kg.model.structure import IN_TITLE, Section
from kg.sources.cutting import lines_used, nested, slices, without
from kg.sources.identifiers import with_fragment
from kg.sources.prose import Body
from kg.sources.values import split_keywords

# In characters, about twelve printed pages. Past that, sharing a document says little about two terms.
LONG_WORK = 30_000
KEYWORDS = re.compile(
    r"^(?:Key[ -]?words(?: and phrases)?|Index terms)(?: ?[:.—–]|\n\n)\s*+"
    # The list goes on to the next line after a separator, or within a phrase.
    r"((?:.|(?<=[,;-])\n(?!\s*\n)|(?<!\.)\n(?=[ \t]*(?-i:[a-z]))){1,600})$",
    re.IGNORECASE | re.MULTILINE,
)
CLASSIFICATION = re.compile(r"(?:\d{4} )?\b(?:MSC|AMS|Mathematics Subject Class).*", re.DOTALL)
BACK_MATTER = re.compile(r"references?|bibliography|((?:table of )?contents|index(?: of \w+)?)", re.IGNORECASE)
# An index or a list of contents has a page number every few words; a section on the index of a subgroup has not.
WORDS_PER_PAGE_NUMBER = 8
BREAKS = (re.compile(r"\n\s*\n"), re.compile(r"[.?!]\s+(?=[A-Z])"), re.compile(r"\s"))


class Part(NamedTuple):
    """`section` is the heading that becomes its title."""

    start: int
    end: int
    section: Section | None = None
    number: str = ""


def documents(work: Document, body: Body) -> Iterator[Document]:
    """`work` holds the metadata. The first part of a long work keeps all of it, and the others point to that one."""
    if match := KEYWORDS.search(body.text, 0, LONG_WORK):
        work = replace(work, keywords=work.keywords + keywords_in(match[1]))
        body = without(body, [match.span()])
    body = without(body, list(_back_matter(body)))
    if not body.text.strip():
        return
    if body.structure.sections or body.structure.blocks:
        body = body._replace(structure=nested(body.structure))
        work = replace(work, work_title=work.title or work.id)
    parts = [piece for part in _parts(body) for piece in _shortened(part, body.text)]
    if len(parts) == 1:
        yield _filled(work, body)
        return
    work = replace(work, work_title=work.title or work.id)
    if not (body.text[: parts[0].end].strip() or work.title or work.keywords):
        del parts[0]
    for position, (part, piece) in enumerate(zip(parts, slices(body, [part[:2] for part in parts]), strict=True)):
        title = part.section.title if part.section else ""
        if part.section:
            sections = (part.section._replace(start=IN_TITLE, end=IN_TITLE), *piece.structure.sections)
            piece = piece._replace(structure=piece.structure._replace(sections=sections))
        if position:
            name = re.sub(r"\W+", "-", title.lower()).strip("-")[:80] or f"part-{position + 1}"
            identifier = with_fragment(work.id, name)
            about = Document(identifier, "", title, work.authors, date=work.date, part_of=work.id)
        else:
            about = replace(work, title=work.title or title)
        yield _filled(replace(about, work_title=work.work_title, position=position, number=part.number), piece)


def _filled(about: Document, body: Body) -> Document:
    lines = lines_used(body)
    return replace(about, body=body.text, marks=body.marks, origins=body.origins, structure=body.structure, lines=lines)


def with_opening_title(work: Document, body: Body) -> tuple[Document, Body]:
    """A heading at the very start is the work's title, unless that is known to be another."""
    first = next(iter(body.structure.sections), None)
    is_title = first and first.start == 0 and first.level <= 1 and first.end < len(body.text)
    if first and is_title and work.title.lower() in ("", first.title.lower()):
        return replace(work, title=first.title), without(body, [(0, first.end)])
    return work, body


def keywords_in(line: str) -> tuple[str, ...]:
    return split_keywords(CLASSIFICATION.sub("", line))


def _back_matter(body: Body) -> Iterator[tuple[int, int]]:
    """Lists of references, contents and indexes, each up to the next heading of its level or above."""
    opened, has_page_numbers = None, False
    for heading in (*body.structure.sections, Section(len(body.text), len(body.text), -1, 0, "")):
        if opened and heading.level <= opened.level:
            text = body.text[opened.end : heading.start]
            numbers = len(re.findall(r"\s\d+\b|\?\?", text))
            if not has_page_numbers or numbers * WORDS_PER_PAGE_NUMBER >= len(text.split()):
                yield opened.start, heading.start
            opened = None
        if not opened and (match := BACK_MATTER.fullmatch(heading.title)):
            opened, has_page_numbers = heading, bool(match[1])


def _parts(body: Body) -> Iterator[Part]:
    """Cut at chapters and sections; a part that is still long is cut at its subsections too."""
    text, headings = body.text, body.structure.sections
    chapters = sum(heading.level == 0 for heading in headings)
    if len(text) <= LONG_WORK and chapters < 2:
        yield Part(0, len(text))
        return
    top = max(1, min((heading.level for heading in headings), default=1))
    edges = [0, *(heading.start for heading in headings if heading.level <= top), len(text)]
    part = Part(0, 0)
    for heading in headings:
        section = bisect_right(edges, heading.start)
        is_long = edges[section] - edges[section - 1] > LONG_WORK
        # The unnumbered "Exercises" of a numbered section would make a document that nobody could place.
        is_cut = heading.level <= top or (heading.level == top + 1 and is_long and (heading.number or not part.number))
        if is_cut and heading.start >= part.start:
            yield part._replace(end=heading.start)
            part = Part(heading.end, 0, heading, heading.number)
    yield part._replace(end=len(text))


def _shortened(part: Part, text: str) -> Iterator[Part]:
    """A part of more than twice the limit is cut between paragraphs or, failing that, sentences."""
    edges = [part.start]
    while part.end - edges[-1] > 2 * LONG_WORK:
        start = edges[-1] + LONG_WORK
        found = (pattern.search(text, start, start + LONG_WORK // 2) for pattern in BREAKS)
        edges.append(next((match.end() for match in found if match), start))
    for start, end in pairwise([*edges, part.end]):
        yield Part(start, end, part.section if start == part.start else None, part.number)
