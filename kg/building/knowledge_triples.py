"""All the triples that depend on the whole corpus but the mentions, kind by kind."""

from collections.abc import Iterator, Mapping

from kg.building.choosing import Choice
from kg.building.corpus import Corpus
from kg.building.definition_triples import definition_orders, prerequisite_triples
from kg.building.link_triples import link_triples
from kg.building.membership_triples import membership_triples
from kg.building.name_triples import name_triples, retired_names
from kg.building.network_triples import network_triples, pair_orders
from kg.building.people_triples import people_triples
from kg.building.pieces import Order, orders_for
from kg.building.plan import Plan
from kg.building.term_triples import term_orders
from kg.knowledge.stages import Knowledge
from kg.model.terms import TermRecord


def knowledge_orders(
    records: Mapping[int, TermRecord],
    knowledge: Knowledge,
    choice: Choice,
    attested: Mapping[str, tuple[int, int]],
    corpus: Corpus,
    plan: Plan,
) -> Iterator[Order]:
    """All but the claims."""
    iris, concepts = plan.iris, knowledge.census.concepts
    nodes = {row: f"<{record.iri}>" for row, record in records.items()}
    yield from orders_for("people", people_triples(corpus.bylines, iris))
    yield from term_orders(records, knowledge, iris)
    yield from pair_orders(knowledge, iris)
    yield from definition_orders(knowledge, iris)
    for write in (name_triples, link_triples, prerequisite_triples, network_triples):
        yield from orders_for(write.__name__, write(nodes, knowledge, iris))
    memberships = membership_triples(
        choice.runs,
        choice.lists,
        # A list may spell a sense as its IRI does, "algebra (module)", and then means that sense.
        labels={concepts[row].id: record.label for row, record in records.items()}
        | {concepts[row].key: record.label for row, record in records.items()}
        | {each.key: each.label for each in retired_names(knowledge)},
        attested=attested,
        anchored_by_nlab=knowledge.standing.anchored_by_nlab,
        namesake=plan.indexes().namesake,
        iris=iris,
    )
    yield from orders_for("memberships", memberships)
