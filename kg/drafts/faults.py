"""What a check finds."""

from typing import Literal, NamedTuple, get_args

from kg.drafts.draft import Spot

Kind = Literal["undefined", "used-before-defined", "defined-twice", "never-used", "spelling"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Fault(NamedTuple):
    """The place of any `other`, a definition or the usual spelling, is to end the `message`."""

    spot: Spot
    kind: Kind
    term: str
    message: str
    other: Spot | None = None


class Finding(NamedTuple):
    """A PDF has a `page` in place of a `line`, and a record of a table has neither."""

    kind: Kind
    term: str
    file: str
    line: int | None
    message: str
    page: int | None = None

    def __str__(self) -> str:
        return f"{address(self.file, self.line or self.page)}: {self.kind}: {self.message}"


def address(file: str, number: int | None) -> str:
    return f"{file}:{number}" if number else file
