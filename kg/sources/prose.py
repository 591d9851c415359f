"""Collects the prose of a marked-up source, with its marks, its structure and the places that it came from."""

import re
from itertools import accumulate, chain
from operator import add, itemgetter, sub
from typing import NamedTuple

from extractors.text import BlockKind, Mark, MarkKind
from kg.model.document import NO_STRUCTURE, Lines, Origin, origins_of
from kg.model.structure import Comment, Picture, Reference, Structure
from kg.sources.outline import Division, Outline
from kg.sources.pointers import CITED, OPEN, POINTER, Anchor, Lookup, Style, labels_of, pointer, printed, resolved

PARAGRAPH = "\n\n"
# How far back the title of another work is looked for, in "Sheaves on Spaces, Lemma 3".
TITLE_REACH = 80
# It does not take in the first word of a sentence.
OTHER_WORK = re.compile(
    r"(?<![.\n] )(?<![\w\n-])[A-ZÉ][\w-]++(?:(?: (?:of|on|and|over|the))*+ [A-ZÉ][\w-]++)*+, [A-Z][a-z]++ \Z"
)


class Body(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()
    origins: tuple[Origin, ...] = ()
    structure: Structure = NO_STRUCTURE
    lines: tuple[Lines, ...] = ()


class Checkpoint(NamedTuple):
    length: int
    paragraphs: int
    gap: str
    parted: bool
    marks: int
    links: int
    sections: int
    blocks: int


class Prose:
    """White space is held back until more text follows, so that gaps never pile up.

    `length` counts the pieces that were added, since a reference's characters are not known until the end. Note it
    before adding something, and give it to `mark`, `heading` or `equation` afterwards.
    """

    def __init__(self) -> None:
        self.length = 0
        self.paragraphs = 0
        self.outline = Outline()
        self._pieces: list[str] = []
        self._gaps: list[str] = []
        self._files: list[str] = []
        self._offsets: list[int | None] = []
        self._gap = ""
        self._parted = False
        self._marks: list[tuple[MarkKind, int, int, str]] = []
        self._links: list[tuple[int, int, str]] = []
        self._lines: dict[str, Lines] = {}
        self._comments: list[tuple[int, str, int, str]] = []

    def source(self, file: str, text: str) -> None:
        """Give a file's whole text, so that what is added from it knows its line."""
        self._lines[file] = Lines.of(file, text)

    def add(self, text: str, file: str = "", offset: int | None = None) -> None:
        """Append text that starts at `offset` of `file`, or that has no place in the source."""
        words = text.strip()
        if not words:
            if text and not self._gap:
                self._gap = " "
            return
        lead = text.index(words[0])
        self._gaps.append((self._gap or (" " if lead or self._would_fuse(words[0]) else "")) if self.length else "")
        self._pieces.append(words)
        self._files.append(file)
        self._offsets.append(None if offset is None else offset + lead)
        self.length += 1
        self._gap = " " if lead + len(words) < len(text) else ""
        self._parted = False

    def _would_fuse(self, first: str) -> bool:
        last = self._pieces[-1][-1]
        # Two formulas that touch would read as the start of a display.
        return first == "$" == last or (
            self._parted and (first.isalnum() or first in f"${OPEN}") and last not in "([“‘-"
        )

    def since(self, start: int) -> str:
        """What was added since the prose had the length `start`, with its references still pointers."""
        return "".join(chain.from_iterable(zip(self._gaps[start:], self._pieces[start:], strict=True))).lstrip()

    def opening(self, pieces: int) -> str:
        return POINTER.sub("", " ".join(self._pieces[:pieces]))[:2000]

    def checkpoint(self) -> Checkpoint:
        counts = len(self._marks), len(self._links), len(self.outline.sections), len(self.outline.blocks)
        return Checkpoint(self.length, self.paragraphs, self._gap, self._parted, *counts)

    def take_back(self, to: Checkpoint) -> str:
        """Undo all since a checkpoint, and give the text of it on one line."""
        text = " ".join(self.since(to.length).split())
        for column in (self._pieces, self._gaps, self._files, self._offsets):
            del column[to.length :]
        del self._marks[to.marks :], self._links[to.links :]
        self.outline.take_back(to.sections, to.blocks)
        self.length, self.paragraphs, self._gap, self._parted = to[:4]
        return text

    def part_words(self) -> None:
        """Put a space here unless punctuation does the job."""
        self._parted = True

    def space(self) -> None:
        self._gap = self._gap or " "

    def unskip(self) -> None:
        """Take back a space that no text has followed yet."""
        if self._gap == " ":
            self._gap = ""

    def paragraph(self) -> None:
        self._gap = PARAGRAPH
        self.paragraphs += 1

    def mark(self, kind: MarkKind, start: int, value: str = "") -> None:
        """Mark what was added since the prose had the length `start`."""
        if start < self.length or kind in ("index", "item"):
            self._marks.append((kind, start, self.length, value))

    def item(self, marker: str) -> None:
        """Start an item, whose marker ("•", "(a)") is no part of its text. Mark the whole as a "list" at its end."""
        self.paragraph()
        self.mark("item", self.length, marker)

    def heading(self, start: int, level: int, number: str = "", word: str = "") -> Division | None:
        """What was added since `start` is a heading. `word` is how references call it, if not by its level."""
        self.paragraph()
        if start >= self.length:  # Past the end, if what stood before it was taken back meanwhile.
            return None
        self.mark("heading", start)
        return self.outline.add_section(start, self.length, level, number, " ".join(self.since(start).split()), word)

    def open_block(
        self, kind: BlockKind, word: str = "", number: str = "", name: str = "", file: str = "", at: int | None = None
    ) -> Division:
        """Start a block, which is called `word` and `number`: "Lemma", "4.2". Its name stands at the offset `at`.

        The name of a theorem, example or the like is also its first paragraph, as it may hold terms.
        """
        self.paragraph()
        block = self.outline.add_block(self.length, kind, word, number, name)
        self.outline.open.append(block)
        if name and kind not in ("definition", "proof"):
            self.add(name, file, at)
            self.paragraph()
        block.body = self.length
        return block

    def close_block(self) -> None:
        """End the innermost open block, if there is one."""
        if self.outline.open:
            block = self.outline.open.pop()
            block.end = self.length
            self.mark(block.kind or "remark", block.body, block.name)
        self.paragraph()

    def equation(self, start: int, number: str) -> Division:
        """What was added since `start` is a numbered equation. `number` has no brackets."""
        block = self.outline.add_block(start, "equation", "", number, "")
        block.end, block.equation = self.length, self.since(start)
        self.mark("equation", start)
        return block

    def label(self, label: str, of: Division | None = None) -> None:
        """Give a label to a block, an equation or a heading: by default the open block, or else the latest heading."""
        if (division := of or self.outline.current) and label not in division.labels:
            division.labels.append(label)

    def alias(self, name: str, of: Division) -> None:
        """Let references find something by a name that is no label of the source's. The first of a name keeps it."""
        self.outline.aliases.setdefault(name, of)

    def label_place(self, label: str, number: str, word: str = "", name: str = "") -> None:
        """Label something else, such as an item or a figure. References to it lead to the open block, if any."""
        block = self.outline.open[-1] if self.outline.open and word not in ("Figure", "Table") else None
        self.outline.places[label] = Anchor(number, word, name, block.target if block else None)

    def uses(self, label: str) -> None:
        """The open block rests on another, without saying so in print."""
        if self.outline.open:
            self.outline.open[-1].uses.append(label)

    def proves(self, label: str) -> None:
        """The open proof belongs to this statement, and not to the one before it."""
        if self.outline.open:
            self.outline.open[-1].proves = label

    def refer(
        self, label: str, style: Style = "number", shown: str = "", file: str = "", offset: int | None = None
    ) -> None:
        """Add a reference to a label, which may come later or in another work. `shown` is the author's text for it."""
        self.add(pointer(label, style, shown), file, offset)

    def link(self, start: int, label: str) -> None:
        """What was added since `start` leads to a label. Unlike a reference's, its words may be a term."""
        if start < self.length:
            self.mark("link", start)
            self._links.append((start, self.length, label))

    def cite(self, shown: str, file: str = "", offset: int | None = None) -> None:
        """Add text that is read but forms no term: a citation (add its brackets around it), an address, or code."""
        if shown := " ".join(shown.split()):
            self.add(pointer("", "citation", shown), file, offset)

    def bibliography_entry(self, key: str, shown: str) -> None:
        """Say how citations of a key read, as `pointer(key, "citation")`. Without this they read as the key."""
        self.outline.places.setdefault(CITED + key, Anchor(shown))

    def picture(self, source: str, file: str = "", offset: int | None = None) -> None:
        self.add(f" $$\\text{{{pointer(source, 'picture')}}}$$ ", file, offset)

    def comment(self, text: str, file: str, offset: int) -> None:
        self._comments.append((self.length, file, offset, text))

    def anchors(self) -> dict[str, Anchor]:
        """The work's labels. Call it when all is read: it ends the blocks that are still open."""
        while self.outline.open:
            self.close_block()
        return self.outline.anchors()

    def labels_used(self) -> set[str]:
        """All that `finish` may look up."""
        divisions = *self.outline.sections, *self.outline.blocks
        texts = [*self._pieces, *(mark[3] for mark in self._marks), *(d.word + d.number + d.name for d in divisions)]
        used = {label for *_, label in self._links}.union(
            *({*division.uses, division.proves} for division in divisions)
        )
        return used.union(*map(labels_of, POINTER.finditer("".join(texts)))) - {""}

    def finish(self, elsewhere: Lookup | None = None) -> Body:
        """`elsewhere` finds the labels of other works; their targets must name those works."""
        own = self.anchors()

        def lookup(label: str) -> Anchor | None:
            return own.get(label) or (elsewhere(label) if elsewhere else None)

        pieces = self._pieces.copy()
        pointers = [_resolve(pieces, row, lookup) for row, piece in enumerate(pieces) if OPEN in piece]
        spaced = list(map(add, self._gaps, pieces))
        text = "".join(spaced)
        # For each length that the prose has had: where its text then ended, and where the next piece starts.
        ends = list(accumulate(map(len, spaced), initial=0))
        starts = [*map(sub, ends[1:], map(len, pieces)), len(text)]
        marks = {
            Mark(kind, starts[start] if start < end else ends[end], ends[end], _printed(value, lookup))
            for kind, start, end, value in self._marks
        }
        references, pictures = [], []
        for row, start, end, style, label, anchor in chain.from_iterable(pointers):
            start, end = start + starts[row], end + starts[row]
            if style == "picture":
                pictures.append(Picture(start, end, label))
                continue
            if style != "citation":
                references.append(Reference(start, end, label, bool(anchor), *(anchor[3:] if anchor else ())))
                if not anchor or (anchor.target and anchor.target.work):
                    start = _with_title(text, start)
            marks.add(Mark("reference", start, end))
        for start, end, label in self._links:
            anchor = lookup(label)
            references.append(Reference(starts[start], ends[end], label, bool(anchor), *(anchor[3:] if anchor else ())))
        comments = (
            Comment(at := ends[min(row, self.length)], at, file, self._lines[file].number_at(offset), said)
            for row, file, offset, said in self._comments
            if file in self._lines
        )
        structure = Structure(
            tuple(self.outline.finished_sections(starts, ends, lookup)),
            tuple(self.outline.finished_blocks(starts, ends, lookup)),
            tuple(sorted(references, key=itemgetter(0))),
            tuple(pictures),
            tuple(sorted(comments, key=itemgetter(0))),
        )
        ordered = sorted(marks, key=lambda mark: (mark.start, -mark.end, mark.kind, mark.value))
        return Body(text, tuple(ordered), self._origins(starts), structure, tuple(self._lines.values()))

    def _origins(self, starts: list[int]) -> tuple[Origin, ...]:
        origins, last_file, shift = [], None, 0
        for start, file, offset in zip(starts, self._files, self._offsets, strict=False):
            if offset is not None and (offset - start != shift or file != last_file):
                last_file, shift = file, offset - start
                origins.append((start, file, offset))
        return origins_of(origins)


def _resolve(pieces: list[str], row: int, lookup: Lookup) -> list[tuple[int, int, int, str, str, Anchor | None]]:
    """Print the pointers of one piece. Returns the row, range, style, label and anchor of each."""
    piece, text, done, found = pieces[row], "", 0, []
    for match in POINTER.finditer(piece):
        shown, anchor = printed(match, lookup)
        text += piece[done : match.start()]
        if shown:
            found.append((row, len(text), len(text) + len(shown), match[1], match[2], anchor))
        text, done = text + shown, match.end()
    pieces[row] = text + piece[done:]
    return found


def _printed(value: str, lookup: Lookup) -> str:
    """A mark's value, which may become a term, leaves out citations."""
    if OPEN not in value:
        return value
    value = re.sub(f"\\[?{OPEN}citation.*", "", value)
    return resolved(value, lookup).strip(" ,;(")


def _with_title(text: str, start: int) -> int:
    """A reference to another work takes in that work's title, which is no term here."""
    end = start - text.endswith("(", 0, start)
    title = OTHER_WORK.search(text, max(end - TITLE_REACH, 0), end) if ", " in text[max(end - 16, 0) : end] else None
    return title.start() if title else start
