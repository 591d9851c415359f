"""Theorems with several conditions, applied to the concepts that meet them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import BROADER, HAS, Claim, Edge, Evidence
from kg.knowledge.claims.order import Order
from kg.model.said import Cited

# An inference is a little less sure than the rule that it applies.
INFERENCE = -0.3
# To have all Xs of some size is to have those of any later size. The empty word is that of a bare "X".
_SIZES = ("small ", "", "countable ", "finite ", "binary ")


class Rule(NamedTuple):
    """Whatever is a kind of all the `premises`, and has all the `parts`, has the edge `predicate` to `conclusion`."""

    premises: tuple[int, ...]
    predicate: str
    conclusion: int
    weight: float
    cited: tuple[Cited, ...] = ()
    parts: tuple[int, ...] = ()
    quote: str = ""


def consequences(
    rules: Iterable[Rule], concepts: Concepts, order: Order, claims: Sequence[Claim]
) -> Iterator[Evidence]:
    """Each rule's edge, for the widest concepts that meet its premises and lack it."""
    owners: defaultdict[int, list[int]] = defaultdict(list)
    for (subject, predicate, part), *_ in (each for each in claims if not each.given):
        owners[part] += [subject] * (predicate == HAS)
    below = cache(lambda row: order.descendants(row) | {row})
    having = cache(lambda part: set().union(*map(below, owners.get(part, ()))))
    for rule in rules:
        meeting = set.intersection(*sorted([*map(below, rule.premises), *map(having, rule.parts)], key=len))
        meeting -= {BROADER: below, HAS: having}.get(rule.predicate, lambda _: set())(rule.conclusion)
        for row in sorted(meeting):
            if meeting.isdisjoint(order.parents.get(row, ())) and row != rule.conclusion:
                edge, reason = Edge(row, rule.predicate, rule.conclusion), _reason(rule, row, concepts)
                yield Evidence(edge, "inference", rule.weight + INFERENCE, reason, rule.cited, quote=rule.quote)


def _reason(rule: Rule, row: int, concepts: Concepts) -> str:
    kinds, parts = (
        [f"“{concepts.accepted[each].label}”" for each in own if each != row] for own in (rule.premises, rule.parts)
    )
    said = [f"{verb} {' and '.join(labels)}" for verb, labels in (("falls under", kinds), ("has", parts)) if labels]
    return f"it {' and '.join(said)}" + ", of which the text states it" * bool(rule.cited)


def smaller_parts(claims: Sequence[Claim], weights: Sequence[float], concepts: Concepts) -> Iterator[Evidence]:
    """What has limits has finite limits."""
    for found, weight in zip(claims, weights, strict=True):
        if found.edge.predicate != HAS or found.given:
            continue
        part = concepts.accepted[found.edge.object]
        size, _, noun = part.key.rpartition(" ")
        if noun in concepts.lexicon.universal and (size := size and f"{size} ") in _SIZES:
            smaller = (
                concepts.beside(each + noun, found.edge.object) for each in _SIZES[_SIZES.index(size) + 1 :] if each
            )
            for row in (row for row in smaller if row is not None):
                edge, reason = found.edge._replace(object=row), f"a case of “{part.label}”"
                yield Evidence(edge, "inference", weight + INFERENCE, reason, found.cited, quote=found.quote)
