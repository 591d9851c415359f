"""amscd's `CD`, whose rows of objects and rows of vertical arrows take turns."""

import re

from kg.model.diagrams import Arrow, Grid
from kg.sources.diagrams.matrices import GROUP, Cell, cells, grid, unbraced

_LABEL = rf"(?:{GROUP}|\\[A-Za-z]++|\\.|(?!(?P=way))[^{{}}\\@])*+"
_ARROW = re.compile(
    rf"@(?:(?P<way>[<>AV])(?P<first>{_LABEL})(?P=way)(?P<second>{_LABEL})(?P=way)|(?P<plain>[=|.]|\\vert))"
)


def read(body: str) -> Grid:
    objects: dict[Cell, str] = {}
    arrows: list[Arrow] = []
    row = -1
    for _, line in cells(body):
        found = list(_ARROW.finditer(line))
        is_vertical = bool(found) and not _ARROW.sub("", line).strip()
        if not is_vertical:
            row += 1
            edges = zip(
                [0, *(match.end() for match in found)], [*(match.start() for match in found), None], strict=True
            )
            objects |= {(row, column): unbraced(line[start:end]) for column, (start, end) in enumerate(edges)}
        for column, match in enumerate(found):
            start, end = (row, column), (row + 1, column) if is_vertical else (row, column + 1)
            if match["way"]:
                first, second = unbraced(match["first"]), unbraced(match["second"])
                # The first label is above, or on the left of the page.
                labels = (first, second) if match["way"] in ">A" else (second, first)
                arrows.append(Arrow(*((start, end) if match["way"] in ">V" else (end, start)), *labels))
            elif match["plain"] != ".":
                arrows.append(Arrow(start, end, line="double", head="none"))
    return grid(objects, arrows)
