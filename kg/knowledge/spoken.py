"""The names that a corpus defines or states something of, and its adjectives."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from extractors import sayings
from extractors.definitions.describing import VAGUE
from extractors.grammar.kinds import NOT_HEADS, NOT_MODIFIERS
from extractors.language.discourse import ASIDES, BLAND_MODIFIERS, BLAND_NOUNS, META_NOUNS, POINTERS, is_boilerplate
from extractors.protocol import Term
from extractors.tally import Tally

# Under any score that an extractor would accept, so that these names come last in a listing.
SCORE = 0.02
_LONGEST = 6  # words
_NO_HEADS = NOT_HEADS | META_NOUNS | BLAND_NOUNS | VAGUE
_COUNTING = {"one", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "first", "second"}
_NO_MODIFIERS = NOT_MODIFIERS | POINTERS | ASIDES | _COUNTING | {"general", "ordinary"}


class Spoken(NamedTuple):
    """The keys that stand alone after "is", with how often, and those of the "sub-" words that are *of* something."""

    predicates: dict[str, int]
    owned: frozenset[str]

    @classmethod
    def from_tally(cls, tally: Tally) -> "Spoken":
        return cls(_with_cue(tally, sayings.PREDICATE), frozenset(_with_cue(tally, sayings.OWNED)))


def spoken_of(spoken: Tally, chosen: Collection[str], tallied: Collection[str]) -> Iterator[Term]:
    """The names beside the `chosen` that are concepts because the text defines them or states something of them."""
    vocabulary = {word for key in chosen for word in key.split()} | {"of"}
    defined = _with_cue(spoken, sayings.DEFINED)
    qualified = _with_cue(spoken, sayings.QUALIFIED).keys() & tallied
    for key in sorted({*defined, *_with_cue(spoken, sayings.STATED), *qualified}.difference(chosen)):
        if key in defined and not is_boilerplate(key) and key.rpartition(" ")[2] not in NOT_HEADS:
            yield Term(key, SCORE, "the text defines it")
        elif _is_a_name(key, vocabulary):
            yield Term(key, SCORE, "the text states something of it")


def _is_a_name(key: str, vocabulary: set[str]) -> bool:
    """Whether a phrase is made of the corpus's technical words. One modifier may be new to it."""
    words, parts = key.split(), [part.split() for part in key.split(" of ")]
    new = [word for word in words if word not in vocabulary]
    return (
        1 < len(words) <= _LONGEST
        and len(parts) <= 2
        and (len(parts) == 1 or parts[0][-1].endswith("category") or not new)
        and all(part[-1] in vocabulary and part[-1] not in _NO_HEADS for part in parts)
        and _NO_MODIFIERS.isdisjoint(words)
        and len(new) <= 1
        and BLAND_MODIFIERS.isdisjoint(new)
    )


def _with_cue(tally: Tally, cue: int) -> dict[str, int]:
    place = cue.bit_length() - 1
    counts = tally.cues[:, place].tolist() if place < tally.cues.shape[1] else []
    return {key: times for key, times in zip(tally.keys, counts, strict=False) if times}
