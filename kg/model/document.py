"""The record that every reader gives."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, repeat
from typing import NamedTuple

from extractors.text import Mark, Text
from kg.model.structure import Structure

NO_STRUCTURE = Structure()


class Origin(NamedTuple):
    """From the character `at` of a document's body onwards, the text is that of `file` from `offset`."""

    at: int
    file: str
    offset: int


def origins_of(rows: Iterable[tuple[int, str, int]]) -> tuple[Origin, ...]:
    """A book has a million, and this makes them without running Python for each."""
    return tuple(map(tuple.__new__, repeat(Origin), rows))


class Lines(NamedTuple):
    """The offsets at which some lines of a file start, from line `first` on. A PDF is `paged`: it has pages instead."""

    file: str
    starts: tuple[int, ...]
    first: int = 1
    paged: bool = False

    @classmethod
    def of(cls, file: str, text: str) -> "Lines":
        return cls(file, tuple(accumulate([len(line) + 1 for line in text.split("\n")[:-1]], initial=0)))

    def number_at(self, offset: int) -> int:
        return self.first + max(bisect_right(self.starts, offset) - 1, 0)

    def between(self, start: int, end: int) -> "Lines":
        """Only the lines that hold the offsets `start` to `end`."""
        first, last = self.number_at(start), self.number_at(end)
        return self._replace(starts=self.starts[first - self.first : last - self.first + 1], first=first)


class Place(NamedTuple):
    """Where a character stands in the source. Without a file, `offset` counts in the record's text."""

    file: str
    offset: int
    line: int | None = None
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """One abstract, page, paper, or section of a long work.

    `id` is its URL where it has one. It never holds the reader's own folders, which would end up in the graph.
    `marks` and `origins` count characters of `body`; without origins the body is the source, as in a JSON field.

    A work that has several documents, or sections or blocks, has a `work_title`. Its first document has the work's id
    and metadata, and the others are `part_of` that one. `position` counts them from 0, and `number` is the section's.
    The title of an entry in a wiki is the name of a concept, whose other names are the `aliases`.
    """

    id: str
    body: str
    title: str = ""
    authors: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    abstract: str = ""
    date: str = ""
    part_of: str = ""
    marks: tuple[Mark, ...] = ()
    origins: tuple[Origin, ...] = ()
    lines: tuple[Lines, ...] = ()
    structure: Structure = NO_STRUCTURE
    work_title: str = ""
    position: int = 0
    number: str = ""
    is_entry: bool = False

    @property
    def work(self) -> str:
        """The id of the whole work."""
        return self.part_of or self.id

    def place(self, at: int) -> Place:
        """Where a character of the body stands in the source."""
        file, offset = locate(self.origins, at)
        for lines in self.lines:
            if lines.file == file:
                number = lines.number_at(offset)
                return Place(file, offset, page=number) if lines.paged else Place(file, offset, number)
        return Place(file, offset)

    @property
    def body_start(self) -> int:
        """Where the body starts in `text()`."""
        return len(self.title) + 2 if self.title else 0

    def text(self) -> Text:
        """What extractors may see: the title as a first paragraph, then the body."""
        if not (shift := self.body_start):
            return Text(self.body, self.marks)
        moved = (Mark(kind, start + shift, end + shift, value) for kind, start, end, value in self.marks)
        title = Mark("title", 0, len(self.title), "\n".join(self.aliases))
        # "kernel (algebra)" is about kernels.
        entry = [Mark("entry", 0, len(re.sub(r" \([^()]*\)$", "", self.title)))] if self.is_entry else []
        return Text(f"{self.title}\n\n{self.body}", (title, *entry, *moved))


class Problem(NamedTuple):
    """A record or file that was left out: where it is, and why."""

    place: str
    cause: str


def locate(origins: tuple[Origin, ...], at: int) -> tuple[str, int]:
    """The source file (empty if the body is the source) and the offset in it of a body's character."""
    if not origins:
        return "", at
    origin = origins[max(bisect_right(origins, at, key=lambda origin: origin.at) - 1, 0)]
    return origin.file, origin.offset + at - origin.at
