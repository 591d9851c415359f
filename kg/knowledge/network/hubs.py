"""Boilerplate: terms that meet everything and are tied to nothing. Connectivity cannot see them: they are close.

A word that a text is about comes back in it. "Main", "result" and "various" are scattered over the documents as
evenly as chance would scatter them (Church and Gale, "Poisson mixtures", 1995).
"""

from collections.abc import Iterable, Mapping

import numpy as np

from extractors.language.discourse import FRAME_NOUNS
from kg.knowledge.census import Census
from kg.knowledge.network.incidence import Rows, sizes
from kg.knowledge.network.words import Words
from kg.model.records import Concept, Links

# These were chosen on the keywords of the 96 later TAC abstracts.
# A word in fewer documents may miss a repeat by luck.
FEWEST_DOCUMENTS = 5
# A hub's clumping is at most this share of that of the domain's typical word.
MOST_CLUMPING = 0.6
# Where even the domain's words hardly clump, as in documents of one sentence, nothing can be told.
LEAST_TYPICAL_CLUMPING = 0.1
# Without key terms, so many of the most widespread terms show what the domain's words are like.
WIDESPREAD_TERMS = 100


def boilerplate(census: Census, links: Mapping[int, Links]) -> dict[int, str]:
    """The reason for each row that is only wording.

    An extractor with a tier of key terms has judged that itself. The terms of any other are tested for hubs.
    """
    verdicts = (concept.verdict for concept in census.concepts)
    tiered = {row: each for row, each in enumerate(verdicts) if each and each.key_score is not None}
    flags = {
        row: f"generic wording: {verdict.generic}"
        for row, verdict in tiered.items()
        if verdict.generic and not (links.get(row, Links()).nlab and _may_be_a_name(census.concepts[row].key))
    }
    if doubted := [row for row in range(census.judged if tiered else 0, len(census.concepts)) if row not in links]:
        core = (census.concepts[row].key for row in _core(census, links))
        hubs = hub_words(census.words, census.document_of, core)
        flags |= {row: reason for row in doubted if (reason := why_boilerplate(census.concepts[row], hubs))}
    return flags


def _may_be_a_name(key: str) -> bool:
    """An nLab page vouches for "universal construction" and "theory". "Construction" alone is always wording."""
    return " " in key or key in FRAME_NOUNS


def _core(census: Census, links: Mapping[int, Links]) -> list[int]:
    own = census.concepts[: census.judged]
    key_terms = [row for row, concept in enumerate(own) if concept.verdict and concept.verdict.is_key]
    phrases = [row for row, concept in enumerate(own) if " " in concept.key and links.get(row, Links()).nlab]
    return key_terms + phrases or sorted(range(len(own)), key=lambda row: -own[row].documents)[:WIDESPREAD_TERMS]


def hub_words(words: Words, document_of: Rows, core: Iterable[str]) -> frozenset[str]:
    """The words that are spread by chance. The words of the `core` keys are the yardstick, and are never hubs.

    `document_of` has the document of each sentence.
    """
    spread = sizes(words.times)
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


def why_boilerplate(concept: Concept, hubs: frozenset[str]) -> str | None:
    """The reason to flag a term made of hubs, or a phrase used just once that holds one ("various functors")."""
    words = concept.key.split()
    if hubs.issuperset(words):
        return "a hub with no specific ties: its words are spread over the documents as if by chance"
    if concept.frequency == 1 and (hub := next((word for word in words if word in hubs), None)):
        return f"no specific ties: it is used once, and “{hub}” is spread over the documents as if by chance"
    return None
