"""Taking ranges of a body, with the marks, origins and structure that lie in them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import chain
from operator import attrgetter
from typing import Any

from extractors.text import Mark
from kg.model.document import Lines, Origin, locate, origins_of
from kg.model.structure import Block, Section, Structure, Target
from kg.sources.prose import PARAGRAPH, Body

_START, _AT = attrgetter("start"), attrgetter("at")


def slices(body: Body, spans: Iterable[tuple[int, int]]) -> Iterator[Body]:
    """The body in each of some ranges, which are in order, without white space at its ends."""
    blocks, opened = body.structure.blocks, 0
    running: list[Block] = []
    described: set[int] = set()
    for start, end in spans:
        raw = body.text[start:end]
        text = raw.strip()
        first = start + len(raw) - len(raw.lstrip()) if text else start
        last = first + len(text)
        # An index entry may stand at the very end.
        marks = body.marks[_at(body.marks, first) : _at(body.marks, min(last + 1, end + (end == len(body.text))))]
        origins = body.origins[bisect_left(body.origins, first + 1, key=_AT) : bisect_left(body.origins, last, key=_AT)]
        opening = [Origin(0, *locate(body.origins, first))] if text else []
        sections, _, references, pictures, comments = body.structure
        earlier, opened = opened, _at(blocks, last)
        running = [block for block in (*running, *blocks[earlier:opened]) if block.end > first]
        own = [block._replace(resumed=True) if block.serial in described else block for block in running if text]
        described.update(block.serial for block in own)
        structure = Structure(
            _clipped(sections[_at(sections, first) : _at(sections, last)], first, last),
            _clipped(own, first, last),
            _clipped(references[_at(references, first) : _at(references, last)], first, last),
            _clipped(pictures[_at(pictures, first) : _at(pictures, last)], first, last),
            _clipped(comments[_at(comments, start) : _at(comments, end + (end == len(body.text)))], first, last),
        )
        yield Body(
            text,
            tuple([Mark(kind, at - first, min(to, last) - first, value) for kind, at, to, value in marks]),
            (*opening, *origins_of([(at - first, file, offset) for at, file, offset in origins])),
            structure,
            body.lines,
        )


def without(body: Body, spans: Sequence[tuple[int, int]]) -> Body:
    """The body with some ranges, which are in order, cut out, and a paragraph break in the place of each."""
    if not spans:
        return body
    edges = [0, *chain.from_iterable(spans), len(body.text)]
    marks: list[Mark] = []
    origins: list[Origin] = []
    records: list[list[Any]] = [[] for _ in Structure._fields]
    texts: list[str] = []
    at = 0
    for piece in slices(body, zip(edges[::2], edges[1::2], strict=True)):
        if piece.text:
            if texts:
                texts.append(PARAGRAPH)
                at += len(PARAGRAPH)
            texts.append(piece.text)
            marks += [Mark(kind, start + at, end + at, value) for kind, start, end, value in piece.marks]
            origins += [Origin(start + at, file, offset) for start, file, offset in piece.origins]
            for gathered, own in zip(records, piece.structure, strict=True):
                gathered += _clipped(own, 0, len(piece.text), at)
            at += len(piece.text)
    return Body("".join(texts), tuple(marks), tuple(origins), Structure(*map(tuple, records)), body.lines)


def nested(structure: Structure) -> Structure:
    """The structure with each section and block `within` its parent, and with no edge to what has been cut out."""
    sections: list[Section] = []
    blocks: list[Block] = []
    above: list[Section] = []
    around: list[Block] = []
    kept = {Target("section", each.serial) for each in structure.sections}
    kept.update(Target("block", each.serial) for each in structure.blocks)

    def is_kept(target: Target | None) -> bool:
        return target is None or bool(target.work) or target in kept

    records: Iterable[Section | Block] = merge(structure.sections, structure.blocks, key=_START)
    for record in records:
        if isinstance(record, Section):
            above = [section for section in above if section.level < record.level]
            sections.append(record._replace(within=Target("section", above[-1].serial) if above else None))
            above.append(record)
            continue
        around = [block for block in around if block.end >= record.end]
        parent = (
            Target("block", around[-1].serial) if around else Target("section", above[-1].serial) if above else None
        )
        proves = record.proves if is_kept(record.proves) else None
        blocks.append(record._replace(within=parent, proves=proves, uses=tuple(filter(is_kept, record.uses))))
        if record.kind != "equation":
            around.append(record)
    references = [each if is_kept(each.target) else each._replace(target=None) for each in structure.references]
    return structure._replace(sections=tuple(sections), blocks=tuple(blocks), references=tuple(references))


def lines_used(body: Body) -> tuple[Lines, ...]:
    """Of each file's lines, those that the body came from."""
    used = []
    files = {origin.file for origin in body.origins} if body.lines else ()
    for lines in body.lines:
        if lines.file in files:
            offsets = [offset for _, file, offset in body.origins if file == lines.file]
            used.append(lines.between(min(offsets), max(offsets) + len(body.text)))
    return tuple(used)


def _clipped(records: Sequence[Any], first: int, last: int, to: int = 0) -> tuple[Any, ...]:
    """The records within `first:last`, moved so that this range starts at `to`."""

    def moved(at: int) -> int:
        return to + (0 if at < first else at - first if at < last else last - first)

    return tuple([tuple.__new__(type(each), (moved(each[0]), moved(each[1]), *each[2:])) for each in records])


def _at(records: Sequence[Any], position: int) -> int:
    """How many of the records start before a position."""
    return bisect_left(records, position, key=_START)
