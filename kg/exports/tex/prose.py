"""Prose with formulas as ASCII LaTeX, which compiles in any input and font encoding."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from extractors.identity.formulas import FORMULA, undelimited
from extractors.identity.tex import LETTERS, TEXT_ACCENTS
from kg.exports.tex.diagrams import drawn
from kg.exports.tex.formulas import Dialect, MalformedError, rewritten

_SIGNS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", '"': "''"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": "{`}"},
    **{"–": "--", "—": "---", "‐": "-", "‑": "-", "‘": "{`}", "’": "'", "“": "{``}", "”": "''", "…": r"\ldots{}"},
    **{"•": r"\textbullet{}", "§": r"\S{}", "¶": r"\P{}", "\N{NO-BREAK SPACE}": "~"},
    **{letter: f"{{\\{name}}}" for name, letter in LETTERS.items() if not letter.isascii()},
}
# The ogonek is not in LaTeX's default encoding.
_ACCENTS = {mark: name for name, mark in TEXT_ACCENTS.items() if name != "k"}
_STYLES = {"BOLD": "mathbf", "DOUBLE-STRUCK": "mathbb", "SCRIPT": "mathcal", "FRAKTUR": "mathfrak", "ITALIC": "mathit"}
_SCRIPTS = {"<sub>": "_", "<super>": "^"}
_ENSURED = re.compile(r"\\ensuremath\{(.*)\}")
# pylatexenc has these only as text, or not at all.
_UNLISTED = {
    "×": r"\times", "±": r"\pm", "¬": r"\neg", "·": r"\cdot", "†": r"\dagger", "′": "'", "−": "-", "→": r"\to",
    "←": r"\leftarrow", "↑": r"\uparrow", "↓": r"\downarrow", "⟨": r"\langle", "⟩": r"\rangle", "µ": r"\mu",
}  # fmt: skip
_FOREIGN_RUN = re.compile(r"\}\\mathkgunicode\{")
_LABEL_SCRIPT = re.compile(r"([_^])(\([^()]+\)|[^\W_]+|[^\s-])|(?<=\w)[*∗](?=-)")


def prose(text: str) -> str:
    return _with_formulas(text, FORMULA, lambda found: found[0])


def label(text: str) -> str:
    """A term's label is plain Unicode, but for the scripts that Unicode lacks: `E_n-operad`, `C*-algebra`."""
    if FORMULA.search(text):
        return prose(text)
    return _with_formulas(text, _LABEL_SCRIPT, lambda found: f"${found[1] or '^'}{{{found[2] or '*'}}}$")


def _with_formulas(text: str, pattern: re.Pattern[str], tex_of: Callable[[re.Match[str]], str]) -> str:
    pieces, done = [], 0
    for found in pattern.finditer(text):
        pieces += [words(text[done : found.start()]), _formula(tex_of(found))]
        done = found.end()
    return "".join([*pieces, words(text[done:])])


def words(text: str) -> str:
    """Text in which nothing is markup, but that a dollar sign may be escaped."""
    plain = unicodedata.normalize("NFC", re.sub(r"\s+", " ", text.replace(r"\$", "$")))
    return _FOREIGN_RUN.sub("", "".join(map(_in_text, plain)))


def _formula(formula: str) -> str:
    tex, is_displayed = undelimited(formula)
    try:
        inside = rewritten(tex, _LATEX)
    except MalformedError:
        return rf"\texttt{{{words(tex)}}}"
    return rf"\[{inside}\]" if is_displayed else f"${inside or '{}'}$"


@cache
def _in_text(character: str) -> str:
    if character in _SIGNS or " " <= character <= "~":
        return _SIGNS.get(character, character)
    if unicodedata.category(character)[0] in "CMZ":
        return ""
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha():
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}" if marks[0:1] and marks[0] in _ACCENTS else base
    return f"${symbol}$" if (symbol := _symbol(character)) else rf"\mathkgunicode{{{character}}}"


@cache
def _symbol(character: str) -> str:
    """The TeX of a mathematical character, or nothing."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    plain, name = unicodedata.normalize("NFKC", character), unicodedata.name(character, "")
    if script := _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0]):
        return f"{{}}{script}{{{rewritten(plain, _LATEX)}}}" if plain.isalnum() or plain in "+−" else ""
    if plain.isascii() and plain.isalnum() and (style := next((_STYLES[each] for each in _STYLES if each in name), "")):
        return rf"\{style}{{{plain}}}"
    listed = _ENSURED.fullmatch(get_builtin_uni2latex_dict().get(ord(character), ""))
    return rewritten(_UNLISTED.get(character) or (listed[1] if listed else ""), _LATEX)


def _character(character: str, in_math: bool) -> str:
    if in_math:
        return _symbol(character) or rf"\text{{{_in_text(character)}}}"
    return _in_text(character)


_LATEX = Dialect(_character, drawn)
