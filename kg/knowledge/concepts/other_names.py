"""The names and adjectives whose mentions have gone to a concept of another name."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.knowledge.census import Census
from kg.knowledge.concepts.synonyms import Merge
from kg.knowledge.inventory import Inventory, Name
from kg.model.records import Concept
from kg.model.said import Cited


class OtherName(NamedTuple):
    """`mentions` of `name` count for the concept of the row `concept`. It is `whole` if the name means nothing else."""

    name: Name
    concept: int
    mentions: int
    reason: str
    cited: Cited | None
    is_adjective: bool
    whole: bool


def other_names(
    before: NDArray[np.intc],
    after: NDArray[np.intc],
    inventory: Inventory,
    merges: Sequence[Merge],
    adjectives: Container[int],
    census: Census,
) -> list[OtherName]:
    """`before` and `after` have the row of each mention in the inventory, and in the census."""
    names, merged = [*inventory.names, *inventory.adjectives], {merge.name: merge for merge in reversed(merges)}
    moved = (before != after) & (after < census.judged)
    pairs, counts = np.unique(before[moved].astype(np.int64) << 32 | after[moved], return_counts=True)
    went: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for pair, times in zip(pairs.tolist(), counts.tolist(), strict=True):
        if names[row := pair >> 32].key != census.concepts[concept := pair & 0xFFFFFFFF].key:
            went[row][concept] = times
    kept = {concept.key for concept in census.concepts[: census.judged] if concept.frequency}
    keys = sorted((concept.key, concept.frequency) for concept in census.concepts[: census.judged])
    found = []
    for row, concepts in went.items():
        name, merge = names[row], merged.get(row)
        is_adjective = merge is None or (row in adjectives and merge.into != concept)
        reason = merge.reason if merge and not is_adjective else "an adjective that stands for it"
        for place, (concept, times) in enumerate(concepts.most_common()):
            whole = name.key not in kept and place == 0 and (not is_adjective or len(concepts) == 1)
            whole = whole and (not is_adjective or _is_its_usual_noun(name.key, census.concepts[concept], keys))
            found.append(OtherName(name, concept, times, reason, merge and merge.cited, is_adjective, whole))
    return found


def _is_its_usual_noun(adjective: str, concept: Concept, keys: Sequence[tuple[str, int]]) -> bool:
    """ "Monoidal" may stand alone only of a language, and is no name for monoidal languages all the same."""
    first, stop = (bisect_left(keys, (adjective + end,)) for end in " !")
    return concept.frequency >= max((times for _, times in keys[first:stop]), default=0)


def with_other_names(census: Census, others: Sequence[OtherName]) -> Census:
    """Each concept with the labels of its synonyms among its variants, and with its adjectives."""
    concepts = list(census.concepts)
    for name, row, *_, is_adjective, _ in others:
        concept = concepts[row]
        if is_adjective:
            concepts[row] = concept._replace(adjectives=tuple(sorted({*concept.adjectives, name.label})))
        else:
            variants = tuple(sorted({*concept.variants, name.label, *name.variants} - {concept.label}))
            concepts[row] = concept._replace(variants=variants, synonyms=tuple(sorted({*concept.synonyms, name.key})))
    return replace(census, concepts=concepts)
