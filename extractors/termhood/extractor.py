"""The `termhood` extractor."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from extractors.protocol import Mention, Term
from extractors.termhood import cues as cue
from extractors.termhood.candidates import find_mentions
from extractors.termhood.markup import STANDS_FOR
from extractors.text import Analysis

if TYPE_CHECKING:
    from extractors.tally import Tally


class Termhood:
    name = "termhood"
    description = "Part-of-speech patterns, ranked by corpus statistics"
    settings = ""
    needs_parse = False
    informed_by: frozenset[str] = frozenset()

    def find(self, analysis: Analysis) -> list[Mention]:
        return find_mentions(analysis)

    def _scores(self, tally: "Tally") -> Iterable[tuple[str, float]]:
        cues = np.zeros((len(tally.keys), 64))
        cues[:, : tally.cues.shape[1]] = tally.cues

        def count(bit: int) -> np.ndarray:
            return cues[:, bit.bit_length() - 1]

        evidence = count(cue.WHOLE) + count(cue.PLURAL) + 3 * count(cue.DEFINED) + count(cue.TITLE) + count(cue.NAMED)
        evidence *= np.where(count(cue.ADJECTIVE) + count(cue.OF_PHRASE) > 0, 0.2, 1)
        scores = (evidence / (evidence + 2)).round(3).tolist()
        return ((key, score) for key, score in zip(tally.keys, scores, strict=True) if STANDS_FOR not in key)

    def select(self, tally: "Tally") -> Sequence[Term]:
        terms = [Term(key, s, "used as a whole phrase", s, s >= 0.7) for key, s in self._scores(tally) if s >= 0.5]
        return sorted(terms, key=lambda term: (-term.score, term.key))

    def rejections(self, tally: "Tally") -> Iterable[tuple[str, str]]:
        return ((key, f"score {s:.2f} is under the cut-off 0.50") for key, s in self._scores(tally) if s < 0.5)

    def why_no_candidate(self, analysis: Analysis, key: str) -> str:
        return "its words do not have the shape of a term"
