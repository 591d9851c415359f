"""How close each term is to the domain's core."""

from typing import NamedTuple

import numpy as np

from kg.network.incidence import Incidence, Rows, Scores, sizes

DEFAULT_THRESHOLD = 0.2


class Connectivity(NamedTuple):
    scores: Scores
    flags: dict[int, str]


def connectivity(incidence: Incidence, judged: int, anchors: Rows, threshold: float | None) -> Connectivity:
    threshold = DEFAULT_THRESHOLD if threshold is None else threshold
    documents = incidence.documents
    walked = documents[:judged]
    width = np.maximum(walked.sum(axis=0), 1)
    reach = np.zeros(judged)
    for _ in range(8):
        reach[anchors] = 1
        near = (walked.T @ reach) / width
        reach = 0.5 * (walked @ near) / np.maximum(sizes(walked), 1)
    scores = (documents @ near) / np.maximum(sizes(documents), 1)
    scores = np.minimum(scores / max(np.median(near), 1e-9), 1)
    return Connectivity(np.round(scores, 4), {int(row): "far" for row in np.flatnonzero(scores < threshold)})
