"""The wording of mathematical prose, which passes for a concept by being everywhere: "a characterization of".

A phrase is generic if no word of it picks out a kind of thing, and the corpus does not treat it as one.
"""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from extractors.language.discourse import FRAME_NOUNS, SHELL_NOUNS, VIEWPOINTS
from extractors.termhood import cues as cue
from extractors.termhood.background import WORD_COLUMNS, Background
from extractors.termhood.features import cue_counts

if TYPE_CHECKING:
    from extractors.tally import Tally

# Authors define, stress and name with symbols what they study. Among many uses, a few such signs are accidents.
_SIGNS_OF_A_NOTION = cue.WEAKLY_DEFINED | cue.EMPHASISED | cue.LINKED | cue.AFTER_NAMING | cue.BEFORE_FORMULA
LEAST_SIGNS = 0.1
_SIGNS_OF_A_DEFINITION = cue.DEFINED | cue.WEAKLY_DEFINED | cue.IN_DEFINED | cue.IN_EMPHASIS
# A word of this grade, or less, is everyday English.
EVERYDAY = 0.1
# A word that a text is about comes back in it. Wording is used by several texts, about once each.
FEWEST_TEXTS, MOST_USES_A_TEXT = 2, 1.5
# A word this short may be a symbol: "cat", "proj".
CLIPPED = 4
_EMPTY_MODIFIERS = frozenset(word for key in VIEWPOINTS | SHELL_NOUNS for word in key.split()) - {"category"} | {"of"}


def is_bare_adjective(tally: "Tally") -> NDArray[np.bool_]:
    """For each key, whether it is an adjective without its noun, which the corpus neither defines nor stresses."""
    defined = cue_counts(tally, _SIGNS_OF_A_DEFINITION) > 0
    return _is_adjective(tally) & ~defined


def generic_terms(tally: "Tally", rows: NDArray[np.intp], background: Background) -> dict[int, str]:
    """Those of the rows that are generic, each with the reason."""
    signs = cue_counts(tally, _SIGNS_OF_A_NOTION)[rows] / np.maximum(cue_counts(tally, cue.WHOLE)[rows], 1)
    rows = rows[(cue_counts(tally, cue.DEFINED)[rows] == 0) & (signs < LEAST_SIGNS)]
    adjective = _is_adjective(tally)
    scattered = (tally.documents >= FEWEST_TEXTS) & (tally.frequency <= MOST_USES_A_TEXT * tally.documents)
    reasons = {}
    for row in rows.tolist():
        *modifiers, head = tally.keys[row].replace("category theoretic", "categorical").split(" ")
        if not _EMPTY_MODIFIERS.issuperset(modifiers):
            continue
        if adjective[row]:
            if head in VIEWPOINTS or _is_everyday(head, "technical", background):
                reasons[row] = "it is said of all sorts of things, and names no property by itself"
        elif head in SHELL_NOUNS:
            reasons[row] = f"“{head}” tells what an author does or says, and names no object or property"
        elif head in FRAME_NOUNS and (scattered[row] or not modifiers):
            reasons[row] = f"it does not say which {head} is meant"
        elif not modifiers and scattered[row] and len(head) > CLIPPED and _is_everyday(head, "substance", background):
            reasons[row] = f"it is an everyday word that {tally.documents[row]} documents use in passing"
    return reasons


def _is_adjective(tally: "Tally") -> NDArray[np.bool_]:
    """A word that is often a noun too, as "dual" and "idempotent" are, is none."""
    return cue_counts(tally, cue.ADJECTIVE) > 0.8 * tally.frequency


def _is_everyday(word: str, grade: str, background: Background) -> bool:
    row = background.word_rows.get(word)
    return row is not None and bool(background.word_table[row, WORD_COLUMNS.index(grade)] <= EVERYDAY)
