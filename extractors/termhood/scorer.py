"""Two small networks: is a candidate a concept, and would an author give it as a keyword?"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.termhood.background import DATA

Matrix = NDArray[np.float32]


class Network(NamedTuple):
    """One layer of rectified units, over features in their own scale."""

    weights: Matrix
    biases: Matrix
    output: Matrix
    offset: Matrix

    def logits(self, features: Matrix) -> Matrix:
        hidden = features @ self.weights
        hidden += self.biases
        return np.maximum(hidden, 0, out=hidden) @ self.output + self.offset


@dataclass(frozen=True, slots=True)
class Scorer:
    """The key-term network reads the features and, last, the concept network's logit."""

    concept: Network
    key_term: Network
    concept_cut_off: float
    key_cut_off: float

    def probabilities(self, features: Matrix) -> tuple[Matrix, Matrix]:
        """Of being a concept, and of being a key term. Every key term is a concept, so the first is never less."""
        concept = self.concept.logits(features)
        key_term = self.key_term.logits(np.column_stack([features, concept]))
        return logistic(np.maximum(concept, key_term)), logistic(key_term)


def logistic(logits: Matrix) -> Matrix:
    return (1 + np.tanh(logits / 2)) / 2


@cache
def load_scorer() -> Scorer:
    with np.load(DATA / "scorer.npz") as arrays:
        concept, key = (Network(*(arrays[f"{tier}_{part}"] for part in Network._fields)) for tier in ("concept", "key"))
        return Scorer(concept, key, *arrays["cut_offs"].tolist())
