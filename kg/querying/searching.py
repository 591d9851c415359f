"""Where a phrase or a formula stands in the corpus's sentences, whatever an extractor made of it."""

import re
from collections.abc import Iterator, Sequence

from extractors.identity import term_key, word_key
from extractors.identity.english import LOOSE_PREFIXES
from extractors.identity.formulas import FORMULA
from kg.querying.spotting import Span, apart, spot

# A sentence's number among those searched, and the places in it.
Hits = dict[int, list[Span]]

_NOTATION = re.compile(r"[\^_\\=<>]|\A\$[^$]*\$\Z|\A[A-Za-z]\Z|\A\w\(.*\)\Z")
_ACRONYM = re.compile(r"\b[A-Z]{2,}\b")
_SYMBOL = re.compile(r"\\[A-Za-z]+|\\.|[^\s{}$]")
_CHUNK = re.compile(r"[^\s()\[\],;:/]+")
_LOOSE = re.compile(rf"\A(?:{'|'.join(sorted(LOOSE_PREFIXES, reverse=True))})+(?=[a-z]{{3}})")
# TeX ignores these in a formula, and so does a search.
_SILENT = r"(?:[\s{}]|\\[,;!]|\\math(?:bin|rel|op)\b)*+"


def is_notation(phrase: str) -> bool:
    """Whether it is symbols alone: `H^A` is, and `$C^*$-algebra` is not."""
    return bool(_NOTATION.search(phrase)) and not re.search(r"(?<![\\{A-Za-z])[A-Za-z]{3}(?![\w]*[(_^])", phrase)


def in_words(phrase: str, sentences: Sequence[str]) -> Hits:
    """In any spelling that has the phrase's key. An acronym keeps its capitals: "ETCS" is no plural of "etc."."""
    if not (key := term_key(phrase)) or is_notation(phrase):
        return {}
    probe = _LOOSE.sub("", max(re.findall(r"\w+", key), key=len, default=key))
    acronyms = [] if phrase.isupper() and " " in phrase else _ACRONYM.findall(phrase)
    # Keys cost too much to make for every sentence, but not for each distinct word.
    chunks = [_CHUNK.findall(text) for text in sentences]
    telling = {
        chunk for chunk in set().union(*chunks) if probe in word_key(chunk.rstrip(".'’”")) or probe in chunk.lower()
    }
    literal = re.compile(rf"{FORMULA.pattern}|(?<![\w\\])({re.escape(phrase)})(?!\w)", re.IGNORECASE)

    def spans(text: str) -> list[Span]:
        """As typed, it may also be a part of a hyphenated word."""
        typed = (Span(*found.span(), key) for found in literal.finditer(text) if found[1])
        every = apart([*spot(text, {key}), *typed])
        return [span for span in every if all(acronym in text[span.start : span.end] for acronym in acronyms)]

    found = ((number, spans(text)) for number, text in enumerate(sentences) if not telling.isdisjoint(chunks[number]))
    return {number: own for number, own in found if own}


def in_formulas(phrase: str, sentences: Sequence[str]) -> Hits:
    """Each span is a whole formula. `H^A` finds `H^{A}`, and `Hom` finds `\\Hom`."""
    if not (symbols := _SYMBOL.findall(phrase)):
        return {}
    is_word = phrase.isalpha() and len(phrase) > 1
    body = re.escape(phrase) if is_word else _SILENT.join(map(re.escape, symbols))
    is_bounded = is_word or (symbols[-1][0] == "\\" and symbols[-1][1:].isalpha())
    pattern = re.compile(f"{body}(?![A-Za-z])" if is_bounded else body)

    def formulas(text: str) -> Iterator[Span]:
        for formula in FORMULA.finditer(text):
            starts = (found.start() for found in pattern.finditer(formula[0]))
            inside = r"[A-Za-z]\Z" if is_word else r"\\[A-Za-z]*\Z" if symbols[0].isalpha() else r"\A\Z"
            if any(not re.search(inside, formula[0][:start]) for start in starts):
                yield Span(*formula.span(), phrase)

    found = ((number, list(formulas(text))) for number, text in enumerate(sentences) if pattern.search(text))
    return {number: spans for number, spans in found if spans}


def longer_words(phrase: str, sentences: Sequence[str]) -> list[str]:
    """The words that have the phrase inside them, shortest first."""
    inside = re.compile(re.escape(phrase), 0 if phrase.isupper() else re.IGNORECASE)
    words = {word for text in filter(inside.search, sentences) for word in re.findall(r"(?<![\\\w])\w+", text)}
    return sorted(filter(inside.search, words), key=lambda word: (len(word), word))
