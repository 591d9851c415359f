"""Which words stand in which documents, whether or not they belong to a term."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack

from kg.knowledge.network.incidence import Scores


@dataclass(frozen=True, slots=True)
class Words:
    """`times` has a row for each of `keys` and a column for each document: how many of its sentences hold the word."""

    keys: list[str]
    times: csr_array

    @classmethod
    def of(cls, documents: Sequence[Mapping[str, int]]) -> "Words":
        """From each document's `sentences_by_word`. The keys are sorted, since these have the order of sets."""
        row = dict(zip(sorted(set().union(*documents)), count()))
        rows = np.fromiter(map(row.__getitem__, chain.from_iterable(documents)), np.intc)
        times = np.fromiter(chain.from_iterable(each.values() for each in documents), np.float32)
        starts = np.cumsum([0, *map(len, documents)], dtype=np.intc)
        return cls(list(row), csc_array((times, rows, starts), (len(row), len(documents))).tocsr())

    @classmethod
    def joined(cls, parts: Sequence["Words"]) -> "Words":
        """Those of the parts' documents, one after another."""
        row = dict(zip(sorted(set().union(*(part.keys for part in parts))), count()))

        def renumbered(part: Words) -> csc_array:
            times, rows = part.times.tocsc(), np.fromiter(map(row.__getitem__, part.keys), np.intc)
            return csc_array((times.data, rows[times.indices], times.indptr), (len(row), times.shape[1]))

        return cls(list(row), hstack(list(map(renumbered, parts)), format="csc").tocsr())

    @property
    def documents(self) -> csr_array:
        """The same matrix, of ones."""
        return self.times.sign()

    @property
    def sentences(self) -> Scores:
        return self.times.sum(axis=1, dtype=np.float64)
