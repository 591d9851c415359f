"""Search as you type: a sorted list of every name from each of its words on, so that a prefix is one slice of it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.identity import term_key
from extractors.identity.tex import plain

LONGEST_SEARCH = 200
# A title's tail is kept to this many characters; a longer search is matched word by word.
LONGEST_ENTRY = 60
# difflib's similarity: one wrong letter in six passes.
NEAR_ENOUGH = 0.8
_WORD = re.compile(r"[^\W_]+|[∞†*]")
_AFTER_ALL = "\U0010ffff"


class Found(NamedTuple):
    """The numbers of the best items, and whether there are others."""

    numbers: list[int]
    has_more: bool


def folded(text: str) -> str:
    """Lower-case words without TeX, accents or punctuation. Unlike a key it leaves a half-typed word as it is."""
    if not text.isascii() or "\\" in text or "$" in text:
        text = "".join(sign for sign in unicodedata.normalize("NFKD", plain(text)) if not unicodedata.combining(sign))
    return " ".join(_WORD.findall(text.casefold()))


class SearchIndex:
    """Items are numbered by the order in which their names are given, which should be best first."""

    def __init__(self, items: Iterable[Iterable[str]]) -> None:
        """A name is a text or a term's key."""
        names = [{folded(name) for name in item} for item in items]
        self._size = max(len(names), 1)
        # An entry's rank is its item's number, put behind all items' if it starts within a name.
        entries = sorted(
            (tail, number + self._size * (tail != name[:LONGEST_ENTRY]))
            for number, own in enumerate(names)
            for name in own
            for tail in _tails(name)
        )
        self._tails = [tail for tail, _ in entries]
        self._ranks = np.array([rank for _, rank in entries], dtype=np.int32)
        self._words = sorted({tail.partition(" ")[0] for tail in self._tails})

    def find(self, typed: str, count: int) -> Found:
        """Whole names, then names and inner words that start as typed, then names with those words in any order.

        If there is none of these, the words are taken to be misspelt.
        """
        typed = typed[:LONGEST_SEARCH]
        readings = [reading for reading in dict.fromkeys((folded(typed), folded(term_key(typed)))) if reading]
        numbers = self._best(readings, count + 1) or self._best(list(map(self._corrected, readings)), count + 1)
        return Found(numbers[:count], len(numbers) > count)

    def _best(self, readings: list[str], count: int) -> list[int]:
        best: dict[int, None] = {}
        for ranks in self._tiers(readings) if readings else ():
            for rank in np.sort(ranks):
                best[int(rank) % self._size] = None
                if len(best) == count:
                    return list(best)
        return list(best)

    def _tiers(self, readings: list[str]) -> Iterator[NDArray[np.int32]]:
        for reading in readings:
            equal = self._between(reading, reading + " ")
            yield equal[equal < self._size]
        yield np.concatenate([self._between(reading, reading + _AFTER_ALL) for reading in readings])
        for reading in readings:
            having = [self._between(word, word + _AFTER_ALL) % self._size for word in set(reading.split())]
            yield reduce(lambda few, many: few[np.isin(few, many)], sorted(having, key=len))

    def _between(self, low: str, high: str) -> NDArray[np.int32]:
        return self._ranks[bisect_left(self._tails, low) : bisect_left(self._tails, high)]

    def _corrected(self, reading: str) -> str:
        def nearest(word: str) -> str:
            alike = self._words[bisect_left(self._words, word[0]) : bisect_left(self._words, word[0] + _AFTER_ALL)]
            return next(iter(get_close_matches(word, alike, 1, NEAR_ENOUGH)), word)

        return " ".join(
            word if len(self._between(word, word + _AFTER_ALL)) else nearest(word) for word in reading.split()
        )


def _tails(name: str) -> Iterator[str]:
    start = 0
    for word in name.split():
        yield name[start : start + LONGEST_ENTRY]
        start += len(word) + 1
