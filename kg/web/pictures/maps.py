"""A concept among its neighbours, and the map of topics."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from kg.model.display import cut

WIDE, NARROW = 720, 340
ROW = 30
# The characters that fit beside a node of the neighbourhood, in each layout.
LABEL_ROOM = {WIDE: 26, NARROW: 27}
SMALLEST_BUBBLE, LARGEST_BUBBLE, BUBBLE_GAP = 46, 70, 7
# The width of an average letter of a bubble's label, and the directions in which a bubble is tried beside another.
LETTER_WIDTH, DIRECTIONS = 6.1, 24


class Tie(NamedTuple):
    """A neighbour: `kind` is its relation, and `strength` runs from 0 to 1."""

    iri: str
    label: str
    kind: str
    note: str
    strength: float
    documents: int


class Spoke(NamedTuple):
    """`side` is -1 on the left and 1 on the right."""

    tie: Tie
    text: str
    x: float
    y: float
    radius: float
    side: int


class Fan(NamedTuple):
    """`hub` is the radius of the term itself, and `name` the lines written in it."""

    width: int
    height: int
    x: float
    y: float
    hub: float
    name: list[str]
    spokes: list[Spoke]


class Bubble(NamedTuple):
    x: float
    y: float
    radius: float


class BubbleMap(NamedTuple):
    """`links` are the numbers of two bubbles, and a strength from 0 to 1."""

    width: int
    height: float
    bubbles: list[Bubble]
    labels: list[list[str]]
    links: list[tuple[int, int, float]]


def fan(name: str, ties: Sequence[Tie], width: int) -> Fan:
    """The neighbours on an arc each side of the term, a row for each, so that no two labels can meet."""
    half = (len(ties) + 1) // 2
    columns = {-1: ties[:half], 1: ties[half:]} if width == WIDE else {1: ties}
    height = ROW * (max(*map(len, columns.values()), 3) + 1)
    x, y, reach = (width / 2, height / 2, 150) if width == WIDE else (12, height / 2, 92)
    spokes = []
    for side, column in columns.items():
        for row, tie in enumerate(column):
            rise = ROW * (row - (len(column) - 1) / 2)
            across = reach * math.sqrt(1 - 0.7 * (rise / y) ** 2)
            radius = min(3.5 + math.log(max(tie.documents, 1)), 9)
            spokes.append(Spoke(tie, cut(tie.label, LABEL_ROOM[width]), x + side * across, y + rise, radius, side))
    hub, lines = (SMALLEST_BUBBLE, _wrapped(name, SMALLEST_BUBBLE)) if width == WIDE else (9, [])
    return Fan(width, height, x, y, hub, lines, spokes)


def bubble_map(
    sizes: Sequence[int], names: Sequence[str], ties: Mapping[tuple[int, int], int], width: int
) -> BubbleMap:
    """Largest first, each bubble takes the free place beside another that is nearest to those it is tied to.

    `ties` counts the edges between two topics, the lower number first.
    """
    placed: list[Bubble] = []
    for number, size in enumerate(sizes):
        radius = max(LARGEST_BUBBLE * math.sqrt(size / sizes[0]), SMALLEST_BUBBLE)
        pulls = [ties.get((other, number), 0) for other in range(number)]
        first = Bubble(radius + 1 - width / 2 if width == NARROW else 0, 0, radius)
        placed.append(_place(radius, placed, pulls, width) if placed else first)
    top = min(bubble.y - bubble.radius for bubble in placed) - BUBBLE_GAP
    middle = (min(x - radius for x, _, radius in placed) + max(x + radius for x, _, radius in placed)) / 2
    bubbles = [Bubble(x - middle + width / 2, y - top, radius) for x, y, radius in placed]
    height = max(bubble.y + bubble.radius for bubble in bubbles) + BUBBLE_GAP
    labels = [_wrapped(own, bubble.radius) for own, bubble in zip(names, bubbles, strict=True)]
    strongest = sorted(ties, key=lambda pair: (-ties[pair], pair))[: 2 * len(sizes)]
    return BubbleMap(width, height, bubbles, labels, [(*pair, ties[pair] / ties[strongest[0]]) for pair in strongest])


def _place(radius: float, placed: list[Bubble], pulls: list[int], width: int) -> Bubble:
    gap = BUBBLE_GAP if width == NARROW else 3.5 * BUBBLE_GAP

    def beside(other: Bubble, turn: int) -> Bubble:
        distance, angle = other.radius + radius + gap, 2 * math.pi * turn / DIRECTIONS
        return Bubble(other.x + distance * math.cos(angle), other.y + distance * math.sin(angle), radius)

    def is_free(spot: Bubble) -> bool:
        clear = (math.dist(spot[:2], other[:2]) > other.radius + radius + gap - 1 for other in placed)
        return abs(spot.x) + radius <= width / 2 and all(clear)

    def cost(spot: Bubble) -> float:
        drawn = sum(pull * math.dist(spot[:2], other[:2]) for pull, other in zip(pulls, placed, strict=True))
        return drawn / (sum(pulls) or 1) + 1.2 * abs(spot.y)  # Height costs extra, which fills the width first.

    return min(filter(is_free, (beside(*choice) for choice in product(placed, range(DIRECTIONS)))), key=cost)


def _wrapped(name: str, radius: float) -> list[str]:
    room = int(1.6 * radius / LETTER_WIDTH)
    lines = textwrap.wrap(name, room, break_long_words=False, max_lines=4, placeholder="…")
    return [cut(line, room + 2) for line in lines]
