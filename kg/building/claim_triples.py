"""The triples of what is known: each claim with its evidence."""

from collections.abc import Iterator, Mapping

from kg.building.evidence_triples import edge, evidence, sentence_node
from kg.building.ntriples import decimal, describe, english
from kg.building.term_triples import scheme_node
from kg.knowledge.claims.evidence import BROADER
from kg.knowledge.stages import Knowledge
from kg.model.vocabulary import Iris


def claim_triples(nodes: Mapping[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    concepts = knowledge.census.concepts
    for (subject, predicate, target), confidence, reason, cited, given, quote in knowledge.claims:
        more = [
            ("mk:confidence", decimal(confidence)),
            *(("mk:statedIn", sentence_node(place, knowledge.sources, iris)) for place in cited),
            *(("prov:hadPrimarySource", sentence_node(place, knowledge.sources, iris)) for place in cited[:1]),
            *(("mk:given", nodes[row]) for row in given),
            *([("rdf:value", english(quote))] if quote else []),
        ]
        detail = " given ".join(concepts[row].id for row in (target, *given))
        write = evidence if given else edge
        yield write(iris, concepts[subject].id, predicate, nodes[target], reason, *more, detail=detail)
    narrower = {claim.edge.subject for claim in knowledge.claims if claim.edge.predicate == BROADER and not claim.given}
    top = ("skos:topConceptOf", scheme_node(iris))
    yield from (describe(nodes[row], top) for row in knowledge.standing.accepted if row not in narrower)
