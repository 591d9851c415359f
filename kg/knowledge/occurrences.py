"""Where the names of the inventory occur."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kg.knowledge.network.words import Words
from kg.model.said import Said


@dataclass(frozen=True, slots=True)
class Occurrences:
    """Mention `i` is of the inventory's row `terms[i]`, in the corpus's sentence `sentences[i]`.

    It is `whole` if the first extractor found it, and no longer term around it.
    """

    documents: int
    terms: NDArray[np.intc]
    sentences: NDArray[np.intc]
    whole: NDArray[np.bool_]
    document_of: NDArray[np.intc]
    said: Said
    attested: dict[str, tuple[int, int]]  # by key: its uses, and the documents that have any
    words: Words
