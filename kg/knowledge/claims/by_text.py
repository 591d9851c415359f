"""The evidence of definitions and statements."""

import re
from collections.abc import Iterator, Sequence

from extractors.identity import head_of
from extractors.statements import Statement, Trait
from extractors.statements.believing import believability
from kg.knowledge.claims import evidence as claim
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import Edge, Evidence
from kg.knowledge.claims.order import Order
from kg.knowledge.claims.rules import Rule
from kg.knowledge.concepts.kinship import UNTELLING
from kg.knowledge.definitions import CURATED, is_outdone
from kg.knowledge.name_structure import relations_by_structure
from kg.model.lexicon import effect_of
from kg.model.said import Cited, Defined

# Log-odds that a concept is a kind of a definition's genus.
GENUS = {
    "a genus": 2.6,
    "not the one shown": -1.0,
    "its work's own": -0.8,
    "said of less than a common name says": -1.0,
    "not its head, and not in so many words": -1.4,
    "a remark on a common name": -1.0,
    "a common word, in another setting": -1.0,
}
COMMON = 10  # documents
MARKED = 0.7  # the least confidence of a definition that has markup or a naming phrase
SHARED = 5  # documents, of which each may have its own "the Yoneda embedding"
# What a paper says of a name that it has given a meaning of its own may not hold of the corpus's concept.
OWN_MEANING = -1.6
_PREDICATES = {
    "has": claim.HAS,
    "preserves": claim.PRESERVES,
    "equivalent": claim.EQUIVALENT_TO,
    "left adjoint": claim.LEFT_ADJOINT_TO,
    "right adjoint": claim.LEFT_ADJOINT_TO,
    "generalizes": claim.GENERALIZES,
}
_ALTERS = re.compile(
    r"\b(\w++)(?: \$[^$]*\$)?,? \(?(?:internal|enriched|up to|weakly|without|except|but|object in|minus|modulo"
    r"|(?:that|which) (?:need|may|is not necessarily)|not necessarily)\b"
)
_SAYS_WHAT = "“an X is a Y”"
_JUST = re.compile(r"\bis (?:just|simply|nothing but) ")  # "A sheaf on $\mathbf{N}$ is just an inverse system."
_REASONS = {"defined": "its definition says so", "counterexample": "the text gives a counterexample"}


def by_genus(concepts: Concepts) -> Iterator[Evidence]:
    for row, every in concepts.definitions.every.items():
        with_genus = [each for each in every if each.genus and each.cited != CURATED]
        for defined in with_genus if row in concepts.accepted and row not in concepts.individuals else ():
            if _is_a_special_case(defined, with_genus) or (genus := _genus(defined, concepts)) is None or genus == row:
                continue
            signs = _signs_of_genus(defined, concepts)
            is_a_remark = signs["not the one shown"] and is_outdone(defined, every, concepts.works)
            if (defined.general or _SAYS_WHAT in defined.signs) and not _is_altered(defined) and not is_a_remark:
                weight = sum(GENUS[sign] for sign, holds in signs.items() if holds)
                edge = Edge(row, claim.BROADER, genus)
                yield Evidence(edge, "definition", weight, _REASONS["defined"], (defined.cited,))


def _signs_of_genus(defined: Defined, concepts: Concepts) -> dict[str, bool]:
    concept, is_shown = concepts.accepted[defined.row], defined is concepts.definitions.shown.get(defined.row)
    key, noun, is_common = concept.key, head_of(defined.genus), concept.documents >= COMMON
    is_narrower = not key.partition(" with ")[0].endswith(defined.genus)
    # "An algebraic group scheme is affine if…" does not define every affine scheme.
    is_said_of_less = is_narrower and (" with " in key or (bool(defined.adjective) and is_common))
    return {
        "a genus": True,
        "not the one shown": not is_shown,
        "its work's own": not defined.general,
        "said of less than a common name says": is_said_of_less,
        "not its head, and not in so many words": " " in key
        and head_of(key) != noun
        and _SAYS_WHAT not in defined.signs,
        "a common word, in another setting": is_common and not is_shown and " " not in key and noun in UNTELLING,
        "a remark on a common name": is_common and defined.confidence < MARKED and bool(_JUST.search(defined.text)),
    }


def _is_altered(defined: Defined) -> bool:
    """A category internal to Lie groups is no category, nor a group without inverses a group."""
    noun = defined.genus.rpartition(" ")[2][:-1]
    return defined.text.startswith(("In $", "Under ")) or any(
        found[1].lower().startswith(noun) for found in _ALTERS.finditer(defined.text)
    )


def _is_a_special_case(defined: Defined, all_of_them: Sequence[Defined]) -> bool:
    """ "A local ring is regular if…" beside "a ring is regular if…"."""
    return bool(defined.adjective) and any(
        set(other.genus.split()) < set(defined.genus.split()) for other in all_of_them
    )


def _genus(defined: Defined, concepts: Concepts) -> int | None:
    """Its genus, or the nearest concept above that."""
    above = relations_by_structure(defined.genus, "", concepts.keys, concepts.lexicon)
    keys = [defined.genus, *(relation.target for relation in above if relation.kind == "broader")]
    key = next(filter(concepts.keys.__contains__, keys), None)
    return concepts.meant(key, defined.cited.document) if key and key not in concepts.lexicon.not_genera else None


def by_statement(concepts: Concepts, order: Order) -> Iterator[Evidence | Rule]:
    """`order` tells which nouns an adjective may be said of: a domain is Noetherian as a ring."""
    for statement, cited, quote in concepts.statements:
        weight = believability(statement)
        subject = concepts.meant(statement.premises[0].key, cited.document)
        if subject is None or weight <= 0:
            continue
        if not _holds_beyond_its_work(statement, subject, cited, concepts):
            weight += OWN_MEANING
        subject, conditions, parts = _subject(statement.premises, subject, cited.document, concepts, order)
        if statement.quantifier == "the" and not concepts.is_individual(subject):
            if concepts.has_plural(subject) or concepts.is_incidental(subject):
                continue  # "The abelian group is finite" is of the one at hand.
            weight += OWN_MEANING * (concepts.accepted[subject].documents >= SHARED and not statement.formal)
        given = {concepts.meant(key, cited.document) for key in statement.given} | {*conditions, *parts}
        hypotheses = tuple(sorted(row for row in given if row is not None and row != subject))
        is_conditional = statement.hedged or bool(conditions or parts)
        reason = _REASONS.get(statement.quantifier) or _REASONS.get(statement.wording, "the text states it")
        witness: claim.Witness = "definition" if statement.quantifier == "defined" else "statement"
        edges = list(_edges(statement, subject, cited.document, concepts, order))
        for edge in edges:
            # "A category is regular if…" is a criterion, and says nothing of categories.
            is_criterion = concepts.accepted[edge.object].key.endswith(f" {concepts.accepted[subject].key}")
            is_criterion |= statement.wording == "definition"
            if not is_conditional or (
                hypotheses and edge.object not in hypotheses and not is_criterion and edge is edges[-1]
            ):
                yield Evidence(edge, witness, weight, reason, (cited,), hypotheses, quote)
            if is_conditional and not statement.hedged and None not in given and edge.subject == subject:
                kinds, owned = (tuple(row for row in rows if row is not None) for rows in (conditions, parts))
                yield Rule((subject, *kinds), edge.predicate, edge.object, weight, (cited,), owned, quote)


def _holds_beyond_its_work(statement: Statement, subject: int, cited: Cited, concepts: Concepts) -> bool:
    key = statement.conclusion.key if statement.wording == "definition" else None
    defined = subject if key is None else concepts.meant(key, cited.document)
    own = [
        each for each in concepts.definitions.every.get(defined or subject, ()) if each.cited.document == cited.document
    ]
    return not own or any(each.general for each in own)


def _subject(
    premises: Sequence[Trait], noun: int, document: int, concepts: Concepts, order: Order
) -> tuple[int, list[int | None], list[int | None]]:
    """The concept that has the most of the premises in its name, what else it must be, and what it must have."""
    subject = noun
    conditions: list[int | None] = []
    parts: list[int | None] = []
    for trait in premises[1:]:
        meant = _objects(trait, subject, document, concepts, order) if trait.verb in ("is", "quality") else []
        is_exact = trait.verb != "is" or concepts.meant(trait.key, document) is not None
        if trait.verb == "has":
            parts.append(concepts.meant(trait.key, document))
        elif not meant or not is_exact:
            conditions.append(None)
        elif subject in order.lineage(meant[0]):
            subject = meant[0]
        elif meant[0] not in order.lineage(subject):
            conditions.append(meant[-1])
    return subject, conditions, parts


def _edges(statement: Statement, subject: int, document: int, concepts: Concepts, order: Order) -> Iterator[Edge]:
    trait, is_individual = statement.conclusion, statement.quantifier == "the" or concepts.is_individual(subject)
    if trait.is_vague:  # Some authors mean all products by "has products", and some just those of two.
        trait = trait._replace(key=f"binary {trait.key}")
    for target in _objects(trait, subject, document, concepts, order):
        if target == subject:
            continue
        if trait.verb in ("is", "quality"):
            if head_of(concepts.accepted[target].key) in concepts.lexicon.not_genera and " " not in trait.key:
                continue
            predicate = claim.INSTANCE_OF if is_individual else claim.BROADER
            if not concepts.is_individual(target):
                yield Edge(subject, claim.DENIAL[predicate] if trait.negated else predicate, target)
        elif not trait.negated and not (trait.verb == "has" and concepts.is_incidental(target)):
            ends = (target, subject) if trait.verb == "right adjoint" else (subject, target)
            yield Edge(ends[0], _PREDICATES[trait.verb], ends[1])


def _objects(trait: Trait, subject: int, document: int, concepts: Concepts, order: Order) -> list[int]:
    if trait.verb == "quality":
        return _qualified(trait, subject, document, concepts, order)
    if (row := concepts.meant(trait.key, document)) is not None:
        return [row]
    if trait.verb == "is" and not trait.negated and (rows := _conjuncts(trait.key, document, concepts)):
        return rows
    # To be a "nice example of a topos" or a "small regular category" is to be what its name ends with.
    above = (
        relations_by_structure(trait.key, "", concepts.keys, concepts.lexicon)
        if trait.verb == "is" and not trait.negated
        else ()
    )
    meant = (
        concepts.meant(each.target, document) for each in above if each.kind == "broader" and " of " not in trait.key
    )
    return [row for row in meant if row is not None][:1]


def _conjuncts(key: str, document: int, concepts: Concepts) -> list[int]:
    """A "Noetherian Bézout ring" is a Noetherian ring and a Bézout ring. Nothing, unless all its words go so."""
    *modifiers, noun = key.split()
    for cut in range(1, len(modifiers)):
        first, rest = " ".join(modifiers[:cut]), " ".join([*modifiers[cut:], noun])
        row = concepts.meant(f"{first} {noun}", document)
        if (
            row is not None
            and concepts.is_a_condition(first)
            and not effect_of(modifiers[cut - 1], concepts.lexicon.altering)
        ):
            whole = concepts.meant(rest, document)
            if others := [whole] if whole is not None else _conjuncts(rest, document, concepts):
                return [row, *others]
    return []


def _qualified(trait: Trait, subject: int, document: int, concepts: Concepts, order: Order) -> list[int]:
    """The concepts that an adjective makes of the nouns above a subject, the nearest first."""
    lineage = [concepts.accepted[row] for row in order.lineage(subject)]
    # Far up there are maps and sets, of which every adjective means something else.
    near = [
        subject,
        *(parents := order.parents.get(subject, ())),
        *(b for a in parents for b in order.parents.get(a, ())),
    ]
    heads = {head_of(concepts.accepted[row].key) for row in near}
    above = (each for each in lineage[1:] if head_of(each.key) in heads)
    head, nouns = head_of(lineage[0].key), [key for each in above for key in (each.key, *each.synonyms)]
    nouns = sorted([*nouns, head], key=lambda noun: head_of(noun) != head)
    found: list[int] = []
    is_relative = trait.key.rpartition(" ")[2] in concepts.lexicon.relative
    for noun in dict.fromkeys([lineage[0].key, *nouns]):
        if (row := concepts.meant(f"{trait.key} {noun}", document)) is None:
            continue
        if found and head_of(noun) != head_of(concepts.accepted[found[0]].key):
            break  # A normal algebraic space is a sheaf, and no normal sheaf.
        if noun != lineage[0].key or trait.negated:
            found.append(row)
        # With a meaning of its own, the adjective may mean something else of the nouns further up.
        if is_relative or concepts.is_established(row):
            return found or [row]
    if found or len(lineage) > 1 or " " not in trait.key:
        return found
    only = concepts.nouns_of.get(trait.key, [])
    row = concepts.meant(f"{trait.key} {only[0]}", document) if len(only) == 1 else None
    return [] if row is None else [row]
