"""Which terms occur in which sentences and documents."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Rows = NDArray[np.integer]
Scores = NDArray[np.floating]
Marks = NDArray[np.bool_]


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

    def documents_of(self, row: int) -> Rows:
        return self.documents.indices[self.documents.indptr[row] : self.documents.indptr[row + 1]]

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


def scaled(matrix: csr_array, rows: Scores | Marks | None = None, columns: Scores | Marks | None = None) -> csr_array:
    """A copy in which each entry is multiplied by its row's factor and its column's."""
    data = matrix.data * (1 if rows is None else np.repeat(rows, sizes(matrix)))
    data *= 1 if columns is None else columns[matrix.indices]
    return csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def units(matrix: csr_array) -> csr_array:
    """Each column scaled to unit length."""
    return scaled(
        matrix, columns=np.maximum(np.bincount(matrix.indices, matrix.data**2, matrix.shape[1]), 1e-9) ** -0.5
    )


def rarity(matrix: csr_array) -> Scores:
    """The inverse document frequency of each row."""
    return np.log((matrix.shape[1] + 1) / np.maximum(sizes(matrix), 1))


def profiles(times: csr_array) -> csr_array:
    """Each column as a vector of unit length, in which a rare row counts for more and a repeated one a little more."""
    return units(scaled(times.sqrt(), rarity(times)))


def best_columns(matrix: csr_array, values: Scores) -> Rows:
    """For each row, the column of the highest value among its entries; that of the lowest of all if it has none."""
    order = np.argsort(values, kind="stable")
    best = np.zeros(matrix.shape[0], np.int64)
    np.maximum.at(best, row_numbers(matrix), np.argsort(order)[matrix.indices])
    return order[best]


def strongest(matrix: csr_array, count: int) -> csr_array:
    """Only the highest few positive entries of each row. Rounding settles ties alike on every processor."""
    rows = row_numbers(matrix)
    kept = np.lexsort((matrix.indices, -matrix.data.round(5), rows))[places(matrix) < count]
    kept = kept[matrix.data[kept] > 0]
    return csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), matrix.shape)
