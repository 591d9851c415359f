"""A commutative diagram as SVG. Places are complex numbers in em, with the imaginary axis pointing down."""

import cmath
import html
import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from extractors.identity.tex import plain
from kg.model.diagrams import Arrow, Grid, Point, Tip
from kg.sources.diagrams.matrices import middle
from kg.web.typesetting.mathml import SCRIPT, Box, converted

# The drawing's units in an em. The style sheet gives its formulas this size.
UNIT = 20
COLUMN_GAP, IDLE_GAP, ROW_GAP, CLEARANCE, LABEL_GAP = 2.5, 1.4, 2.5, 0.28, 0.14
# Two arrows with a 2-cell between them need more room than their author's bend gives at this scale.
CELL_BEND, CELL_GAP = 58, 4.2
LEAST_SHIFT, DOUBLE = 0.2, 0.085
# Up to these widths a diagram may shrink to fit a phone, or a wider screen. Past them it would be illegible.
SHRINKS = {"small": 27, "large": 54}
_LEFT = -1j


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex

    def at(self, t: float) -> complex:
        a, b, c, d = self
        return (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d

    def heading(self, t: float) -> complex:
        return _unit(self.at(min(t + 0.01, 1)) - self.at(max(t - 0.01, 0)))

    def beside(self, distance: float) -> "Curve":
        first, last = (distance * _LEFT * self.heading(t) for t in (0, 1))
        return Curve(self.start + first, self.leaving + first, self.arriving + last, self.end + last)


class Label(NamedTuple):
    centre: complex
    box: Box
    kind: str


def drawn(grid: Grid) -> Box | None:
    """None if an object or a label cannot be typeset."""
    texts = {tex for row in grid.rows for tex in row} | {tex for arrow in grid.arrows for tex in arrow[2:5]}
    boxes = {tex: box for tex in texts if (box := converted(tex) if tex else Box("", 0, 0))}
    return _Drawing(grid, boxes).svg() if len(boxes) == len(texts) else None


class _Drawing:
    def __init__(self, grid: Grid, boxes: dict[str, Box]) -> None:
        self._grid, self._boxes = grid, boxes
        self._objects: dict[Point, Box] = {
            (r, c): boxes[tex] for r, row in enumerate(grid.rows) for c, tex in enumerate(row) if tex
        }
        self._cell_ends = {end for arrow in grid.arrows for end in arrow[:2]} - self._objects.keys()
        widths = [max(boxes[tex].width for tex in column) for column in zip(*grid.rows, strict=True)]
        heights = [max(boxes[tex].height for tex in row) for row in grid.rows]
        self._xs = _centres(widths, self._column_gaps(widths))
        self._ys = _centres(heights, [ROW_GAP if all(heights[r : r + 2]) else IDLE_GAP for r in range(len(heights))])
        self._middles: dict[Point, complex] = {}

    def svg(self) -> Box:
        labels = [Label(self._place(point), box, "object") for point, box in self._objects.items()]
        strokes, extent = [], [self._place((0, 0))]
        for arrow in sorted(self._grid.arrows, key=lambda arrow: arrow.start not in self._objects):
            curve = self._curve(arrow)
            self._middles.setdefault(middle(arrow), curve.at(0.5))
            strokes += _strokes(arrow, curve)
            labels += self._labels(arrow, curve)
            extent += [curve.at(t / 4) + corner for t in range(5) for corner in (0.3 + 0.3j, -0.3 - 0.3j)]
        extent += [label.centre + side * _half(label.box) for label in labels for side in (1, -1)]
        xs, ys = [place.real for place in extent], [place.imag for place in extent]
        if len(self._ys) == 1:  # Its middle is then the line of its objects, which may stand in a line of text.
            ys += [2 * self._ys[0] - y for y in ys]
        corner, size = complex(min(xs) - 0.1, min(ys)), complex(max(xs) - min(xs) + 0.2, max(ys) - min(ys))
        fit = next((name for name, most in SHRINKS.items() if size.real <= most), "huge")
        opening = (
            f'<svg class="diagram {fit}" width="{size.real:.2f}em" height="{size.imag:.2f}em" '
            f'viewBox="{_xy(corner)} {_xy(size)}" role="img" aria-label="{html.escape(self._description())}">'
        )
        return Box("".join([opening, *strokes, *map(_written, labels), "</svg>"]), size.real, size.imag, "drawing")

    def _column_gaps(self, widths: Sequence[float]) -> list[float]:
        """Each arrow is made long enough for its labels, the shortest first."""
        gaps = [COLUMN_GAP if all(widths[c : c + 2]) else IDLE_GAP for c in range(len(widths))]
        for arrow in sorted(self._grid.arrows, key=lambda arrow: abs(arrow.end[1] - arrow.start[1])):
            (first, one), (last, other) = sorted((round(end[1]), end) for end in arrow[:2])
            if first < last < len(widths) and first >= 0:
                label = SCRIPT * max(self._boxes[tex].width for tex in arrow[2:5])
                ends = sum(self._objects[end].width for end in (one, other) if end in self._objects) / 2
                wanted = max(COLUMN_GAP, label + 1.4, self._room_for_cell(arrow)) + ends
                has = sum(widths[first : last + 1]) - (widths[first] + widths[last]) / 2 + sum(gaps[first:last])
                lack = max(wanted - has, 0) if one[0] == other[0] else max(COLUMN_GAP + 0.8 - has, 0)
                gaps[first:last] = [gap + lack / (last - first) for gap in gaps[first:last]]
        return gaps

    def _room_for_cell(self, arrow: Arrow) -> float:
        cells = [other for other in self._grid.arrows if middle(arrow) in other[:2] and other is not arrow]
        if not arrow.bend or not cells:
            return 0
        return CELL_GAP + 1.6 * SCRIPT * max(self._boxes[tex].width for cell in cells for tex in cell[2:5])

    def _place(self, point: Point) -> complex:
        if point in self._middles and point not in self._objects:
            return self._middles[point]
        return complex(_between(self._xs, point[1]), _between(self._ys, point[0]))

    def _curve(self, arrow: Arrow) -> Curve:
        start, end = self._place(arrow.start), self._place(arrow.end)
        if abs(end - start) < 0.01 and arrow.start in self._objects:
            out, back = (cmath.rect(1, math.copysign(angle, -arrow.bend or -1)) for angle in (2.05, 1.09))
            start, end = start + self._reach(arrow.start, out) * out, end + self._reach(arrow.end, back) * back
            return Curve(start, start + 1.9 * out, end + 1.9 * back, end)
        way, bend = _unit(end - start), max(min(arrow.bend, 85), -85)
        if bend and middle(arrow) in self._cell_ends:
            bend = math.copysign(max(abs(bend), CELL_BEND * min(1, 7 / abs(end - start or 1))), bend)
        out, back = way * cmath.rect(1, -math.radians(bend)), -way * cmath.rect(1, math.radians(bend))
        shift = _LEFT * way * math.copysign(min(max(abs(arrow.shift) / 10, LEAST_SHIFT), 1), arrow.shift)
        start += self._reach(arrow.start, out) * out + shift * bool(arrow.shift)
        end += self._reach(arrow.end, back) * back + shift * bool(arrow.shift)
        if arrow.tail in ("hook", "mono"):
            start += 0.25 * out
        return Curve(start, start + abs(end - start) / 3 * out, end + abs(end - start) / 3 * back, end)

    def _reach(self, point: Point, way: complex) -> float:
        """How far from its end's centre an arrow that leaves this way begins."""
        if point not in self._objects:
            return CLEARANCE
        half = _half(self._objects[point]) + CLEARANCE * (1 + 0.8j)
        return min(half.real / (abs(way.real) or 1e-9), half.imag / (abs(way.imag) or 1e-9))

    def _labels(self, arrow: Arrow, curve: Curve) -> Iterator[Label]:
        for tex, side in ((arrow.left, 1), (arrow.right, -1), (arrow.on, 0)):
            if tex:
                whole = self._boxes[tex]
                box = whole._replace(width=SCRIPT * whole.width, height=SCRIPT * whole.height)
                gap = LABEL_GAP + 0.12 * (arrow.line == "double" or arrow.tail == "hook")
                places = [_aside(curve, t, side, box, gap) for t in (0.5, 0.4, 0.6, 0.3, 0.7)]
                kind = "label on" if not side and arrow.line != "none" else "label"
                yield Label(next((place for place in places if self._is_free(place, box)), places[0]), box, kind)

    def _is_free(self, centre: complex, box: Box) -> bool:
        offsets = ((self._place(point) - centre, _half(box) + _half(other)) for point, other in self._objects.items())
        return all(abs(offset.real) > reach.real + 0.2 or abs(offset.imag) > reach.imag for offset, reach in offsets)

    def _description(self) -> str:
        def said(tex: str) -> str:
            return plain(f"${tex}$") if tex else ""

        names = {point: said(self._grid.rows[int(point[0])][int(point[1])]) for point in self._objects}
        arrows = (
            f"{said(' '.join(filter(None, arrow[2:5]))) or 'an arrow'} from {names[arrow.start]} to {names[arrow.end]}"
            for arrow in self._grid.arrows
            if arrow.start in names and arrow.end in names and arrow.line != "none"
        )
        return f"Diagram: {'; '.join(arrows) or ', '.join(names.values())}"


def _aside(curve: Curve, t: float, side: int, box: Box, gap: float) -> complex:
    """The centre of a label that stays clear of its arrow."""
    normal, half = side * _LEFT * curve.heading(t), _half(box)
    return curve.at(t) + normal * (abs(normal.real) * half.real + abs(normal.imag) * half.imag + gap)


def _strokes(arrow: Arrow, curve: Curve) -> list[str]:
    if arrow.line == "none":
        return []
    if arrow.line == "wavy":
        waves = max(round(abs(curve.end - curve.start) * 5), 4)
        sway = [0.11 * (-1) ** step * (0 < step < waves - 1) for step in range(waves + 1)]
        places = (curve.at(n / waves) + aside * _LEFT * curve.heading(n / waves) for n, aside in enumerate(sway))
        shaft = "M" + "L".join(map(_xy, places))
    else:
        # The two lines of a double arrow end where they meet its head.
        short = curve._replace(end=curve.end - 0.16 * curve.heading(1) * (arrow.head != "none"))
        lines = (short.beside(DOUBLE), short.beside(-DOUBLE)) if arrow.line == "double" else (curve,)
        shaft = "".join(f"M{_xy(line.start)}C{' '.join(map(_xy, line[1:]))}" for line in lines)
    size = 1.3 if arrow.line == "double" else 1
    tips = _tip(arrow.head, curve.end, size * curve.heading(1)) + _tip(
        arrow.tail, curve.start, -size * curve.heading(0)
    )
    return [f'<path class="{arrow.line}" d="{shaft}"/>', f'<path d="{tips}"/>' * bool(tips)]


def _tip(tip: Tip, at: complex, way: complex) -> str:
    """`way` points out of the arrow, and its length scales the tip."""

    def path(*places: complex) -> list[str]:
        return [_xy(at + place * way) for place in places]

    def head(point: float, back: float) -> str:
        barb, bow = complex(back, 0.2), complex(0.7 * back, 0.04)
        shape = path(point + barb, point + bow, point, point + bow.conjugate(), point + barb.conjugate())
        return "M{}Q{} {}Q{} {}".format(*shape)

    return {
        "arrow": head(0, -0.26),
        "two arrows": head(0, -0.26) + head(-0.2, -0.26),
        "mono": head(0, 0.26),
        "bar": "M{}L{}".format(*path(0.18j, -0.18j)),
        "hook": "M{}C{} {} {}".format(*path(0, 0.28, 0.28 + 0.3j, 0.3j)),
    }.get(tip, "")


def _written(label: Label) -> str:
    """The frame is far larger than the estimate, and the browser centres the formula in it."""
    half = _half(label.box) * 1.5 + 1 + 0.5j
    x, y, width, height = f"{_xy(label.centre - half)} {_xy(2 * half)}".split()
    frame = f'<foreignObject x="{x}" y="{y}" width="{width}" height="{height}">'
    # A phantom bracket gives all the objects of a row one baseline.
    strut = '<mpadded width="0"><mphantom><mo>(</mo></mphantom></mpadded>' * (label.kind == "object")
    return f'{frame}<span class="{label.kind}"><math>{strut}{label.box.html}</math></span></foreignObject>'


def _centres(sizes: Sequence[float], gaps: Sequence[float]) -> list[float]:
    return list(accumulate((sizes[n] / 2 + gaps[n] + sizes[n + 1] / 2 for n in range(len(sizes) - 1)), initial=0.0))


def _between(centres: Sequence[float], index: float) -> float:
    """Past the first and the last, rows and columns are taken to go on at a usual distance."""
    low = min(max(math.floor(index), 0), len(centres) - 1)
    pitch = centres[low + 1] - centres[low] if index > 0 and low + 1 < len(centres) else ROW_GAP + 2
    return centres[low] + (index - low) * pitch


def _half(box: Box) -> complex:
    return complex(box.width, box.height) / 2


def _unit(way: complex) -> complex:
    return way / abs(way) if way else 1j


def _xy(place: complex) -> str:
    return f"{UNIT * place.real:.1f} {UNIT * place.imag:.1f}"
