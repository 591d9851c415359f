"""Formulas that can be typeset without the author's preamble, and dollar signs that lack a partner."""

import re
from itertools import accumulate, count, pairwise

from kg.sources.latex.cursor import BLANK_LINE, COMMAND, Cursor
from kg.sources.latex.diagrams import linear
from kg.sources.latex.macros import STAR, Macros, join_tex
from kg.sources.prose import DIAGRAM

DIAGRAM_COMMANDS = frozenset({"xymatrix", "xygraph", "xy", "tikz", "includegraphics", "bfig", "put", "tikzfig"})
DRAWS = re.compile(
    rf"\\(?:{'|'.join(sorted(DIAGRAM_COMMANDS))})(?![A-Za-z])|\\begin\{{(?:tikz|xy|CD|diagram|\w*picture)"
)
# Commands without meaning in a formula on its own, and whether each has an argument.
SILENT = {
    **dict.fromkeys(("label", "index", "tag", "ref", "eqref", "cite", "footnote", "vspace"), True),
    **dict.fromkeys(("nonumber", "notag", "xspace", "qedhere", "ensuremath", "protect", "relax"), False),
    **dict.fromkeys(("linebreak", "nolinebreak", "allowbreak", "displaybreak"), False),
}
NEEDS_WORK = frozenset({*DIAGRAM_COMMANDS, *SILENT, "begin"})
COMMENT = re.compile(r"(\\.)|%[^\n]*+")
DOLLAR = re.compile(r"\\.|%[^\n]*+|\$\$?")
PRICE = re.compile(r"\$\d[\d,.]*+(?!\S)")
MONEY = "＄"  # One character, like the sign that it stands for, but it opens no formula.
WORD = re.compile(r"(?<![\\\w{])[A-Za-z]{2,}+(?=[\s,.])")


def clean_formula(tex: str, macros: Macros, *, comments: bool) -> str:
    """A formula's content on one line, with private macros expanded and no labels."""
    if (cleaned := macros.formulas.get(tex)) is None:
        pieces: list[str] = []
        _expand(Cursor(_uncommented(tex) if comments else tex), macros, pieces)
        cleaned = " ".join(join_tex(pieces).split())
        if DRAWS.search(cleaned) and DRAWS.search(cleaned := linear(cleaned)):
            cleaned = DIAGRAM
        elif "$" in cleaned:  # As in \text{if $x$}, which would end the formula early.
            turn = count()
            cleaned = re.sub(r"(\\.)|\$", lambda match: match[1] or (r"\(", r"\)")[next(turn) % 2], cleaned)
        if (len(cleaned) - len(cleaned.rstrip("\\"))) % 2:
            cleaned = cleaned[:-1]
        macros.formulas[tex] = cleaned
    macros.charge(cleaned)
    return cleaned


def _uncommented(tex: str) -> str:
    return COMMENT.sub(r"\1", tex) if "%" in tex else tex


def _expand(cursor: Cursor, macros: Macros, pieces: list[str]) -> None:
    while match := COMMAND.search(cursor.text, cursor.at):
        pieces.append(cursor.text[cursor.at : match.start()])
        cursor.at, name = match.end(), match[1]
        if macro := macros.table.get(name):
            if macro.primitive:
                pieces.append(macro.body)
            else:
                expansion = macros.expand(name, cursor)
                expansion.text = _uncommented(expansion.text)
                _expand(expansion, macros, pieces)
        elif name in SILENT:
            if SILENT[name] or name.endswith("break"):
                cursor.take(STAR, after_space=False)
                cursor.option()
            if SILENT[name]:
                cursor.argument()
        else:
            pieces.append(match[0])
    pieces.append(cursor.text[cursor.at :])
    cursor.at = len(cursor.text)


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
