"""A small commutative diagram, in xy-pic or tikz-cd, as the list of its arrows."""

import re
from collections.abc import Iterator

# A longer list is harder to read than a gap.
MOST_ARROWS = 8
_GROUP = r"\{(?:[^{}\\]++|\\.|\{(?:[^{}\\]++|\\.|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+\}"
_MATRIX = re.compile(
    rf"\\xymatrix ?(?:@[^{{}}]*+)?\{{(?P<xy>(?:[^{{}}\\]++|\\.|{_GROUP})*+)\}}"
    r"|\\begin\{tikzcd\}(?: ?\[[^\]]*+\])?(?P<cd>.{0,2000}?)\\end\{tikzcd\}"
)
_SEPARATOR = re.compile(rf"(&|\\\\)|\\.|{_GROUP}")
_LABEL = rf" ?[_^|][-<> ]*+(?:\([\d.]++\))? ?({_GROUP}|\\[A-Za-z]++(?:{_GROUP})?|[^\s\\{{}}])"
_XY_LABEL = re.compile(_LABEL)
_ARROW = re.compile(
    rf"\\ar(?:row)? ?(?P<style>(?:@(?:<[^<>]*+>|/[^/]*+/|\([a-z, ]*+\)|{_GROUP}) ?)*+)"
    rf'\[ ?(?P<way>[udlr]++) ?(?P<options>,(?:"[^"]*+"|[^\]"])*+)?\](?P<labels>(?:{_LABEL})*+)'
)
# What is left of a cell when it has an arrow, or other drawing, that was not understood.
_UNREAD = re.compile(r"[@*]\s*[-+=<\[{]|@|\\(?:ar|arrow|[udlr]+(?:ar|\w*twocell)|save|POS|begin|end)(?![A-Za-z])")
# Lines without a head, and heads at the start, do not say "from here to there".
_NO_ARROW = re.compile(r"@\{(?:[-=.~]*+\}|<)|dash\b|no head|equal|left(?:arrow|rightarrow)|phantom|from ?=")


def linear(tex: str) -> str:
    """The formula with each diagram that can be read replaced by its arrows."""
    return _MATRIX.sub(lambda match: _arrows(match["xy"] or match["cd"] or "") or match[0], tex)


def _arrows(matrix: str) -> str:
    cells = dict(_cells(matrix))
    objects = {place: _ARROW.sub("", cell).strip(" .,;") for place, cell in cells.items()}
    arrows = [(place, arrow) for place, cell in cells.items() for arrow in _ARROW.finditer(cell)]
    if len(arrows) > MOST_ARROWS or any(map(_UNREAD.search, objects.values())):
        return ""
    written, unused = [], {place for place, name in objects.items() if name}
    for (row, column), arrow in arrows:
        way, options = arrow["way"], arrow["options"] or ""
        end = row + way.count("d") - way.count("u"), column + way.count("r") - way.count("l")
        if not (objects[row, column] and objects.get(end)) or _NO_ARROW.search(arrow["style"] + options):
            return ""
        labels = [each[1:-1] if each[0] == "{" else each for each in _XY_LABEL.findall(arrow["labels"])]
        label = ", ".join(labels + re.findall(r'"([^"]*)"', options))
        sign = r"\mapsto" if re.search(r"\|-|maps ?to", arrow["style"] + options) else r"\longrightarrow"
        sign = rf"\overset{{{label}}}{{{sign}}}" if label else sign
        written.append(f"{objects[row, column]} {sign} {objects[end]}")
        unused -= {(row, column), end}
    return "" if unused else r",\; ".join(written)


def _cells(matrix: str) -> Iterator[tuple[tuple[int, int], str]]:
    row = column = start = 0
    for separator in _SEPARATOR.finditer(matrix + " &"):
        if separator[1]:
            yield (row, column), matrix[start : separator.start()]
            row, column = (row, column + 1) if separator[1] == "&" else (row + 1, 0)
            start = separator.end()
