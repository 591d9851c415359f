"""The triples of co-occurrence, of topics, and of names near to the nLab's."""

from collections.abc import Iterator

from kg.building.ntriples import TYPE, decimal, describe, english, integer, name
from kg.knowledge.stages import Knowledge
from kg.model.vocabulary import Iris, slug

_TRUE = f'"true"^^{name("xsd:boolean")}'


def network_triples(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    yield from _cooccurrences(nodes, knowledge, iris)
    yield from _topics(nodes, knowledge, iris)
    yield from (describe(nodes[row], ("mk:nearNlabName", _TRUE)) for row in knowledge.near_nlab)


def _cooccurrences(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    """The most numerous triples, so they are written in one piece."""
    edge, kind, between = name("mk:coOccursWith"), name("mk:Cooccurrence"), name("mk:between")
    in_sentences, in_documents, strong = name("mk:sharedSentences"), name("mk:sharedDocuments"), name("mk:strength")
    slugs = [slug(concept.id) for concept in knowledge.census.concepts]
    for a, b, sentences, documents, strength in zip(*(column.tolist() for column in knowledge.edges), strict=True):
        pair, first, second = f"<{iris.base}pair/{'/'.join(sorted((slugs[a], slugs[b])))}>", nodes[a], nodes[b]
        yield (
            f"{first} {edge} {second} .\n{second} {edge} {first} .\n"
            f"{pair} {TYPE} {kind} .\n{pair} {between} {first} .\n{pair} {between} {second} .\n"
            f"{pair} {in_sentences} {integer(sentences)} .\n{pair} {in_documents} {integer(documents)} .\n"
            f"{pair} {strong} {decimal(strength)} .\n"
        )


def _topics(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    for rows, documents in knowledge.topics:
        namer = knowledge.census.concepts[rows[0]]
        topic = iris.node("community", namer.id)
        yield describe(
            f"<{topic}>",
            ("rdf:type", name("mk:Community")),
            ("rdf:type", name("skos:Collection")),
            ("rdfs:label", english(f"{namer.label} ({namer.qualifier})" if namer.qualifier else namer.label)),
            *(("skos:member", nodes[row]) for row in rows),
        )
        yield from (describe(nodes[row], ("mk:topicRank", integer(rank))) for rank, row in enumerate(rows, 1))
        for rank, document in enumerate(documents, 1):
            paper = f"<{iris.document(knowledge.sources[document].id)}>"
            facts = ("mk:topic", f"<{topic}>"), ("mk:paper", paper), ("mk:topicRank", integer(rank))
            yield describe(f"<{topic}/{rank}>", ("rdf:type", name("mk:Placing")), *facts)
