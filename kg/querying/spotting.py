"""Where given terms stand in a sentence. A graph says only which sentences mention them."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from extractors.identity import expand, join_keys, word_key
from extractors.identity.english import PREPOSITIONS
from extractors.language.words import split_words

# In tokens, with any articles and possessives; the longest terms have five or six words.
LONGEST_TERM = 9
_UNSTABLE = str.maketrans("", "", "$- ")
_OPTIONAL_PREFIX = re.compile(r"\([a-z]+-?\)[a-z]")


class Span(NamedTuple):
    start: int
    end: int
    key: str


def spot(text: str, keys: Collection[str]) -> list[Span]:
    """Where the terms with these keys stand in the text, in order. Of two that overlap, the longer is kept."""
    return Words(text).spot(keys)


class Words:
    """A sentence, ready to be searched."""

    def __init__(self, text: str) -> None:
        self._words, self._starts = split_words(text)
        self._readings = _readings(self._words)

    def spot(self, keys: Collection[str]) -> list[Span]:
        return apart(self.occurrences(keys))

    def occurrences(self, wanted: Collection[str]) -> Iterator[Span]:
        """Nested and overlapping ones too."""
        stems = {stem for key in wanted for stem in _stems(key)}
        for keys in self._readings:
            for first, opening in enumerate(keys):
                if opening and _bare(opening) in stems:
                    for last in range(first, min(first + LONGEST_TERM, len(keys))):
                        if keys[last] and (key := join_keys(keys[first : last + 1])) in wanted:
                            yield self._span(first, last, key)
                        elif keys[last] and _bare(key) not in stems:
                            break

    def scattered(self, key: str) -> list[Span]:
        """The words of a term that stand apart, as in "left and right adjoints" or "the functor is faithful".

        Of each word, the use is taken that lies nearest to the first, which is the term's own.
        """
        places = [
            [at for at, own in enumerate(self._readings[-1]) if f" {word} " in f" {own.strip('$')} "]
            for word in dict.fromkeys(key.strip("$").split())
            if word not in PREPOSITIONS
        ]
        if not (places := list(filter(None, places))):
            return []
        choices = (
            sorted({min(others, key=lambda at: (at < first, abs(at - first))) for others in places})
            for first in places[0]
        )
        chosen = min(choices, key=lambda words: words[-1] - words[0])
        runs = [[at for _, at in run] for _, run in groupby(enumerate(chosen), lambda pair: pair[1] - pair[0])]
        return [self._span(run[0], run[-1], key) for run in runs]

    def _span(self, first: int, last: int, key: str) -> Span:
        return Span(self._starts[first], self._starts[last] + len(self._words[last]), key)


def apart(spans: Iterable[Span]) -> list[Span]:
    """In order. Of two that overlap, the longer is kept."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start - span.end, span.start, span.key)):
        at = bisect_left(kept, span)
        if all(other.end <= span.start or span.end <= other.start for other in kept[max(at - 1, 0) : at + 1]):
            kept.insert(at, span)
    return kept


def _bare(key: str) -> str:
    """Without the signs and spaces that depend on a word's neighbours."""
    return key if key.isalpha() else key.translate(_UNSTABLE)


@lru_cache(maxsize=1 << 14)
def _stems(key: str) -> tuple[str, ...]:
    bare = _bare(key)
    return tuple(bare[:length] for length in range(len(bare) + 1))


def _readings(words: list[str]) -> list[list[str]]:
    """The words' keys, and if some are written like "(co)limit", the keys without and with such prefixes."""
    keys = list(map(word_key, words))
    spelt = {word: forms for word in filter(_OPTIONAL_PREFIX.search, words) if (forms := expand(word))}
    ends = (0, -1) if spelt else ()
    return [keys, *([word_key(spelt[word][end] if word in spelt else word) for word in words] for end in ends)]
