"""Each term's strongest neighbours, in time and space linear in the mentions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kg.knowledge.network.incidence import Incidence, Rows, Scores, places, row_numbers, sizes

# A term keeps one neighbour more than it has sentences, up to this many: one sentence is little evidence.
MOST_NEIGHBOURS = 8
# A sentence with more terms is a list or a table. It proposes pairs only within groups of this many.
WIDEST_SENTENCE = 32
# A pair seen this often gets half its association: pointwise mutual information overrates rare pairs.
HALF_TRUST = 3
# Pairs that meet no more often than chance predicts still rank by how often they do.
LEAST_ASSOCIATION = 0.01
_TERMS_AT_ONCE, _PAIRS_AT_ONCE = 1024, 16_384


class Edges(NamedTuple):
    """Columns, in order of `first` and then `second`, which is the greater."""

    first: Rows
    second: Rows
    sentences: Rows
    documents: Rows
    strength: Scores

    def neighbours(self) -> Iterator[tuple[int, int]]:
        """Each edge from both ends, strongest first."""
        order = np.argsort(-self.strength, kind="stable")
        for a, b in zip(self.first[order].tolist(), self.second[order].tolist(), strict=True):
            yield from ((a, b), (b, a))


def cooccurrences(incidence: Incidence, keys: Sequence[str]) -> Edges:
    """A term and a phrase within it always meet, which says nothing, so they are never neighbours."""
    by_term = incidence.sentences
    padded = [f" {key} " for key in keys]
    # A key closes up prefixes, so "pseudodouble category" holds "double category". "Comonad" does not hold "monad".
    inner = [f"{key} " if " " in key else f" {key} " for key in keys]
    room = np.minimum(sizes(by_term) + 1, MOST_NEIGHBOURS).tolist()
    pairs = set()
    for a, b in _best_partners(by_term, incidence.whole):
        if room[a] and inner[a] not in padded[b] and inner[b] not in padded[a]:
            room[a] -= 1
            pairs.add(a * len(keys) + b if a < b else b * len(keys) + a)
    first, second = np.divmod(np.array(sorted(pairs), np.int64), max(len(keys), 1))
    together = _shared(by_term, first, second)
    strength = _strength(together, sizes(by_term)[first], sizes(by_term)[second], by_term.shape[1])
    return Edges(first, second, together, _shared(incidence.documents, first, second), strength)


def _strength(together: Rows, first: Rows, second: Rows, sentences: int) -> Scores:
    """Normalised pointwise mutual information (Bouma 2009), discounted for small counts."""
    joint = np.log(together / (sentences + 1))
    chance = np.log(first / (sentences + 1)) + np.log(second / (sentences + 1))
    association = np.maximum(chance / joint - 1, LEAST_ASSOCIATION)
    return np.round(association * together / (together + HALF_TRUST), 4)


def _best_partners(by_term: csr_array, whole: csr_array) -> Iterator[tuple[int, int]]:
    """Each term with each of its best few partners, best first.

    A partner counts only where it stands whole, or "law" would follow "distributive law" everywhere.
    """
    groups, by_group = _groups(by_term, whole)
    counts = sizes(by_term)
    for start in range(0, by_term.shape[0], _TERMS_AT_ONCE):
        met = groups[start : start + _TERMS_AT_ONCE] @ by_group
        term, partner = row_numbers(met) + start, met.indices.astype(np.int64)
        strength = _strength(met.data.astype(np.int64), counts[term], counts[partner], by_term.shape[1])
        # One sort of whole numbers: by term, then strength, then the partner's rank.
        order = np.sort((term - start) << 48 | np.rint((1 - strength) * 10_000).astype(np.int64) << 32 | partner)
        # Spare partners stand in for the term itself and for nested phrases.
        best = order[places(met) < 2 * np.minimum(counts[term] + 2, MOST_NEIGHBOURS) + 2]
        yield from zip(((best >> 48) + start).tolist(), (best & 0xFFFFFFFF).tolist(), strict=True)


def _groups(by_term: csr_array, whole: csr_array) -> tuple[csr_array, csr_array]:
    """Sentences cut into groups of terms: the groups of each term, and the terms that stand whole in each group."""
    marked = csr_array((by_term + whole).T)
    parts = -(-sizes(marked) // WIDEST_SENTENCE)
    offsets = WIDEST_SENTENCE * (np.arange(parts.sum()) - np.repeat(np.cumsum(parts) - parts, parts))
    starts = np.append(np.repeat(marked.indptr[:-1], parts) + offsets, marked.nnz).astype(marked.indptr.dtype)
    by_group = csr_array((marked.data, marked.indices, starts), (len(offsets), by_term.shape[0]))
    groups = csr_array(by_group.T)
    groups.data[:] = 1
    by_group.data -= 1
    by_group.eliminate_zeros()
    return groups, by_group


def _shared(matrix: csr_array, first: Rows, second: Rows) -> Rows:
    """How many columns each pair of rows shares. It walks the shorter row, so a term found everywhere costs little."""
    swap = sizes(matrix)[first] > sizes(matrix)[second]
    shorter, longer = np.where(swap, second, first), np.where(swap, first, second)
    entries = row_numbers(matrix) * matrix.shape[1] + matrix.indices

    def shared(pairs: Rows) -> Rows:
        walked = matrix[shorter[pairs]]
        pair = row_numbers(walked)
        wanted = longer[pairs][pair] * matrix.shape[1] + walked.indices
        return np.bincount(pair[entries.take(entries.searchsorted(wanted), mode="clip") == wanted], None, len(pairs))

    return np.concatenate(list(map(shared, np.array_split(np.arange(len(first)), len(first) // _PAIRS_AT_ONCE + 1))))
