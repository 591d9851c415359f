"""Boilerplate: terms that meet everything and are tied to nothing. The walk cannot see them, since they are close.

A word that a text is about comes back in it. "Main", "result" and "various" are scattered over the documents as
evenly as chance would scatter them (Church and Gale, "Poisson mixtures", 1995).
"""

from collections.abc import Iterable

import numpy as np

from kg.knowledge.network.incidence import Rows, sizes
from kg.knowledge.network.words import Words
from kg.model.records import Concept

# These were chosen on the keywords of the 96 later TAC abstracts.
# A word in fewer documents may miss a repeat by luck.
FEWEST_DOCUMENTS = 5
# A hub's clumping is at most this share of that of the domain's typical word.
MOST_CLUMPING = 0.6
# Where even the domain's words hardly clump, as in documents of one sentence, nothing can be told.
LEAST_TYPICAL_CLUMPING = 0.1
# In so many documents, a lack of repeats outweighs an extractor's verdict.
WIDESPREAD = 10


def hub_words(words: Words, document_of: Rows, core: Iterable[str]) -> frozenset[str]:
    """The words that are spread by chance. The words of the `core` keys are the yardstick, and are never hubs.

    `document_of` has the document of each sentence.
    """
    spread = sizes(words.documents)
    rows = np.flatnonzero(spread >= FEWEST_DOCUMENTS)
    keys = [words.keys[row] for row in rows.tolist()]
    of_core = {word for key in core for word in key.split()}
    in_core = np.array([word in of_core for word in keys], bool)
    if not in_core.any():
        return frozenset()
    lengths, times = np.unique(np.bincount(document_of), return_counts=True)
    rate = words.sentences[rows] / len(document_of)
    by_chance = (1 - (1 - rate[:, None]) ** lengths) @ times
    clumping = np.round(by_chance / spread[rows] - 1, 6)
    if (typical := np.median(clumping[in_core])) < LEAST_TYPICAL_CLUMPING:
        return frozenset()
    return frozenset(np.array(keys)[(clumping <= MOST_CLUMPING * typical) & ~in_core].tolist())


def why_boilerplate(concept: Concept, hubs: frozenset[str], *, vetted: bool) -> str | None:
    """The reason to flag a term made of hubs, or a phrase used just once that holds one ("various functors").

    An extractor has already told a `vetted` term from boilerplate, so only its being a widespread hub counts.
    """
    words = concept.key.split()
    if vetted and concept.documents < WIDESPREAD:
        return None
    if hubs.issuperset(words):
        return "a hub with no specific ties: its words are spread over the documents as if by chance"
    if concept.frequency == 1 and (hub := next((word for word in words if word in hubs), None)):
        return f"no specific ties: it is used once, and “{hub}” is spread over the documents as if by chance"
    return None
