"""xy-pic's `\\xymatrix`."""

import re

from kg.model.diagrams import Arrow, Grid, Line, Point, Tip
from kg.sources.diagrams.matrices import GROUP, Cell, UnreadError, cells, grid, middle, moved, points, unbraced

_COMMAND = re.compile(
    rf"\\(?:(?P<arrow>ar)|(?P<way>[udlr]{{1,9}}?)(?P<kind>|upper|lower)twocell)(?![A-Za-z])|\\.|{GROUP}"
)
_FONT = r"\\(?:math[a-z]++|text[a-z]*+|operatorname|(?:wide)?(?:hat|tilde)|bar|overline|underline)"
_TOKEN = rf"(?:{GROUP}|\\[A-Za-z]++|[^\s\\{{}}])"
_LABEL = rf"(?:\*[-+=!<>\w.,]*+(?:\[[^\[\]]*+\])*+)?(?:{_FONT} ?)?{_TOKEN}"
_PLACE = r"\[[udlr ]*+\]|\[-?\d++, ?-?\d++\]|\"[^\"]++\""
_PART = re.compile(
    rf"\s*+(?:@(?:[\^_0-3]?(?P<style>{GROUP})|(?P<double>[=2])|<(?P<shift>[^<>]*+)>|/(?P<bend>[^/]*+)/"
    rf"|\((?P<loop>[a-z, ]*+)\)|[*`]{GROUP}|[\^_013.!?-])"
    rf"|(?P<side>[\^_|])(?:[-<> ]++|\([-\d.]++\)|!{GROUP})*+(?P<label>{_LABEL})(?:=\"(?P<name>[^\"]++)\")?"
    rf"|(?P<turn>'|`[a-z^_ ]*+(?:/[^\[\"]*+)?)?(?P<place>{_PLACE})"
    r"(?:[-+!]++(?:<[^<>]*+>|[UDLRC]++|/[^/]*+/))*+(?P<start> ?;)?)"
)
_TWO_CELL = re.compile(rf"\s*+(?:<[^<>]*+>|(?P<side>[\^_])(?:<[^<>]*+>)?(?P<label>{_LABEL})|(?P<cell>{GROUP}|\\omit))")
_FRAME = re.compile(r"\A\s*+\*[-+=!]*+(?:<[^<>]*+>)?[-+=!UDLRC]*+(?:\[[^\[\]]*+\])*+(?=\s*+[{\\])")
_NAMED = re.compile(r'="([^"]++)"')
_DRAWING = re.compile(r"@|\\(?:save|POS|drop|restore|xy|ar|[udlrx]+twocell)(?![A-Za-z])")
_STYLE = re.compile(r"(?P<tail>[\^_]?\{?\(\}?|\{? ?>\}?|<<?|\|)?(?P<line>[-.=:~]*+)(?P<head>>>|>|\|)?")
_LINES: dict[str, Line] = {"-": "solid", "--": "dashed", ".": "dotted", "..": "dotted", "": "none", "~": "wavy"}
_TIPS: dict[str, Tip] = {"": "none", ">": "arrow", "<": "arrow", ">>": "two arrows", "<<": "two arrows", "|": "bar"}
_SIDES = {"^": "left", "_": "right", "|": "on"}
BEND = 30


def read(matrix: str) -> Grid:
    objects: dict[Cell, str] = {}
    arrows: list[Arrow] = []
    names: dict[str, Point] = {}
    for cell, tex in cells(matrix):
        text, at = "", 0
        while match := _COMMAND.search(tex, at):
            text, at = text + tex[at : match.start() if match["arrow"] or match["way"] else match.end()], match.end()
            if match["arrow"]:
                at = _arrow(tex, at, cell, arrows, names)
            elif match["way"]:
                at = _two_cell(tex, at, Arrow(cell, moved(cell, match["way"])), match["kind"], arrows)
        text += tex[at:]
        names.update(dict.fromkeys(_NAMED.findall(text), cell))
        objects[cell] = unbraced(_FRAME.sub("", _NAMED.sub("", text)))
        if _DRAWING.search(objects[cell]):
            raise UnreadError
    return grid(objects, arrows)


def _arrow(tex: str, at: int, cell: Cell, arrows: list[Arrow], names: dict[str, Point]) -> int:
    """Add the arrow that is described from `at` on, and say where that ends."""
    arrow, own_names, has_end = Arrow(cell, cell), [], False
    while (part := _PART.match(tex, at)) and not (has_end and part["place"] and not part["turn"]):
        at = part.end()
        if part["style"]:
            arrow = _styled(arrow, part["style"][1:-1].strip())
        elif part["double"]:
            arrow = arrow._replace(line="double")
        elif part["shift"]:
            arrow = arrow._replace(shift=round(points(part["shift"], 1), 1))
        elif part["bend"] or part["loop"]:
            is_right = bool(re.match(r"\s*_", part["bend"] or "")) != ("-" in (part["bend"] or ""))
            arrow = arrow._replace(bend=-BEND if is_right else BEND)
        elif part["side"]:
            label = unbraced(_FRAME.sub("", part["label"]))
            if label != r"\hole":
                side = _SIDES[part["side"]]
                arrow = arrow.labelled(side, label)
            own_names.append(part["name"])
        elif part["place"]:
            place = _place(part["place"], cell, names)
            arrow = arrow._replace(start=place) if part["start"] else arrow._replace(end=place)
            has_end = not part["start"] and not part["turn"]
    if not has_end and arrow.end == cell and not arrow.bend:
        raise UnreadError
    names.update(dict.fromkeys(filter(None, own_names), middle(arrow)))
    arrows.append(arrow)
    return at


def _place(place: str, cell: Cell, names: dict[str, Point]) -> Point:
    inner = place[1:-1]
    if numbers := re.fullmatch(r"(-?\d{1,3}), ?(-?\d{1,3})", inner):
        row, column = cell if place[0] == "[" else (-1, -1)
        return row + int(numbers[1]), column + int(numbers[2])
    if place[0] == '"' and inner not in names:
        raise UnreadError
    return names[inner] if place[0] == '"' else moved(cell, inner)


def _styled(arrow: Arrow, style: str) -> Arrow:
    if style == ">":
        return arrow
    if not (match := _STYLE.fullmatch(re.sub(r"(?<=[-.=])[{}]|[{}](?=>*+\Z)", "", style))):
        raise UnreadError
    tail = (match["tail"] or "").strip("{} ")
    return arrow._replace(
        line="double"
        if arrow.line == "double" or re.search("[=:]", match["line"])
        else _LINES.get(match["line"], "dashed"),
        head=_TIPS[match["head"] or ""],
        tail="hook" if "(" in tail else "mono" if tail == ">" else _TIPS[tail],
    )


def _two_cell(tex: str, at: int, arrow: Arrow, kind: str, arrows: list[Arrow]) -> int:
    """Two bent arrows, or one of them or neither, and a double arrow across."""
    upper, lower, label, has_arrows = arrow._replace(bend=BEND), arrow._replace(bend=-BEND), None, True
    while label is None and (part := _TWO_CELL.match(tex, at)):
        at = part.end()
        if part["side"] == "^":
            upper = upper._replace(left=unbraced(part["label"]))
        elif part["side"]:
            lower = lower._replace(right=unbraced(part["label"]))
        elif part["cell"] == r"\omit" or r"<\omit>" in part[0]:
            has_arrows = False
        elif part["cell"]:
            label = re.sub(r"\A<[^<>]*+>", "", unbraced(part["cell"])).strip()
    if has_arrows:
        arrows += {"upper": [upper], "lower": [lower]}.get(kind, [upper, lower])
    label = "" if label is None and has_arrows and not kind else label
    if label is not None and not label.startswith(r"\omit"):
        start, end = middle(arrow if kind == "lower" else upper), middle(arrow if kind == "upper" else lower)
        start, end = (end, start) if label.startswith("^") else (start, end)
        head: Tip = "none" if label.startswith("=") else "arrow"
        arrows.append(
            Arrow(start, end, unbraced(re.sub(r"\A[\^_=]?(?:<[^<>]*+>)?", "", label)), line="double", head=head)
        )
    return at
