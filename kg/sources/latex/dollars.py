"""Dollar signs that lack a partner."""

import re
from itertools import accumulate, pairwise

from kg.sources.latex.letters import BLANK_LINE

DOLLAR = re.compile(r"\\.|%[^\n]*+|\$\$?")
PRICE = re.compile(r"\$\d[\d,.]*+(?!\S)")
MONEY = "＄"  # One character, like the sign that it stands for, but it opens no formula.
WORD = re.compile(r"(?<![\\\w{])[A-Za-z]{2,}+(?=[\s,.])")


def without_stray_dollars(tex: str, *, comments: bool = True) -> str:
    """The source with a space for the `$` that has no partner in its paragraph, so that no prose becomes a formula."""
    edges = [0, *(match.end() for match in BLANK_LINE.finditer(tex)), len(tex)]
    return "".join(_balanced(tex[start:end], comments) for start, end in pairwise(edges))


def _balanced(paragraph: str, comments: bool) -> str:
    if not (paragraph.count("$") % 2 or paragraph.count("$$") % 2 or "%" in paragraph or "\\$" in paragraph):
        return paragraph
    found = [
        match for match in DOLLAR.finditer(paragraph if comments else paragraph.replace("%", " ")) if match[0][0] == "$"
    ]
    for sign in ("$", "$$"):
        places = [match.start() for match in found if match[0] == sign]
        if len(places) % 2 and (sign == "$" or _is_display(found)):
            stray = _stray(paragraph, places)
            stand_in = MONEY if PRICE.match(paragraph, stray) else " " * len(sign)
            paragraph = paragraph[:stray] + stand_in + paragraph[stray + len(sign) :]
    return paragraph


def _is_display(found: list[re.Match[str]]) -> bool:
    """Whether no `$$` is the end of one formula and the start of the next."""
    inline = accumulate(match[0] == "$" for match in found)
    return not any(match[0] == "$$" and before % 2 for match, before in zip(found, inline, strict=True))


def _stray(paragraph: str, places: list[int]) -> int:
    """The sign without which the fewest words are inside formulas."""
    words = [len(WORD.findall(paragraph, start, end)) for start, end in pairwise(places)]
    inside = sum(words[1::2])
    costs = [(inside, places[0])]
    for number in range(2, len(places), 2):
        inside += words[number - 2] - words[number - 1]
        costs.append((inside, places[number]))
    return min(costs)[1]
