"""The shipped tagger: summed word features, then a few residual convolutions. It needs NumPy alone.

Weights and activations are small whole numbers, so every sum is exact in 32-bit floats. A tag therefore cannot
depend on the order in which a matrix library adds, and so neither on the batch nor on the machine.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from extractors.language.reading import FORMULA_TAG, is_formula, reading

WEIGHTS = Path(__file__).with_name("tagger.npz")
WIDTH = 96
DILATIONS = (1, 1, 2, 1)  # how far each layer looks to either side
GAP = max(DILATIONS)  # empty rows between sentences, so that none sees another
UNIT = 32  # the whole number that stands for an activation of 1
LIMIT = 400  # the largest activation: 3 * WIDTH * LIMIT * 127 < 2 ** 24
BLOCK_TOKENS = 1_024  # a block's activations stay in the processor's cache
CACHED_WORDS = 1 << 16

_FORMULA_FEATURE, _ANY_FORMULA = "formula", "$x$"
_REPEATS = re.compile(r"(.)\1+")
_SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "x" * 26 + "X" * 26 + "d" * 10
)
FEATURES = 13


def word_features(word: str) -> list[str]:
    """`FEATURES` facts about a token, empty where they do not apply."""
    if is_formula(word):
        return [_FORMULA_FEATURE] + [""] * (FEATURES - 1)
    plain = reading(word)
    small = plain.lower()
    modifier, _, head = small.rpartition("-")
    return [
        f"w:{small}",
        f"h:{head}",
        f"m:{modifier}" if modifier else "",
        "c:" + _REPEATS.sub(r"\1\1", plain.translate(_SHAPES))[:8],
        *[f"p:{head[:size]}" if len(head) > size else "" for size in (2, 4)],
        *[f"s:{head[-size:]}" if len(head) >= size else "" for size in range(1, 8)],
    ]


def layout(lengths: Sequence[int]) -> NDArray[np.int64]:
    """The row of each token, when sentences of these lengths are stacked with a gap before each."""
    return np.arange(sum(lengths)) + GAP * np.repeat(np.arange(1, len(lengths) + 1), lengths)


class Tagger:
    """Penn Treebank tags; a formula's is always `SYM`."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        with np.load(weights) as arrays:
            self._row = dict(zip(arrays["features"].tobytes().decode().split("\n"), count()))
            self._tags = np.array(arrays["tags"].tolist(), object)
            self._embeddings = arrays["embeddings"]
            *self._layers, self._output = [
                [arrays[f"{part}{layer}"].astype(np.float32) for part in ("weights", "scale", "bias")]
                for layer in range(len(DILATIONS) + 1)
            ]
        self._rows = lru_cache(CACHED_WORDS)(self._feature_rows)

    def tag(self, words: Sequence[str], lengths: Sequence[int]) -> list[str]:
        """The tags of `words`, which fall into sentences of these `lengths`."""
        if not words:
            return []
        number = dict(zip(dict.fromkeys(words), count()))
        types = np.fromiter(map(number.__getitem__, words), np.intp, len(words))
        # Formulas are most of the distinct tokens, and all read alike.
        rows = [self._rows(_ANY_FORMULA if is_formula(word) else word) for word in number]
        features = np.frombuffer(b"".join(rows), np.int32).reshape(-1, FEATURES)
        vectors = np.zeros((len(number), WIDTH), np.int16)
        for column in features.T:
            vectors += self._embeddings[column]
        vectors.clip(-LIMIT, LIMIT, out=vectors)
        bounds = np.cumsum([0, *lengths])
        cuts = sorted({*np.searchsorted(bounds, range(0, len(words), BLOCK_TOKENS)).tolist(), len(lengths)})
        best = [self._best(vectors[types[bounds[a] : bounds[b]]], lengths[a:b]) for a, b in pairwise(cuts)]
        tags = self._tags[np.concatenate(best)]
        tags[features[types, 0] == self._row[_FORMULA_FEATURE]] = FORMULA_TAG
        return tags.tolist()

    def _feature_rows(self, word: str) -> bytes:
        return np.array([self._row.get(feature, 0) for feature in word_features(word)], np.int32).tobytes()

    def _best(self, vectors: NDArray[np.int16], lengths: Sequence[int]) -> NDArray[np.intp]:
        rows = layout(lengths)
        state = np.zeros((rows[-1] + 1 + GAP, WIDTH), np.float32)
        state[rows] = vectors
        gaps = np.ones(len(state), bool)
        gaps[rows] = False
        inner, stop = state[GAP:-GAP], len(state) - GAP
        for reach, (weights, scale, bias) in zip(DILATIONS, self._layers, strict=True):
            change = np.hstack([state[GAP - reach : stop - reach], inner, state[GAP + reach : stop + reach]]) @ weights
            change *= scale
            change += bias
            inner += np.rint(change, out=change).clip(0, LIMIT, out=change)
            inner.clip(-LIMIT, LIMIT, out=inner)
            state[gaps] = 0
        weights, scale, bias = self._output
        return (state[rows] @ weights * scale + bias).argmax(axis=1)
