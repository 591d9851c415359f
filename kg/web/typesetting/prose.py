"""A text with its formulas typeset, and some of its words marked or linked."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from extractors.identity.formulas import FORMULA
from extractors.identity.tex import plain
from kg.web.typesetting.formulas import formula

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "\\-": "\N{SOFT HYPHEN}"}
_TYPEWRITTEN = re.compile(r"""(?<!-)---?(?![->])|``|''|\\-|\\['`^"~](?:\{[A-Za-z]\}|[A-Za-z])|\\[cvuH]\{[A-Za-z]\}""")
_QUOTE = re.compile(r"(?<![\\`'])(?:(?P<opening>(?<![^\s(\[“])['`](?=[\w$\\]))|')(?!')")
_SCRIPT = re.compile(r"([_^])(\([^()]+\)|[^\W_]+|[^\s-])")


class Wrap(NamedTuple):
    """The characters `start:end` go between two tags, which are HTML already. Wraps may nest."""

    start: int
    end: int
    opening: str = "<mark>"
    closing: str = "</mark>"


class Equation(NamedTuple):
    """The formula that holds the character `at` has this number."""

    at: int
    anchor: str
    number: str


class Picture(NamedTuple):
    at: int
    source: str


def typeset(
    text: str, wraps: Iterable[Wrap] = (), equations: Sequence[Equation] = (), pictures: Sequence[Picture] = ()
) -> Markup:
    """A wrap that would cut a formula, or cross another, is left out."""
    formulas = [found.span() for found in FORMULA.finditer(text)] if "$" in text or "\\" in text else []
    edits: list[tuple[int, int, int, str]] = []  # a start, the order among those there, an end, and the HTML
    for start, end in formulas:
        numbers = [each[1:] for each in equations if start <= each.at < end]
        edits.append((start, 2, end, formula(text[start:end], numbers, [s for at, s in pictures if start <= at < end])))
    ends: list[int] = []
    closings = []
    for start, end, opening, closing in sorted(wraps, key=lambda wrap: (wrap.start, -wrap.end)):
        ends = [outer for outer in ends if outer > start]
        if start < end <= min(ends, default=end) and not any(a < start < z or a < end < z for a, z in formulas):
            ends.append(end)
            edits.append((start, 1, start, opening))
            closings.append((end, 0, end, closing))
    # Each quotation mark is told by its neighbours, which may lie beyond a tag or a formula.
    curly = _QUOTE.sub(lambda found: "‘" if found["opening"] else "’", text) if "'" in text else text
    pieces, done = [], 0
    for start, _, end, html in sorted([*reversed(closings), *edits], key=lambda edit: edit[:2]):
        pieces += [_words(curly[done:start]), html]
        done = end
    return Markup("".join([*pieces, _words(curly[done:])]))


def label(text: str) -> Markup:
    """A term's label, which is plain Unicode but for the scripts that Unicode lacks, as in `E_n-operad`."""
    if ("_" not in text and "^" not in text) or FORMULA.search(text):
        return typeset(text)
    first, *rest = _SCRIPT.split(text)
    scripts = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    tags = {"_": Markup("<sub>{}</sub>{}"), "^": Markup("<sup>{}</sup>{}")}
    return Markup().join([first, *(tags[sign].format(script, after) for sign, script, after in scripts)])


def _words(text: str) -> str:
    return escape(_TYPEWRITTEN.sub(lambda found: _LIGATURES.get(found[0]) or plain(found[0]), text))
