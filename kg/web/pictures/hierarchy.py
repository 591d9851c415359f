"""A concept's place in the hierarchy, as a Hasse diagram: what it is a kind of above it, and its kinds below."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from kg.model.display import cut
from kg.model.terms import TermRecord

LEVELS_ABOVE = 3
# The least width of a node's column, that of an average letter, a line's height, and the room between two rows.
COLUMN, LETTER_WIDTH, LINE, RISE = 112, 7.4, 16, 34
MOST_LINES = 3


class Node(NamedTuple):
    """`x` and `y` are its centre. One without a `term` stands for the kinds that there was no room for."""

    term: TermRecord | None
    lines: list[str]
    x: float
    y: float
    width: float
    height: float


class Hasse(NamedTuple):
    """Each edge is from a node to one above it. `left_out` counts the broader concepts that there was no room for."""

    width: int
    height: float
    nodes: list[Node]
    edges: list[tuple[Node, Node]]
    left_out: int


def hasse(
    term: TermRecord, broader: Mapping[str, Sequence[TermRecord]], kinds: Sequence[TermRecord], width: int
) -> Hasse:
    room, levels = width // COLUMN, _levels(term, broader)
    rows: list[Sequence[TermRecord | None]] = [[term]]
    for level in levels[:LEVELS_ABOVE]:
        below = [each for each in rows[0] if each]
        # In the order of the nodes below them, so that few edges cross.
        ordered = {above.iri: above for each in below for above in broader.get(each.iri, ()) if above.iri in level}
        rows.insert(0, list(ordered.values())[:room])
    rows = [*filter(None, rows), *filter(None, [kinds if len(kinds) <= room else [*kinds[: room - 1], None]])]
    placed, top = [], 2.0
    for row in rows:
        column = min(width / len(row), 2 * COLUMN)
        names = [_lines(each.name if each else f"{len(kinds) - room + 1:,} more", column) for each in row]
        height = LINE * max(map(len, names)) + 10
        left, middle = (width - column * (len(row) - 1)) / 2, top + height / 2
        placed.append([
            Node(each, lines, left + column * place, middle, LETTER_WIDTH * max(map(len, lines)) + 22, height)
            for place, (each, lines) in enumerate(zip(row, names, strict=True))
        ])  # fmt: skip
        top += height + RISE
    edges = [
        (low, high)
        for upper, lower in pairwise(placed)
        for high in upper
        for low in lower
        if high.term is term or (low.term and high.term in broader.get(low.term.iri, ()))
    ]
    nodes = [node for row in placed for node in row]
    ancestors = set[str]().union(*levels)
    return Hasse(width, top - RISE + 2, nodes, edges, len(ancestors - {node.term.iri for node in nodes if node.term}))


def _levels(term: TermRecord, broader: Mapping[str, Sequence[TermRecord]]) -> list[set[str]]:
    """All that it is a kind of, each by its longest chain, so that no edge needs to pass a row."""
    levels: list[set[str]] = []
    level = {term.iri}
    while len(levels) <= len(broader) and (level := {each.iri for iri in level for each in broader.get(iri, ())}):
        levels = [*(lower - level for lower in levels), level]
    return levels


def _lines(name: str, column: float) -> list[str]:
    room = int((column - 14) / LETTER_WIDTH)
    lines = textwrap.wrap(name, room, break_long_words=False, max_lines=MOST_LINES, placeholder="…")
    return [cut(line, room + 1) for line in lines] or [""]
