"""Boilerplate: terms that meet everything and are tied to nothing. The walk cannot see them, since they are close.

A word that a text is about comes back in it. "Main", "result" and "various" are scattered over the documents as
evenly as chance would scatter them (Church and Gale, "Poisson mixtures", 1995).
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from kg.records import Entry

# These were chosen on the keywords of the 96 later TAC abstracts.
# A word in fewer documents may miss a repeat by luck.
FEWEST_DOCUMENTS = 8
# A hub's clumping is at most this share of that of the domain's typical word.
MOST_CLUMPING = 0.4
# Where even the domain's words hardly clump, as in documents of one sentence, nothing can be told.
LEAST_TYPICAL_CLUMPING = 0.1


@dataclass(frozen=True, slots=True)
class WordCounts:
    """How many sentences and documents hold each word, and how many documents have each number of sentences."""

    sentences: Counter[str] = field(default_factory=Counter)
    documents: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)

    def add(self, sentence_keys: Sequence[str]) -> None:
        words = [word for key in sentence_keys for word in set(key.split())]
        self.sentences.update(words)
        self.documents.update(set(words))
        self.lengths[len(sentence_keys)] += 1


def hub_words(counts: WordCounts, core: Iterable[str]) -> frozenset[str]:
    """The words that are spread by chance. The words of the `core` keys are the yardstick, and are never hubs."""
    words = sorted(word for word, documents in counts.documents.items() if documents >= FEWEST_DOCUMENTS)
    of_core = {word for key in core for word in key.split()}
    in_core = np.array([word in of_core for word in words], bool)
    if not in_core.any():
        return frozenset()
    lengths, times = np.array(sorted(counts.lengths.items())).T
    rate = np.array([counts.sentences[word] for word in words]) / (lengths @ times)
    by_chance = (1 - (1 - rate[:, None]) ** lengths) @ times
    clumping = np.round(by_chance / [counts.documents[word] for word in words] - 1, 6)
    if (typical := np.median(clumping[in_core])) < LEAST_TYPICAL_CLUMPING:
        return frozenset()
    return frozenset(np.array(words)[(clumping <= MOST_CLUMPING * typical) & ~in_core].tolist())


def why_untied(entry: Entry, hubs: frozenset[str]) -> str | None:
    """The reason to flag a term made of hubs, or a phrase that a hub was added to just once ("various functors")."""
    words = entry.key.split()
    if hubs.issuperset(words):
        return "a hub with no specific ties: its words are spread over the documents as if by chance"
    if entry.frequency == 1 and (edge := next((word for word in (words[0], words[-1]) if word in hubs), None)):
        return f"no specific ties: it is used once, and “{edge}” is spread over the documents as if by chance"
    return None
