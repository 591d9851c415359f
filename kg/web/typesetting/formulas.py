"""A whole formula as HTML: with its diagrams, its number and its pictures, in pieces that a narrow line can part."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate, pairwise

from extractors.identity.formulas import undelimited
from kg.sources.diagrams import diagrams_in
from kg.web.typesetting.diagrams import drawn
from kg.web.typesetting.mathml import Box, converted, joined

# Longer ones are whole derivations or tables, which take the converter long.
LONGEST_FORMULA = 6000
# In em: what the narrowest column of text is sure to hold.
LINE = 11
_SIGNS = ("relation", "operation", "comma", "closing", "words")
# Macro definitions can expand without bound.
_DEFINING = re.compile(r"\\(?:def|let|(?:re)?new[a-z]+|providecommand|Declare[A-Za-z]+)(?![A-Za-z])")
_DRAWING = re.compile(r"\\(?:xy[a-z]*|ar|begin\s*\{(?:tikz[a-z]*|CD|xy))(?![A-Za-z])")
_ONLY_PICTURES = re.compile(r"(?:\\text\{\[picture\]\}|\\(?:begin|end)\{array\}(?:\{c\})?|\\q?quad|\\.|[\s{}.,])*")
# Characters for private use stand in for the diagrams while the rest is converted.
_FIRST_STAND_IN = 0xF0000


def formula(delimited: str, numbers: Sequence[tuple[str, str]] = (), pictures: Sequence[str] = ()) -> str:
    """`numbers` are the anchor and the number (as HTML) of each equation in it, and `pictures` their sources."""
    content, is_display = _content(delimited)
    folds = "".join(_fold("Picture", source) for source in pictures)
    if pictures and _ONLY_PICTURES.fullmatch(delimited.strip("$")):
        content, folds = folds, ""
    if not is_display:
        return content + folds
    tags = "".join(f'<span id="{escape(anchor)}">({number})</span>' for anchor, number in numbers)
    tags = tags and f'<span class="tag">{tags}</span>'
    return f'<span class="display"><span class="formula scrolls">{content}</span>{tags}</span>{folds}'


@lru_cache(maxsize=8192)
def _content(delimited: str) -> tuple[str, bool]:
    """What cannot be converted appears as its source."""
    written, is_display = undelimited(delimited)
    box = None
    if written != delimited and len(delimited) <= LONGEST_FORMULA and not _DEFINING.search(delimited):
        tex, drawings = _with_stand_ins(written)
        box = None if _DRAWING.search(tex) else converted(tex, display=is_display, drawings=drawings)
    if box is None:
        source = f'<code class="tex">{escape(delimited)}</code>'
        return (_fold("Diagram", delimited), is_display) if _DRAWING.search(delimited) else (source, False)
    if box.width <= LINE and box.role != "drawing" and not any(part.role == "drawing" for part in box.parts):
        return _written([box], is_display, f' alttext="{escape(written)}"'), is_display
    return " ".join(_kept_together(_runs(group, is_display), "group") for group in _groups(box)), is_display


def _with_stand_ins(tex: str) -> tuple[str, dict[str, Box]]:
    drawings = {}
    for number, (start, end, grid) in reversed(list(enumerate(diagrams_in(tex)))) if "\\" in tex else ():
        if box := grid and drawn(grid):
            drawings[stand_in := chr(_FIRST_STAND_IN + number)] = box
            tex = f"{tex[:start]} {stand_in} {tex[end:]}"
    return tex, drawings


def _groups(box: Box) -> list[list[Box]]:
    """What its author set apart with a quad is the first to go on a line of its own."""
    groups: list[list[Box]] = [[]]
    for part in _flattened(box):
        if part.role == "gap":
            groups.append([])
        else:
            groups[-1].append(part)
    return list(filter(None, groups))


def _flattened(box: Box) -> Iterator[Box]:
    if box.parts and (box.width > LINE / 2 or any(part.role == "drawing" for part in box.parts)):
        for part in box.parts:
            yield from _flattened(part)
    else:
        yield box


def _runs(boxes: Sequence[Box], is_display: bool) -> list[str]:
    """Lines break at relations outside brackets, before them in a display and after them in text. Failing that, after
    any sign."""
    runs, depths = [], list(accumulate((box.role == "opening") - (box.role == "closing") for box in boxes))
    outer = (at for at in _breaks(boxes, ("relation",), is_after=not is_display) if depths[at - 1] <= 0)
    for run in _cut(boxes, outer):
        signs = () if sum(box.width for box in run) <= LINE else _SIGNS
        pieces = [_written(piece, is_display) for piece in _cut(run, _breaks(run, (*signs, "drawing"), is_after=True))]
        runs.append(_kept_together(pieces, "run"))
    return runs


def _kept_together(pieces: Sequence[str], kind: str) -> str:
    return pieces[0] if kind == "run" and len(pieces) == 1 else f'<span class="{kind}">{"<wbr>".join(pieces)}</span>'


def _breaks(boxes: Sequence[Box], roles: tuple[str, ...], *, is_after: bool) -> Iterator[int]:
    clinging = (*roles, "closing", "comma") if is_after else (*roles, "opening")
    for at in range(1, len(boxes)):
        before, here = boxes[at - 1].role, boxes[at].role
        sign, other = (before, here) if is_after else (here, before)
        is_at_drawing = "drawing" in roles and "drawing" in (before, here)
        if is_at_drawing or (sign in roles and (sign == "words" or other not in clinging)):
            yield at


def _cut(boxes: Sequence[Box], breaks: Iterable[int]) -> list[Sequence[Box]]:
    return [boxes[start:end] for start, end in pairwise([0, *breaks, len(boxes)])]


def _written(boxes: Sequence[Box], is_display: bool, attributes: str = "") -> str:
    # Without a neighbour, a browser takes a sign at either end for a prefix or a postfix, and drops its space.
    before, after = ("<mi></mi>" * (not attributes and boxes[at].role in ("relation", "operation")) for at in (0, -1))
    piece, attributes = joined(boxes), ' displaystyle="true"' * is_display + attributes
    inner = piece.html if len(boxes) == 1 else "".join(box.html for box in boxes)
    # Firefox would break a line anywhere among the children of `math` itself.
    content = inner if piece.role == "drawing" else f"<math{attributes}><mrow>{before}{inner}{after}</mrow></math>"
    return f'<span class="long scrolls">{content}</span>' if piece.width > LINE and not is_display else content


def _fold(what: str, source: str) -> str:
    summary = f"<summary>{what}, not drawn here: see its source</summary>"
    return f'<details class="picture">{summary}<code>{escape(source)}</code></details>'
