"""What the three notations share: rows of cells, and places in them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from kg.model.diagrams import Arrow, Grid, Point

GROUP = r"\{(?:[^{}\\]++|\\.)*+\}"
for _ in range(7):
    GROUP = rf"\{{(?:[^{{}}\\]++|\\.|{GROUP})*+\}}"
# No diagram in print comes near this many rows or columns.
LARGEST = 60
_SEPARATOR = re.compile(rf"(\\\\|\\cr\b)(?: ?\[[^\[\]]*+\])?|(\\?&)(?: ?\[[^\[\]]*+\])?|\\(begin|end)\b|\\.|{GROUP}")
_POINTS = {"pt": 1, "ex": 4.3, "em": 10, "mm": 2.85, "cm": 28.5, "pc": 12}

Cell = tuple[int, int]


class UnreadError(Exception):
    """The diagram draws something that a grid cannot hold."""


def cells(matrix: str, *, spaced: bool = False) -> Iterator[tuple[Cell, str]]:
    """With `spaced`, a `[length]` may follow an `&`."""
    row = column = start = depth = 0
    for match in _SEPARATOR.finditer(f"{matrix} &"):
        depth += (match[3] == "begin") - (match[3] == "end")
        if (match[1] or match[2]) and not depth:
            yield (row, column), matrix[start : match.start()]
            row, column = (row, column + 1) if match[2] else (row + 1, 0)
            is_length = re.search(r"\[[-\d. ]++[a-z]{2}\]", match[0]) and (spaced or match[1])
            start = match.end() if is_length else match.end(match.lastindex or 0)


def moved(cell: Cell, way: str) -> Cell:
    return cell[0] + way.count("d") - way.count("u"), cell[1] + way.count("r") - way.count("l")


def unbraced(tex: str) -> str:
    while re.fullmatch(GROUP, tex := tex.strip()):
        tex = tex[1:-1]
    return tex


def points(length: str, default: float) -> float:
    match = re.search(r"([-+]?) ?(\d*\.?\d+) ?([a-z]{2})?", length)
    return float(match[1] + match[2]) * _POINTS.get(match[3], default) if match else default


def middle(arrow: Arrow) -> Point:
    """Where a label on the arrow stands, which another arrow may start or end at."""
    (row, column), (down, right) = arrow.start, (arrow.end[0] - arrow.start[0], arrow.end[1] - arrow.start[1])
    aside = math.sin(math.radians(arrow.bend)) * 0.4
    return round(row + down / 2 - right * aside, 2), round(column + right / 2 + down * aside, 2)


def grid(objects: Mapping[Cell, str], arrows: Sequence[Arrow]) -> Grid:
    places: list[Point] = [place for place, tex in objects.items() if tex]
    places += [end for arrow in arrows for end in arrow[:2]]
    if not places or not all(-1 < index < LARGEST for place in places for index in place):
        raise UnreadError
    rows, columns = (range(int(max(place[axis] for place in places)) + 1) for axis in (0, 1))
    return Grid(tuple(tuple(objects.get((row, column), "") for column in columns) for row in rows), tuple(arrows))
