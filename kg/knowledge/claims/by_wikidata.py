"""The evidence of Wikidata's "subclass of"."""

from collections.abc import Iterator

from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import BROADER, Edge, Evidence
from kg.model.indexes import Indexes

SUBCLASS = 1.9


def by_wikidata(concepts: Concepts, indexes: Indexes) -> Iterator[Evidence]:
    """Only direct parents count: along longer chains the sense drifts."""
    items = ((row, concepts.links[row].wikidata) for row in concepts.accepted if row in concepts.links)
    item_of = {row: item.qid for row, item in items if item and item.exact}
    row_of = {qid: row for row, qid in reversed(item_of.items())}
    loose = concepts.lexicon.not_genera | concepts.lexicon.loose_classes
    for row, qid in item_of.items():
        for above in (row_of[parent] for parent in indexes.superclasses(qid) if parent in row_of):
            if above != row and concepts.accepted[above].key not in loose:
                yield Evidence(Edge(row, BROADER, above), "Wikidata", SUBCLASS, "a subclass in Wikidata")
