"""What the corpus says, gathered from its documents, each thing with its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extractors.statements.records import Statement


class Cited(NamedTuple):
    """A sentence, by the number of its document in the corpus and its position there."""

    document: int
    sentence: int


class Source(NamedTuple):
    """A document. `work` is the number of its work's first document."""

    id: str
    title: str
    work: int


class Defined(NamedTuple):
    """One definition of the name or concept of the row `row`. A page that only stands for it has no `text`.

    `signs` are what shows it to be a definition, and `uses` the rows that it mentions. It is `general` if it holds
    beyond its own work. The other fields are those of `extractors.text.Definition`.
    """

    row: int
    text: str
    cited: Cited
    signs: tuple[str, ...]
    confidence: float
    genus: str = ""
    adjective: str = ""
    setting: tuple[str, ...] = ()
    uses: tuple[int, ...] = ()
    general: bool = False


class SecondName(NamedTuple):
    """The text gives `other` as another name for `key`; a title's aliases do so `by_redirect`."""

    key: str
    other: str
    cited: Cited
    by_redirect: bool = False


class Stated(NamedTuple):
    """`quote` has the statement's sentence among those that it leans on, if there are any."""

    statement: Statement
    cited: Cited
    quote: str = ""


@dataclass(frozen=True, slots=True)
class Said:
    """All in the corpus's order."""

    sources: Sequence[Source]
    definitions: Sequence[Defined]
    second_names: Sequence[SecondName]
    statements: Sequence[Stated]

    @classmethod
    def joined(cls, sources: Sequence[Source], parts: Sequence["Said"]) -> "Said":
        return cls(
            sources,
            [each for part in parts for each in part.definitions],
            [each for part in parts for each in part.second_names],
            [each for part in parts for each in part.statements],
        )
