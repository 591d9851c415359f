"""The triples of the terms, and of all that is known about them."""

from collections.abc import Iterator

from kg.building.document_triples import sentence_prefix
from kg.building.ntriples import TYPE, decimal, describe, english, integer, name, text
from kg.knowledge.stages import Knowledge
from kg.model.records import Links
from kg.model.terms import TermRecord
from kg.model.vocabulary import PREFIXES, Iris, nlab_url, slug

NAMES_IN_COMMUNITY_LABEL = 3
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
            iri=iris.term(concept.key),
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
    yield from _links(records, knowledge, iris)
    yield from _definitions(nodes, knowledge, iris)
    for row, needed in knowledge.prerequisites.items():
        yield describe(nodes[row], *(("mk:requires", nodes[each]) for each in needed))
    for source, kind, target, reason in knowledge.relations:
        predicate = "skos:broader" if kind == "broader" else f"mk:{kind}"
        yield _edge(iris, source, predicate, f"<{iris.term(target)}>", reason, detail=target)
    yield from _cooccurrences(nodes, knowledge, iris)
    yield from _communities(nodes, knowledge, iris)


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


def _edge(
    iris: Iris, key: str, predicate: str, value: str, reason: str, *more: tuple[str, str], detail: str = ""
) -> str:
    """An edge and its evidence. `detail` tells apart the edges that share a term and a predicate."""
    term = f"<{iris.term(key)}>"
    evidence = f"<{iris.node(predicate.partition(':')[2], *filter(None, (key, detail)))}>"
    statement = (("rdf:subject", term), ("rdf:predicate", name(predicate)), ("rdf:object", value))
    return describe(term, (predicate, value)) + describe(
        evidence, ("rdf:type", name("mk:Evidence")), *statement, ("mk:reason", text(reason)), *more
    )


def _links(records: dict[int, TermRecord], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    items, accepted = {}, set(knowledge.standing.accepted)
    for row, record in records.items():
        key = knowledge.census.concepts[row].key
        page, item = knowledge.linking.links.get(row, _NO_LINKS)
        if page:
            yield _edge(iris, key, "mk:nlab", f"<{record.nlab}>", page.reason)
        if row in knowledge.linking.namesakes:
            yield describe(f"<{record.iri}>", ("mk:nlabNamesake", f"<{nlab_url(knowledge.linking.namesakes[row])}>"))
        if item:
            node = f"<{record.wikidata}>"
            items[node] = item
            others = (("mk:runnerUp", f"<{PREFIXES['wd']}{qid}>") for qid in item.runners_up)
            yield _edge(
                iris, key, "mk:wikidata", node, item.reason, ("mk:confidence", decimal(item.confidence)), *others
            )
            if row in accepted:
                yield describe(f"<{record.iri}>", ("skos:exactMatch" if item.exact else "skos:closeMatch", node))
    for node, item in items.items():
        strings = (("rdfs:label", item.label), ("rdfs:comment", item.description))
        yield describe(node, *((predicate, english(words)) for predicate, words in strings if words))


def _definitions(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    for row, defined in sorted(knowledge.definitions.items()):
        if row not in nodes:
            continue
        key, sentence = (
            knowledge.census.concepts[row].key,
            f"<{sentence_prefix(iris, defined.document)}{defined.sentence}>",
        )
        confidence = ("mk:confidence", decimal(defined.confidence))
        yield _edge(iris, key, "mk:definedIn", sentence, defined.evidence, confidence)


def _cooccurrences(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    """The most numerous triples, so they are written in one piece."""
    edge, kind, between = name("mk:coOccursWith"), name("mk:Cooccurrence"), name("mk:between")
    in_sentences, in_documents, strong = name("mk:sharedSentences"), name("mk:sharedDocuments"), name("mk:strength")
    slugs = [slug(concept.key) for concept in knowledge.census.concepts]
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
            f"<{iris.node('community', leading[0].key)}>",
            ("rdf:type", name("mk:Community")),
            ("rdf:type", name("skos:Collection")),
            ("rdfs:label", english(", ".join(concept.label for concept in leading))),
            *(("skos:member", nodes[row]) for row in members),
        )
