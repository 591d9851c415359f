"""Where given terms stand in a sentence. A graph says only which sentences mention them."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from extractors.identity import expand, join_keys, word_key
from extractors.language.words import split_words

# In tokens, with any articles and possessives; the longest terms have five or six words.
LONGEST_TERM = 9
_OPTIONAL_PREFIX = re.compile(r"\([a-z]+-?\)[a-z]")


class Span(NamedTuple):
    start: int
    end: int
    key: str


def spot(text: str, keys: Container[str]) -> list[Span]:
    """Where the terms with these keys stand in the text, in order. Of two that overlap, the longer is kept."""
    kept, taken = [], bytearray(len(text))
    for span in sorted(_occurrences(text, keys), key=lambda span: (span.start - span.end, span.start)):
        if not any(taken[span.start : span.end]):
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            kept.append(span)
    return sorted(kept)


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
