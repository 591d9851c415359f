"""How mathematical each word of English is, known before a corpus is read: see docs/connectivity.md."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from extractors.termhood.background import stems
from kg.knowledge.network.incidence import Scores
from kg.knowledge.network.words import Words

TABLE = Path(__file__).with_name("word_weights.npz")
# Each text is taken to hold so many neutral words too, so that a short one is not judged by luck.
BENEFIT_OF_DOUBT = 10


def word_weights(words: Sequence[str]) -> Scores:
    """About 25 for "functor" and -10 for "flour". A coined word takes after its stem; an unknown one has NaN."""
    table = _table()

    def inherited(word: str) -> float:
        return next((table[stem] for stem in stems(word) if stem in table), np.nan)

    return np.array([table[word] if word in table else inherited(word) for word in words], np.float64)


def name_weights(keys: Sequence[str]) -> Scores:
    """The mean weight of each key's known words."""
    split = [key.split() for key in keys]
    weights = word_weights(list(chain.from_iterable(split)))
    names, known = np.repeat(np.arange(len(keys)), list(map(len, split))), ~np.isnan(weights)
    return np.bincount(names[known], weights[known], len(keys)) / np.maximum(np.bincount(names, known, len(keys)), 1)


def odds_of_mathematics(words: Words, weights: Scores) -> tuple[Scores, Scores]:
    """Each document's log-odds of being mathematics, by its wording alone, and its length in that reckoning."""
    counted = words.times.sqrt()
    length = ~np.isnan(weights) @ counted + BENEFIT_OF_DOUBT
    return np.nan_to_num(weights) @ counted / length, length


@cache
def _table() -> dict[str, int]:
    with np.load(TABLE) as arrays:
        return dict(zip(arrays["words"].tobytes().decode().split("\n"), arrays["weights"].tolist(), strict=True))
