"""The evidence of Wikidata's "subclass of"."""

from collections.abc import Iterator

from extractors.grounding.names import everyday_senses
from extractors.identity import head_of
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import BROADER, Edge, Evidence
from kg.knowledge.concepts.kinship import UNTELLING
from kg.model.indexes import Indexes

# Log-odds. Most of its false edges join two nouns: a quotient space and a vector space, an adjoint and a pair.
SUBCLASS = {
    "a subclass": 2.6,
    "another noun": -1.4,
    "named in its definition": 1.2,
    "an everyday word": -1.0,
    "a weakened name": -1.0,
}


def by_wikidata(concepts: Concepts, indexes: Indexes) -> Iterator[Evidence]:
    """Only direct parents count: along longer chains the sense drifts."""
    items = ((row, concepts.links[row].wikidata) for row in concepts.accepted if row in concepts.links)
    item_of = {row: item.qid for row, item in items if item and item.exact}
    row_of = {qid: row for row, qid in reversed(item_of.items())}
    loose = concepts.lexicon.not_genera | concepts.lexicon.loose_classes
    for row, qid in item_of.items():
        for above in (row_of[parent] for parent in indexes.superclasses(qid) if parent in row_of):
            if (
                above != row
                and concepts.accepted[above].key not in loose
                and not _is_a_convention(row, above, concepts)
            ):
                weight = sum(SUBCLASS[sign] for sign, holds in _signs(row, above, concepts).items() if holds)
                yield Evidence(Edge(row, BROADER, above), "Wikidata", weight, "a subclass in Wikidata")


def _is_a_convention(row: int, above: int, concepts: Concepts) -> bool:
    """Wikidata's quotient space is a vector space, and its free algebra associative, only by its choice of setting."""
    own, other = (concepts.accepted[each].key.rpartition(" ")[0] for each in (row, above))
    is_a_setting = own in concepts.lexicon.constructions and bool(other) and other not in concepts.lexicon.relative
    return is_a_setting or any(map(concepts.is_incidental, (row, above)))


def _signs(row: int, above: int, concepts: Concepts) -> dict[str, bool]:
    key, shown = concepts.accepted[row].key, concepts.definitions.shown.get(row)
    own, other = head_of(key), head_of(concepts.accepted[above].key)
    is_another = own != other and other not in _genera(own, concepts) and own not in _genera(other, concepts)
    return {
        "a subclass": True,
        "another noun": is_another,
        "named in its definition": is_another and shown is not None and above in shown.uses,
        "an everyday word": everyday_senses(key) > 0,
        # Each school has its own semi-abelian categories.
        "a weakened name": key.startswith(tuple(concepts.lexicon.altering_prefixes.get("weakens", ()))),
    }


def _genera(noun: str, concepts: Concepts) -> set[str]:
    """The nouns that the corpus defines a noun by: a domain is a ring."""
    shown = (concepts.definitions.shown.get(row) for row in concepts.meanings.named(noun))
    return {head_of(each.genus) for each in shown if each} - UNTELLING
