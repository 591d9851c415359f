"""The triples of the terms, and of all that is known about them."""

from collections.abc import Iterator

from kg.building.document_triples import sentence_prefix
from kg.building.evidence_triples import edge
from kg.building.link_triples import link_triples
from kg.building.network_triples import network_triples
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
    for row, concept in enumerate(knowledge.census.concepts):
        if not concept.frequency:
            continue
        verdict, defined = concept.verdict, knowledge.definitions.get(row)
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
            definition=defined and defined.text,
            reason=verdict and (verdict.reason or "chosen by the extractor"),
            flag=standing.flags.get(row),
        )
    return records


def _rounded(score: float) -> float:
    return round(float(score), 4)


def term_triples(records: dict[int, TermRecord], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    nodes = {row: f"<{record.iri}>" for row, record in records.items()}
    scheme, accepted = scheme_node(iris), set(knowledge.standing.accepted)
    narrower = {relation.source for relation in knowledge.relations if relation.kind == "broader"}
    for row, record in records.items():
        node = nodes[row]
        yield _term(node, record)
        if row in accepted:
            yield describe(node, ("rdf:type", name("skos:Concept")), ("skos:inScheme", scheme))
            if knowledge.census.concepts[row].key not in narrower:
                yield describe(node, ("skos:topConceptOf", scheme))
    yield from link_triples(nodes, knowledge, iris)
    yield from _definitions(nodes, knowledge, iris)
    for row, needed in knowledge.prerequisites.items():
        yield describe(nodes[row], *(("mk:requires", nodes[each]) for each in needed))
    for source, kind, target, reason in knowledge.relations:
        predicate = "skos:broader" if kind == "broader" else f"mk:{kind}"
        yield edge(iris, source, predicate, f"<{iris.term(target)}>", reason, detail=target)
    yield from network_triples(nodes, knowledge, iris)


def _term(node: str, term: TermRecord) -> str:
    return describe(
        node,
        ("rdf:type", name("mk:Term")),
        ("skos:prefLabel", english(term.label)),
        *(("skos:altLabel", english(variant)) for variant in term.variants),
        ("mk:score", None if term.score is None else decimal(term.score)),
        ("mk:keyScore", None if term.key_score is None else decimal(term.key_score)),
        ("mk:reason", term.reason and text(term.reason)),
        ("mk:frequency", integer(term.frequency)),
        ("mk:documentCount", integer(term.documents)),
        ("mk:connectivity", decimal(term.connectivity or 0)),
        ("mk:flag", term.flag and text(term.flag)),
        ("skos:definition", term.definition and english(term.definition)),
    )


def _definitions(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    for row, defined in sorted(knowledge.definitions.items()):
        if row not in nodes:
            continue
        key, sentence = (
            knowledge.census.concepts[row].key,
            f"<{sentence_prefix(iris, defined.document)}{defined.sentence}>",
        )
        confidence = ("mk:confidence", decimal(defined.confidence))
        yield edge(iris, key, "mk:definedIn", sentence, defined.evidence, confidence)
