"""The triples of one term, definition, claim or pair. Workers write them, each from a row of plain values."""

from collections.abc import Sequence

from kg.building.document_triples import sentence_prefix
from kg.building.evidence_triples import edge, evidence
from kg.building.ntriples import TYPE, decimal, describe, english, integer, name, text
from kg.building.structure_triples import digest
from kg.model.terms import TermRecord
from kg.model.vocabulary import Iris

# A document's id, and a sentence's position in it.
Place = tuple[str, int]

_EDGE, _PAIR, _BETWEEN = map(name, ("mk:coOccursWith", "mk:Cooccurrence", "mk:between"))
_SENTENCES, _DOCUMENTS, _STRENGTH = map(name, ("mk:sharedSentences", "mk:sharedDocuments", "mk:strength"))


def scheme_node(iris: Iris) -> str:
    return f"<{iris.node('scheme', 'concepts')}>"


def term(iris: Iris, fields: tuple, is_accepted: bool) -> str:
    term = TermRecord._make(fields)
    node = f"<{term.iri}>"
    return describe(
        node,
        ("rdf:type", name("mk:Term")),
        ("skos:prefLabel", english(term.label)),
        *(("skos:altLabel", english(variant)) for variant in term.variants),
        *(("skos:hiddenLabel", english(adjective)) for adjective in term.adjectives),
        *(("mk:synonym", english(synonym)) for synonym in term.synonyms),
        ("mk:qualifier", term.qualifier and english(term.qualifier)),
        ("mk:score", None if term.score is None else decimal(term.score)),
        ("mk:keyScore", None if term.key_score is None else decimal(term.key_score)),
        ("mk:reason", term.reason and text(term.reason)),
        ("mk:frequency", integer(term.frequency)),
        ("mk:documentCount", integer(term.documents)),
        ("mk:connectivity", decimal(term.connectivity or 0)),
        ("mk:flag", term.flag and text(term.flag)),
        ("skos:definition", term.definition and english(term.definition)),
        ("rdf:type", name("skos:Concept") if is_accepted else None),
        ("skos:inScheme", scheme_node(iris) if is_accepted else None),
    )


def definition(
    iris: Iris, concept: str, words: str, place: Place | None, work: str, signs: Sequence[str], confidence: float
) -> str:
    """A curator's has no `place`, and a general one no `work` that is its scope."""
    own = f"{digest(place[0])}-{place[1]}" if place else digest(words)
    return describe(
        f"<{iris.node('definition', concept, own)}>",
        ("rdf:type", name("mk:Definition")),
        ("mk:defines", f"<{iris.term(concept)}>"),
        ("rdf:value", words and english(words)),
        ("mk:statedIn", place and _sentence(iris, place)),
        ("mk:scope", f"<{iris.document(work)}>" if work else scheme_node(iris)),
        ("mk:reason", text(", ".join(signs))),
        ("mk:confidence", decimal(confidence)),
    )


def shown_definition(iris: Iris, concept: str, place: Place, signs: Sequence[str], confidence: float) -> str:
    sure = ("mk:confidence", decimal(confidence))
    return edge(iris, concept, "mk:definedIn", _sentence(iris, place), ", ".join(signs), sure)


def claim(
    iris: Iris,
    concepts: Sequence[str],
    predicate: str,
    confidence: float,
    reason: str,
    places: Sequence[Place],
    quote: str,
) -> str:
    """`concepts` are its subject, its object and any that are given."""
    (subject, target, *given), sentences = concepts, [_sentence(iris, place) for place in places]
    more = [
        ("mk:confidence", decimal(confidence)),
        *(("mk:statedIn", sentence) for sentence in sentences),
        *(("prov:hadPrimarySource", sentence) for sentence in sentences[:1]),
        *(("mk:given", f"<{iris.term(each)}>") for each in given),
        *([("rdf:value", english(quote))] if quote else []),
    ]
    write = evidence if given else edge
    return write(iris, subject, predicate, f"<{iris.term(target)}>", reason, *more, detail=" given ".join(concepts[1:]))


def pair(iris: Iris, one: str, other: str, sentences: int, documents: int, strength: float) -> str:
    """Of two concepts, given by their slugs. These are numerous, so they are written at one stroke."""
    first, second = f"<{iris.base}{one}>", f"<{iris.base}{other}>"
    node = f"<{iris.base}pair/{min(one, other)}/{max(one, other)}>"
    return (
        f"{first} {_EDGE} {second} .\n{second} {_EDGE} {first} .\n"
        f"{node} {TYPE} {_PAIR} .\n{node} {_BETWEEN} {first} .\n{node} {_BETWEEN} {second} .\n"
        f"{node} {_SENTENCES} {integer(sentences)} .\n{node} {_DOCUMENTS} {integer(documents)} .\n"
        f"{node} {_STRENGTH} {decimal(strength)} .\n"
    )


def _sentence(iris: Iris, place: Place) -> str:
    return f"<{sentence_prefix(iris, place[0])}{place[1]}>"
