"""Collects the prose of a marked-up source, with its marks and the places that it came from."""

import re
from typing import NamedTuple

from extractors.text import Mark, MarkKind
from kg.model.document import Origin

PARAGRAPH = "\n\n"
# Stands for a citation or cross-reference, so that the words on its two sides cannot form a term.
REFERENCE = "[#]"
# Stands for a diagram, which is part of its sentence but has no words.
DIAGRAM = r"\boxed{\cdots}"
NOT_SPACE = re.compile(r"\S")


class Heading(NamedTuple):
    """Chapters have level 0, sections 1, and so on."""

    start: int
    end: int
    level: int


class Body(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()
    origins: tuple[Origin, ...] = ()
    headings: tuple[Heading, ...] = ()


class Prose:
    """White space is held back until more text follows, so that gaps never pile up."""

    def __init__(self) -> None:
        self.length = 0
        self.paragraphs = 0
        self._pieces: list[str] = []
        self._gap = ""
        self._parted = False
        self._marks: list[Mark] = []
        self._origins: list[Origin] = []
        self._headings: list[Heading] = []
        self._file: str | None = None
        self._shift = 0

    def add(self, text: str, file: str = "", offset: int | None = None) -> None:
        """Append text that starts at `offset` of `file`, or that has no place in the source."""
        words = text.strip()
        if not words:
            if text:
                self.space()
            return
        lead = 0 if words[0] == text[0] else len(text) - len(text.lstrip())
        if self._pieces and (gap := self._gap or (" " if lead or self._would_fuse(words[0]) else "")):
            self._pieces.append(gap)
            self.length += len(gap)
        if offset is not None and (offset + lead - self.length != self._shift or file != self._file):
            self._file, self._shift = file, offset + lead - self.length
            self._origins.append(Origin(self.length, file, offset + lead))
        self._pieces.append(words)
        self.length += len(words)
        self._gap = " " if lead + len(words) < len(text) else ""
        self._parted = False

    def _would_fuse(self, first: str) -> bool:
        last = self._pieces[-1][-1]
        # Two formulas that touch would read as the start of a display.
        return first == "$" == last or (self._parted and (first.isalnum() or first == "$") and last not in "([“‘-")

    def part_words(self) -> None:
        """Put a space here unless punctuation does the job."""
        self._parted = True

    def space(self) -> None:
        self._gap = self._gap or " "

    def paragraph(self) -> None:
        self._gap = PARAGRAPH
        self.paragraphs += 1

    def mark(self, kind: MarkKind, start: int, value: str = "") -> None:
        """Mark what was added since the prose had the length `start`."""
        if start < self.length or kind in ("index", "item"):
            self._marks.append(Mark(kind, start, self.length, value))

    def heading(self, start: int, level: int) -> None:
        if start < self.length:
            self.mark("heading", start)
            self._headings.append(Heading(start, self.length, level))
        self.paragraph()

    def finish(self) -> Body:
        text = "".join(self._pieces)

        def visible(start: int, end: int) -> int:
            return match.start() if (match := NOT_SPACE.search(text, start, end)) else start

        marks = {Mark(kind, visible(start, end), end, value) for kind, start, end, value in self._marks}
        return Body(
            text,
            tuple(sorted(marks, key=lambda mark: (mark.start, -mark.end, mark.kind, mark.value))),
            tuple(self._origins),
            tuple(sorted(Heading(visible(start, end), end, level) for start, end, level in self._headings)),
        )
