"""Users' text as HTML: escaped, with its formulas typeset and its terms marked."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from extractors.identity import expand, join_keys, word_key
from extractors.identity.formulas import FORMULA
from extractors.identity.tex import plain
from extractors.language.words import split_words
from kg.web.mathml import formula

# In tokens, with any articles and possessives; the longest terms have five or six words.
LONGEST_TERM = 9
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "\\-": "\N{SOFT HYPHEN}"}
_TYPEWRITTEN = re.compile(r"""(?<!-)---?(?![->])|``|''|\\-|\\['`^"~](?:\{[A-Za-z]\}|[A-Za-z])|\\[cvuH]\{[A-Za-z]\}""")
_OPTIONAL_PREFIX = re.compile(r"\([a-z]+-?\)[a-z]")
_SCRIPT = re.compile(r"([_^])(\([^()]+\)|[^\W_]+|[^\s-])")


class Span(NamedTuple):
    start: int
    end: int
    key: str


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


def spot(text: str, keys: Container[str]) -> list[Span]:
    """Where the terms with these keys stand in the text, in order. Of two that overlap, the longer is kept."""
    kept, taken = [], bytearray(len(text))
    for span in sorted(_occurrences(text, keys), key=lambda span: (span.start - span.end, span.start)):
        if not any(taken[span.start : span.end]):
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            kept.append(span)
    return sorted(kept)


def marked(text: str, spans: Iterable[Span], mark: Callable[[str, Markup], Markup]) -> Markup:
    """The text typeset, with `mark(key, words)` in place of each span."""
    pieces, done = [], 0
    for start, end, key in spans:
        pieces += [typeset(text[done:start]), mark(key, typeset(text[start:end]))]
        done = end
    return Markup().join([*pieces, typeset(text[done:])])


def highlighted(text: str, keys: Container[str]) -> Markup:
    return marked(text, spot(text, keys), lambda _, words: Markup("<mark>{}</mark>").format(words))


def _occurrences(text: str, wanted: Container[str]) -> Iterator[Span]:
    words, starts = split_words(text)
    for keys in _readings(words):
        for first, opening in enumerate(keys):
            for last in range(first, min(first + LONGEST_TERM, len(words)) if opening else first):
                if keys[last] and (key := join_keys(keys[first : last + 1])) in wanted:
                    yield Span(starts[first], starts[last] + len(words[last]), key)


def _readings(words: list[str]) -> list[list[str]]:
    """The words' keys, and if some are written like "(co)limit", the keys without and with such prefixes."""
    keys = list(map(word_key, words))
    spelt = {word: forms for word in filter(_OPTIONAL_PREFIX.search, words) if (forms := expand(word))}
    ends = (0, -1) if spelt else ()
    return [keys, *([word_key(spelt[word][end] if word in spelt else word) for word in words] for end in ends)]


def _words(text: str) -> Markup:
    return escape(_TYPEWRITTEN.sub(lambda found: _LIGATURES.get(found[0]) or plain(found[0]), text))
