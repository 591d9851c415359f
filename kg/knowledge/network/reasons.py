"""Why a term is far from the domain, in words that let a reader check it."""

import numpy as np
from scipy.sparse import csr_array

from kg.knowledge.network.incidence import Marks, Rows, places, profiles, row_numbers, scaled, sizes
from kg.knowledge.network.words import Words

WORDS_QUOTED = 3
# Shorter words are mostly symbols, and longer ones what is left of formulas.
_READABLE = range(4, 18)


def why_far(terms: csr_array, closest: Rows, words: Words, outside: Marks, domain: str) -> list[str]:
    """A reason for each row of `terms`, which quotes what its `closest` document is about."""
    subjects = _subjects(words, np.unique(closest), outside)
    reasons = []
    for count, document in zip(sizes(terms).tolist(), closest.tolist(), strict=True):
        where = "its only document" if count == 1 else f"the closest of its {count} documents"
        about = f", but of {subjects[document]}" if subjects[document] else ""
        reasons.append(f"far from the domain's core: {where} speaks little of {domain}{about}")
    return reasons


def _subjects(words: Words, documents: Rows, outside: Marks) -> dict[int, str]:
    """Each document's most telling words: those that it repeats, and that the domain's documents lack."""
    foreign = (words.documents @ outside.astype(np.float32)) / sizes(words.times)
    readable = np.array([len(word) in _READABLE for word in words.keys], bool)
    telling = csr_array(scaled(profiles(words.times), foreign * readable)[:, documents].T)
    telling.eliminate_zeros()
    order = np.lexsort((telling.indices, -telling.data.round(6), row_numbers(telling)))[places(telling) < WORDS_QUOTED]
    quoted: dict[int, list[str]] = {document: [] for document in documents.tolist()}
    for document, word in zip(documents[row_numbers(telling)[order]].tolist(), telling.indices[order], strict=True):
        quoted[document].append(f"“{words.keys[word]}”")
    return {document: ", ".join(own) for document, own in quoted.items()}
