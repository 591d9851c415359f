"""The triples of the terms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from kg.building.ntriples import decimal, describe, english, integer, name, text
from kg.knowledge.stages import Knowledge
from kg.model.records import Links
from kg.model.terms import TermRecord
from kg.model.vocabulary import PREFIXES, Iris, nlab_url

_NO_LINKS = Links()


def scheme_node(iris: Iris) -> str:
    return f"<{iris.node('scheme', 'concepts')}>"


def term_records(knowledge: Knowledge, iris: Iris) -> dict[int, TermRecord]:
    """By row, every term that occurs."""
    records, standing = {}, knowledge.standing
    synonyms: defaultdict[int, list[str]] = defaultdict(list)
    for other in knowledge.meanings.other_names:
        synonyms[other.concept] += [other.name.label] * (not other.is_adjective)
    for row, concept in enumerate(knowledge.census.concepts):
        if not concept.frequency:
            continue
        verdict, defined = concept.verdict, knowledge.definitions.shown.get(row)
        page, item = knowledge.linking.links.get(row, _NO_LINKS)
        records[row] = TermRecord(
            iri=iris.term(concept.id),
            label=concept.label,
            variants=concept.variants,
            score=_rounded(verdict.score) if verdict else None,
            key=bool(verdict and verdict.is_key),
            key_score=_rounded(verdict.key_score) if verdict and verdict.key_score is not None else None,
            flagged=row in standing.flags,
            connectivity=_rounded(standing.connectivity[row]),
            frequency=concept.frequency,
            documents=concept.documents,
            nlab=page and nlab_url(page.page),
            wikidata=item and PREFIXES["wd"] + item.qid,
            definition=(defined and defined.text) or None,
            reason=verdict and (verdict.reason or "chosen by the extractor"),
            flag=standing.flags.get(row),
            synonyms=tuple(sorted(synonyms[row])),
            qualifier=concept.qualifier or None,
            adjectives=concept.adjectives,
        )
    return records


def _rounded(score: float) -> float:
    return round(float(score), 4)


def term_triples(records: Mapping[int, TermRecord], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    scheme, accepted = scheme_node(iris), set(knowledge.standing.accepted)
    for row, record in records.items():
        node = f"<{record.iri}>"
        yield _term(node, record)
        if row in accepted:
            yield describe(node, ("rdf:type", name("skos:Concept")), ("skos:inScheme", scheme))


def _term(node: str, term: TermRecord) -> str:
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
    )
