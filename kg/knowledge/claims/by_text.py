"""The evidence of definitions and statements."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from extractors.identity import head_of
from extractors.statements import Statement, Trait
from extractors.statements.believing import believability
from kg.knowledge.claims import evidence as claim
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import Edge, Evidence
from kg.knowledge.claims.order import Order
from kg.knowledge.definitions import CURATED
from kg.knowledge.structure import relations_by_structure
from kg.model.said import Cited, Defined, Stated

GENUS = 2.6
# A definition that is not the one shown may be of a special case, or of an example.
OTHER_DEFINITION = -1.0
_PREDICATES = {
    "has": claim.HAS,
    "preserves": claim.PRESERVES,
    "equivalent": claim.EQUIVALENT_TO,
    "left adjoint": claim.LEFT_ADJOINT_TO,
    "right adjoint": claim.LEFT_ADJOINT_TO,
    "generalizes": claim.GENERALIZES,
}
_REASONS = {"defined": "its definition says so", "counterexample": "the text gives a counterexample"}


class Rule(NamedTuple):
    """Whatever is a kind of all the `premises` has the edge `predicate` to `conclusion`."""

    premises: tuple[int, ...]
    predicate: str
    conclusion: int
    weight: float
    cited: tuple[Cited, ...] = ()


def by_genus(concepts: Concepts) -> Iterator[Evidence]:
    for row, every in concepts.definitions.every.items():
        general = [each for each in every if each.general and each.genus and each.cited != CURATED]
        for defined in general if row in concepts.accepted else ():
            if _is_a_special_case(defined, general) or (genus := _genus(defined, concepts)) in (None, row):
                continue
            assert genus is not None
            weight = GENUS + OTHER_DEFINITION * (defined is not concepts.definitions.shown[row])
            yield Evidence(Edge(row, claim.BROADER, genus), "definition", weight, _REASONS["defined"], (defined.cited,))


def _is_a_special_case(defined: Defined, all_of_them: Sequence[Defined]) -> bool:
    """ "A local ring is regular if…" beside "a ring is regular if…"."""
    return any(set(other.genus.split()) < set(defined.genus.split()) for other in all_of_them)


def _genus(defined: Defined, concepts: Concepts) -> int | None:
    """Its genus, or the nearest concept above that."""
    above = relations_by_structure(defined.genus, "", concepts.keys, concepts.lexicon)
    keys = [defined.genus, *(relation.target for relation in above if relation.kind == "broader")]
    key = next(filter(concepts.keys.__contains__, keys), None)
    return concepts.meant(key, defined.cited.document) if key and key not in concepts.lexicon.not_genera else None


def by_statement(statements: Iterable[Stated], concepts: Concepts, order: Order) -> Iterator[Evidence | Rule]:
    """`order` tells which nouns an adjective may be said of: a domain is Noetherian as a ring."""
    for statement, cited in statements:
        weight = believability(statement)
        subject = concepts.meant(statement.premises[0].key, cited.document)
        if subject is None or weight <= 0 or not _holds_beyond_its_work(statement, subject, cited, concepts):
            continue
        subject, conditions = _subject(statement.premises, subject, cited.document, concepts, order)
        if statement.quantifier == "the" and concepts.has_plural(subject) and not concepts.is_individual(subject):
            continue  # "The abelian group is finite" is of the one at hand.
        given = {concepts.meant(key, cited.document) for key in statement.given} | set(conditions)
        hypotheses = tuple(sorted(row for row in given if row is not None and row != subject))
        is_conditional = statement.hedged or bool(conditions)
        reason = _REASONS.get(statement.quantifier) or _REASONS.get(statement.wording, "the text states it")
        for edge in _edges(statement, subject, cited.document, concepts, order):
            # "A category is regular if…" is a criterion, and says nothing of categories.
            is_criterion = concepts.accepted[edge.object].key.endswith(f" {concepts.accepted[subject].key}")
            if (hypotheses and not is_criterion) or not is_conditional:
                witness: claim.Witness = "definition" if statement.quantifier == "defined" else "statement"
                yield Evidence(
                    edge, witness, weight, reason, (cited,), tuple(set(hypotheses) - {edge.object}) or hypotheses
                )
            if conditions and not statement.hedged and None not in conditions and edge.subject == subject:
                yield Rule((subject, *hypotheses), edge.predicate, edge.object, weight, (cited,))


def _holds_beyond_its_work(statement: Statement, subject: int, cited: Cited, concepts: Concepts) -> bool:
    """What a paper says of a name that it has given a meaning of its own is not said of the corpus's concept."""
    key = statement.conclusion.key if statement.wording == "definition" else None
    defined = subject if key is None else concepts.meant(key, cited.document)
    own = [
        each for each in concepts.definitions.every.get(defined or subject, ()) if each.cited.document == cited.document
    ]
    return not own or any(each.general for each in own)


def _subject(
    premises: Sequence[Trait], noun: int, document: int, concepts: Concepts, order: Order
) -> tuple[int, list[int | None]]:
    """The concept that has the most of the premises in its name, and the concepts of the others."""
    subject, conditions = noun, []
    for trait in premises[1:]:
        key = concepts.accepted[subject].key
        whole = f"{trait.key} {key}" if trait.verb == "quality" else f"{key} with {trait.key}"
        named = concepts.meant(whole, document) if trait.verb in ("quality", "has") and not trait.negated else None
        meant = _objects(trait, subject, document, concepts, order) if trait.verb in ("is", "quality") else []
        if named is not None:
            subject = named
        elif meant and subject in order.lineage(meant[0]):
            subject = meant[0]
        else:
            conditions.append(meant[-1] if meant else None)
            if trait.verb == "has":
                conditions.append(concepts.meant(trait.key, document))
    return subject, conditions


def _edges(statement: Statement, subject: int, document: int, concepts: Concepts, order: Order) -> Iterator[Edge]:
    trait, is_individual = statement.conclusion, statement.quantifier == "the" or concepts.is_individual(subject)
    for target in _objects(trait, subject, document, concepts, order):
        if target == subject:
            continue
        if trait.verb in ("is", "quality"):
            if head_of(concepts.accepted[target].key) in concepts.lexicon.not_genera and " " not in trait.key:
                continue
            predicate = claim.INSTANCE_OF if is_individual else claim.BROADER
            if not concepts.is_individual(target):
                yield Edge(subject, claim.DENIAL[predicate] if trait.negated else predicate, target)
        elif not trait.negated:
            ends = (target, subject) if trait.verb == "right adjoint" else (subject, target)
            yield Edge(ends[0], _PREDICATES[trait.verb], ends[1])


def _objects(trait: Trait, subject: int, document: int, concepts: Concepts, order: Order) -> list[int]:
    if trait.verb == "quality":
        return _qualified(trait, subject, document, concepts, order)
    if (row := concepts.meant(trait.key, document)) is not None:
        return [row]
    # To be a "nice example of a topos" or a "small regular category" is to be what its name ends with.
    above = (
        relations_by_structure(trait.key, "", concepts.keys, concepts.lexicon)
        if trait.verb == "is" and not trait.negated
        else ()
    )
    rows = (
        concepts.meant(each.target, document) for each in above if each.kind == "broader" and " of " not in trait.key
    )
    return [row for row in rows if row is not None][:1]


def _qualified(trait: Trait, subject: int, document: int, concepts: Concepts, order: Order) -> list[int]:
    """The concepts that an adjective makes of the nouns above a subject, the nearest first."""
    lineage = [concepts.accepted[row] for row in order.lineage(subject)]
    nouns = [*(key for each in lineage[1:] for key in (each.key, *each.synonyms)), head_of(lineage[0].key)]
    found: list[int] = []
    is_relative = trait.key.rpartition(" ")[2] in concepts.lexicon.relative
    for noun in dict.fromkeys([lineage[0].key, *nouns]):
        if (row := concepts.meant(f"{trait.key} {noun}", document)) is None:
            continue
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
