"""Lists, and the sentences that open them."""

import re
from collections.abc import Iterator, Sequence

from extractors.grammar.passage import Passage
from extractors.grammar.phrases import noun_phrase
from extractors.grammar.shapes import CODE, pattern
from extractors.statements.clauses import Clause, clause_at, subjects_at
from extractors.statements.predicates import predicates, trait_of, words_at
from extractors.statements.records import Statement
from extractors.statements.scope import Scope

LABEL = pattern("(?: STOP | BULLET | OPEN? [NUMBER FORMULA A NOUN OTHER] CLOSE | ASIDE (?= [^IS HAS] ) )*")
_TRAILER = pattern("[COMMA SEMICOLON]? AND? STOP? $")
_THE_FOLLOWING = re.compile(r"the following (?:(?:types|kinds|classes) of )?")


def items_after(passage: Passage, number: int) -> list[range]:
    """The first sentence of each item of the list that follows a sentence, without its label."""
    sentences, items = passage.tokens.sentences, []
    for later in range(number + 1, len(sentences)):
        sentence = sentences[later]
        if is_item(passage, sentence):
            items.append(range(without_label(passage, sentence), sentence.stop))
        elif not items or passage.opens_paragraph(sentence):
            break
    return items


def is_item(passage: Passage, sentence: range) -> bool:
    return sentence.start in passage.items or passage.shape[sentence.start] in (CODE["BULLET"], CODE["OPEN"])


def without_label(passage: Passage, sentence: range) -> int:
    label = LABEL.match(passage.shape, sentence.start, sentence.stop)
    return label.end() if label else sentence.start


def trimmed(passage: Passage, item: range) -> range:
    """An item without the ", and" that leads to the next."""
    trailer = _TRAILER.search(passage.shape, max(item.stop - 3, item.start), item.stop)
    return range(item.start, trailer.start() if trailer else item.stop)


def equivalent(passage: Passage, items: Sequence[range], scope: Scope) -> Iterator[Statement]:
    """ "The following are equivalent": each item that is read whole gives each other item's first clause."""
    parts = [trimmed(passage, item) for item in items]
    clauses = [clause_at(passage, part.start, part.stop) for part in parts]
    for given, first in zip(parts, clauses, strict=True):
        if not first or (supposed := scope.supposing(passage, given.start, given.stop)).partly_read:
            continue
        for part, clause in zip(parts, clauses, strict=True):
            plain = clause and clause.ending == "closed" and CODE["OR"] not in passage.shape[part.start : part.stop]
            if (
                clause
                and plain
                and part != given
                and (clause.subjects[0].quantifier == "symbol" or clause.subjects[0].symbol)
            ):
                yield from supposed.statements(clause, passage.tokens.starts[part.start], "equivalent conditions")


def each_of(passage: Passage, opening: range, items: Sequence[range], scope: Scope) -> Iterator[Statement]:
    """ "The following rings are excellent: fields, …"."""
    found = words_at(passage, opening.start, opening.stop, _THE_FOLLOWING)
    if not found:
        return
    noun = noun_phrase(passage, found[1], opening.stop)
    said = predicates(passage, noun.stop if noun else found[1], opening.stop)
    if not said or passage.shape[said.stop : opening.stop] not in ("", CODE["COLON"], CODE["STOP"]):
        return
    traits = (*said.traits, *([trait_of(passage, "is", noun)] if noun else []))
    for item in (trimmed(passage, item) for item in items):
        subjects, stop = subjects_at(passage, item.start, item.stop)
        if subjects and stop == item.stop and subjects[0].quantifier != "symbol":
            yield from scope.statements(
                Clause(subjects, traits, stop, "closed"), passage.tokens.starts[item.start], "list"
            )
