"""The evidence of names, checked against what the corpus shows of their modifiers."""

import re
from collections.abc import Iterator

from extractors.identity import head_of
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import BROADER, HAS, Edge, Evidence
from kg.knowledge.name_structure import Relation, relations_by_structure

NARROWS, SIDEWAYS = 2.7, 2.7
# A person's name or a symbol before an adjective makes another adjective: "Cauchy complete", "σ-compact".
_ADJECTIVE_ENDINGS = ("ian", "ean", "ic", "al")
_ADJECTIVAL = re.compile(r"..(?:[ie]an|ic|al|ed|ous|[ai]ble|ive|ar|ary|[ae]nt|ite|ete|ine|less|ful|vex|ing)$")


def by_name(concepts: Concepts) -> Iterator[Evidence]:
    for row, concept in concepts.accepted.items():
        for relation in _relations(row, concepts):
            if (target := concepts.beside(relation.target, row)) not in (None, row):
                assert target is not None
                is_kind = relation.kind == "broader"
                edge = Edge(row, BROADER if is_kind else f"mk:{relation.kind}", target)
                yield Evidence(edge, "name", NARROWS if is_kind else SIDEWAYS, relation.reason)
        _, having, part = concept.key.partition(" with ")
        if having and (target := concepts.beside(part, row)) is not None:
            yield Evidence(Edge(row, HAS, target), "name", NARROWS, "its name says so")


def _relations(row: int, concepts: Concepts) -> Iterator[Relation]:
    """Where the nearest term that a name ends with is in doubt, the next is tried."""
    concept, known = concepts.accepted[row], _Without(concepts.keys)
    while True:
        found = list(relations_by_structure(concept.key, concept.label, known, concepts.lexicon))
        doubted = {each.target for each in found if each.kind == "broader" and _is_in_doubt(row, each, concepts)}
        if not doubted:
            yield from found
            return
        known.lacking |= doubted


class _Without:
    def __init__(self, keys: frozenset[str]) -> None:
        self._keys = keys
        self.lacking: set[str] = set()

    def __contains__(self, key: object) -> bool:
        return key in self._keys and key not in self.lacking


def _is_in_doubt(row: int, relation: Relation, concepts: Concepts) -> bool:
    concept, target = concepts.accepted[row], relation.target
    if concept.key.startswith(f"{target} of "):  # A total ring of fractions is a ring of fractions, and no total ring.
        modifier, _, rest = concept.key.partition(" ")
        return " " in target and modifier in concepts.lexicon.relative and rest in concepts.keys
    if not concept.key.endswith(f" {target}"):
        return (
            concept.key == f"sub{target}"
            and concept.key not in concepts.usage.owned
            and not _says_so(row, target, concepts)
        )
    dropped = concept.key.removesuffix(target).split()
    is_bound = " " in target.partition(" of ")[0] and _is_bound(concept.label, dropped[-1], target, concepts)
    # The definition of "rig-étale morphism" has "étale morphism" in its very name.
    if _says_so(row, target, concepts, by_genus_only=is_bound and f"{dropped[-1]}-" in concept.label):
        return False
    if (
        any(word in concepts.lexicon.doubtful and (word, head_of(target)) not in concepts.qualities for word in dropped)
        and head_of(target) not in concepts.lexicon.general_nouns
    ):
        return True
    is_defined = row in concepts.definitions.shown and bool(concepts.definitions.shown[row].text)
    if " " not in target.partition(" of ")[0]:
        return is_defined and _has_another_genus(row, target, concepts)
    # A compound that the corpus defines is a kind of its tail only if its definition says so.
    is_plain = len(dropped) == 1 and dropped[0] in concepts.lexicon.intersective
    return (is_defined and not is_plain) or is_bound


def _says_so(row: int, target: str, concepts: Concepts, *, by_genus_only: bool = False) -> bool:
    """Whether a definition of the concept has the target as its genus, or uses it."""
    rows = () if by_genus_only else concepts.meanings.named(target)
    return any(
        f" {defined.genus}".endswith(f" {target}") or (" " in target and not set(rows).isdisjoint(defined.uses))
        for defined in concepts.definitions.every.get(row, ())
    )


def _has_another_genus(row: int, target: str, concepts: Concepts) -> bool:
    """ "A local martingale is a process such that…", with no word of martingales."""
    shown = concepts.definitions.shown[row]
    uses = {head_of(concepts.meanings.census.concepts[used].key) for used in shown.uses}
    is_packaging = head_of(shown.genus) in concepts.lexicon.not_genera or head_of(shown.genus) == "set"
    return bool(shown.genus) and not is_packaging and target not in uses


def _is_bound(label: str, modifier: str, target: str, concepts: Concepts) -> bool:
    """Whether a modifier is a part of the adjective after it, and no condition of its own."""
    adjective = target.partition(" ")[0]
    if not _is_an_adjective(adjective, concepts):
        return False  # "Hopf Galois extension", "Banach Lie group"
    written = next(
        (word for word in label.replace("-", " ").split() if word.lower()[:4] == modifier[:4]), modifier.upper()
    )
    if written.islower() and len(modifier) > 2:
        # A noun says in which respect: "limit point compact", "power bounded", "first countable".
        return not (_is_an_adjective(modifier, concepts) or modifier.endswith("ly"))
    if not _is_a_quality(adjective, concepts):
        return False
    is_a_name = (written[0].isupper() or len(modifier) <= 2) and not modifier.endswith(_ADJECTIVE_ENDINGS)
    # "Cauchy" stands alone too, but of sequences.
    stands_alone = modifier in concepts.usage.predicates and f"{modifier} {adjective}" not in concepts.usage.predicates
    return is_a_name and not stands_alone and modifier not in concepts.lexicon.intersective


def _is_a_quality(word: str, concepts: Concepts) -> bool:
    lexicon = concepts.lexicon
    return word in concepts.usage.predicates or word in lexicon.intersective or word in lexicon.relative


def _is_an_adjective(word: str, concepts: Concepts) -> bool:
    return _is_a_quality(word, concepts) or word in concepts.lexicon.plain_adjectives or bool(_ADJECTIVAL.search(word))
