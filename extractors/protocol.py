"""The seam for extractors: find mentions in each text, then choose terms from the corpus's tally of them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from extractors.text import Analysis, Mention

if TYPE_CHECKING:
    from extractors.tally import Tally

__all__ = ["Explaining", "Extractor", "Mention", "Term", "best_first"]


class Term(NamedTuple):
    """An extractor's verdict on one tallied key. `key_score` is for extractors with a tier of key terms.

    `aliases` are the keys of other tallied phrases, such as abbreviations, whose mentions count as this term's.
    `generic` says why the term is only the wording of mathematical prose, if it is: that is a reason to flag it.
    """

    key: str
    score: float
    reason: str
    key_score: float | None = None
    is_key: bool = False
    aliases: tuple[str, ...] = ()
    generic: str = ""


def best_first(terms: Iterable[Term]) -> list[Term]:
    """In the order that `Extractor.select` promises."""
    return sorted(terms, key=lambda term: (-term.score, term.key))


class Extractor(Protocol):
    """A way of extracting terms. It must pickle cheaply, since worker processes receive it."""

    @property
    def name(self) -> str: ...

    @property
    def description(self) -> str:
        """One line for the graph."""

    @property
    def settings(self) -> str:
        """Changes whenever what `find` returns may: cached mentions are filed under it.

        A user's extractor that leaves it empty is run afresh in every build.
        """

    @property
    def needs_parse(self) -> bool: ...

    @property
    def informed_by(self) -> frozenset[str]:
        """The reference lists (`author`, `nlab`, `nps`) that it reads or learned from."""

    def find(self, analysis: Analysis) -> Iterable[Mention]:
        """The mentions in one text. It runs in any process, and must depend on no other text."""

    def select(self, tally: "Tally") -> Sequence[Term]:
        """The accepted terms, best first, ties settled by key."""


@runtime_checkable
class Explaining(Protocol):
    """What an extractor adds if it can tell a user why a phrase is not among its terms."""

    def find(self, analysis: Analysis) -> Iterable[Mention]: ...

    def rejections(self, tally: "Tally") -> Iterable[tuple[str, str]]:
        """The key of each tallied name that `select` leaves out, and why."""

    def why_no_candidate(self, analysis: Analysis, key: str) -> str:
        """Why a phrase that stands in the text yielded no mention."""
