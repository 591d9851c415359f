"""The triples of people, which depend on all the bylines."""

from collections.abc import Iterator, Mapping

from kg.building.ntriples import describe, name, text
from kg.knowledge.people import identify
from kg.model.vocabulary import Iris


def people_triples(bylines: Mapping[str, tuple[str, ...]], iris: Iris) -> Iterator[str]:
    """`bylines` has each document's authors by its id."""
    nodes: dict[str, str] = {}
    for person in identify(bylines.values()):
        node = f"<{iris.node('person', person.key)}>"
        nodes |= dict.fromkeys(person.spellings, node)
        spellings = (("mk:spelling", text(spelling)) for spelling in person.spellings)
        yield describe(node, ("rdf:type", name("foaf:Person")), ("foaf:name", text(person.name)), *spellings)
    for identifier, authors in bylines.items():
        people = dict.fromkeys(nodes[author] for author in authors)
        yield describe(f"<{iris.document(identifier)}>", *(("mk:author", person) for person in people))
