"""Per-term counts of mentions. Tallies of parts of a corpus merge exactly, in any order or grouping."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from extractors.text import Mention

# Weights are summed as whole millionths: a sum of floats would depend on how the corpus was divided.
WEIGHT_UNITS = 1_000_000


@dataclass(frozen=True, slots=True)
class Tally:
    """Row `i` of each column describes `keys[i]`; the keys are sorted.

    `cues[i, b]` counts the mentions with bit `b` set, `peak[i]` the most mentions in any one text.
    """

    texts: int
    words: int
    keys: Sequence[str]
    frequency: NDArray[np.int64]
    documents: NDArray[np.int64]
    peak: NDArray[np.int64]
    weight_units: NDArray[np.int64]
    cues: NDArray[np.int32]
    forms: Counter[tuple[str, str]]

    @property
    def weight(self) -> NDArray[np.float64]:
        return self.weight_units / WEIGHT_UNITS


def tally(texts: Sequence[Sequence[Mention]], words: int) -> Tally:
    """Count the mentions of some texts, which have `words` tokens between them."""
    mentions = list(chain.from_iterable(texts))
    keys, forms, _, _, cues, weights = zip(*mentions, strict=True) if mentions else ((),) * 6
    distinct, rows = _number(keys)
    size = len(distinct)
    text = np.repeat(np.arange(len(texts)), [len(found) for found in texts])
    pairs, in_text = np.unique(text * size + rows, return_counts=True)
    pair_rows = pairs % max(size, 1)
    peak = np.zeros(size, np.int64)
    np.maximum.at(peak, pair_rows, in_text)
    weight = np.zeros(size, np.int64)
    np.add.at(weight, rows, np.rint(np.array(weights) * WEIGHT_UNITS).astype(np.int64))
    bits = np.array(cues, np.uint64)
    cue_counts = np.zeros((size, int(bits.max(initial=0)).bit_length()), np.int32)
    for bit in range(cue_counts.shape[1]):
        cue_counts[:, bit] = np.bincount(rows[bits & np.uint64(1 << bit) != 0], minlength=size)
    frequency, documents = np.bincount(rows, minlength=size), np.bincount(pair_rows, minlength=size)
    spellings = Counter(zip(keys, forms, strict=True))
    return Tally(len(texts), words, distinct, frequency, documents, peak, weight, cue_counts, spellings)


def merge(parts: Sequence[Tally]) -> Tally:
    """The tally of all the parts' texts together. `cues` is as wide as the highest bit that was ever set."""
    keys, rows = _number([key for part in parts for key in part.keys])
    frequency, documents, peak, weight = np.zeros((4, len(keys)), np.int64)
    cues = np.zeros((len(keys), max((part.cues.shape[1] for part in parts), default=0)), np.int32)
    forms: Counter[tuple[str, str]] = Counter()
    for part in parts:
        own, rows = np.split(rows, [len(part.keys)])
        frequency[own] += part.frequency
        documents[own] += part.documents
        peak[own] = np.maximum(peak[own], part.peak)
        weight[own] += part.weight_units
        cues[own, : part.cues.shape[1]] += part.cues
        forms.update(part.forms)
    texts, words = sum(part.texts for part in parts), sum(part.words for part in parts)
    return Tally(texts, words, keys, frequency, documents, peak, weight, cues, forms)


def forms_by_key(counts: Tally, keys: Iterable[str]) -> dict[str, dict[str, int]]:
    """How often each of `keys` was written in each way."""
    found: dict[str, dict[str, int]] = {key: {} for key in keys}
    for (key, form), times in counts.forms.items():
        if key in found:
            found[key][form] = times
    return found


def _number(keys: Sequence[str]) -> tuple[list[str], NDArray[np.int64]]:
    distinct = sorted(set(keys))
    row = dict(zip(distinct, count()))
    return distinct, np.fromiter(map(row.__getitem__, keys), np.int64, len(keys))
