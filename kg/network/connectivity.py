"""How close each term is to the domain's core, by a random walk between terms and the documents that they share.

Isolation is distance from the core, not a lack of neighbours: off-topic terms keep company with each other.
"""

import numpy as np
from scipy.sparse import csr_array

from kg.network.incidence import Rows, Scores, sizes

# The settings below were chosen on TAC abstracts mixed with Inspec's 101st to 730th, and with SciERC's.
# The walk goes on with this probability at each step, and restarts otherwise.
GOING_ON = 0.5
STEPS = 8
# The walk takes the extractor's worst term this many times as often as its best: weak terms link every field.
WEAKEST_WEIGHT = 0.1
# Each document is taken to hold this much of an average term too, so that a short one is never judged far.
BENEFIT_OF_DOUBT = 0.5
DEFAULT_THRESHOLD = 0.3
# When this share of the documents is far from the core, they are a second field with a core of its own. It is less
# than a fifth because not all of such a field's documents are far.
SECOND_FIELD = 0.13
# Fewer documents cannot show what is typical.
FEWEST_DOCUMENTS = 30
FREQUENT_ANCHORS = 100


def connectivity(documents: csr_array, judged: int, anchors: Rows) -> Scores:
    """From 0 to 1 for every row, where a term of a typical document has 0.5.

    The walk uses only the first `judged` rows, which are in order of merit, so further extractors change no score.
    """
    walked = documents[:judged]
    closeness = _closeness(walked, anchors)
    far = _score(closeness) < DEFAULT_THRESHOLD
    if far.mean() >= SECOND_FIELD:
        # The field's other documents are likely the next furthest.
        field = closeness <= np.quantile(closeness, min(1.25 * far.mean(), 1))
        own = _closeness(walked[:, field], most_widespread(walked[:, field]))
        closeness[field] = np.maximum(closeness[field], own)
    return np.round(_score(documents @ closeness / np.maximum(sizes(documents), 1)), 4)


def most_widespread(documents: csr_array) -> Rows:
    """The anchors to use when there are no better ones."""
    return np.argsort(-sizes(documents), kind="stable")[:FREQUENT_ANCHORS]


def far_from_core(scores: Scores, documents: int, threshold: float | None) -> dict[int, str]:
    """The reason for each row that is flagged. A threshold that the user gives holds in a corpus of any size."""
    if threshold is None:
        threshold = DEFAULT_THRESHOLD if documents >= FEWEST_DOCUMENTS else 0
    reason = "far from the domain's core: connectivity {:g} is under {:g}"
    return {row: reason.format(scores[row], threshold) for row in np.flatnonzero(scores < threshold).tolist()}


def _closeness(documents: csr_array, anchors: Rows) -> Scores:
    """For each document, the chance that a walk from it meets an anchor before restarting, over the median chance."""
    weight = np.geomspace(1, WEAKEST_WEIGHT, documents.shape[0])
    by_document, spread = csr_array(documents.T), np.maximum(sizes(documents), 1)
    width = by_document @ weight
    from_term, from_document = np.zeros(len(weight)), np.zeros(len(width))
    for _ in range(STEPS):
        from_term[anchors] = 1
        reached = by_document @ (from_term * weight)
        average = reached.sum() / max(width.sum(), 1e-9)
        from_document = (reached + BENEFIT_OF_DOUBT * average) / (width + BENEFIT_OF_DOUBT)
        from_term = GOING_ON * (documents @ from_document) / spread
    typical = np.median(from_document)
    return from_document / typical if typical else np.ones(len(width))


def _score(closeness: Scores) -> Scores:
    return closeness / (1 + closeness)
