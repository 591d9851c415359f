"""The triples of people, which depend on all the bylines, and of a document's keywords as terms."""

from collections.abc import Iterator, Mapping

from extractors.identity import term_key
from kg.building.ntriples import describe, name, text
from kg.knowledge.people import identify
from kg.model.document import Document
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


def subject_triples(document: Document, iris: Iris) -> str:
    """A keyword points to the IRI of its term, whether or not any text has it."""
    if not document.keywords:
        return ""
    keys = filter(None, (term_key(keyword.rstrip(".;,")) for keyword in document.keywords))
    terms = dict.fromkeys(f"<{iris.term(key)}>" for key in keys)
    return describe(f"<{iris.document(document.id)}>", *(("dcterms:subject", term) for term in terms))
