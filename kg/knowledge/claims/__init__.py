"""What is known of the concepts. Evidence is gathered from every witness, weighed once, and checked as a whole."""

from collections.abc import Iterable, Iterator, Sequence

from kg.knowledge.claims import evidence as claim
from kg.knowledge.claims.by_name import by_name
from kg.knowledge.claims.by_text import by_genus, by_statement
from kg.knowledge.claims.by_wikidata import by_wikidata
from kg.knowledge.claims.conjunctions import factors
from kg.knowledge.claims.consistency import consistent, hierarchy, stray_edges
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import Claim, Edge, Evidence
from kg.knowledge.claims.rules import Rule, consequences, smaller_parts
from kg.knowledge.claims.weighing import CURATED, Weighed, weigh
from kg.knowledge.curation import rows_named
from kg.knowledge.guidance import Guidance
from kg.model.curation import CLAIMS

# Each round can use what the one before has shown. A third finds next to nothing.
ROUNDS = 2


def find_claims(concepts: Concepts, guidance: Guidance) -> list[Claim]:
    """Sorted. An adjective needs the nouns above its subject, and a rule what is below its premises, so the evidence
    is gathered in rounds; each weighs all of it afresh."""
    curated, removed = _curated(concepts, guidance)

    def weighed(evidence: Iterable[Evidence]) -> list[Weighed]:
        kept = (each for each in evidence if not removed or frozenset(each.edge[::2]) not in removed)
        return weigh(_as_instances([*kept, *curated], concepts), concepts)

    # The corpus is read first without Wikidata, whose conventions may not be its own.
    standing, outside = [*by_name(concepts), *by_genus(concepts)], list(by_wikidata(concepts, guidance.indexes))
    claims = weighed(standing)
    for _ in range(ROUNDS):
        order = hierarchy(claims)[0]
        found = [*by_statement(concepts, order), *factors(concepts, order)]
        evidence = [*standing, *(each for each in found if isinstance(each, Evidence))]
        claims = weighed([*evidence, *outside])
        if strays := stray_edges(claims, [each for each in found if isinstance(each, Rule) and each.cited]):
            outside = [each for each in outside if each.edge not in strays]
            claims = [each for each in claims if each.claim.edge not in strays]
    evidence += outside
    rules = list(dict.fromkeys(each for each in found if isinstance(each, Rule)))
    for _ in range(ROUNDS):
        held = [each.claim for each in claims]
        evidence += smaller_parts(held, [each.weight for each in claims], concepts)
        evidence += consequences(rules, concepts, hierarchy(claims)[0], held)
        claims = weighed(evidence)
    return sorted(consistent(claims))


def _curated(concepts: Concepts, guidance: Guidance) -> tuple[list[Evidence], set[frozenset[int]]]:
    """The curator's claims, and the pairs that no other claim may join."""
    stated: dict[Edge, Evidence] = {}
    removed: set[frozenset[int]] = set()
    for decision in guidance.curation.decisions:
        subjects = rows_named(concepts.meanings, decision.key, decision.qualifier)
        objects = rows_named(concepts.meanings, decision.other, decision.other_qualifier)
        for pair in ((a, b) for a in subjects for b in objects if a != b and {a, b} <= concepts.accepted.keys()):
            if decision.action == "unlink":
                removed.add(frozenset(pair))
                stated = {edge: each for edge, each in stated.items() if set(edge[::2]) != set(pair)}
            elif decision.action in CLAIMS:
                edge = Edge(pair[0], CLAIMS[decision.action], pair[1])
                # A later row outranks an earlier one.
                stated[edge] = Evidence(edge, "curation", CURATED + len(stated), decision.reason)
    return list(stated.values()), removed


def _as_instances(evidence: Sequence[Evidence], concepts: Concepts) -> Iterator[Evidence]:
    """Examples are instances, not kinds: the category of groups is no kind of category, and has no kinds."""
    individuals = concepts.individuals | {
        each.edge.subject for each in evidence if each.edge.predicate == claim.INSTANCE_OF and not each.given
    }
    for each in evidence:
        subject, predicate, target = each.edge
        if each.witness == "curation" or predicate not in (claim.BROADER, claim.INSTANCE_OF):
            yield each
        elif target not in individuals and target not in concepts.adjectives:
            yield each._replace(edge=Edge(subject, claim.INSTANCE_OF, target)) if subject in individuals else each
