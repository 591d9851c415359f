"""tikz-cd, also as quiver writes it."""

import re
from typing import Any

from kg.model.diagrams import Arrow, Grid, Point
from kg.sources.diagrams.matrices import GROUP, Cell, UnreadError, cells, grid, middle, moved, points, unbraced

_OPTIONS = rf"\[(?:[^\[\]{{}}\"]++|\"(?:[^\"{{}}]++|{GROUP})*+\"|{GROUP})*+\]"
_COMMAND = re.compile(
    rf"\\(?:ar|arrow|(?P<way>[udlr]{{1,2}})ar)(?![A-Za-z])\s*+(?P<options>{_OPTIONS})?"
    rf"(?:\{{(?P<old>[udlr]++)\}})?(?P<labels>(?:(?:{_OPTIONS})?{GROUP})*+)|\\.|{GROUP}"
)
_OLD_LABEL = re.compile(rf"({_OPTIONS})?({GROUP})")
_OPTION = re.compile(rf"(?:[^,{{}}\"]++|\"(?:[^\"{{}}]++|{GROUP})*+\"|{GROUP})++")
_QUOTED = re.compile(rf"\"((?:[^\"{{}}]++|{GROUP})*+)\"(.*)", re.DOTALL)
_NODE = re.compile(rf"\A\s*+\|({_OPTIONS})\|")
_NAME = re.compile(r"\b(?:name|alias) ?= ?([\w'-]++)")
_SAME_WAY: dict[str, dict[str, Any]] = {
    **{name: {"line": "dashed"} for name in ("dashed", "dashrightarrow", "densely dashed")},
    **{name: {"line": "dotted"} for name in ("dotted", "densely dotted")},
    **{name: {"line": "wavy"} for name in ("squiggly", "rightsquigarrow")},
    **{name: {"line": "double"} for name in ("Rightarrow", "double")},
    **{name: {"line": "double", "head": "none"} for name in ("equal", "equals", "=")},
    **{name: {"head": "none"} for name in ("dash", "no head", "-")},
    **{name: {"head": "two arrows"} for name in ("two heads", "twoheadrightarrow", "->>")},
    **{name: {"tail": "hook"} for name in ("hook", "hook'", "hookrightarrow")},
    **{name: {"tail": "mono"} for name in ("tail", "rightarrowtail", ">->")},
    **{name: {"tail": "bar"} for name in ("mapsto", "maps to", "|->")},
    **{name: {"tail": "arrow"} for name in ("leftrightarrow", "<->", "tail reversed")},
    **{name: {"line": "none", "head": "none"} for name in ("phantom", "draw=none")},
    "Leftrightarrow": {"line": "double", "tail": "arrow"},
}
# These point against the way that they are drawn.
_BACKWARDS = {
    **dict.fromkeys(("leftarrow", "<-"), ""),
    **{"Leftarrow": "double", "dashleftarrow": "dashed", "hookleftarrow": "hook", "twoheadleftarrow": "two heads"},
    **{"mapsfrom": "mapsto", "leftarrowtail": "tail", "<<-": "two heads"},
}
BEND, SHIFT = 30, 2.4


def read(body: str) -> Grid:
    objects: dict[Cell, str] = {}
    names: dict[str, Point] = {}
    arrows: list[Arrow] = []
    body = re.sub(rf"\A\s*+{_OPTIONS}", "", body)
    for cell, tex in cells(body, spaced=True):
        if node := _NODE.match(tex):
            names.update(dict.fromkeys(_NAME.findall(node[1]), cell))
            tex = tex[node.end() :]
        arrows += [_arrow(match, cell, names) for match in _COMMAND.finditer(tex) if match["labels"] is not None]
        objects[cell] = unbraced(_COMMAND.sub(lambda match: match[0] * (match["labels"] is None), tex))
        if re.search(r"\\(?:ar|arrow|draw|node|path)(?![A-Za-z])", objects[cell]):
            raise UnreadError
    return grid(objects, arrows)


def _arrow(match: re.Match[str], cell: Cell, names: dict[str, Point]) -> Arrow:
    arrow = Arrow(cell, moved(cell, match["way"] or match["old"] or ""))
    labels = [(unbraced(label), options) for options, label in _OLD_LABEL.findall(match["labels"])]
    options = [option.strip() for option in _OPTION.findall((match["options"] or "[]")[1:-1])]
    is_backwards = False
    for option in options:
        key, _, value = (part.strip() for part in option.partition("="))
        sign = -1 if key.endswith("right") else 1
        if quoted := _QUOTED.fullmatch(option):
            labels.append((unbraced(quoted[1]), quoted[2]))
        elif re.fullmatch("[udlr]+", option):
            arrow = arrow._replace(end=moved(cell, option))
        elif key in ("from", "to"):
            place = _place(unbraced(value), cell, names)
            arrow = arrow._replace(start=place) if key == "from" else arrow._replace(end=place)
        elif key in ("shift left", "shift right"):
            arrow = arrow._replace(shift=round(sign * points(value, SHIFT), 1))
        elif key in ("bend left", "bend right", "curve") or key.startswith("loop"):
            angle = (
                -BEND
                if key == "curve" and "-" not in value
                else BEND
                if key == "curve"
                else sign * (points(value, 1) if value else BEND)
            )
            arrow = arrow._replace(bend=angle)
        else:
            is_backwards = is_backwards or option in _BACKWARDS
            arrow = arrow._replace(**_SAME_WAY.get(_BACKWARDS.get(option, option.replace(" = ", "=")), {}))
    for label, settings in labels:
        is_swapped = (("'" in _NAME.sub("", settings) or "swap" in settings) != ("swap" in options)) != is_backwards
        side = "on" if "description" in settings or arrow.line == "none" else "right" if is_swapped else "left"
        arrow = arrow.labelled(side, label)
        names.update(dict.fromkeys(_NAME.findall(settings), middle(arrow)))
    if (
        arrow.start == arrow.end
        and not arrow.bend
        and not any("from" in option or "out" in option for option in options)
    ):
        raise UnreadError
    if is_backwards:
        return arrow._replace(start=arrow.end, end=arrow.start, shift=-arrow.shift, bend=-arrow.bend)
    return arrow


def _place(name: str, cell: Cell, names: dict[str, Point]) -> Point:
    name = name.partition(".")[0]
    if numbers := re.fullmatch(r"(\d{1,3})-(\d{1,3})", name):
        return int(numbers[1]) - 1, int(numbers[2]) - 1
    if name not in names and not re.fullmatch("[udlr]+", name):
        raise UnreadError
    return names.get(name, moved(cell, name))
