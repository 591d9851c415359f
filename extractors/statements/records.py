"""What a text states, in names. Which concepts those are, and whether to believe it, is decided later."""

from typing import Literal, NamedTuple

Verb = Literal["is", "quality", "has", "preserves", "equivalent", "left adjoint", "right adjoint", "generalizes"]
# How the subject is put: "every A", "an A", "As", a symbol that stands for any A, the term of a definition, "the A".
Quantifier = Literal["every", "a", "plural", "symbol", "defined", "the"]


class Trait(NamedTuple):
    """Being a `key`, being `key` as an adjective (a "quality"), having one, and so on. Its words are at `start:end`."""

    verb: Verb
    key: str
    start: int
    end: int
    negated: bool = False
    is_vague: bool = False  # as to how many: "has products"


class Statement(NamedTuple):
    """Whatever has all the `premises`, the first of which is a noun, has the trait `conclusion`.

    A `hedged` statement has further hypotheses, which name the keys `given`. It is `formal` in a theorem. `at` is a
    character of its sentence, and `wording` says how it was put, if that was not by a plain verb. A reader also
    needs the sentences that have the characters `context`: those that suppose something, or open its list.
    """

    premises: tuple[Trait, ...]
    conclusion: Trait
    quantifier: Quantifier
    at: int
    hedged: bool = False
    given: tuple[str, ...] = ()
    formal: bool = False
    wording: str = ""
    context: tuple[int, ...] = ()
