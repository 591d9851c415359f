"""What each document is about, as far as its names show."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kg.knowledge.network.incidence import Rows, ones, rarity, sizes

# About as many as a library has fields and subfields.
THEMES = 24
_PASSES = 2
# Rounding keeps a comparison the same on every processor.
_DIGITS = 3


class Contexts:
    """`documents` has a row of ones for each name. Rare names say the most of a document."""

    def __init__(self, names: Rows, documents: Rows, shape: tuple[int, int]) -> None:
        self.documents = ones(names, documents, shape)
        self.spread = sizes(self.documents)

    def of(self, name: int) -> Rows:
        """The documents that hold a name, in order."""
        return self.documents.indices[self.documents.indptr[name] : self.documents.indptr[name + 1]]

    def holds(self, name: int, documents: Rows) -> NDArray[np.bool_]:
        own = self.of(name)
        return own.take(own.searchsorted(documents), mode="clip") == documents if len(own) else documents < 0

    def likeness(self, some: Rows | Sequence[int], others: Rows | Sequence[int]) -> NDArray[np.float64]:
        """The cosine of the themes of each of some documents with those of each of the others."""
        return (self._themes.take(some, 0) @ self._themes.take(others, 0).T).round(_DIGITS)

    @cached_property
    def vectors(self) -> csr_array:
        """A row of length 1 for each document."""
        vectors = csr_array(self.documents.multiply(rarity(self.documents)[:, None]).T)
        return csr_array(vectors.multiply(1 / np.maximum(np.sqrt(vectors.power(2).sum(axis=1)), 1e-9)[:, None]))

    @cached_property
    def _themes(self) -> NDArray[np.float64]:
        """Latent semantic analysis, by subspace iteration: short documents on one subject share few names."""
        vectors = self.vectors
        basis = np.random.default_rng(0).standard_normal((vectors.shape[0], min(THEMES, vectors.shape[0])))
        for _ in range(_PASSES + 1):
            basis = np.linalg.qr(vectors @ (vectors.T @ basis))[0]
        themes = vectors @ np.linalg.qr(vectors.T @ basis)[0]
        return themes / np.maximum(np.linalg.norm(themes, axis=1, keepdims=True), 1e-9)
