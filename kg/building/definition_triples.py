"""The triples of the definitions, and of the prerequisites that come from them."""

from collections.abc import Iterator, Mapping

from kg.building.evidence_triples import edge, sentence_node
from kg.building.ntriples import decimal, describe, english, integer, name, text
from kg.building.structure_triples import digest
from kg.knowledge.definitions import CURATED
from kg.knowledge.stages import Knowledge
from kg.model.said import Defined
from kg.model.vocabulary import Iris


def definition_triples(nodes: Mapping[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    for row, every in knowledge.definitions.every.items():
        yield from (_definition(nodes[row], defined, knowledge, iris) for defined in every)
    for row, shown in knowledge.definitions.shown.items():
        if shown.cited != CURATED:
            sentence, sure = sentence_node(shown.cited, knowledge.sources, iris), decimal(shown.confidence)
            concept = knowledge.census.concepts[row].id
            yield edge(iris, concept, "mk:definedIn", sentence, ", ".join(shown.signs), ("mk:confidence", sure))
    needs, depth = knowledge.prerequisites
    for row, level in depth.items():
        required = (("mk:requires", nodes[each]) for each in needs.get(row, ()))
        yield describe(nodes[row], ("mk:depth", integer(level)), *required)


def _definition(concept: str, defined: Defined, knowledge: Knowledge, iris: Iris) -> str:
    sources, is_curated = knowledge.sources, defined.cited == CURATED
    source = sources[defined.cited.document]
    place = digest(defined.text) if is_curated else f"{digest(source.id)}-{defined.cited.sentence}"
    return describe(
        f"<{iris.node('definition', knowledge.census.concepts[defined.row].id, place)}>",
        ("rdf:type", name("mk:Definition")),
        ("mk:defines", concept),
        ("rdf:value", defined.text and english(defined.text)),
        ("mk:statedIn", None if is_curated else sentence_node(defined.cited, sources, iris)),
        (
            "mk:scope",
            f"<{iris.node('scheme', 'concepts') if defined.general else iris.document(sources[source.work].id)}>",
        ),
        ("mk:reason", text(", ".join(defined.signs))),
        ("mk:confidence", decimal(defined.confidence)),
    )
