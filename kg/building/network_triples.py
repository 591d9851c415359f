"""The triples of co-occurrence, of topics, and of names near to the nLab's."""

from collections.abc import Iterator

import numpy as np

from kg.building.ntriples import TRUE, describe, english, integer, name
from kg.building.pieces import Order, orders_of
from kg.building.row_triples import pair
from kg.knowledge.stages import Knowledge
from kg.model.terms import qualified
from kg.model.vocabulary import Iris, slug


def network_triples(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    yield from _topics(nodes, knowledge, iris)
    yield from (describe(nodes[row], ("mk:nearNlabName", TRUE)) for row in knowledge.near_nlab)


def pair_orders(knowledge: Knowledge, iris: Iris) -> Iterator[Order]:
    slugs = np.array([slug(concept.id) for concept in knowledge.census.concepts], object)
    first, second, *counts = knowledge.edges
    columns = (column.tolist() for column in (slugs[first], slugs[second], *counts))
    return orders_of(pair, iris, zip(*columns, strict=True), triples=8)


def _topics(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    for rows, documents in knowledge.topics:
        namer = knowledge.census.concepts[rows[0]]
        topic = iris.node("community", namer.id)
        yield describe(
            f"<{topic}>",
            ("rdf:type", name("mk:Community")),
            ("rdf:type", name("skos:Collection")),
            ("rdfs:label", english(qualified(namer.label, namer.qualifier))),
            *(("skos:member", nodes[row]) for row in rows),
        )
        yield from (describe(nodes[row], ("mk:topicRank", integer(rank))) for rank, row in enumerate(rows, 1))
        for rank, document in enumerate(documents, 1):
            paper = f"<{iris.document(knowledge.sources[document].id)}>"
            facts = ("mk:topic", f"<{topic}>"), ("mk:paper", paper), ("mk:topicRank", integer(rank))
            yield describe(f"<{topic}/{rank}>", ("rdf:type", name("mk:Placing")), *facts)
