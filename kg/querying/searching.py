"""Where a phrase or a formula stands in some texts, whatever an extractor made of it."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator

from extractors.identity import term_key, word_key
from extractors.identity.english import LOOSE_PREFIXES
from extractors.identity.formulas import FORMULA, blank_formulas
from kg.querying.spotting import Span, apart, spot

# A text's number, and the places in it.
Hits = dict[int, list[Span]]

_NOTATION = re.compile(r"[\^_\\=<>]|\A\$[^$]*\$\Z|\A[A-Za-z]\Z|\A\w\(.*\)\Z")
_NAME = re.compile(r"(?<![\\{A-Za-z])[A-Za-z]{3}(?!\w*[(_^])")
_ACRONYM = re.compile(r"\b[A-Z]{2,}\b")
_SYMBOL = re.compile(r"\\[A-Za-z]+|\\.|[^\s{}$]")
_WORD = re.compile(r"[^\s()\[\],;:/]+")
_LOOSE = re.compile(rf"\A(?:{'|'.join(sorted(LOOSE_PREFIXES, reverse=True))})+(?=[a-z]{{3}})")
# TeX ignores these in a formula, and so does a search.
_SILENT = r"(?:[\s{}]|\\[,;!]|\\math(?:bin|rel|op)\b)*+"


def is_notation(phrase: str) -> bool:
    """Whether it is symbols alone: `H^A` is, and `$C^*$-algebra` is not."""
    return bool(_NOTATION.search(phrase)) and not _NAME.search(phrase)


class Concordance:
    """Keys cost too much to make for every text, so they are made for each distinct word."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(texts)
        having: dict[str, array[int]] = defaultdict(lambda: array("i"))
        for number, text in enumerate(self.texts):
            for chunk in text.split():
                having[chunk].append(number)
        self._chunks = [(_letters(chunk), numbers) for chunk, numbers in having.items()]

    def in_words(self, phrase: str) -> Hits:
        """In any spelling that has the phrase's key. An acronym keeps its capitals: "ETCS" is no plural of "etc."."""
        if not (key := term_key(phrase)) or is_notation(phrase):
            return {}
        acronyms = [] if phrase.isupper() and " " in phrase else _ACRONYM.findall(phrase)
        literal = re.compile(rf"(?<![\w\\]){re.escape(phrase)}(?!\w)", re.IGNORECASE)

        def spans(text: str) -> list[Span]:
            """As typed, it may also be a part of a hyphenated word."""
            prose = blank_formulas(text)
            every = apart([*spot(text, {key}), *(Span(*found.span(), key) for found in literal.finditer(prose))])
            return [span for span in every if all(acronym in text[span.start : span.end] for acronym in acronyms)]

        words = sorted(re.findall(r"\w+", key), key=len)[-2:] or [key]
        likely = set.intersection(*(self._having(_LOOSE.sub("", word)) for word in words))
        return {number: own for number in sorted(likely) if (own := spans(self.texts[number]))}

    def in_formulas(self, phrase: str) -> Hits:
        """Each span is a whole formula. `H^A` finds `H^{A}`, and `Hom` finds `\\Hom`."""
        if not (symbols := _SYMBOL.findall(phrase)):
            return {}
        is_word = phrase.replace(" ", "").isalpha() and len(phrase) > 1
        body = re.escape(phrase) if is_word else _SILENT.join(map(re.escape, symbols))
        is_bounded = is_word or (symbols[-1][0] == "\\" and symbols[-1][1:].isalpha())
        pattern = re.compile(f"{body}(?![A-Za-z])" if is_bounded else body)
        inside = re.compile(r"[A-Za-z]\Z" if is_word else r"\\[A-Za-z]*\Z" if symbols[0].isalpha() else r"\A\Z")

        def formulas(text: str) -> Iterator[Span]:
            for formula in FORMULA.finditer(text):
                if any(not inside.search(formula[0][: found.start()]) for found in pattern.finditer(formula[0])):
                    yield Span(*formula.span(), phrase)

        likely = ((number, text) for number, text in enumerate(self.texts) if "$" in text and pattern.search(text))
        return {number: own for number, text in likely if (own := list(formulas(text)))}

    def longer_words(self, phrase: str) -> list[str]:
        """The words that have the phrase inside them, shortest first."""
        inside = re.compile(re.escape(phrase), 0 if phrase.isupper() else re.IGNORECASE)
        texts = (self.texts[number] for number in self._having(phrase.lower()))
        words = {word for text in texts for word in re.findall(r"(?<![\\\w])\w+", text)}
        return sorted(filter(inside.search, words), key=lambda word: (len(word), word))

    def _having(self, letters: str) -> set[int]:
        return set().union(*[numbers for own, numbers in self._chunks if letters in own])


def _letters(chunk: str) -> str:
    """Some characters between two spaces, in lower case and as the keys of their words."""
    return " ".join([chunk.lower(), *(word_key(word.rstrip(".'’”")) for word in _WORD.findall(chunk))])
