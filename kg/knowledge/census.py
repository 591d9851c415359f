"""The corpus's concepts, and where each is mentioned. Every later stage names a concept by its row here."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kg.knowledge.network.incidence import Incidence
from kg.knowledge.network.words import Words
from kg.model.records import Concept


@dataclass(frozen=True, slots=True)
class Census:
    """The first `judged` of the `concepts` are the first extractor's. One that never occurs has no frequency.

    `document_of` has the document of each sentence.
    """

    concepts: list[Concept]
    judged: int
    incidence: Incidence
    words: Words
    documents: int
    document_of: NDArray[np.intc]

    @property
    def keys(self) -> list[str]:
        return [concept.key for concept in self.concepts]
