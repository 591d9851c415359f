"""A few words that tell one sense of a name from the others: "ideal (lattice)", "field (commutative ring)"."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.concepts.kinship import UNTELLING
from kg.knowledge.concepts.senses import Sense
from kg.knowledge.inventory import Name
from kg.model.records import OTHER_USES
from kg.model.said import Source

_TELLING = 4


def qualifiers(
    row: int,
    senses: Sequence[Sense],
    names: Sequence[Name],
    row_of: Mapping[str, int],
    sources: Sequence[Source],
    contexts: Contexts,
) -> list[str]:
    """Each sense takes the first of its candidates that describes no other sense as well."""
    candidates = [list(dict.fromkeys(_candidates(row, sense, names, row_of, sources, contexts))) for sense in senses]
    chosen: list[str] = []
    for number, own in enumerate(candidates):
        rivals = {each[0] for place, each in enumerate(candidates) if place != number}
        free = [each for each in own if each not in chosen]
        chosen.append(
            next((each for each in free if each not in rivals), free[0] if free else f"{own[0]} {number + 1}")
        )
    return chosen


def _candidates(
    row: int,
    sense: Sense,
    names: Sequence[Name],
    row_of: Mapping[str, int],
    sources: Sequence[Source],
    contexts: Contexts,
) -> Iterator[str]:
    """What it belongs to, what it is, what its documents are about, and where it is defined."""
    if not sense.definitions:
        yield OTHER_USES
        return
    own_words = set(names[row].key.split())
    for key in [key for defined in sense.definitions for key in (*defined.setting[:1], defined.genus)]:
        if key in row_of and not own_words.issuperset(key.split()) and key not in UNTELLING:
            yield names[row_of[key]].label
    documents = [defined.cited.document for defined in sense.definitions]
    weights = contexts.vectors[documents].sum(axis=0)
    held = np.flatnonzero(weights[: len(names)])
    # Rare enough to tell, and common enough to be known.
    telling = held[np.argsort(-np.round(weights[held] * np.log(contexts.spread[held]), 6), kind="stable")]
    yield from [names[each].label for each in telling.tolist() if own_words.isdisjoint(names[each].key.split())][
        :_TELLING
    ]
    yield sources[documents[0]].title or sources[documents[0]].id
