"""A commutative diagram in its own language, if all its commands and options only draw."""

import re

from extractors.identity.english import word_set
from kg.exports.tex import commands

_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_DRAWING = re.compile(
    r"xymatrix|ar|arrow|omit|[rlud]{1,3}(?:upper|lower|composite)?(?:twocell|map)|left|right|\\|[bB]igg?[lr]?"
)
_TWO_CELL = re.compile(r"\\([a-z]+twocell)")
_ENVIRONMENT = re.compile(r"\\(?:begin|end)\{(?:tikzcd|CD|array|[pbv]?matrix|smallmatrix)\}")
_TYPESET = re.compile(r"\\(?:math[a-z]+|text[a-z]*|operatorname)\{[A-Za-z -]*\}|\\[A-Za-z]+")
# TikZ's keys can read files and run programs. None with a name under four letters does.
_TIKZ_WORDS = word_set(
    """above ampersand anchor arrow arrows bend below cells center column cramped crossing curve dash dashed
    description dotted draw east equal equals harpoon head heads hook hookleftarrow hookrightarrow huge inner large left
    leftarrow leftrightarrow looseness loop mapsto maps near none normal north over phantom replacement right
    rightarrow rightarrowtail scale scriptsize shift shorten sloped small south squiggly start swap tail tiny
    twoheadrightarrow very west xshift yshift from distance black blue green orange gray purple thick
    dashrightarrow"""
)


def drawn(tex: str, stand_in: str) -> str:
    r"""`\mathkgdiagram` draws it where the document has its package, and otherwise shows the `stand_in`."""
    names = _COMMAND.findall(_ENVIRONMENT.sub("", tex))
    known = commands.symbols() | commands.ARGUMENTS.keys() | commands.TEXTS
    bare = re.sub(r"\\.", "", tex)
    is_plain = tex.isascii() and not re.search(r"[#%\x00-\x1f]|\^\^", bare) and _is_balanced(bare)
    if not is_plain or not all(name in known or _DRAWING.fullmatch(name) for name in names):
        return stand_in
    if tex.startswith(r"\begin{tikzcd}"):
        words = re.findall(r"[A-Za-z]{4,}", _TYPESET.sub(" ", _ENVIRONMENT.sub(" ", tex)))
        if not all(word.lower() in _TIKZ_WORDS or not word.strip("rlud") or word.isupper() for word in words):
            return stand_in
        needed, tex = "tikzcd", _for_an_argument(tex)
    else:
        needed = "CD" if tex.startswith(r"\begin") else next(iter(_TWO_CELL.findall(tex)), "xymatrix")
    return rf"\mathkgdiagram{{{needed}}}{{{tex}}}{{{stand_in}}}"


def _for_an_argument(tex: str) -> str:
    """Within an argument tikz-cd cannot take the ampersand."""
    if "ampersand replacement" in tex:
        return tex
    body = re.sub(r"\\.|&", lambda sign: {"&": r"\&", r"\&": r"\symbol{38}"}.get(sign[0], sign[0]), tex)
    body = body.removeprefix(r"\begin{tikzcd}").lstrip()
    options = f", {body[1:]}" if body.startswith("[") else f"] {body}"
    return rf"\begin{{tikzcd}}[ampersand replacement=\&{options}"


def _is_balanced(bare: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", bare):
        if (depth := depth + (1 if brace == "{" else -1)) < 0:
            return False
    return depth == 0 and bare.count("$") % 2 == 0
