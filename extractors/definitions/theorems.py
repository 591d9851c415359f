"""What the title of a block defines: a named theorem by its statement, a term by the whole definition."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from extractors.definitions.extent import LONGEST
from extractors.grammar.kinds import NOT_HEADS, NOT_MODIFIERS
from extractors.grammar.passage import Passage, Stretch, stretches_from
from extractors.identity import head_of, term_key
from extractors.text import Definition

_RESULT = r"(?i:lemma|theorem|principle|inequality|formula|criterion|conjecture)"
# "Snake lemma", "Fundamental theorem of algebra"; not "Theorem 3", "Main theorem" or "Converse of Euler's theorem".
_TITLE = re.compile(
    rf"(?i:the )?+(?P<name>(?!(?i:main|key|technical|alternat\w+|another|(?:basic|general) {_RESULT}\b)\b)"
    r"(?:(?!(?:of|to|in|see|cf\.?) )[^\s,;()\d]++ ){1,5}"
    rf"{_RESULT}(?: (?:of|for|on)(?: [^\s,;()\d]++){{1,4}})?)(?: ?[,;(].*)?"
)
# An index entry has its main heading last, which may be a person: "Euler's theorem Euler, Leonhard".
_ENTRY = re.compile(rf"(?P<name>(?:[^\s,;()]++ ){{1,5}}{_RESULT})s?(?: [(A-Z].*)?")
_TERM = re.compile(r"(?!(?i:see|cf|after|from|due|informal|continued|alternat)\b)(?:[^\s\d,;:.\[\]()]++ ?){1,6}")
_TITLED, _INDEXED = 0.9, 0.75
_TITLE_REACH = 250  # characters from a title to its statement


def named_theorems(passage: Passage) -> Iterator[Definition]:
    for block in passage.theorems:
        if block.first < block.stop and (named := _name(passage, block)):
            form, evidence, confidence = named
            start, end = _statement(passage, block)
            title = passage.content.rfind(block.name, max(start - _TITLE_REACH, 0), start) if block.name else -1
            yield Definition(term_key(form), form, start, end, title if title >= 0 else start, evidence, confidence)


def titled_blocks(passage: Passage, found: Sequence[Definition]) -> Iterator[Definition]:
    """ "Definition (Monad)" defines its title, unless its words have already defined that or a name that holds it."""
    for block in passage.definitions:
        if not block.name or block.first >= block.stop or not _TERM.fullmatch(block.name):
            continue
        (start, end), key = _statement(passage, block), term_key(block.name)
        within = [each.key for each in found if start <= each.at < end]
        is_a_name = head_of(key) not in NOT_HEADS and key.partition(" ")[0] not in NOT_MODIFIERS
        if is_a_name and not any(set(key.split()) & set(own.split()) for own in within):
            title = passage.content.rfind(block.name, max(start - _TITLE_REACH, 0), start)
            if _is_a_term(passage, block, key):
                yield Definition(
                    key, block.name, start, end, title if title >= 0 else start, "definition block, title", 0.8
                )


def _is_a_term(passage: Passage, block: Stretch, key: str) -> bool:
    """A title may be a credit, as in "Definition (Kelly)". A term has a word in lower case, here or in the block."""
    head = key.rpartition(" ")[2]
    words = zip(
        passage.tokens.words[block.first : block.stop], passage.tokens.keys[block.first : block.stop], strict=True
    )
    return block.name.split()[-1].islower() or any(own == head and word.islower() for word, own in words)


def _name(passage: Passage, block: Stretch) -> tuple[str, str, float] | None:
    """A title such as "Zorn" is completed by an index entry, or as the text has it."""
    if whole := _TITLE.fullmatch(block.name):
        return whole["name"], "theorem, title", _TITLED
    for entry in stretches_from(passage.index, block.first, block.stop):
        if listed := _ENTRY.fullmatch(entry.name):
            if block.name and term_key(listed["name"]).startswith(term_key(block.name)):
                return listed["name"], "theorem, title, indexed", _TITLED
            if entry.first == block.first:
                return listed["name"], "theorem, indexed", _INDEXED
    if block.name and (used := re.search(rf"(?i)\b{re.escape(block.name)}(?:['’]s?)? {_RESULT}\b", passage.content)):
        return used[0], "theorem, title", _TITLED
    return None


def _statement(passage: Passage, block: Stretch) -> tuple[int, int]:
    """The block's characters, or those of the sentences that start within the limit."""
    tokens = passage.tokens
    last = bisect_left(tokens.starts, tokens.starts[block.first] + LONGEST) - 1
    return tokens.span(block.first, min(block.stop, tokens.sentences[passage.sentence_at(last)].stop))
