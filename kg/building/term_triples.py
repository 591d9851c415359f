"""The triples of the terms, and of all that is known about them."""

from collections.abc import Iterator, Sequence

from kg.building.document_triples import sentence_prefix
from kg.building.inventory import Inventory
from kg.building.knowledge import Knowledge
from kg.building.ntriples import TYPE, decimal, describe, english, integer, name, text
from kg.records import Links
from kg.terms import TermRecord
from kg.vocabulary import PREFIXES, Names, nlab_url, slug

NAMES_IN_COMMUNITY_LABEL = 3
_NO_LINKS = Links()


def scheme_node(names: Names) -> str:
    return f"<{names.node('scheme', 'concepts')}>"


def term_records(inventory: Inventory, knowledge: Knowledge, iris: Sequence[str]) -> dict[int, TermRecord]:
    """By row, every term that occurs."""
    records = {}
    for row, (entry, (*_, verdict)) in enumerate(zip(knowledge.entries, inventory.terms, strict=True)):
        if not entry.frequency:
            continue
        (page, item), defined = knowledge.links.get(entry.key, _NO_LINKS), knowledge.definitions.get(row)
        records[row] = TermRecord(
            iri=iris[row],
            label=entry.label,
            variants=entry.variants,
            score=_rounded(verdict.score) if verdict else None,
            key=bool(verdict and verdict.is_key),
            key_score=_rounded(verdict.key_score) if verdict and verdict.key_score is not None else None,
            flagged=row in knowledge.flags,
            connectivity=_rounded(knowledge.connectivity[row]),
            frequency=entry.frequency,
            documents=entry.documents,
            nlab=page and nlab_url(page.page),
            wikidata=item and PREFIXES["wd"] + item.qid,
            definition=defined and defined.text,
            reason=verdict and (verdict.reason or "chosen by the extractor"),
            flag=knowledge.flags.get(row),
        )
    return records


def _rounded(score: float) -> float:
    return round(float(score), 4)


def term_triples(records: dict[int, TermRecord], knowledge: Knowledge, names: Names) -> Iterator[str]:
    nodes = {row: f"<{record.iri}>" for row, record in records.items()}
    scheme = scheme_node(names)
    narrower = {relation.source for relation in knowledge.relations if relation.kind == "broader"}
    for row, record in records.items():
        node = nodes[row]
        yield _term(node, record)
        if row in knowledge.concepts:
            yield describe(node, ("rdf:type", name("skos:Concept")), ("skos:inScheme", scheme))
            if knowledge.entries[row].key not in narrower:
                yield describe(node, ("skos:topConceptOf", scheme))
    yield from _links(records, knowledge, names)
    yield from _definitions(nodes, knowledge, names)
    yield from _prerequisites(nodes, knowledge)
    for source, kind, target, reason in knowledge.relations:
        predicate = "skos:broader" if kind == "broader" else f"mk:{kind}"
        yield _edge(names, source, predicate, f"<{names.term(target)}>", reason, detail=target)
    yield from _cooccurrences(nodes, knowledge, names)
    yield from _communities(nodes, knowledge, names)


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
    names: Names, key: str, predicate: str, value: str, reason: str, *more: tuple[str, str], detail: str = ""
) -> str:
    """An edge and its evidence. `detail` tells apart the edges that share a term and a predicate."""
    term = f"<{names.term(key)}>"
    evidence = f"<{names.node(predicate.partition(':')[2], *filter(None, (key, detail)))}>"
    statement = (("rdf:subject", term), ("rdf:predicate", name(predicate)), ("rdf:object", value))
    return describe(term, (predicate, value)) + describe(
        evidence, ("rdf:type", name("mk:Evidence")), *statement, ("mk:reason", text(reason)), *more
    )


def _links(records: dict[int, TermRecord], knowledge: Knowledge, names: Names) -> Iterator[str]:
    items = {}
    for row, record in records.items():
        key = knowledge.entries[row].key
        page, item = knowledge.links.get(key, _NO_LINKS)
        if page:
            yield _edge(names, key, "mk:nlab", f"<{record.nlab}>", page.reason)
        if key in knowledge.namesakes:
            yield describe(f"<{record.iri}>", ("mk:nlabNamesake", f"<{nlab_url(knowledge.namesakes[key])}>"))
        if item:
            node = f"<{record.wikidata}>"
            items[node] = item
            others = (("mk:runnerUp", f"<{PREFIXES['wd']}{qid}>") for qid in item.runners_up)
            yield _edge(
                names, key, "mk:wikidata", node, item.reason, ("mk:confidence", decimal(item.confidence)), *others
            )
            if row in knowledge.concepts:
                yield describe(f"<{record.iri}>", ("skos:exactMatch" if item.exact else "skos:closeMatch", node))
    for node, item in items.items():
        strings = (("rdfs:label", item.label), ("rdfs:comment", item.description))
        yield describe(node, *((predicate, english(words)) for predicate, words in strings if words))


def _definitions(nodes: dict[int, str], knowledge: Knowledge, names: Names) -> Iterator[str]:
    for row, defined in sorted(knowledge.definitions.items()):
        if row not in nodes:
            continue
        key, sentence = knowledge.entries[row].key, f"<{sentence_prefix(names, defined.document)}{defined.sentence}>"
        confidence = ("mk:confidence", decimal(defined.confidence))
        yield _edge(names, key, "mk:definedIn", sentence, defined.evidence, confidence)


def _prerequisites(nodes: dict[int, str], knowledge: Knowledge) -> Iterator[str]:
    row_of = {knowledge.entries[row].key: row for row in knowledge.concepts}
    needs = {row: set(each.uses) for row, each in knowledge.definitions.items() if row in knowledge.concepts}
    for source, kind, target, _ in knowledge.relations:
        # A concept rests on its broader ones if it has no definition, or if its work has defined them before it.
        own, above = knowledge.definitions.get(row_of[source]), knowledge.definitions.get(row_of[target])
        if kind == "broader" and (not own or (above and above.place.precedes(own.place))):
            needs.setdefault(row_of[source], set()).add(row_of[target])
    for row, used in sorted(needs.items()):
        yield describe(nodes[row], *(("mk:requires", nodes[each]) for each in sorted(used & knowledge.concepts)))


def _cooccurrences(nodes: dict[int, str], knowledge: Knowledge, names: Names) -> Iterator[str]:
    """The most numerous triples, so they are written in one piece."""
    edge, kind, between = name("mk:coOccursWith"), name("mk:Cooccurrence"), name("mk:between")
    in_sentences, in_documents, strong = name("mk:sharedSentences"), name("mk:sharedDocuments"), name("mk:strength")
    slugs = [slug(entry.key) for entry in knowledge.entries]
    for a, b, sentences, documents, strength in zip(*(column.tolist() for column in knowledge.edges), strict=True):
        pair, first, second = f"<{names.base}pair/{'/'.join(sorted((slugs[a], slugs[b])))}>", nodes[a], nodes[b]
        yield (
            f"{first} {edge} {second} .\n{second} {edge} {first} .\n"
            f"{pair} {TYPE} {kind} .\n{pair} {between} {first} .\n{pair} {between} {second} .\n"
            f"{pair} {in_sentences} {integer(sentences)} .\n{pair} {in_documents} {integer(documents)} .\n"
            f"{pair} {strong} {decimal(strength)} .\n"
        )


def _communities(nodes: dict[int, str], knowledge: Knowledge, names: Names) -> Iterator[str]:
    for members in knowledge.communities:
        leading = [knowledge.entries[row] for row in members[:NAMES_IN_COMMUNITY_LABEL]]
        yield describe(
            f"<{names.node('community', leading[0].key)}>",
            ("rdf:type", name("mk:Community")),
            ("rdf:type", name("skos:Collection")),
            ("rdfs:label", english(", ".join(entry.label for entry in leading))),
            *(("skos:member", nodes[row]) for row in members),
        )
