"""The one place where evidence is weighed, for and against."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from math import exp
from typing import NamedTuple

from kg.knowledge.claims import evidence as claim
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import Claim, Edge, Evidence
from kg.model.said import Cited

# An edge is asserted from these log-odds, a confidence of 0.85.
ENOUGH = 1.73
# What each further witness adds: another kind of evidence, or another document.
CORROBORATION, MOST_CORROBORATION = 0.8, 2.4
WEAK = 1.2
CURATED = 20.0
# What speaks against "every A is a B", and how much: for an author's word, and for any other.
AGAINST = {
    "its name makes it a variant": (-0.3, -4.0),
    "its name makes it a dual": (-6.0, -6.0),  # "A colimit of D is a limit of D's opposite."
    "the corpus has a name for the As that are Bs": (-0.5, -3.0),
    "and that name is a common one": (-1.5, 0.0),
    "its own definition does not use it": (0.0, -0.6),
}
# Among the many sentences about a widespread word, one may well hold only in its own context.
WIDESPREAD, LONE_WITNESS = 50, -0.5
COMMON_SHARE = 0.25
MOST_CITED = 5
_AUTHORS = frozenset({"definition", "statement"})
_OPPOSITE = claim.DENIAL | {denial: own for own, denial in claim.DENIAL.items()}


class Weighed(NamedTuple):
    """`stated` says that more than Wikidata or inference speaks for it."""

    weight: float
    claim: Claim
    stated: bool
    is_inferred: bool
    by_name: bool


def weigh(evidence: Iterable[Evidence], concepts: Concepts) -> list[Weighed]:
    """The claims that hold, the surest first."""
    by_edge: defaultdict[tuple[Edge, tuple[int, ...]], list[Evidence]] = defaultdict(list)
    for each in evidence:
        by_edge[each.edge, tuple(sorted(each.given))].append(each)
    support = {key: _support(own) for key, own in by_edge.items()}
    weighed = []
    for (edge, given), own in by_edge.items():
        weight, witnesses = support[edge, given], {each.witness for each in own}
        if not given and weight < CURATED:
            weight -= max(support.get((Edge(edge.subject, _OPPOSITE.get(edge.predicate, ""), edge.object), ()), 0), 0)
            is_authors = not witnesses.isdisjoint(_AUTHORS)
            if len(own) == 1 and own[0].witness != "name" and _is_widespread_word(edge.subject, concepts):
                weight += LONE_WITNESS
            if edge.predicate == claim.BROADER and "name" not in witnesses:
                weight += sum(AGAINST[doubt][not is_authors] for doubt in _doubts(edge, support, concepts))
        if weight >= ENOUGH:
            is_stated, is_inferred = not witnesses <= {"Wikidata", "inference"}, witnesses == {"inference"}
            weighed.append(
                Weighed(weight, _claim(edge, given, weight, own), is_stated, is_inferred, "name" in witnesses)
            )
    return sorted(weighed, key=lambda each: (-each.weight, each.claim.edge, each.claim.given))


def _support(evidence: Sequence[Evidence]) -> float:
    if len(evidence) == 1:
        return evidence[0].weight
    witnesses = {(each.witness, each.cited[0].document if each.cited else None) for each in evidence}
    best = max(each.weight for each in evidence)
    if best < WEAK:  # A remark that holds only in its context is no truer for being made often.
        witnesses = {(witness, None) for witness, _ in witnesses}
    return best + min(CORROBORATION * (len(witnesses) - 1), MOST_CORROBORATION)


def _is_widespread_word(row: int, concepts: Concepts) -> bool:
    return concepts.accepted[row].documents >= WIDESPREAD and " " not in concepts.accepted[row].key


def _doubts(edge: Edge, support: dict[tuple[Edge, tuple[int, ...]], float], concepts: Concepts) -> Iterator[str]:
    below, above = concepts.accepted[edge.subject], concepts.accepted[edge.object]
    if (edge._replace(predicate=claim.VARIANT_OF), ()) in support:
        yield "its name makes it a variant"
    if any((Edge(one, claim.DUAL_OF, other), ()) in support for one, other in permutations(edge[::2])):
        yield "its name makes it a dual"
    if (uses := max(map(concepts.uses_of, _names_of_both(below.key, above.key)), default=0)) > 1:
        yield "the corpus has a name for the As that are Bs"
    if uses > max(COMMON_SHARE * below.frequency, 1):
        yield "and that name is a common one"
    if (shown := concepts.definitions.shown.get(edge.subject)) and shown.text and edge.object not in shown.uses:
        yield "its own definition does not use it"


def _names_of_both(below: str, above: str) -> Iterator[str]:
    """Who writes "compact Hausdorff space" does not think that every compact space is Hausdorff."""
    own, _, noun = below.rpartition(" ")
    modifiers, _, head = above.rpartition(" ")
    if modifiers and not set(modifiers.split()) <= set(below.split()):
        yield f"{modifiers} {below}"
        if own and head == noun:
            yield f"{own} {above}"
            yield from (f"{own} {word} {noun}" for word in modifiers.split() if word not in own.split())


def _claim(edge: Edge, given: tuple[int, ...], weight: float, evidence: Sequence[Evidence]) -> Claim:
    confidence = round(1 / (1 + exp(-weight)), 2)
    if len(evidence) == 1 and not evidence[0].cited:  # As most are: only a name speaks for it.
        return Claim(edge, confidence, evidence[0].reason, (), given)
    ranked = sorted(evidence, key=lambda each: (-each.weight, each.cited, each.reason))
    cited: dict[Cited, None] = dict.fromkeys(place for each in ranked for place in each.cited)
    reason = "; ".join(dict.fromkeys(each.reason for each in ranked))
    quote = next((each.quote for each in ranked if each.cited), "")
    return Claim(edge, confidence, reason, tuple(cited)[:MOST_CITED], given, quote)
