"""How likely a statement is to hold as it was read, whatever surrounds it."""

from extractors.identity import head_of
from extractors.identity.english import word_set
from extractors.statements.records import Statement

# What is true of these depends on where they live, which a text may have settled pages before.
RELATIVE = word_set(
    """action algebra arrow boundary bundle cell coalgebra cocycle coequalizer cofibration cokernel colimit complex cone
    coproduct cover covering cycle diagram edge element endomorphism epi epimorphism equalizer equivalence extension
    factorization family fiber fibration filter function ideal isomorphism kernel limit map mapping model module mono
    monomorphism morphism object point polynomial presheaf product pullback pushout quotient relation representation
    sequence set sheaf square subalgebra subcategory subgroup submodule subobject subring subset subspace term type
    vertex"""
)
# About the log-odds of each kind in model-labelled samples from the nLab, PlanetMath's class 18 and the Stacks project.
_WEIGHTS = {
    "every": 2.7, "a": 2.0, "plural": 1.9, "symbol": 1.6, "defined": 2.4, "the": 1.9,
    "formal": 1.2, "in a proof": -0.15, "relative": -0.85, "bare": -1.8, "such as": -0.4, "has": -0.1, "unnamed": -4,
    "of an object": -1.0, "as a reason": -0.15,
}  # fmt: skip


def believability(statement: Statement) -> float:
    """As log-odds."""
    return sum(_WEIGHTS.get(sign, 0) for sign in signs_of(statement))


def signs_of(statement: Statement) -> list[str]:
    subject, verb = statement.premises[0].key, statement.conclusion.verb
    is_individual = statement.quantifier == "the"
    of = subject.partition(" of ")[2]
    # "The category of modules" is that of some ring, and "the algebra" the one just spoken of.
    unnamed = is_individual and (" " not in subject or (of in RELATIVE and of != "set"))
    is_general = verb in ("is", "quality", "has", "preserves") and statement.quantifier != "defined"
    relative = is_general and head_of(of if is_individual and of else subject) in RELATIVE and not of.endswith("set")
    facts = {
        statement.quantifier: True,
        statement.wording: True,
        verb: True,
        "formal": statement.formal,
        "relative": relative,
        "bare": relative and " " not in subject and len(statement.premises) == 1,
        "unnamed": unnamed,
        # An object is injective, or connected, in some category.
        "of an object": is_general
        and "object" in (head_of(subject), verb == "is" and head_of(statement.conclusion.key)),
    }
    return [sign for sign, holds in facts.items() if holds]
