"""What is known of words and phrases before a corpus is read: see docs/models/termhood.md."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from extractors.identity.english import PREFIXES

DATA = Path(__file__).with_name("data")
WORD_COLUMNS = ("rarity", "mathematics", "elsewhere", "technical", "substance", "as_head", "as_modifier")
PHRASE_COLUMNS = ("documents", "sources", "whole", "plural", "defined", "indefinite")
# Logarithms of counts are stored in a byte each, as whole steps of this size.
LOG_STEP = 0.05
# An unknown word takes after a known stem of at least so many letters: "quasimonad" after "monad".
SHORTEST_STEM = 4
_LONGEST_PREFIX = max(map(len, PREFIXES))
MOST_PREFIXES = 8  # More than any real word has.


@dataclass(frozen=True, slots=True)
class Background:
    """Row 0 of `word_table` is for unknown words. Phrases are filed by the sorted checksums of their keys."""

    word_rows: Mapping[str, int]
    word_table: NDArray[np.float32]
    checksums: NDArray[np.uint32]
    phrase_table: NDArray[np.uint8]

    def words(self, words: Sequence[str]) -> NDArray[np.float32]:
        """`WORD_COLUMNS` for each word's key."""
        own = self.word_table[[self.word_rows.get(word, 0) for word in words]]
        inherited = self.word_table[[self.word_rows.get(word) or self._stem_row(word) for word in words]]
        split = WORD_COLUMNS.index("technical")
        return np.hstack([own[:, :split], inherited[:, split:]])

    def phrases(self, keys: Sequence[str]) -> NDArray[np.float32]:
        """`PHRASE_COLUMNS` for each key: zeros for a phrase that was not seen."""
        wanted = checksums(keys)
        rows = np.searchsorted(self.checksums, wanted) % len(self.checksums)
        return self.phrase_table[rows] * (self.checksums[rows] == wanted)[:, None] * np.float32(LOG_STEP)

    def are_english(self, keys: Sequence[str]) -> NDArray[np.bool_]:
        """Whether each key is one word that general English has too, as "group" is and "groupoid" is not."""
        rarity = self.word_table[:, WORD_COLUMNS.index("rarity")]
        return rarity[[self.word_rows.get(key, 0) for key in keys]] < rarity[0]

    def _stem_row(self, word: str) -> int:
        return next(filter(None, map(self.word_rows.get, stems(word))), 0)


def stems(word: str, runs: int = MOST_PREFIXES) -> Iterator[str]:
    """What is left of a word without each run of prefixes that it starts with, longest first."""
    for cut in range(2, min(len(word) - SHORTEST_STEM, _LONGEST_PREFIX) + 1):
        if runs and word[:cut] in PREFIXES:
            yield word[cut:]
            yield from stems(word[cut:], runs - 1)


def checksums(keys: Sequence[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(crc32, map(str.encode, keys)), np.uint32, len(keys))


@cache
def load_background() -> Background:
    with np.load(DATA / "background.npz") as arrays:
        words = arrays["words"].tobytes().decode().split("\n")
        rows = dict(zip(words, range(1, len(words) + 1), strict=True))
        return Background(rows, arrays["word_table"].astype(np.float32), arrays["checksums"], arrays["phrase_table"])


def is_common_word(key: str) -> bool | None:
    """Whether a word is written in lower case within a sentence; None if it has not been seen."""
    return _casing().get(key)


@cache
def _casing() -> dict[str, bool]:
    words = (DATA / "casing.txt").read_text(encoding="utf-8").split()
    return {word.lower(): word.islower() for word in words}
