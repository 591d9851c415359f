"""Which words stand in which documents, whether or not they belong to a term."""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csc_array, csr_array

from kg.knowledge.network.incidence import Scores


@dataclass(frozen=True, slots=True)
class Words:
    """`times` has a row for each of `keys` and a column for each document: how many of its sentences hold the word."""

    keys: list[str]
    times: csr_array

    @property
    def documents(self) -> csr_array:
        """The same matrix, of ones."""
        return self.times.sign()

    @property
    def sentences(self) -> Scores:
        return self.times.sum(axis=1, dtype=np.float64)


class WordCounter:
    def __init__(self) -> None:
        self._rows: defaultdict[str, int] = defaultdict(count().__next__)
        self._found, self._times, self._starts = array("i"), array("i"), array("q", [0])

    def add(self, times: Mapping[str, int]) -> None:
        """Count one more document, from its `sentences_by_word`."""
        self._found.extend(map(self._rows.__getitem__, times))
        self._times.extend(times.values())
        self._starts.append(len(self._found))

    def words(self) -> Words:
        """In alphabetical order, since they were met in the order of sets."""
        keys = sorted(self._rows)
        shape = (len(keys), len(self._starts) - 1)
        times = csc_array((self._times, self._found, self._starts), shape).tocsr()[[self._rows[key] for key in keys]]
        return Words(keys, times.astype(np.float32))
