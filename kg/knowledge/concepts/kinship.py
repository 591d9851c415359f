"""A first, rough sense of which nouns are akin, from the genera of definitions: a lattice is a poset, and no ring."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from extractors.identity import head_of
from extractors.identity.english import word_set
from kg.knowledge.inventory import Name
from kg.model.lexicon import Lexicon
from kg.model.said import Defined

# Nearly everything is one of these, so they make nothing akin.
UNTELLING = word_set(
    """arrow class condition element form function map morphism object operation pair property set structure subset
    symbol type"""
)
_STEPS = 3


class Kinship:
    def __init__(self, names: Sequence[Name], definitions: Iterable[Defined], lexicon: Lexicon) -> None:
        self._packaging = lexicon.not_genera
        untelling = self._packaging | UNTELLING
        self._parents: defaultdict[str, set[str]] = defaultdict(set)
        for defined in definitions:
            key = names[defined.row].key
            if defined.genus and head_of(defined.genus) not in untelling and not defined.adjective:
                self._parents[key].add(head_of(defined.genus))
        self._above = cache(self._ancestors)

    def genus_of(self, defined: Defined) -> tuple[str, ...]:
        """Its genus, unless that is only what its data are packed in."""
        return (defined.genus,) if defined.genus and head_of(defined.genus) not in self._packaging else ()

    def between(self, some: Sequence[str], others: Sequence[str]) -> Literal["same", "narrower", "other", ""]:
        """How the nearest two of some keys are related. Empty if either side says nothing."""
        if not some or not others:
            return ""
        if not {*map(head_of, some)}.isdisjoint(map(head_of, others)):
            return "same"
        pairs = [(a, b) for a in some for b in others]
        if any(head_of(a) in self._above(b) or head_of(b) in self._above(a) for a, b in pairs):
            return "narrower"
        return "" if all(a in UNTELLING or b in UNTELLING for a, b in pairs) else "other"

    def _ancestors(self, key: str) -> set[str]:
        found = {key, head_of(key), head_of(key).removeprefix("sub")}
        for _ in range(_STEPS):
            found |= {parent for each in found for parent in self._parents.get(each, ())}
        return found
