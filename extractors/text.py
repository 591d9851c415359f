"""What an extractor is given: prose with its markup, tokens, tags and definitions. Never authors' keywords."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc

BlockKind = Literal["definition", "theorem", "conjecture", "proof", "example", "exercise", "remark", "equation"]
MarkKind = (
    BlockKind
    | Literal["title", "entry", "heading", "abstract", "list", "item", "emphasis", "index", "link", "reference"]
)
# The tag and the key of a reference's one token. They keep it out of every term.
REFERENCE_TAG, REFERENCE_KEY = "REF", "#"


class Mark(NamedTuple):
    """Markup over a range of characters.

    `value` is what the prose does not show: an index entry or a list item's marker (their ranges are empty), a wiki
    link's target, or the name given to a definition or a theorem. A title's value lists its aliases, one a line.
    An "entry" is the name in the title of a page that is about one concept.
    """

    kind: MarkKind
    start: int
    end: int
    value: str = ""


@dataclass(frozen=True, slots=True)
class Text:
    """Prose with formulas left in TeX between `$…$` or `$$…$$`. A blank line always ends a sentence."""

    content: str
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, slots=True)
class Tokens:
    """A text's tokens as parallel columns, without whitespace.

    `words[i]` is `content[starts[i]:starts[i] + len(words[i])]`. A formula, or a hyphenated word with any formulas
    in it, is one token. `tags` are Penn Treebank tags, and `keys` the words' `identity.word_key`. What is marked as a
    reference ("4.2", "Kelly 1982, p. 3") is one token too, with `REFERENCE_TAG` and `REFERENCE_KEY`.
    """

    words: Sequence[str]
    starts: Sequence[int]
    tags: Sequence[str]
    keys: Sequence[str]
    sentences: Sequence[range]

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The character range of the tokens `first` to `stop - 1`."""
        return self.starts[first], self.starts[stop - 1] + len(self.words[stop - 1])


class Definition(NamedTuple):
    """The characters `start:end` define the term `key`, which `form` spells out ("faithful functor").

    `at` is where the defined words stand, and `genus` the key of the Y in "an X is a Y such that", if any.
    `adjective` is the key of the defined words alone ("faithful"), where the term adds their noun. `setting`
    has the keys of what it belongs to ("ring", for an ideal). A second name has the first one's key as its `lead`.
    """

    key: str
    form: str
    start: int
    end: int
    at: int
    evidence: str
    confidence: float
    genus: str = ""
    adjective: str = ""
    setting: tuple[str, ...] = ()
    lead: str = ""


@dataclass(frozen=True, slots=True)
class Analysis:
    """One analysed text. `parse` is there only if an extractor asks for it; its tokens are `tokens`, one for one."""

    text: Text
    tokens: Tokens
    definitions: Sequence[Definition] = ()
    parse: "Doc | None" = None


class Mention(NamedTuple):
    """One use of the term `key` at the characters `start:end`, written `form`.

    `cues` (up to 64 yes-or-no facts, as bits) and `weight` mean what the extractor likes: the tally sums them.
    """

    key: str
    form: str
    start: int
    end: int
    cues: int = 0
    weight: float = 1.0
