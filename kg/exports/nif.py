"""The corpus in NIF 2.1: a context for each document, and a phrase for each mention of a concept."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any

import pyoxigraph as ox

from extractors.identity import term_key
from kg.exports.request import Request, node
from kg.exports.thesaurus import concept_facts
from kg.model.vocabulary import PREFIXES
from kg.querying.spotting import spot

_ITS = "http://www.w3.org/2005/11/its/rdf#"
_IDENTITY, _TERM = ox.NamedNode(_ITS + "taIdentRef"), ox.NamedNode(_ITS + "termInfoRef")
_TYPE, _INDEX, _PHRASE = map(node, ("rdf:type", "xsd:nonNegativeInteger", "nif:Phrase"))
_OFFSETS, _BEGIN, _END = map(node, ("nif:OffsetBasedString", "nif:beginIndex", "nif:endIndex"))
_ANCHOR, _CONTEXT = map(node, ("nif:anchorOf", "nif:referenceContext"))
_LABELS = tuple(map(node, ("skos:prefLabel", "skos:altLabel", "skos:hiddenLabel")))
_MATCHES = tuple(map(node, ("skos:exactMatch", "skos:closeMatch")))

# By sentence and key: the concept, and what identifies it to others.
Meanings = Mapping[str, Mapping[str, tuple[ox.NamedNode, ox.NamedNode]]]


def write_nif(request: Request, out: IO[bytes]) -> None:
    ox.serialize(_triples(request), out, ox.RdfFormat.TURTLE, prefixes=PREFIXES | {"itsrdf": _ITS})


def _triples(request: Request) -> Iterator[ox.Triple]:
    iris, meanings = request.graph.iris, _meanings(request)
    collection = ox.NamedNode(iris.node("nif", "collection"))
    yield ox.Triple(collection, _TYPE, node("nif:ContextCollection"))
    yield ox.Triple(collection, node("dcterms:conformsTo"), ox.NamedNode(PREFIXES["nif"].replace("#", "/2.1")))
    yield from request.filter_triples(collection)
    for document, sentences in request.documents():
        # A base may end in "#", and an IRI has only one.
        stem = iris.node("nif", sentences[0][0].rpartition("/")[2].rpartition("-")[0]) + (
            "/" if "#" in iris.base else "#"
        )
        text = "\n".join(text for _, text in sentences)
        context = ox.NamedNode(f"{stem}context")
        yield ox.Triple(collection, node("nif:hasContext"), context)
        yield from _string(context, node("nif:Context"), 0, len(text))
        yield ox.Triple(context, node("nif:isString"), ox.Literal(text))
        yield ox.Triple(context, node("nif:sourceUrl"), ox.NamedNode(document))
        yield from _phrases(sentences, meanings, stem, context)


def _phrases(
    sentences: Sequence[tuple[str, str]], meanings: Meanings, stem: str, context: ox.NamedNode
) -> Iterator[ox.Triple]:
    offset = 0
    for sentence, text in sentences:
        for start, end, key in spot(text, meanings[sentence]) if sentence in meanings else ():
            phrase = ox.NamedNode(f"{stem}offset_{offset + start}_{offset + end}")
            yield from _string(phrase, _PHRASE, offset + start, offset + end)
            facts: Any = (ox.Literal(text[start:end]), context, *meanings[sentence][key])
            yield from map(ox.Triple, [phrase] * len(facts), (_ANCHOR, _CONTEXT, _TERM, _IDENTITY), facts)
        offset += len(text) + 1


def _string(subject: ox.NamedNode, kind: ox.NamedNode, start: int, end: int) -> Iterator[ox.Triple]:
    yield from (ox.Triple(subject, _TYPE, each) for each in (kind, _OFFSETS))
    yield ox.Triple(subject, _BEGIN, ox.Literal(str(start), datatype=_INDEX))
    yield ox.Triple(subject, _END, ox.Literal(str(end), datatype=_INDEX))


def _meanings(request: Request) -> Meanings:
    names = {}
    for concept, about in concept_facts(request).items():
        meaning = concept, next((item for match in _MATCHES for item in about[match]), concept)
        names[concept] = {term_key(label.value): meaning for kind in _LABELS for label in about[kind]}
    meanings: defaultdict[str, dict] = defaultdict(dict)
    rows: Any = request.graph.ask("exports/mentions").rows
    for sentence, concept in sorted(rows, key=lambda row: row[1].value):
        meanings[sentence.value].update(names.get(concept, {}))
    return meanings
