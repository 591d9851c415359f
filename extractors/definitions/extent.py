"""How much text a reader needs around a defining sentence."""

import re
from collections.abc import Container

from extractors.definitions.passage import Passage, block_at
from extractors.definitions.shapes import CODE, codes, pattern

# In characters. Nine in ten definition blocks of the Stacks project are shorter than the whole.
LONGEST = 1500
_LONGEST_SET_UP = 500

_SETS_UP = pattern("ALSO? COMMA? (?: LET | GIVEN [^IS]* $ | WE ALSO? LET )")
_REFERS_BACK = pattern(
    "(?: [THIS SUCH IT THEN ITS] | [LINK IF] [THIS SUCH] | [^IF IS]{0,6} [CALL REFER] TO? [THIS SUCH IT] )"
)
_LEADS_ON = codes("COLON COMMA AND OR IF THAT")
_ITEM = re.compile(r"[•∙*–-]\s|\$\\bullet\$|\(?(?:[A-Za-z]{0,3}\d{1,2}|[a-zA-Z]|[ivx]{1,4})[).]\s|\$\$|[a-z]")
_ANNOUNCES = re.compile(r"\b(?:follows|following|below)\b")
_GOES_ON = re.compile(r"(?:These|This data|Such that|Here|That is|In other words|They|Moreover, we require)\b")


def extent(passage: Passage, number: int, defining: Container[int]) -> tuple[int, int]:
    """The characters of the definition in sentence `number`. `defining` are the sentences with one of their own."""
    tokens = passage.tokens
    sentence = tokens.sentences[number]
    block = block_at(passage.definitions, sentence[-1])
    first = _first_sentence(passage, number, block.first if block else None)
    start = tokens.starts[max(tokens.sentences[first].start, block.first if block else 0)]
    last = number
    while last + 1 < len(tokens.sentences):
        following = tokens.sentences[last + 1]
        if block and following.start >= block.stop or block_at(passage.headings, following.start):
            break
        if _end(passage, last + 1) - start > LONGEST or not _continues(passage, number, last, defining, bool(block)):
            break
        last += 1
    return start, _end(passage, last)


def _first_sentence(passage: Passage, number: int, block_first: int | None) -> int:
    sentences, starts = passage.tokens.sentences, passage.tokens.starts
    first = number
    while first > 0 and starts[sentences[number].start] - starts[sentences[first - 1].start] <= _LONGEST_SET_UP:
        before, own = sentences[first - 1], sentences[first]
        if block_at(passage.headings, before.start):
            break
        if block_first is not None:
            if own.start <= block_first:
                break
        elif not (
            _SETS_UP.match(passage.shape, before.start, before.stop)
            or _REFERS_BACK.match(passage.shape, own.start, own.stop)
            or passage.shape[before[-1]] in _LEADS_ON
            or passage.tokens.words[own.start][0].islower()
        ):
            break
        first -= 1
    return first


def _continues(passage: Passage, number: int, last: int, defining: Container[int], in_block: bool) -> bool:
    """Whether the sentence after `last` still belongs to the definition that sentence `number` makes."""
    sentences = passage.tokens.sentences
    own = passage.content[passage.tokens.starts[sentences[number].start] : _end(passage, number)]
    ending = passage.content[passage.tokens.starts[sentences[last][-1]] : _end(passage, last)]
    if not ending.rstrip("$}\\ \n)").endswith(".") and passage.shape[sentences[last][-1]] != CODE["FORMULA"]:
        return True
    announced = last > number or bool(_ANNOUNCES.search(own))
    if last + 1 in defining and not announced:
        return False
    start = passage.tokens.starts[sentences[last + 1].start]
    if _ITEM.match(passage.content, start) or _GOES_ON.match(passage.content, start):
        return True
    return announced and (in_block or (last == number and own.endswith("follows.")))


def _end(passage: Passage, number: int) -> int:
    sentence = passage.tokens.sentences[number]
    return passage.tokens.span(sentence.start, sentence.stop)[1]
