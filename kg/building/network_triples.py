"""The triples of co-occurrence and of topics."""

from collections.abc import Iterator

from kg.building.ntriples import TYPE, decimal, describe, english, integer, name
from kg.knowledge.stages import Knowledge
from kg.model.vocabulary import Iris, slug

NAMES_IN_COMMUNITY_LABEL = 3


def network_triples(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    yield from _cooccurrences(nodes, knowledge, iris)
    yield from _communities(nodes, knowledge, iris)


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


def _communities(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    for members in knowledge.communities:
        leading = [knowledge.census.concepts[row] for row in members[:NAMES_IN_COMMUNITY_LABEL]]
        yield describe(
            f"<{iris.node('community', leading[0].id)}>",
            ("rdf:type", name("mk:Community")),
            ("rdf:type", name("skos:Collection")),
            ("rdfs:label", english(", ".join(concept.label for concept in leading))),
            *(("skos:member", nodes[row]) for row in members),
        )
