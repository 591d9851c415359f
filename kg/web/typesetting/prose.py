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
_CLINGING = frozenset(",.;:?!)’”")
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


class _Edit(NamedTuple):
    """`html` replaces the characters `start:end`. `turn` orders the edits at one place."""

    start: int
    turn: int
    end: int
    html: str


def typeset(
    text: str, wraps: Iterable[Wrap] = (), equations: Sequence[Equation] = (), pictures: Sequence[Picture] = ()
) -> Markup:
    """A wrap that would cut a formula, or cross another, is left out."""
    formulas = [found.span() for found in FORMULA.finditer(text)] if "$" in text or "\\" in text else []
    # Each quotation mark is told by its neighbours, which may lie beyond a tag or a formula.
    curly = _QUOTE.sub(lambda found: "‘" if found["opening"] else "’", text) if "'" in text else text
    edits = _tags(wraps, formulas)
    taken = {edit.start for edit in edits} | {start for start, _ in formulas}
    for start, end in formulas:
        numbers = [(each.anchor, typeset(each.number)) for each in equations if start <= each.at < end]
        html = formula(text[start:end], numbers, [source for at, source in pictures if start <= at < end])
        # A browser would part a formula from the comma after it.
        if end not in taken and html.startswith("<math") and curly[end : end + 1] in _CLINGING:
            html, end = f'<span class="whole">{html}{curly[end]}</span>', end + 1
        edits.append(_Edit(start, 2, end, html))
    pieces, done = [], 0
    for start, _, end, html in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [_words(curly[done:start]), html]
        done = end
    return Markup("".join([*pieces, _words(curly[done:])]))


def _tags(wraps: Iterable[Wrap], formulas: Sequence[tuple[int, int]]) -> list[_Edit]:
    ends: list[int] = []
    openings, closings = [], []
    for start, end, opening, closing in sorted(wraps, key=lambda wrap: (wrap.start, -wrap.end)):
        ends = [outer for outer in ends if outer > start]
        if start < end <= min(ends, default=end) and not any(a < start < z or a < end < z for a, z in formulas):
            ends.append(end)
            openings.append(_Edit(start, 1, start, opening))
            closings.append(_Edit(end, 0, end, closing))
    return [*reversed(closings), *openings]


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
