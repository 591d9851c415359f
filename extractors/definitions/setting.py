"""What a defined thing belongs to: an ideal *of a lattice*, a generator *in a category*."""

import re
from itertools import islice

from extractors.grammar.kinds import kind_of
from extractors.grammar.passage import Passage
from extractors.grammar.shapes import pattern
from extractors.identity import term_key

_COMPLEMENT = pattern(
    """QUOTE? ASIDE? FORMULA? [OF IN PREPOSITION] (?: [A THE EVERY] | NUMBER )?
    (?P<owner> WORD{0,5} HEAD (?! WORD ) | FORMULA )"""
)
_DECLARED = pattern("(?: LET | GIVEN | IF | AND ) (?: FORMULA [COMMA AND]* )* [BE IS]? A (?P<owner> WORD{0,5} HEAD )")
_PARTS = ("element", "object", "subset", "point", "morphism")
_MOST_DECLARED = 2


def setting_of(passage: Passage, words: range, about: range | None, extent: range) -> tuple[str, ...]:
    """The keys of the owners of the defined `words`, or of what they name; else of what the `extent` declares."""
    shape = passage.shape
    ends = (words.stop, about.stop) if about else (words.stop,)
    owners = (owner for end in ends if (owner := _COMPLEMENT.match(shape, end, extent.stop)))
    declared = islice(_DECLARED.finditer(shape, extent.start, words.start), _MOST_DECLARED)
    keys = [*islice(filter(None, (_key(passage, owner) for owner in owners)), 1)]
    keys = keys or [_key(passage, owner) for owner in declared]
    return tuple(dict.fromkeys(filter(None, keys)))


def _key(passage: Passage, found: re.Match[str]) -> str:
    """An element, a subset or a morphism has an owner of its own: "an element of a ring" is in a ring."""
    kind = kind_of(passage, range(*found.span("owner")))
    if kind and term_key(kind[-1]) in _PARTS and (further := _COMPLEMENT.match(passage.shape, found.end("owner"))):
        kind = kind_of(passage, range(*further.span("owner"))) or kind
    return term_key(" ".join(kind))
