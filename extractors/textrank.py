"""TextRank (Mihalcea and Tarau, 2004) by PyTextRank: noun chunks, ranked by the centrality of their words."""

import io
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING

from extractors.language.phrases import phrase_mention
from extractors.protocol import Mention, Term, best_first
from extractors.text import Analysis

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from extractors.tally import Tally


@dataclass(frozen=True, slots=True)
class TextRank:
    """Every phrase that PyTextRank gives a rank in some text, best first by the sum of its ranks."""

    name = "textrank"
    description = "PyTextRank: noun chunks, ranked by PageRank over each document's graph of words."
    needs_parse = True
    informed_by = frozenset[str]()

    @property
    def settings(self) -> str:
        return f"pytextrank {version('pytextrank')}"

    def find(self, analysis: Analysis) -> Iterator[Mention]:
        assert analysis.parse is not None
        phrases = _ranker()(analysis.parse)._.phrases
        # A phrase's rank is shared among its mentions, so that each text adds it to the tally once.
        chunks = [(c.start, c.end, phrase.rank / phrase.count) for phrase in phrases for c in phrase.chunks]
        for first, stop, share in sorted(chunks):
            if share > 0 and (mention := phrase_mention(analysis, first, stop, weight=share)):
                yield mention

    def select(self, tally: "Tally") -> Sequence[Term]:
        terms = [
            Term(key, rank / (1 + rank), f"its TextRank sums to {rank:.3f} over {documents} of the documents")
            for key, rank, documents in zip(tally.keys, tally.weight.tolist(), tally.documents.tolist(), strict=True)
        ]
        return best_first(terms)


@cache
def _ranker() -> Callable[["Doc"], "Doc"]:
    # PyTextRank imports GitPython, which otherwise refuses to load on a machine without git.
    os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")
    with redirect_stdout(io.StringIO()):  # it prints its own path on import, and results go to standard output
        from pytextrank import BaseTextRankFactory

    return BaseTextRankFactory()
