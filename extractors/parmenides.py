"""Root- and rule-based phrases, after Parmenides (Collard, Bhat, Subrahmanian et al., 2018).

Each content word is a root. The dependency tree is made binary by letting every head take one dependent's subtree at
a time, and each node with few enough roots is a term: "pinwheel", "pinwheel problem", "sidestepping the pinwheel
problem".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from extractors.language.phrases import is_content, phrase_mention
from extractors.protocol import Mention, Term, best_first
from extractors.text import Analysis

if TYPE_CHECKING:
    from spacy.tokens import Token

    from extractors.tally import Tally

MOST_ROOTS = 5  # as in the experiments of Collard et al. (2022)
# Left dependents that join before anything on the right: "free monad on a set" holds "free monad".
_TIGHT = frozenset(["compound", "amod", "nmod", "advmod", "npadvmod", "nummod", "poss", "punct"])


@dataclass(frozen=True, slots=True)
class Parmenides:
    """Every short node of the binary tree. It aims at recall; the order is only by how many texts use a phrase."""

    name = "parmenides"
    description = "After Parmenides: every phrase of up to five content words that the dependency tree holds together."
    settings = ""
    needs_parse = True
    informed_by = frozenset[str]()

    def find(self, analysis: Analysis) -> Iterator[Mention]:
        assert analysis.parse is not None
        tokens = analysis.tokens
        roots_before = list(accumulate(map(is_content, tokens.words, tokens.tags), initial=0))
        # Nodes that differ only in function words at their edges have the same roots, and are one term.
        nodes = {
            (roots_before[first], roots_before[stop]): (first, stop)
            for head in analysis.parse
            for first, stop in _nodes(head)
            if 1 <= roots_before[stop] - roots_before[first] <= MOST_ROOTS
        }
        for _, (first, stop) in sorted(nodes.items()):
            if mention := phrase_mention(analysis, first, stop):
                yield mention

    def select(self, tally: "Tally") -> Sequence[Term]:
        terms = [
            Term(key, documents / (documents + 1), f"a node of the dependency tree in {documents} of the documents")
            for key, documents in zip(tally.keys, tally.documents.tolist(), strict=True)
        ]
        return best_first(terms)


def _nodes(head: "Token") -> Iterator[tuple[int, int]]:
    """The token ranges that `head` covers as it takes near modifiers, then phrases to its right, then the rest."""
    lefts = list(head.lefts)[::-1]
    tight = next((i for i, child in enumerate(lefts) if child.dep_ not in _TIGHT), len(lefts))
    first, stop = head.i, head.i + 1
    yield first, stop
    for child in [*lefts[:tight], *head.rights, *lefts[tight:]]:
        first, stop = min(first, child.left_edge.i), max(stop, child.right_edge.i + 1)
        yield first, stop
