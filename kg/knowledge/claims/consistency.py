"""The claims as a whole. One false edge poisons every path through it, so the less sure of two that clash goes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kg.knowledge.claims import evidence as claim
from kg.knowledge.claims.evidence import Claim, Edge
from kg.knowledge.claims.order import Order, reached
from kg.knowledge.claims.rules import Rule
from kg.knowledge.claims.weighing import CURATED, Weighed

_UPWARD = (claim.BROADER, claim.INSTANCE_OF)
_DENIALS = tuple(claim.DENIAL.values())


def hierarchy(claims: Sequence[Weighed]) -> tuple[Order, list[Weighed]]:
    """The order of the kinds and instances among some claims, the surest first, and those that it took.

    A stated counterexample, and a name that makes a concept a variant or a dual, bar every path.
    """
    asserted = [each for each in claims if not each.claim.given]
    upward = {each.claim.edge[::2]: each for each in asserted if each.claim.edge.predicate in _UPWARD}
    overruled = _overruled(asserted, upward)
    edges = (each.claim.edge for each in asserted if each.claim.edge not in overruled)
    barred = [pair for edge in edges for pair in _barred_by(edge) if pair not in upward]
    order = Order(barred)
    return order, [each for pair, each in upward.items() if order.add(*pair)]


def _overruled(asserted: Sequence[Weighed], upward: Mapping[tuple[int, int], Weighed]) -> set[Edge]:
    """The variants that an author makes kinds after all: a C₃-category is defined as an abelian category."""
    by_name: defaultdict[int, set[int]] = defaultdict(set)
    by_author: defaultdict[int, set[int]] = defaultdict(set)
    for (below, above), each in upward.items():
        if each.claim.cited and each.stated:
            by_author[below].add(above)
        if each.by_name:
            by_name[below].add(above)
    variants = (each.claim.edge for each in asserted if each.claim.edge.predicate == claim.VARIANT_OF)
    return {
        edge
        for edge in variants
        if any(edge.object in reached(by_name, kind) for kind in by_author.get(edge.subject, ()))
    }


def stray_edges(claims: Sequence[Weighed], rules: Sequence[Rule]) -> set[Edge]:
    """The edges that no author gives, and that would make some theorem's hypothesis needless.

    Who supposes that a spectral space is Hausdorff does not think that every one is.
    """
    own, taken = hierarchy([each for each in claims if each.stated])
    supposed = {(rule.premises[0], condition) for rule in rules for condition in rule.premises[1:]}
    order = Order(pair for pair in supposed if pair[1] not in own.ancestors(pair[0]))
    for each in taken:
        order.add(*each.claim.edge[::2])
    others = (each.claim.edge for each in claims if not each.stated and not each.is_inferred)
    return {edge for edge in others if edge.predicate in _UPWARD and not order.add(*edge[::2])}


def _barred_by(edge: Edge) -> Iterator[tuple[int, int]]:
    if edge.predicate in (*_DENIALS, claim.VARIANT_OF, claim.DUAL_OF):
        yield edge.subject, edge.object
    if edge.predicate == claim.DUAL_OF:
        yield edge.object, edge.subject


def consistent(claims: Sequence[Weighed]) -> Iterator[Claim]:
    order, taken = hierarchy(claims)
    pairs = {each.claim.edge[::2]: each for each in taken}
    # What was inferred from an edge does not imply it.
    given = hierarchy([each for each in taken if not each.is_inferred])[0]
    # An edge that others imply is kept only if a name or the text gives it: readers expect it, and it has its source.
    yield from (
        each.claim
        for each in taken
        if each.stated
        or not (order if each.is_inferred and not each.claim.cited else given).is_implied(*each.claim.edge[::2])
    )
    asserted = {each.claim.edge for each in claims if not each.claim.given}
    for weight, found, *_ in claims:
        subject, predicate, target = found.edge
        if found.given:
            if found.edge not in asserted and target not in order.ancestors(subject):
                yield found
        elif predicate == claim.BROADER:
            # A theorem in each direction: the hierarchy has one, and the other makes them equivalent.
            converse = pairs.get((target, subject))
            equivalence = found.edge._replace(predicate=claim.EQUIVALENT_TO)
            if converse and _is_proved(converse.claim) and _is_proved(found) and equivalence not in asserted:
                yield found._replace(
                    edge=equivalence,
                    reason="each is stated to be a kind of the other",
                    cited=(*found.cited, *converse.claim.cited),
                )
        elif predicate in (claim.VARIANT_OF, claim.DUAL_OF):
            # "A sheaf is a presheaf" says more than "a presheaf is a variant of a sheaf".
            if target not in order.ancestors(subject) and (target, subject) not in pairs:
                yield found
        elif predicate in _DENIALS:
            if (subject, target) not in pairs:
                yield found
        elif predicate == claim.GENERALIZES:
            if weight >= CURATED or target not in order.ancestors(subject):
                yield found
        elif predicate not in _UPWARD:
            yield found


def _is_proved(found: Claim) -> bool:
    """Whether a theorem gives it, and no name: "every module is a flat module" holds only in some context."""
    return "the text states it" in found.reason and "name" not in found.reason
