"""A sentence with its place, as a mathematician would cite it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

# The columns of an answer that quote and place a claim's source.
CITING = frozenset({"because", "block", "title", "work", "document"})


class Use(NamedTuple):
    """`title` is the document's, `work` that of the work that it is a part of, and `block` as in "Definition 3.2.1"."""

    text: str
    document: str
    title: str | None
    file: str | None
    work: str | None = None
    block: str | None = None
    sentence: str | None = None

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Use":
        return cls(*(row.get(field) for field in cls._fields))  # type: ignore[arg-type]

    @property
    def citation(self) -> str:
        whole = self.work or self.title or self.file or self.document
        if self.block and any(map(str.isdigit, self.block)):
            return f"{self.block} of {whole}"
        return f"{self.title}, in {whole}" if self.title and self.title != whole else whole
