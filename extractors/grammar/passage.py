"""A text as the search for definitions sees it: its shape, its markup in tokens, and its environments."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extractors.grammar.shapes import CODE, shape_of
from extractors.identity import term_key
from extractors.text import MarkKind, Text, Tokens

# Plain text and PDF keep only an environment's printed heading: "Definition 2.1 (Monad)."
_HEADING = re.compile(
    r"(?P<kind>Definitions?|DEFINITIONS?|Defn?\.|Theorem|Lemma|Proposition|Corollary|Claim|Proof|Exercises?|Conjecture"
    r"|THEOREM|LEMMA|PROPOSITION|COROLLARY|PROOF|Remarks?|Examples?|Notation|Warning)"
    r"(?P<number> (?:[A-Z]{1,3}\.?)?\d++(?:\.\d++)*+[a-z]?| \\[\w@]++| [A-Z]\b(?=\.))?"
    r"(?:\.? ?\((?P<name>(?:[^()\n]|\([^()\n]*+\)){3,200}+)\))?(?:\.? ?\[[^\[\]\n]{1,40}+\])?"
    r"(?:[.:]+\s*+|[^\S\n]*+\n\s*+|(?(number)\.? (?=[A-Z$(\[])|(?!)))"
)
# By the first letters of a heading. Any other is a theorem's.
_PRINTED_KINDS = {"def": "definition", "exe": "exercise", "con": "conjecture"} | dict.fromkeys(
    ("rem", "exa", "not", "war"), "remark"
)
# A printed heading does not show where its environment ends: at the next heading, or at a paragraph that does not go
# on with a list or a display, or after this many characters, a long definition's length.
_PRINTED_REACH = 1500
_NEW_PARAGRAPH = re.compile(r"(?<=[.□∎])\s*\n\s*\n\s*(?=[A-Z])")


class Stretch(NamedTuple):
    """An environment's body, in tokens, with the name given to it and the kind of its mark."""

    first: int
    stop: int
    name: str = ""
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Passage:
    """`titles` are the keys of the title and its aliases; `theorems` include proofs and exercises.

    `blocks` are the outermost environments of all kinds, and `items` the first tokens of the items of lists.
    """

    content: str
    tokens: Tokens
    shape: str
    sentence_firsts: Sequence[int]
    definitions: Sequence[Stretch]
    theorems: Sequence[Stretch]
    headings: Sequence[Stretch]
    emphases: Sequence[Stretch]
    index: Sequence[Stretch]
    titles: frozenset[str]
    blocks: Sequence[Stretch]
    items: frozenset[int]

    def sentence_at(self, token: int) -> int:
        return bisect_right(self.sentence_firsts, token) - 1

    def sentence_of(self, character: int) -> int:
        return self.sentence_at(max(bisect_right(self.tokens.starts, character) - 1, 0))

    def opens_paragraph(self, sentence: range) -> bool:
        start = self.tokens.starts[sentence.start]
        return self.content.count("\n", max(start - 4, 0), start) > 1

    def asks(self, sentence: range) -> bool:
        return "?" in self.tokens.words[max(sentence.stop - 2, sentence.start) : sentence.stop]


def passage_of(text: Text, tokens: Tokens) -> Passage:
    def block(kind: str, start: int, end: int, name: str) -> Stretch:
        return Stretch(bisect_left(tokens.starts, start), bisect_left(tokens.starts, end), name, kind)

    def marked(*kinds: MarkKind) -> list[Stretch]:
        return sorted(block(*mark[:4]) for mark in text.marks if mark.kind in kinds)

    def emphasis(start: int, end: int) -> Stretch:
        """In "$k$-*regular*" the whole word is meant."""
        is_joined = "-" in text.content[max(start - 1, 0) : start + 1]
        first = max(bisect_right(tokens.starts, start) - 1, 0) if is_joined else bisect_left(tokens.starts, start)
        return Stretch(first, bisect_left(tokens.starts, end), "", "emphasis")

    definitions = marked("definition")
    theorems = marked("theorem", "conjecture", "proof", "exercise")
    declared = sorted(definitions + theorems)
    shape = bytearray(shape_of(tokens), "latin-1")
    for heading, end in _printed_environments(text.content):
        body = block(_printed_kind(heading["kind"].lower()), heading.end(), end, heading["name"] or "")
        # The heading is no part of the first sentence, even where no full stop follows it.
        for token in range(bisect_left(tokens.starts, heading.start()), body.first):
            shape[token] = ord(CODE["STOP"])
        if not stretch_at(declared, body.first) and body.kind != "remark":
            (definitions if body.kind == "definition" else theorems).append(body)
    titles = (
        term_key(re.sub(r"\s\([^()]*\)$", "", name))
        for kind, start, end, aliases in text.marks
        if kind == "title"
        for name in (text.content[start:end], *aliases.splitlines())
    )
    return Passage(
        text.content,
        tokens,
        shape.decode("latin-1"),
        [sentence.start for sentence in tokens.sentences],
        sorted(definitions),
        sorted(theorems),
        marked("title", "heading"),
        sorted(emphasis(start, end) for kind, start, end, _ in text.marks if kind == "emphasis"),
        marked("index"),
        frozenset(titles),
        _outermost([*definitions, *theorems, *marked("example", "remark")]),
        frozenset(item.first for item in marked("item")),
    )


def stretch_at(blocks: Sequence[Stretch], token: int) -> Stretch | None:
    """The one of some sorted blocks that holds a token."""
    place = bisect_left(blocks, (token + 1,)) - 1 if blocks else -1
    return blocks[place] if place >= 0 and token < blocks[place].stop else None


def stretches_from(blocks: Sequence[Stretch], first: int, stop: int) -> Sequence[Stretch]:
    """Those of some sorted blocks that start within a range of tokens."""
    return blocks and blocks[bisect_left(blocks, (first,)) : bisect_left(blocks, (stop,))]


def _outermost(blocks: list[Stretch]) -> list[Stretch]:
    kept: list[Stretch] = []
    for block in sorted(blocks, key=lambda block: (block.first, -block.stop)):
        if not kept or block.first >= kept[-1].stop:
            kept.append(block)
    return kept


def _printed_kind(heading: str) -> str:
    return "proof" if heading == "proof" else _PRINTED_KINDS.get(heading[:3], "theorem")


def _printed_environments(content: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each heading of an environment, and where its body ends."""
    headings = [heading for heading in _HEADING.finditer(content) if _stands_alone(content, heading.start())]
    ends = [*(heading.start() for heading in headings[1:]), len(content)]
    for heading, following in zip(headings, ends, strict=False):
        end = min(following, heading.end() + _PRINTED_REACH)
        paragraph = _NEW_PARAGRAPH.search(content, heading.end(), end)
        yield heading, paragraph.start() if paragraph else end


def _stands_alone(content: str, start: int) -> bool:
    """Whether a heading starts here, and not a reference such as "see Definition 2.1."."""
    before = content[max(start - 4, 0) : start]
    return not before.strip() or before.endswith("\n\n") or before.rstrip().endswith((".", "$$", "□", "∎"))
