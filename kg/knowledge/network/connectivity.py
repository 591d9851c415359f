"""How close each term is to the domain's core, by a random walk between documents that share words.

Isolation is distance from the core, not a lack of neighbours: off-topic terms keep company with each other. The walk
uses all the words because a good extractor finds too few terms in an off-topic document to place it.
"""

import numpy as np
from scipy.sparse import csr_array

from kg.knowledge.network.incidence import Rows, Scores, sizes

# The settings were chosen on TAC mixed with other Inspec abstracts than the first 40, with SciERC and with PlanetMath.
# The walk goes on with this probability at each step, and restarts otherwise.
GOING_ON = 0.8
STEPS = 8
# The anchors make up this much of the core, and the extractor's terms at large the rest.
ANCHORS_SHARE = 0.7
# Each document is taken to hold so many average words too, so that a short one is not judged by luck.
BENEFIT_OF_DOUBT = 10
# Distances are measured in the corpus's median deviation, but at least this, lest a uniform corpus lose its fringe.
LEAST_DEVIATION = 0.06
# So many deviations change the odds of a score by a factor of e.
SCALE = 2.8
DEFAULT_THRESHOLD = 0.3
# When the far documents and their like are this share of the corpus, they are a second field. It is less than a fifth
# because not all of such a field is found.
SECOND_FIELD = 0.14
# Fewer documents cannot show what is typical.
FEWEST_DOCUMENTS = 30
FREQUENT_ANCHORS = 100
_TINY = 1e-9


def connectivity(terms: csr_array, words: csr_array, judged: int, anchors: Rows) -> Scores:
    """From 0 to 1 for every row of `terms`, where a term of a typical document has 0.5.

    Both matrices have a column for each document. Only the first `judged` terms count towards the core, so further
    extractors change no score.
    """
    walk, length = _Walk(words), words.sum(axis=0)
    core = ANCHORS_SHARE * _density(terms[anchors], length) + (1 - ANCHORS_SHARE) * _density(terms[:judged], length)
    reached = core
    for _ in range(STEPS):
        reached = (1 - GOING_ON) * core + GOING_ON * walk.step(reached)
    closeness = np.log(reached + _TINY)
    closeness -= np.median(closeness)
    closeness /= max(np.median(abs(closeness)), LEAST_DEVIATION)
    field = _with_their_like(_score(closeness) < DEFAULT_THRESHOLD, walk)
    if field.mean() >= SECOND_FIELD:
        closeness[field] -= min(np.median(closeness[field]), 0)
    return np.round(_score(terms @ closeness / np.maximum(sizes(terms), 1)), 4)


def most_widespread(documents: csr_array) -> Rows:
    """The anchors to use when there are no better ones."""
    spread = sizes(documents)
    return np.argsort(-spread, kind="stable")[: min(FREQUENT_ANCHORS, np.count_nonzero(spread > 1))]


def far_from_core(scores: Scores, documents: int, threshold: float | None) -> dict[int, str]:
    """The reason for each row that is flagged. A threshold that the user gives holds in a corpus of any size."""
    if threshold is None:
        threshold = DEFAULT_THRESHOLD if documents >= FEWEST_DOCUMENTS else 0
    reason = "far from the domain's core: connectivity {:g} is under {:g}"
    return {row: reason.format(scores[row], threshold) for row in np.flatnonzero(scores < threshold).tolist()}


class _Walk:
    """A step goes from a document to one of its words, rare ones most often, and on to another document with it."""

    def __init__(self, words: csr_array) -> None:
        self._words = words[sizes(words) > 1]
        spread = sizes(self._words)
        rarity = np.log((words.shape[1] + 1) / spread) ** 2
        self._weight = rarity / (spread - 1)
        self._width, self._returning = rarity @ self._words, self._weight @ self._words

    def step(self, values: Scores) -> Scores:
        """For each document, the mean of the values one step away; its own if it shares no word."""
        around = (self._weight * (self._words @ values)) @ self._words - self._returning * values
        return np.where(self._width > 0, np.maximum(around, 0) / (self._width + _TINY), values)


def _density(terms: csr_array, length: Scores) -> Scores:
    """How many of the terms each document has for its length, where the average is 1."""
    found = terms.sum(axis=0, dtype=np.float64)
    density = (found + BENEFIT_OF_DOUBT * found.sum() / max(length.sum(), 1)) / (length + BENEFIT_OF_DOUBT)
    return density / max(density.mean(), _TINY)


def _with_their_like(far: np.ndarray, walk: _Walk) -> np.ndarray:
    """The far documents, and those that lead to them more as they do than as the others do."""
    if not far.any():
        return far
    leading = walk.step(far.astype(np.float64))
    among_far, among_others = np.median(leading[far]), np.median(leading[~far])
    return far | (leading > max((among_far + among_others) / 2, among_others))


def _score(closeness: Scores) -> Scores:
    return (1 + np.tanh(closeness / SCALE / 2)) / 2
