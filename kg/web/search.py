"""Search as you type: a sorted list of every name from each of its words on, so that a prefix is one slice of it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.identity import term_key
from extractors.identity.tex import plain, unaccented
from kg.querying.searching import is_notation

LONGEST_SEARCH = 200
# A title's tail is kept to this many characters; a longer search is matched word by word.
LONGEST_ENTRY = 60
# difflib's similarity: one wrong letter in six passes.
NEAR_ENOUGH = 0.8
_WORD = re.compile(r"[^\W_]+|[∞†*]")
_NUMBERS = {"zero": "0", "one": "1", "two": "2", "three": "3", "four": "4", "oo": "∞"}
_NAMES_OF_NUMBERS = {sign: name for name, sign in _NUMBERS.items() if sign.isdigit()}
_AFTER_ALL = "\U0010ffff"


class Found(NamedTuple):
    """The numbers of the best items, and whether there are others."""

    numbers: list[int]
    has_more: bool


def folded(text: str) -> str:
    """Lower-case words without TeX, accents or punctuation. Unlike a key it leaves a half-typed word as it is."""
    if not text.isascii() or "\\" in text or "$" in text:
        text = unaccented(plain(text))
    return " ".join(_WORD.findall(text.casefold()))


def initial(name: str) -> str:
    """The letter that an index has it under, or "#" for digits and symbols."""
    first = folded(name)[:1].upper()
    return first if "A" <= first <= "Z" else "#"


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
        self._inner: dict[str, list[str]] = {}
        for word in self._words:
            self._inner.setdefault(word[1:3], []).append(word)

    def find(self, typed: str, count: int, *, forgiving: bool = True) -> Found:
        """Whole names, then names and inner words that start as typed, then names with those words in any order.

        If there is none of these, a `forgiving` search takes the words to be misspelt. Notation is taken only as
        it stands: "H^A" is neither the words H and A nor the start of "Hausdorff".
        """
        typed = typed[:LONGEST_SEARCH]
        are_words = len(typed) < 2 or not is_notation(typed)
        readings = _readings(typed) if are_words else list(filter(None, (folded(typed), folded(term_key(typed)))))
        numbers = self._best(readings, count + 1, are_words)
        if forgiving and are_words and not numbers:
            numbers = self._best(list(dict.fromkeys(map(self._corrected, readings[:2]))), count + 1)
        return Found(numbers[:count], len(numbers) > count)

    def _best(self, readings: list[str], count: int, in_any_order: bool = True) -> list[int]:
        best: dict[int, None] = {}
        for ranks in self._tiers(readings, in_any_order) if readings else ():
            for rank in np.unique(ranks)[: 2 * (count + len(best))].tolist():  # An item has at most two ranks.
                best[rank % self._size] = None
                if len(best) == count:
                    return list(best)
        return list(best)

    def _tiers(self, readings: list[str], in_any_order: bool) -> Iterator[NDArray[np.int32]]:
        for reading in readings:
            equal = self._between(reading, reading + " ")
            yield equal[equal < self._size]
        yield np.concatenate([self._between(reading, reading + _AFTER_ALL) for reading in readings])
        for reading in (reading for reading in readings if " " in reading and in_any_order):
            having = [self._between(word, word + _AFTER_ALL) % self._size for word in set(reading.split())]
            yield reduce(lambda few, many: few[np.isin(few, many)], sorted(having, key=len))

    def _between(self, low: str, high: str) -> NDArray[np.int32]:
        return self._ranks[bisect_left(self._tails, low) : bisect_left(self._tails, high)]

    def _corrected(self, reading: str) -> str:
        return " ".join(word if self._starting(word) else self._nearest(word) for word in reading.split())

    def _nearest(self, word: str) -> str:
        """Two words run together, or a word that is like it and starts alike but for its first letter."""
        halves = ((word[:at], word[at:]) for at in range(3, len(word) - 2))
        if pair := next((pair for pair in halves if all(half in self._starting(half)[:1] for half in pair)), None):
            return " ".join(pair)
        others = (*self._starting(word[1:3]), *self._inner.get(word[1:3], ()), *self._inner.get(word[:2], ()))
        alike = {*self._starting(word[0]), *(others if len(word) > 3 else ())}
        return next(iter(get_close_matches(word, sorted(alike), 1, NEAR_ENOUGH)), word)

    def _starting(self, start: str) -> list[str]:
        return self._words[bisect_left(self._words, start) : bisect_left(self._words, start + _AFTER_ALL)]


@lru_cache(maxsize=64)
def _readings(typed: str) -> list[str]:
    """As typed, as a key, with numbers and TeX's names as their signs, and with each two words closed up."""
    words = folded(typed).split()
    signs = [_NUMBERS.get(word) or (sign if len(sign := folded(f"\\{word}")) == 1 else word) for word in words]
    closed = (" ".join([*words[:at], words[at] + words[at + 1], *words[at + 2 :]]) for at in range(len(words[:6]) - 1))
    spelt = (typed, *closed, " ".join(signs), " ".join(_NAMES_OF_NUMBERS.get(word, word) for word in words))
    readings = (reading for each in spelt for reading in (folded(each), folded(term_key(each))))
    return list(filter(None, dict.fromkeys(readings)))


def _tails(name: str) -> Iterator[str]:
    start = 0
    for word in name.split():
        yield name[start : start + LONGEST_ENTRY]
        start += len(word) + 1
