"""The corpus's concepts, and where each is mentioned. Every later stage names a concept by its row here."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kg.knowledge.definitions import Defined
from kg.knowledge.inventory import Inventory
from kg.knowledge.network.incidence import Incidence, sizes
from kg.knowledge.network.words import Words
from kg.model.records import Concept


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
    definitions: dict[int, Defined]
    attested: set[str]
    words: Words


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


def take_census(inventory: Inventory, occurrences: Occurrences) -> Census:
    size = (len(inventory.names), occurrences.documents)
    mentions = occurrences.terms, occurrences.sentences, occurrences.whole
    incidence = Incidence.from_mentions(*mentions, occurrences.document_of, size)
    frequency = np.bincount(occurrences.terms, minlength=size[0]).tolist()
    concepts = [
        Concept(key, label, variants, verdict.score if verdict else 0.0, times, documents, verdict)
        for (key, label, variants, verdict), times, documents in zip(
            inventory.names, frequency, sizes(incidence.documents).tolist(), strict=True
        )
    ]
    return Census(concepts, inventory.judged, incidence, occurrences.words, size[1], occurrences.document_of)
