"""A commutative diagram, as a grid of objects with arrows between them. Objects and labels are TeX."""

from typing import Literal, NamedTuple

# A row and a column, from 0. An arrow between two arrows starts and ends between cells.
Point = tuple[float, float]
Line = Literal["solid", "dashed", "dotted", "double", "wavy", "none"]
Tip = Literal["none", "arrow", "two arrows", "hook", "mono", "bar"]


class Arrow(NamedTuple):
    """Its labels stand `left` or `right` of it, as one goes along it, or `on` it.

    `shift` moves it to the left in points, beside a parallel one. `bend` curves it to the left in degrees.
    """

    start: Point
    end: Point
    left: str = ""
    right: str = ""
    on: str = ""
    line: Line = "solid"
    head: Tip = "arrow"
    tail: Tip = "none"
    shift: float = 0
    bend: float = 0

    def labelled(self, side: str, label: str) -> "Arrow":
        """With one more label on the side "left", "right" or "on"."""
        return self._replace(**{side: f"{getattr(self, side)} {label}".strip()})  # type: ignore[arg-type]


class Grid(NamedTuple):
    """All rows have the same length, and an empty cell is an empty string."""

    rows: tuple[tuple[str, ...], ...]
    arrows: tuple[Arrow, ...]


class Diagram(NamedTuple):
    """The characters `start:end` of some text. One that draws more than a grid can hold has none."""

    start: int
    end: int
    grid: Grid | None
