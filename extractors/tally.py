"""Per-term counts of mentions. Tallies of parts of a corpus merge exactly, in any order or grouping."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from operator import add, sub

import msgspec
import numpy as np
from numpy.typing import NDArray

from extractors.text import Mention

# Weights are summed as whole millionths: a sum of floats would depend on how the corpus was divided.
WEIGHT_UNITS = 1_000_000
Numbers = NDArray[np.int64]


class Mentions(msgspec.Struct, array_like=True, gc=False):
    """One text's mentions, compactly. Each distinct spelling has a key and a form; the rest are arrays as bytes."""

    keys: Sequence[str] = ()
    forms: Sequence[str] = ()
    spellings: bytes = b""
    starts: bytes = b""
    lengths: bytes = b""
    cues: bytes = b""
    weights: bytes = b""

    @classmethod
    def of(cls, mentions: Iterable[Mention]) -> "Mentions":
        if not (columns := list(zip(*mentions, strict=True))):
            return cls()
        keys, forms, starts, ends, cues, weights = columns
        written = list(zip(keys, forms, strict=True))
        number = dict(zip(dict.fromkeys(written), count()))
        numbers = map(number.__getitem__, written), starts, map(sub, ends, starts), cues, weights
        packed = (array(code, column).tobytes() for code, column in zip(_TYPES.values(), numbers, strict=True))
        return cls(*zip(*number, strict=True), *packed)  # type: ignore[arg-type]

    def __iter__(self) -> Iterator[Mention]:
        spellings, starts, lengths, cues, weights = (array(code, getattr(self, name)) for name, code in _TYPES.items())
        keys, forms = map(self.keys.__getitem__, spellings), map(self.forms.__getitem__, spellings)
        return map(Mention, keys, forms, starts, map(add, starts, lengths), cues, weights)


_TYPES = {"spellings": "i", "starts": "i", "lengths": "i", "cues": "Q", "weights": "d"}


class Columns:
    """The mentions of several texts, run together. `texts` has the number of each one's text."""

    def __init__(self, texts: Sequence[Mentions]) -> None:
        self._mentions = texts
        self.keys = list(chain.from_iterable(text.keys for text in texts))
        self.texts = np.repeat(np.arange(len(texts)), [len(text.spellings) // 4 for text in texts])
        self.spellings = self["spellings"] + np.cumsum([0, *(len(text.keys) for text in texts)])[self.texts]

    def __getitem__(self, name: str) -> NDArray:
        return np.frombuffer(b"".join([getattr(text, name) for text in self._mentions]), _TYPES[name])


@dataclass(frozen=True, slots=True)
class Spellings:
    """The key of row `rows[i]` is written `forms[i]` so many `times[i]`. They are in order of row and form."""

    rows: Numbers
    forms: Sequence[str]
    times: Numbers

    @classmethod
    def summed(cls, rows: Numbers, forms: Sequence[str], times: Numbers) -> "Spellings":
        distinct, numbers = _number(forms)
        pairs, places = np.unique(rows * len(distinct) + numbers, return_inverse=True)
        rows, numbers = np.divmod(pairs, max(len(distinct), 1))
        return cls(rows, [distinct[number] for number in numbers.tolist()], _sums(places, times, len(pairs)))


@dataclass(frozen=True, slots=True)
class Tally:
    """Row `i` of each column describes `keys[i]`; the keys are sorted.

    `cues[i, b]` counts the mentions with bit `b` set, `peak[i]` the most mentions in any one text.
    """

    texts: int
    words: int
    keys: Sequence[str]
    frequency: Numbers
    documents: Numbers
    peak: Numbers
    weight_units: Numbers
    cues: NDArray[np.int32]
    spellings: Spellings

    @property
    def weight(self) -> NDArray[np.float64]:
        return self.weight_units / WEIGHT_UNITS

    @property
    def forms(self) -> Counter[tuple[str, str]]:
        """How often each key was written in each way. `forms_by_key` is quicker for some of them."""
        written = zip(map(self.keys.__getitem__, self.spellings.rows.tolist()), self.spellings.forms, strict=True)
        return Counter(dict(zip(written, self.spellings.times.tolist(), strict=True)))


def tally(texts: Sequence[Mentions | Iterable[Mention]], words: int) -> Tally:
    """Count the mentions of some texts, which have `words` tokens between them."""
    packed = [text if isinstance(text, Mentions) else Mentions.of(text) for text in texts]
    columns = Columns(packed)
    keys, row_of = _number(columns.keys)
    rows, size = row_of[columns.spellings], len(keys)
    pairs, in_text = np.unique(columns.texts * size + rows, return_counts=True)
    pair_rows = pairs % max(size, 1)
    peak = np.zeros(size, np.int64)
    np.maximum.at(peak, pair_rows, in_text)
    frequency, documents = np.bincount(rows, minlength=size), np.bincount(pair_rows, minlength=size)
    weight = _sums(rows, np.rint(columns["weights"] * WEIGHT_UNITS).astype(np.int64), size)
    forms = list(chain.from_iterable(text.forms for text in packed))
    spellings = Spellings.summed(row_of, forms, np.bincount(columns.spellings, minlength=len(forms)))
    cues = _bit_counts(rows, columns["cues"], size)
    return Tally(len(texts), words, keys, frequency, documents, peak, weight, cues, spellings)


def merge(parts: Sequence[Tally]) -> Tally:
    """The tally of all the parts' texts together. `cues` is as wide as the highest bit that was ever set."""
    keys, rows = _number([key for part in parts for key in part.keys])
    frequency, documents, peak, weight = np.zeros((4, len(keys)), np.int64)
    cues = np.zeros((len(keys), max((part.cues.shape[1] for part in parts), default=0)), np.int32)
    spelt, times = [rows[:0]], [rows[:0]]
    for part in parts:
        own, rows = np.split(rows, [len(part.keys)])
        frequency[own] += part.frequency
        documents[own] += part.documents
        peak[own] = np.maximum(peak[own], part.peak)
        weight[own] += part.weight_units
        cues[own, : part.cues.shape[1]] += part.cues
        spelt.append(own[part.spellings.rows])
        times.append(part.spellings.times)
    forms = [form for part in parts for form in part.spellings.forms]
    spellings = Spellings.summed(np.concatenate(spelt), forms, np.concatenate(times))
    texts, words = sum(part.texts for part in parts), sum(part.words for part in parts)
    return Tally(texts, words, keys, frequency, documents, peak, weight, cues, spellings)


def split(whole: Tally, bounds: Sequence[str]) -> Iterator[Tally]:
    """The keys before the first bound, those from there to the second, and so on. Each has all the texts and words."""
    spelt = whole.spellings
    for first, stop in pairwise([0, *(bisect_left(whole.keys, bound) for bound in bounds), len(whole.keys)]):
        own = slice(*np.searchsorted(spelt.rows, [first, stop]))
        spellings = Spellings(spelt.rows[own] - first, spelt.forms[own], spelt.times[own])
        frequency, documents, peak, weight, cues = (column[first:stop] for column in _counts(whole))
        yield Tally(
            whole.texts, whole.words, whole.keys[first:stop], frequency, documents, peak, weight, cues, spellings
        )


def join(parts: Sequence[Tally]) -> Tally:
    """The inverse of `split`."""
    firsts = np.cumsum([0, *(len(part.keys) for part in parts)])
    spellings = Spellings(
        np.concatenate([part.spellings.rows + first for part, first in zip(parts, firsts, strict=False)]),
        [form for part in parts for form in part.spellings.forms],
        np.concatenate([part.spellings.times for part in parts]),
    )
    frequency, documents, peak, weight, cues = map(np.concatenate, zip(*map(_counts, parts), strict=True))
    keys = [key for part in parts for key in part.keys]
    return Tally(parts[0].texts, parts[0].words, keys, frequency, documents, peak, weight, cues, spellings)


def forms_by_key(counts: Tally, keys: Iterable[str]) -> dict[str, dict[str, int]]:
    """How often each of `keys` was written in each way."""
    forms, times = counts.spellings.forms, counts.spellings.times.tolist()
    firsts = np.searchsorted(counts.spellings.rows, np.arange(len(counts.keys) + 1)).tolist()

    def written(key: str) -> dict[str, int]:
        row = bisect_left(counts.keys, key)
        if row == len(counts.keys) or counts.keys[row] != key:
            return {}
        return {forms[place]: times[place] for place in range(firsts[row], firsts[row + 1])}

    return {key: written(key) for key in keys}


def _counts(part: Tally) -> Sequence[NDArray]:
    return part.frequency, part.documents, part.peak, part.weight_units, part.cues


def _number(keys: Sequence[str]) -> tuple[list[str], Numbers]:
    distinct = sorted(set(keys))
    row = dict(zip(distinct, count()))
    return distinct, np.fromiter(map(row.__getitem__, keys), np.int64, len(keys))


def _sums(rows: Numbers, values: Numbers, size: int) -> Numbers:
    sums = np.zeros(size, np.int64)
    np.add.at(sums, rows, values)
    return sums


def _bit_counts(rows: Numbers, numbers: NDArray[np.uint64], size: int) -> NDArray[np.int32]:
    width = int(numbers.max(initial=0)).bit_length()
    bits = np.unpackbits(numbers.astype("<u8").view(np.uint8), bitorder="little")
    mention, bit = np.divmod(np.flatnonzero(bits.view(bool)), 64)
    return np.bincount(rows[mention] * width + bit, minlength=size * width).reshape(size, width).astype(np.int32)
