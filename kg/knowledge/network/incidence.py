"""Which terms occur in which sentences and documents."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Rows = NDArray[np.integer]
Scores = NDArray[np.floating]


@dataclass(frozen=True, slots=True)
class Incidence:
    """Matrices of ones, each with a row for every term. `whole` has the sentences where it is in no longer term."""

    sentences: csr_array
    whole: csr_array
    documents: csr_array

    @classmethod
    def from_mentions(
        cls, terms: Rows, sentences: Rows, whole: NDArray[np.bool_], document_of: Rows, size: tuple[int, int]
    ) -> "Incidence":
        """`size` is the number of terms and of documents."""
        shape = (size[0], len(document_of))
        in_documents = ones(terms, document_of[sentences], size)
        return cls(ones(terms, sentences, shape), ones(terms[whole], sentences[whole], shape), in_documents)

    def first(self, count: int) -> "Incidence":
        return Incidence(self.sentences[:count], self.whole[:count], self.documents[:count])


def ones(rows: Rows, columns: Rows, shape: tuple[int, int]) -> csr_array:
    matrix = csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def sizes(matrix: csr_array) -> Rows:
    """How many entries each row has."""
    return np.diff(matrix.indptr)


def row_numbers(matrix: csr_array) -> Rows:
    """The row of each entry."""
    return np.repeat(np.arange(matrix.shape[0]), sizes(matrix))


def places(matrix: csr_array) -> Rows:
    """The place of each entry in its row, from 0."""
    return np.arange(matrix.nnz) - np.repeat(matrix.indptr[:-1], sizes(matrix))
