"""What a work has besides its words. Every record covers the characters `start:end` of a document's body."""

from typing import Literal, NamedTuple

from extractors.text import BlockKind

# The `start` and `end` of the section whose heading is the document's title.
IN_TITLE = -1


class Target(NamedTuple):
    """The block or section with this serial number. `work` is the id of another work, if it lies there."""

    kind: Literal["block", "section"]
    serial: int
    work: str = ""


class Section(NamedTuple):
    """A heading. Parts of a book have level -1, chapters 0, sections 1, and so on."""

    start: int
    end: int
    level: int
    serial: int
    title: str
    number: str = ""
    labels: tuple[str, ...] = ()
    within: Target | None = None


class Block(NamedTuple):
    """`word` is what the work calls it, such as "Lemma", and `uses` what its author lists without printing it.

    A block that began in an earlier document, or before a cut, is `resumed`.
    """

    start: int
    end: int
    kind: BlockKind
    serial: int
    word: str
    number: str = ""
    name: str = ""
    labels: tuple[str, ...] = ()
    within: Target | None = None
    proves: Target | None = None
    uses: tuple[Target, ...] = ()
    resumed: bool = False

    @property
    def heading(self) -> str:
        """How a reader would cite it: "Lemma 4.2.1"."""
        return f"{self.word} {self.number}".strip()


class Reference(NamedTuple):
    """The printed text of a cross-reference. One to a figure is `resolved`, but has no `target`.

    `equation` is the formula that it points to, if any.
    """

    start: int
    end: int
    label: str
    resolved: bool
    target: Target | None = None
    equation: str = ""


class Picture(NamedTuple):
    """The words that name a picture, and its source. Matrix diagrams are no pictures: they stay in their formula."""

    start: int
    end: int
    source: str


class Comment(NamedTuple):
    """A comment in the source. Its range is empty, and it never reaches the graph."""

    start: int
    end: int
    file: str
    line: int
    text: str


class Structure(NamedTuple):
    """Each kind of record is in order of its start; a block comes before those within it."""

    sections: tuple[Section, ...] = ()
    blocks: tuple[Block, ...] = ()
    references: tuple[Reference, ...] = ()
    pictures: tuple[Picture, ...] = ()
    comments: tuple[Comment, ...] = ()

    def block_at(self, at: int) -> Block | None:
        """The innermost block that holds a character, equations aside."""
        holding = (block for block in reversed(self.blocks) if block.start <= at < block.end)
        return next((block for block in holding if block.kind != "equation"), None)
