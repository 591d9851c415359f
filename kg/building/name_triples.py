"""The triples that join names and concepts: senses of one name, and names of one concept."""

from collections.abc import Iterator, Mapping
from itertools import permutations

from kg.building.evidence_triples import edge, evidence, sentence_node
from kg.building.ntriples import decimal, describe, english, integer, name
from kg.knowledge.inventory import Name
from kg.knowledge.stages import Knowledge
from kg.model.vocabulary import Iris


def name_triples(nodes: Mapping[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    for rows in knowledge.meanings.senses.values():
        senses = [nodes[row] for row in rows if row in nodes]
        yield from (describe(one, ("mk:homonym", other)) for one, other in permutations(senses, 2))
    for own, row, mentions, reason, cited, is_adjective, whole in knowledge.meanings.other_names:
        stated = [("mk:statedIn", sentence_node(cited, knowledge.sources, iris))] if cited else []
        if whole and own.verdict:
            yield describe(f"<{iris.term(own.key)}>", ("mk:frequency", integer(mentions)))
            yield edge(iris, own.key, "mk:synonymOf", nodes[row], reason, *stated)
        elif cited and not is_adjective:
            work = knowledge.sources[knowledge.sources[cited.document].work]
            scope, detail = ("mk:scope", f"<{iris.document(work.id)}>"), knowledge.census.concepts[row].id
            yield evidence(iris, own.key, "mk:synonymOf", nodes[row], reason, *stated, scope, detail=detail)
    for own in retired_names(knowledge):
        assert own.verdict
        yield describe(
            f"<{iris.term(own.key)}>",
            ("rdf:type", name("mk:Term")),
            ("skos:prefLabel", english(own.label)),
            ("mk:score", decimal(own.verdict.score)),
            ("mk:keyScore", None if own.verdict.key_score is None else decimal(own.verdict.key_score)),
        )


def retired_names(knowledge: Knowledge) -> list[Name]:
    """The terms whose mentions all count for concepts of other names. They keep their IRIs."""
    kept = {concept.key for concept in knowledge.census.concepts if concept.frequency}
    names = (other.name for other in knowledge.meanings.other_names)
    return list({each.key: each for each in names if each.verdict and each.key not in kept}.values())
