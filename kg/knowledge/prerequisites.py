"""What a reader must know before a concept: the concepts that its definition uses."""

from collections.abc import Collection, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from kg.knowledge.census import Census
from kg.knowledge.definitions import Definitions
from kg.knowledge.network.incidence import ones
from kg.knowledge.spoken import Spoken
from kg.model.lexicon import Lexicon
from kg.model.said import Defined, Source


class Prerequisites(NamedTuple):
    """By row. They run in no circle, and a concept's `depth` is the length of the longest chain of them below it."""

    needs: dict[int, list[int]]
    depth: dict[int, int]


def prerequisites(
    census: Census,
    accepted: Collection[int],
    definitions: Definitions,
    sources: Sequence[Source],
    usage: Spoken,
    lexicon: Lexicon,
) -> Prerequisites:
    everyday = lexicon.layout | lexicon.not_genera | usage.predicates.keys()
    worth_knowing = {
        row for row in accepted if census.concepts[row].key not in everyday or _has_a_page(row, definitions)
    }
    needs = {
        row: [
            used
            for used in shown.uses
            if used in worth_knowing and not _comes_later(used, shown, definitions, sources, census)
        ]
        for row, shown in definitions.shown.items()
        if row in accepted
    }
    needs = _without_circles(needs, census)
    depth: dict[int, int] = {}
    for row in TopologicalSorter(needs).static_order():
        depth[row] = 1 + max((depth[used] for used in needs.get(row, ())), default=-1)
    return Prerequisites({row: used for row, used in needs.items() if used}, dict(sorted(depth.items())))


def _has_a_page(row: int, definitions: Definitions) -> bool:
    return row in definitions.shown and "title" in definitions.shown[row].signs


def _comes_later(row: int, user: Defined, definitions: Definitions, sources: Sequence[Source], census: Census) -> bool:
    """What a work defines only later, it does not count on here. Of two in one sentence, the rarer is the later."""
    work = sources[user.cited.document].work
    places = [each.cited for each in definitions.every.get(row, ()) if sources[each.cited.document].work == work]
    is_rarer = census.concepts[row].frequency < census.concepts[user.row].frequency
    return bool(places) and (min(places), is_rarer) > (user.cited, False)


def _without_circles(needs: dict[int, list[int]], census: Census) -> dict[int, list[int]]:
    """Where definitions rest on each other, the commoner concept is taken to be the more basic."""
    pairs = np.array([(row, used) for row, own in needs.items() for used in own], np.int64).reshape(-1, 2)
    size = len(census.concepts)
    circle = connected_components(ones(pairs[:, 0], pairs[:, 1], (size, size)), connection="strong")[1] if size else []

    def basic(row: int) -> tuple[int, int]:
        return census.concepts[row].documents, -row

    return {
        row: [used for used in own if circle[used] != circle[row] or basic(used) > basic(row)]
        for row, own in needs.items()
    }
