"""Names with several conditions: what is Noetherian and a local ring is a Noetherian local ring."""

from collections.abc import Iterator
from itertools import takewhile

from extractors.identity import head_of
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import BROADER, Edge, Evidence, Witness
from kg.knowledge.claims.order import Order
from kg.knowledge.claims.rules import Rule
from kg.knowledge.concepts.kinship import UNTELLING

FACTOR = 2.3


def factors(concepts: Concepts, order: Order) -> Iterator[Evidence | Rule]:
    """If M is a condition on a noun N above P, then an "M P" is an M N, and an M N that is a P is an "M P"."""
    for row, concept in concepts.accepted.items():
        words = concept.key.split()
        for cut in range(1, len(words)) if head_of(concept.key) == words[-1] else ():
            modifier, parent = " ".join(words[:cut]), concepts.beside(" ".join(words[cut:]), row)
            # In "finite extension field" it is the extension that is finite.
            is_of_another = cut + 1 < len(words) and " ".join(words[: cut + 1]) in concepts.keys
            is_of_another = is_of_another and words[cut] not in concepts.usage.predicates
            if parent is not None and parent != row and concepts.is_a_condition(modifier) and not is_of_another:
                yield from _factored(row, modifier, parent, concepts, order)
        if row not in concepts.definitions.shown and head_of(concept.key) == words[-1]:
            yield from _without_one(row, words, concepts)


def _without_one(row: int, words: list[str], concepts: Concepts) -> Iterator[Evidence]:
    """Of a run of conditions any may be left out: a complete Noetherian local ring is a complete local ring."""
    for place, word in enumerate(takewhile(concepts.is_a_condition, words[:-1])):
        rest = concepts.beside(" ".join([*words[:place], *words[place + 1 :]]), row)
        if place and rest is not None and rest != row and word in concepts.lexicon.intersective:
            yield Evidence(Edge(row, BROADER, rest), "name", FACTOR, f"“{word}” narrows it")


def _factored(row: int, modifier: str, parent: int, concepts: Concepts, order: Order) -> Iterator[Evidence | Rule]:
    head, is_a_kind = head_of(concepts.accepted[row].key), parent in order.ancestors(row)
    witness: Witness = "name"
    near = {head_of(concepts.accepted[each].key) for each in order.parents.get(parent, ())} - UNTELLING
    # A group may be a category, but an abelian group is no abelian category. Nor is a coherent site a coherent one.
    is_portable = modifier in concepts.lexicon.intersective or modifier in concepts.lexicon.doubtful
    heads = {head, *near - {"category"}} if is_portable and not concepts.is_established(row) else {head}
    for noun in (each for each in order.lineage(parent)[1:] if head_of(concepts.accepted[each].key) in heads):
        factor = concepts.beside(f"{modifier} {concepts.accepted[noun].key}", row)
        if factor is None or factor == row or noun not in order.ancestors(factor):
            continue
        if concepts.is_established(row) and not _means_the_same(modifier, row, factor, concepts):
            continue
        # A modifier that may widen narrows here if it is defined as a condition on the wider noun: a local domain.
        if not is_a_kind and (concepts.is_established(row) or factor not in concepts.definitions.shown):
            continue
        if not is_a_kind:
            yield Evidence(Edge(row, BROADER, parent), "name", FACTOR, "its name ends with this term")
        yield Evidence(Edge(row, BROADER, factor), witness, FACTOR, f"its name says that it is {modifier}")
        if row not in concepts.definitions.shown:
            yield Rule((factor, parent), BROADER, row, FACTOR)
        witness = "inference"  # The further ones are mostly implied.


def _means_the_same(modifier: str, row: int, factor: int, concepts: Concepts) -> bool:
    """A balanced monoidal category need not be a balanced category. One work would not define both without a word."""
    works = [
        {
            concepts.sources[each.cited.document].work
            for each in concepts.definitions.every.get(own, ())
            if each.adjective == modifier
        }
        for own in (row, factor)
    ]
    return modifier in concepts.lexicon.intersective or not works[0].isdisjoint(works[1])
