"""The concepts alone: as plain SKOS for Skosmos and its like, and as a tree of OWL classes for Protégé."""

from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any

import pyoxigraph as ox

from kg.exports.request import Request, node
from kg.model.terms import qualified
from kg.model.vocabulary import PREFIXES, SCHEME_TITLE

_TYPE, _LABEL, _BROADER, _RELATED = map(node, ("rdf:type", "skos:prefLabel", "skos:broader", "skos:related"))

Facts = dict[ox.NamedNode, defaultdict[ox.NamedNode, list[Any]]]


def concept_facts(request: Request) -> Facts:
    """By concept and property, in order. Only concepts that pass the filter are named."""
    facts: Facts = {}
    rows: Any = request.graph.ask("exports/concept-facts").rows
    for concept, name, value in sorted(rows, key=lambda row: tuple(each.value for each in row)):
        if concept not in request.dropped and value not in request.dropped:
            facts.setdefault(concept, defaultdict(list))[name].append(value)
    return facts


def write_skos(syntax: ox.RdfFormat, request: Request, out: IO[bytes]) -> None:
    facts, scheme = _thesaurus(request), request.scheme
    for concept, about in facts.items():
        about[_TYPE], about[node("skos:inScheme")] = [node("skos:Concept")], [scheme]
        for above in about[_BROADER]:
            facts[above][node("skos:narrower")].append(concept)
    tops = [concept for concept, about in facts.items() if not about[_BROADER]]
    for concept in tops:
        facts[concept][node("skos:topConceptOf")] = [scheme]
    head = [ox.Triple(scheme, _TYPE, node("skos:ConceptScheme")), *_titled(scheme, request, _LABEL)]
    head += [ox.Triple(scheme, node("skos:hasTopConcept"), concept) for concept in tops]
    ox.serialize([*head, *_triples(facts)], out, syntax, prefixes=PREFIXES)


def write_owl(request: Request, out: IO[bytes]) -> None:
    """A broader concept is a superclass, since every A is a B. All else is annotation, so it is in OWL 2 EL."""
    facts, ontology = _thesaurus(request), ox.NamedNode(request.graph.iris.node("scheme", "classes"))
    for about in facts.values():
        about[node("rdfs:subClassOf")], about[node("rdfs:label")] = about.pop(_BROADER), about.pop(_LABEL)
        about[_TYPE] = [node("owl:Class")]
    triples = [ox.Triple(ontology, _TYPE, node("owl:Ontology")), *_titled(ontology, request), *_triples(facts)]
    used = {triple.predicate.value for triple in triples}
    annotations = sorted(name for name in used if not name.startswith((PREFIXES["rdf"], PREFIXES["rdfs"])))
    triples += [ox.Triple(ox.NamedNode(name), _TYPE, node("owl:AnnotationProperty")) for name in annotations]
    ox.serialize(triples, out, ox.RdfFormat.RDF_XML, prefixes=PREFIXES)


def _thesaurus(request: Request) -> Facts:
    """Without an edge that others imply, and with a sense's qualifier in its label, since a list shows only that."""
    import networkx

    facts = concept_facts(request)
    order = networkx.DiGraph({concept: [c for c in about[_BROADER] if c in facts] for concept, about in facts.items()})
    above = {concept: networkx.descendants(order, concept) for concept in facts}
    related = [(concept, other) for concept, about in facts.items() for other in about.pop(_RELATED, ())]
    for concept, about in facts.items():
        parents = list(order[concept])
        about[_BROADER] = [one for one in parents if not any(one in above[other] for other in parents)]
        for qualifier in about.pop(node("mk:qualifier"), ())[:1]:
            about[node("skos:altLabel")] += about[_LABEL]
            about[_LABEL] = [ox.Literal(qualified(about[_LABEL][0].value, qualifier.value), language="en")]
    for one, other in related:
        if other in facts and one not in above[other] and other not in above[one]:  # SKOS S27
            facts[one][_RELATED].append(other)
            facts[other][_RELATED].append(one)
    return facts


def _titled(subject: ox.NamedNode, request: Request, *also: ox.NamedNode) -> list[ox.Triple]:
    title = ox.Literal(request.title or SCHEME_TITLE, language="en")
    names = (node("dcterms:title"), node("rdfs:label"), *also)
    return [*(ox.Triple(subject, name, title) for name in names), *request.filter_triples(subject)]


def _triples(facts: Facts) -> Iterator[ox.Triple]:
    for concept, about in facts.items():
        for name in sorted(about, key=lambda name: (name != _TYPE, name.value)):
            yield from (ox.Triple(concept, name, value) for value in dict.fromkeys(about[name]))
