"""From a work's prose to its documents: without keywords and bibliography, and in parts if it is long."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from extractors.text import Mark
from kg.model.document import Document, Origin, locate
from kg.sources.prose import PARAGRAPH, Body, Heading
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
    title: str
    start: int
    end: int


def documents(work: Document, body: Body) -> Iterator[Document]:
    """`work` holds the metadata. The first part of a long work keeps all of it, and the others point to that one."""
    if match := KEYWORDS.search(body.text, 0, LONG_WORK):
        work = replace(work, keywords=work.keywords + keywords_in(match[1]))
        body = without(body, [match.span()])
    body = without(body, list(_back_matter(body)))
    if not body.text.strip():
        return
    parts = [piece for part in _parts(body) for piece in _shortened(part, body.text)]
    if len(parts) == 1:
        yield replace(work, body=body.text, marks=body.marks, origins=body.origins)
        return
    for number, (part, (text, marks, origins, _)) in enumerate(zip(parts, _slices(body, parts), strict=True)):
        if not number and not text and not work.title and not work.keywords:
            continue
        if number:
            name = re.sub(r"\W+", "-", part.title.lower()).strip("-")[:80] or f"part-{number + 1}"
            identifier = f"{work.id}{'-' if '#' in work.id else '#'}{name}"
            about = Document(identifier, "", part.title, work.authors, date=work.date, part_of=work.id)
        yield replace(about if number else work, body=text, marks=marks, origins=origins)


def with_opening_title(work: Document, body: Body) -> tuple[Document, Body]:
    """A heading at the very start is the work's title, unless that is known to be another."""
    if body.headings and (first := body.headings[0]).start == 0 and first.level <= 1 and first.end < len(body.text):
        title = body.text[: first.end]
        if work.title.lower() in ("", title.lower()):
            return replace(work, title=title), without(body, [(0, first.end)])
    return work, body


def keywords_in(line: str) -> tuple[str, ...]:
    return split_keywords(CLASSIFICATION.sub("", line))


def _back_matter(body: Body) -> Iterator[tuple[int, int]]:
    """Lists of references, contents and indexes, each up to the next heading of its level or above."""
    opened, has_page_numbers = None, False
    for heading in (*body.headings, Heading(len(body.text), len(body.text), 0)):
        if opened and heading.level <= opened.level:
            text = body.text[opened.end : heading.start]
            numbers = len(re.findall(r"\s\d+\b|\[#\]", text))
            if not has_page_numbers or numbers * WORDS_PER_PAGE_NUMBER >= len(text.split()):
                yield opened.start, heading.start
            opened = None
        if not opened and (match := BACK_MATTER.fullmatch(body.text, heading.start, heading.end)):
            opened, has_page_numbers = heading, bool(match[1])


def without(body: Body, spans: list[tuple[int, int]], gap: str = PARAGRAPH) -> Body:
    """The body with some ranges, which are in order, cut out, and `gap` in the place of each."""
    if not spans:
        return body
    edges = [0, *(edge for span in spans for edge in span), len(body.text)]
    kept = [Part("", start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    marks: list[Mark] = []
    origins: list[Origin] = []
    headings: list[Heading] = []
    texts: list[str] = []
    at = 0
    for piece in _slices(body, kept):
        if piece.text:
            if texts and not (gap == " " and texts[-1].endswith("(")):
                texts.append(gap)
                at += len(gap)
            texts.append(piece.text)
            marks += [mark._replace(start=mark.start + at, end=mark.end + at) for mark in piece.marks]
            origins += [origin._replace(at=origin.at + at) for origin in piece.origins]
            headings += [Heading(start + at, end + at, level) for start, end, level in piece.headings]
            at += len(piece.text)
    return Body("".join(texts), tuple(marks), tuple(origins), tuple(headings))


def _parts(body: Body) -> Iterator[Part]:
    """Cut at chapters and sections; a part that is still long is cut at its subsections too."""
    text, headings = body.text, body.headings
    chapters = sum(heading.level == 0 for heading in headings)
    if len(text) <= LONG_WORK and chapters < 2:
        yield Part("", 0, len(text))
        return
    top = max(1, min((heading.level for heading in headings), default=1))
    edges = [0, *(heading.start for heading in headings if heading.level <= top), len(text)]
    title, start = "", 0
    for heading in headings:
        section = bisect_right(edges, heading.start)
        is_cut = heading.level <= top or (heading.level == top + 1 and edges[section] - edges[section - 1] > LONG_WORK)
        # A chapter's heading that is followed at once by a section's stays with it.
        if is_cut and heading.start >= start and (not title or heading.start > start + 2):
            yield Part(title, start, heading.start)
            title, start = text[heading.start : heading.end], heading.end
    yield Part(title, start, len(text))


def _shortened(part: Part, text: str) -> Iterator[Part]:
    """A part of more than twice the limit is cut between paragraphs or, failing that, sentences."""
    edges = [part.start]
    while part.end - edges[-1] > 2 * LONG_WORK:
        start = edges[-1] + LONG_WORK
        found = (pattern.search(text, start, start + LONG_WORK // 2) for pattern in BREAKS)
        edges.append(next((match.end() for match in found if match), start))
    for start, end in pairwise([*edges, part.end]):
        yield Part(part.title if start == part.start else "", start, end)


def _slices(body: Body, parts: list[Part]) -> Iterator[Body]:
    for _, start, end in parts:
        raw = body.text[start:end]
        text = raw.strip()
        first = start + len(raw) - len(raw.lstrip()) if text else start
        last = first + len(text)
        stop = end + 1 if end == len(body.text) else end  # An index entry may stand at the very end.
        marks = body.marks[_at(body.marks, first) : _at(body.marks, min(last + 1, stop))]
        headings = body.headings[_at(body.headings, first) : _at(body.headings, last)]
        origins = body.origins[_at(body.origins, first + 1) : _at(body.origins, last)]
        opening = [Origin(0, *locate(body.origins, first))] if text else []
        yield Body(
            text,
            tuple(Mark(kind, at - first, min(to, last) - first, value) for kind, at, to, value in marks),
            (*opening, *(Origin(at - first, file, offset) for at, file, offset in origins)),
            tuple(Heading(at - first, min(to, last) - first, level) for at, to, level in headings),
        )


def _at(items: tuple[Mark, ...] | tuple[Origin, ...] | tuple[Heading, ...], position: int) -> int:
    """How many of the items start before a position."""
    return bisect_left(items, position, key=lambda item: item.at if isinstance(item, Origin) else item.start)
