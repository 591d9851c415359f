"""Two names that a text gives as one: "a monad (also called a triple)"."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.grammar.passage import Passage
from extractors.grammar.phrases import noun_phrase, phrase_before
from extractors.grammar.shapes import CODE, codes, pattern
from extractors.text import Definition

_CUE = re.compile(
    r"(?:, (?:which (?:is|are) )?| \((?:or )?| (?:is|are) )"
    r"(?:(?:(?:also|sometimes|otherwise|often|alternatively) ){1,2}(?:called|known as|termed|referred to as)"
    r"|a\.k\.a\.?|aka|abbreviated(?: as| to)?) (?:an? |the )?[`'\"“‘]*"
)
_OPENS = pattern("(?: ^ | [STOP COMMA SEMICOLON COLON THAT AND BULLET] ) ARTICLE? $")
_ENDS = codes("STOP COMMA SEMICOLON CLOSE QUOTE OR")


class Synonym(NamedTuple):
    """The name `other`, written at `start:end`, is another name for `key`."""

    key: str
    other: str
    start: int
    end: int


def synonyms(passage: Passage, definitions: Sequence[Definition]) -> Iterator[Synonym]:
    yield from (Synonym(each.lead, each.key, each.at, each.at) for each in definitions if each.lead)
    tokens = passage.tokens
    for cue in _CUE.finditer(passage.content):
        first, stop = bisect_left(tokens.starts, cue.start()), bisect_left(tokens.starts, cue.end())
        sentence = tokens.sentences[passage.sentence_at(first)]
        one, other = phrase_before(passage, first, sentence), noun_phrase(passage, stop, sentence.stop)
        if not one or not other or one.plural != other.plural or one.key == other.key:
            continue
        # "Such a map is also called…" and "the functor $F$, also called…" name a case, or one thing.
        is_general = CODE["SUCH"] not in passage.shape[max(one.first - 2, 0) : one.first]
        is_general &= passage.shape[one.first - 1] not in (CODE["THIS"], CODE["ITS"])
        # In "a group that satisfies the condition is also called…" it is not the condition that is.
        if passage.shape[first] == CODE["IS"]:
            is_general &= _OPENS.search(passage.shape[sentence.start : one.first]) is not None
        if is_general and (other.stop == sentence.stop or passage.shape[other.stop] in _ENDS):
            yield Synonym(one.key, other.key, *tokens.span(other.first, other.stop))
