"""From a corpus's tally to a verdict on every candidate, with its reason."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from extractors.protocol import Term, best_first
from extractors.termhood import cues as cue
from extractors.termhood.background import Background
from extractors.termhood.features import cue_counts, feature_batches
from extractors.termhood.generic import generic_terms, is_bare_adjective
from extractors.termhood.markup import STANDS_FOR
from extractors.termhood.scorer import Scorer

if TYPE_CHECKING:
    from extractors.tally import Tally

# A definition that rests on phrasing alone needs this much support from the scorer.
WEAK_DEFINITION_CUT_OFF = 0.1
# A term's score is its expected worth, where a key term is worth 1 and any other concept this much.
CONCEPT_WORTH = 0.2
# Rounding keeps the order of terms the same on every processor.
_DIGITS = 4
# Arrays of the hidden layer for so many candidates at a time fit in the processor's cache.
_BATCH = 4096

_MERITS = {
    cue.DEFINED | cue.WEAKLY_DEFINED: "defined",
    cue.ENTRY: "the name of a page",
    cue.TITLE: "in a title",
    cue.EMPHASISED: "emphasised",
    cue.LINKED: "linked or indexed",
    cue.NAMED: "named after someone",
}


@dataclass(frozen=True, slots=True)
class Judgement:
    """Row `i` of each column is about `tally.keys[i]`. `concept` and `key_term` are probabilities."""

    tally: "Tally"
    concept: NDArray[np.float64]
    key_term: NDArray[np.float64]
    accepted: NDArray[np.bool_]
    is_key: NDArray[np.bool_]
    long_forms: dict[str, str]
    generic: dict[str, str]
    cut_off: float

    def terms(self) -> list[Term]:
        """The concepts, best first."""
        rows = np.flatnonzero(self.accepted)
        scores = (CONCEPT_WORTH * self.concept + (1 - CONCEPT_WORTH) * self.key_term).round(_DIGITS)
        aliases: dict[str, tuple[str, ...]] = {}
        for short, long in sorted(self.long_forms.items()):
            aliases[long] = (*aliases.get(long, ()), short)
        keys = [self.tally.keys[row] for row in rows.tolist()]
        columns = (
            keys,
            scores[rows].tolist(),
            self._merits(rows),
            self.key_term[rows].tolist(),
            self.is_key[rows].tolist(),
        )
        terms = [
            Term(*fields, aliases.get(fields[0], ()), self.generic.get(fields[0], ""))
            for fields in zip(*columns, strict=True)
        ]
        return best_first(terms)

    def rejections(self) -> Iterator[tuple[str, str]]:
        """Each other candidate's key, and why it is no concept."""
        rows = np.flatnonzero(~self.accepted)
        faults = {
            ": never stands outside a longer phrase": cue_counts(self.tally, cue.WHOLE) == 0,
            ": used only as a modifier": cue_counts(self.tally, cue.ADJECTIVE) == self.tally.frequency,
            ": a candidate only once": self.tally.frequency == 1,
        }
        texts = [*faults, ""]
        first = np.select([holds[rows] for holds in faults.values()], range(len(faults)), len(faults))
        for row, chance, fault in zip(rows.tolist(), self.concept[rows].tolist(), first.tolist(), strict=True):
            key = self.tally.keys[row]
            if key in self.long_forms:
                yield key, f"an abbreviation of {self.long_forms[key]}"
            elif STANDS_FOR not in key:
                yield key, f"concept probability {chance:.3f}, under the cut-off {self.cut_off:.2f}{texts[fault]}"

    def _merits(self, rows: NDArray[np.intp]) -> list[str]:
        facts = np.zeros(len(rows), np.int64)
        for place, bits in enumerate(_MERITS):
            facts |= (cue_counts(self.tally, bits)[rows] > 0) << place
        texts = [
            "".join(f", {text}" for place, text in enumerate(_MERITS.values()) if held >> place & 1)
            for held in range(1 << len(_MERITS))
        ]
        pairs = zip(self.concept[rows].tolist(), facts.tolist(), strict=True)
        return [f"concept probability {chance:.2f}{texts[held]}" for chance, held in pairs]


def judge(tally: "Tally", scorer: Scorer, background: Background) -> Judgement:
    """Score every candidate. A key term, a defined term and an abbreviation's long form are concepts too."""
    concept, key_term = np.zeros((2, len(tally.keys)))
    if tally.keys:
        batches = map(scorer.probabilities, feature_batches(tally, background, _BATCH))
        concept[:], key_term[:] = map(np.concatenate, zip(*batches, strict=True))
    return decide(tally, concept.round(_DIGITS), key_term.round(_DIGITS), scorer, background)


def decide(
    tally: "Tally", concept: NDArray[np.float64], key_term: NDArray[np.float64], scorer: Scorer, background: Background
) -> Judgement:
    """Apply the cut-offs to the candidates' probabilities. Generic wording and bare adjectives are no key terms."""
    accepted = (
        (concept >= scorer.concept_cut_off)
        | (key_term >= scorer.key_cut_off)
        | (cue_counts(tally, cue.DEFINED | cue.ABBREVIATED | cue.ENTRY) > 0)
        | (cue_counts(tally, cue.WEAKLY_DEFINED) > 0) & (concept >= WEAK_DEFINITION_CUT_OFF)
    )
    long_forms = _long_forms(tally)
    accepted &= np.array([STANDS_FOR not in each and each not in long_forms for each in tally.keys], bool)
    generic = generic_terms(tally, np.flatnonzero(accepted & (cue_counts(tally, cue.ENTRY) == 0)), background)
    unfit = is_bare_adjective(tally)
    unfit[list(generic)] = True
    key_term = np.where(unfit, (key_term * scorer.key_cut_off / 2).round(_DIGITS), key_term)
    is_key = accepted & (key_term >= scorer.key_cut_off)
    reasons = {tally.keys[row]: reason for row, reason in generic.items()}
    return Judgement(tally, concept, key_term, accepted, is_key, long_forms, reasons, scorer.concept_cut_off)


def _long_forms(tally: "Tally") -> dict[str, str]:
    """What each abbreviation stands for. One with two meanings, or that is also a word, stands for neither."""
    meanings: dict[str, list[str]] = {}
    for key in tally.keys:
        if STANDS_FOR in key:
            short, _, long = key.partition(STANDS_FOR)
            meanings.setdefault(short, []).append(long)
    if not meanings:
        return {}
    acronyms = cue_counts(tally, cue.ACRONYM)
    words = {
        key for row, key in enumerate(tally.keys) if key in meanings and 0 < acronyms[row] < tally.frequency[row] / 2
    }
    return {short: longs[0] for short, longs in meanings.items() if len(longs) == 1 and short not in words}
