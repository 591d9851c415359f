"""The triples of what is known: each claim with its evidence."""

from collections.abc import Iterator
from itertools import chain

from kg.building.ntriples import describe
from kg.building.pieces import Order, orders_for, orders_of
from kg.building.row_triples import claim, scheme_node
from kg.knowledge.claims.evidence import BROADER, Claim
from kg.knowledge.stages import Knowledge
from kg.model.vocabulary import Iris


def claim_orders(knowledge: Knowledge, iris: Iris) -> Iterator[Order]:
    """The claims are found before this returns."""
    ids, sources, claims = [each.id for each in knowledge.census.concepts], knowledge.sources, knowledge.claims

    def row(found: Claim) -> tuple:
        (subject, predicate, target), confidence, reason, cited, given, quote = found
        places = [(sources[document].id, sentence) for document, sentence in cited]
        return [ids[each] for each in (subject, target, *given)], predicate, confidence, reason, places, quote

    narrower = {each.edge.subject for each in claims if each.edge.predicate == BROADER and not each.given}
    top = ("skos:topConceptOf", scheme_node(iris))
    tops = (describe(f"<{iris.term(ids[row])}>", top) for row in knowledge.standing.accepted if row not in narrower)
    return chain(orders_of(claim, iris, map(row, claims), triples=8), orders_for("tops", tops))
