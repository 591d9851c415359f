"""The record that every reader gives."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from extractors.text import Mark, Text


class Origin(NamedTuple):
    """From the character `at` of a document's body onwards, the text is that of `file` from `offset`."""

    at: int
    file: str
    offset: int


@dataclass(frozen=True, slots=True)
class Document:
    """One abstract, page, paper, or section of a long work.

    `id` is its URL where it has one. It never holds the reader's own folders, which would end up in the graph.
    `marks` and `origins` count characters of `body`; without origins the body is the source, as in a JSON field.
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
        return Text(f"{self.title}\n\n{self.body}", (title, *moved))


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
