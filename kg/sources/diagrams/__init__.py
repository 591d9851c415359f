"""The commutative diagrams in a formula or a sentence, in xy-pic, tikz-cd or amscd.

The graph keeps a diagram as its TeX, within its sentence. This reads the grid from there.
"""

import re
from collections.abc import Iterator

from kg.model.diagrams import Arrow, Diagram, Grid
from kg.sources.diagrams import amscd, tikzcd, xypic
from kg.sources.diagrams.matrices import GROUP, UnreadError

__all__ = ["diagrams_in", "linear"]

_DIAGRAM = re.compile(
    rf"\\xymatrix ?(?:@[^{{}}]*+)?(?P<xy>{GROUP})"
    r"|\\begin\{(?P<name>tikzcd|CD)\}(?P<body>(?:(?!\\begin\{(?P=name)).)*?)\\end\{(?P=name)\}",
    re.DOTALL,
)


def diagrams_in(text: str) -> Iterator[Diagram]:
    r"""Each diagram, in order.

    >>> grid = next(diagrams_in(r"$\xymatrix{A \ar[r]^f & B}$")).grid
    >>> grid.rows, grid.arrows[0][:3]
    ((('A', 'B'),), ((0, 0), (0, 1), 'f'))
    """
    for match in _DIAGRAM.finditer(text):
        read = xypic.read if match["xy"] else tikzcd.read if match["name"] == "tikzcd" else amscd.read
        try:
            yield Diagram(*match.span(), read(match["xy"][1:-1] if match["xy"] else match["body"]))
        except UnreadError:
            yield Diagram(*match.span(), None)


def linear(tex: str) -> str:
    """The formula with each diagram as the list of its arrows, where that says all: for what cannot draw a grid."""
    for start, end, grid in reversed(list(diagrams_in(tex))):
        if grid and (listed := _listed(grid)):
            tex = tex[:start] + listed + tex[end:]
    return tex


def _listed(grid: Grid) -> str:
    objects = {(r, c): cell.strip(" .,;") for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}
    named: dict[tuple[float, float], str] = {place: name for place, name in objects.items() if name}
    if {end for arrow in grid.arrows for end in arrow[:2]} != named.keys() or not all(map(_sign, grid.arrows)):
        return ""
    return r",\; ".join(f"{named[arrow.start]} {_sign(arrow)} {named[arrow.end]}" for arrow in grid.arrows)


def _sign(arrow: Arrow) -> str:
    if arrow.line == "double":
        sign = {"none": "=", "arrow": r"\Longrightarrow"}.get(arrow.head, "") * (arrow.tail == "none")
    elif arrow.head == "none" or arrow.tail == "arrow" or arrow.line == "none":
        sign = ""
    elif arrow.head == "two arrows":
        sign = r"\twoheadrightarrow"
    else:
        plain = r"\longrightarrow" if arrow.line == "solid" else r"\dashrightarrow"
        sign = {"bar": r"\mapsto", "hook": r"\hookrightarrow", "mono": r"\rightarrowtail"}.get(arrow.tail, plain)
    label = ", ".join(filter(None, (arrow.left, arrow.on, arrow.right)))
    return rf"\overset{{{label}}}{{{sign}}}" if label and sign else sign
