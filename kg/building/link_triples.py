"""The triples of the links to the nLab and Wikidata."""

from collections.abc import Iterator

from kg.building.evidence_triples import edge
from kg.building.ntriples import decimal, describe, english
from kg.knowledge.stages import Knowledge
from kg.model.records import Links
from kg.model.vocabulary import PREFIXES, Iris, nlab_url


def link_triples(nodes: dict[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    items, accepted, linking = {}, set(knowledge.standing.accepted), knowledge.linking
    for row, node in nodes.items():
        concept = knowledge.census.concepts[row].id
        page, item = linking.links.get(row, Links())
        if page:
            yield edge(iris, concept, "mk:nlab", f"<{nlab_url(page.page)}>", page.reason)
        if row in linking.namesakes:
            yield describe(node, ("mk:nlabNamesake", f"<{nlab_url(linking.namesakes[row])}>"))
        if item:
            target, confidence = f"<{PREFIXES['wd']}{item.qid}>", ("mk:confidence", decimal(item.confidence))
            items[target] = item
            others = (("mk:runnerUp", f"<{PREFIXES['wd']}{qid}>") for qid in item.runners_up)
            yield edge(iris, concept, "mk:wikidata", target, item.reason, confidence, *others)
            if row in accepted:
                yield describe(node, ("skos:exactMatch" if item.exact else "skos:closeMatch", target))
    for target, item in items.items():
        strings = (("rdfs:label", item.label), ("rdfs:comment", item.description))
        yield describe(target, *((predicate, english(words)) for predicate, words in strings if words))
