"""The `termhood` extractor."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from zlib import crc32

from extractors.protocol import Mention, Term
from extractors.termhood.absence import why_no_candidate
from extractors.termhood.background import DATA, load_background
from extractors.termhood.candidates import find_mentions
from extractors.termhood.judging import Judgement, judge
from extractors.termhood.scorer import load_scorer
from extractors.text import Analysis

if TYPE_CHECKING:
    from extractors.tally import Tally


class Termhood:
    """Concepts and, among them, key terms. It reads neither authors' keywords nor the link indexes."""

    name = "termhood"
    description = "Part-of-speech patterns, judged by a small learned scorer"
    needs_parse = False
    # Its word weights were learned from nLab's page names.
    informed_by = frozenset({"nlab"})

    def __init__(self) -> None:
        self._latest: Judgement | None = None

    def __reduce__(self) -> tuple[type["Termhood"], tuple[()]]:
        return type(self), ()

    @property
    def settings(self) -> str:
        return f"casing {crc32((DATA / 'casing.txt').read_bytes()):08x}"

    def find(self, analysis: Analysis) -> list[Mention]:
        return find_mentions(analysis)

    def judge(self, tally: "Tally") -> Judgement:
        """The verdict on every candidate. `select` and `rejections` of the same tally share it."""
        if self._latest is None or self._latest.tally is not tally:
            self._latest = judge(tally, load_scorer(), load_background())
        return self._latest

    def select(self, tally: "Tally") -> Sequence[Term]:
        return self.judge(tally).terms()

    def rejections(self, tally: "Tally") -> Iterable[tuple[str, str]]:
        """The key of each candidate that `select` leaves out, and why. Nothing of the tally is held after that."""
        judgement, self._latest = self.judge(tally), None
        return judgement.rejections()

    def why_no_candidate(self, analysis: Analysis, key: str) -> str:
        """Why a phrase that stands in the text yielded no mention."""
        return why_no_candidate(analysis, key)
