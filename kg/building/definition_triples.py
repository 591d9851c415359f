"""The triples of the definitions, and of the prerequisites that come from them."""

from collections.abc import Iterator, Mapping

from kg.building.ntriples import describe, integer
from kg.building.pieces import Order, orders_of
from kg.building.row_triples import Place, definition, shown_definition
from kg.knowledge.definitions import CURATED
from kg.knowledge.stages import Knowledge
from kg.model.said import Defined
from kg.model.vocabulary import Iris


def definition_orders(knowledge: Knowledge, iris: Iris) -> Iterator[Order]:
    concepts, sources, (every, shown) = knowledge.census.concepts, knowledge.sources, knowledge.definitions

    def place(defined: Defined) -> Place | None:
        return None if defined.cited == CURATED else (sources[defined.cited.document].id, defined.cited.sentence)

    def scope(defined: Defined) -> str:
        return "" if defined.general else sources[sources[defined.cited.document].work].id

    rows = (
        (concepts[row].id, each.text, place(each), scope(each), each.signs, each.confidence)
        for row, own in every.items()
        for each in own
    )
    yield from orders_of(definition, iris, rows, triples=7)
    best = ((concepts[row].id, at, each.signs, each.confidence) for row, each in shown.items() if (at := place(each)))
    yield from orders_of(shown_definition, iris, best, triples=7)


def prerequisite_triples(nodes: Mapping[int, str], knowledge: Knowledge, iris: Iris) -> Iterator[str]:
    needs, depth = knowledge.prerequisites
    for row, level in depth.items():
        required = (("mk:requires", nodes[each]) for each in needs.get(row, ()))
        yield describe(nodes[row], ("mk:depth", integer(level)), *required)
