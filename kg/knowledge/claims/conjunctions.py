"""Names and theorems with several conditions: what is Noetherian and a local ring is a Noetherian local ring."""

from collections.abc import Iterable, Iterator
from functools import cache

from extractors.identity import head_of
from kg.knowledge.claims.by_text import Rule
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import BROADER, Edge, Evidence
from kg.knowledge.claims.order import Order

FACTOR = 2.3
# An inference is a little less sure than the rule that it applies.
INFERENCE = -0.3


def factors(concepts: Concepts, order: Order) -> Iterator[Evidence | Rule]:
    """If M is a condition on a noun N above P, then an "M P" is an M N, and an M N that is a P is an "M P"."""
    for row, concept in concepts.accepted.items():
        if (
            " " not in concept.key
            or row in concepts.definitions.shown
            or head_of(concept.key) != concept.key.rpartition(" ")[2]
        ):
            continue
        for parent in sorted(order.parents.get(row, ())):
            modifier = concept.key.removesuffix(f" {concepts.accepted[parent].key}")
            if modifier == concept.key or not _is_a_condition(modifier, concepts):
                continue
            for noun in order.lineage(parent)[1:]:
                if head_of(concepts.accepted[noun].key) != head_of(concept.key) and concepts.is_established(row):
                    continue  # A group may be a category, but an abelian group is no abelian category.
                factor = concepts.beside(f"{modifier} {concepts.accepted[noun].key}", row)
                if factor is not None and factor != row and noun in order.ancestors(factor):
                    yield Evidence(Edge(row, BROADER, factor), "name", FACTOR, f"its name says that it is {modifier}")
                    yield Rule((factor, parent), BROADER, row, FACTOR)
                    break


def _is_a_condition(modifier: str, concepts: Concepts) -> bool:
    """Whether an adjective means the same before any noun of a lineage."""
    lexicon, last = concepts.lexicon, modifier.rpartition(" ")[2]
    return (modifier in concepts.usage.predicates or modifier in lexicon.intersective) and last not in lexicon.relative


def consequences(rules: Iterable[Rule], concepts: Concepts, order: Order) -> Iterator[Evidence]:
    """Each rule's edge, for the widest concepts that meet its premises and lack it."""
    below = cache(lambda row: order.descendants(row) | {row})
    for rule in rules:
        meeting = set.intersection(*sorted(map(below, rule.premises), key=len))
        if rule.predicate == BROADER:
            meeting -= below(rule.conclusion)
        for row in sorted(meeting):
            if meeting.isdisjoint(order.parents.get(row, ())) and row != rule.conclusion:
                labels = [concepts.accepted[each].label for each in rule.premises if each != row]
                reason = f"it falls under “{'” and “'.join(labels)}”" + ", of which the text states it" * bool(
                    rule.cited
                )
                edge = Edge(row, rule.predicate, rule.conclusion)
                yield Evidence(edge, "inference", rule.weight + INFERENCE, reason, rule.cited)
