"""Users' text as HTML: escaped, with its formulas typeset and its terms marked."""

import re
from collections.abc import Callable, Collection, Iterable

from markupsafe import Markup, escape

from extractors.identity.formulas import FORMULA
from extractors.identity.tex import plain
from kg.querying.spotting import Span, spot
from kg.web.mathml import formula

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "\\-": "\N{SOFT HYPHEN}"}
_TYPEWRITTEN = re.compile(r"""(?<!-)---?(?![->])|``|''|\\-|\\['`^"~](?:\{[A-Za-z]\}|[A-Za-z])|\\[cvuH]\{[A-Za-z]\}""")
_SCRIPT = re.compile(r"([_^])(\([^()]+\)|[^\W_]+|[^\s-])")


def typeset(text: str) -> Markup:
    pieces, done = [], 0
    for found in FORMULA.finditer(text):
        pieces += [_words(text[done : found.start()]), formula(found[0])]
        done = found.end()
    return Markup().join([*pieces, _words(text[done:])])


def label(text: str) -> Markup:
    """A term's label, which is plain Unicode but for the scripts that Unicode lacks, as in `E_n-operad`."""
    if ("_" not in text and "^" not in text) or FORMULA.search(text):
        return typeset(text)
    first, *rest = _SCRIPT.split(text)
    scripts = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    tags = {"_": Markup("<sub>{}</sub>{}"), "^": Markup("<sup>{}</sup>{}")}
    return Markup().join([first, *(tags[sign].format(script, after) for sign, script, after in scripts)])


def marked(text: str, spans: Iterable[Span], mark: Callable[[str, Markup], Markup]) -> Markup:
    """The text typeset, with `mark(key, words)` in place of each span."""
    pieces, done = [], 0
    for start, end, key in spans:
        pieces += [typeset(text[done:start]), mark(key, typeset(text[start:end]))]
        done = end
    return Markup().join([*pieces, typeset(text[done:])])


def highlighted(text: str, keys: Collection[str]) -> Markup:
    return marked(text, spot(text, keys), lambda _, words: Markup("<mark>{}</mark>").format(words))


def _words(text: str) -> Markup:
    return escape(_TYPEWRITTEN.sub(lambda found: _LIGATURES.get(found[0]) or plain(found[0]), text))
