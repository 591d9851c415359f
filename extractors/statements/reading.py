"""A text's statements, sentence by sentence, each under what has been supposed before it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from extractors.grammar.passage import Passage, Stretch, stretch_at
from extractors.grammar.shapes import CODE, pattern
from extractors.statements.asides import said_in_passing
from extractors.statements.caveats import with_caveats
from extractors.statements.defining import stated_by
from extractors.statements.lists import each_of, equivalent, is_item, items_after, trimmed, without_label
from extractors.statements.predicates import after, words_at
from extractors.statements.records import Statement
from extractors.statements.scope import Scope
from extractors.statements.sentences import LEAD_IN, asserted, embedded
from extractors.text import Definition

_SUPPOSES = re.compile(r"(?:we (?:will |shall |now |also )*)?(?:let|suppose|assume|fix|consider|take) ")
_IF = re.compile("if ")
# These put what follows in a setting that they do not spell out.
_SETS_THE_SCENE = re.compile(
    r"(?:throughout|we work|with (?:the )?(?:same )?(?:notation|assumptions|hypotheses)"
    r"|(?:notation|assumptions?|hypotheses) (?:and \w+ )?as in"
    r"|in (?:the )?situation|in this (?:case|setting|situation|context))"
)
_TO_PROVE = re.compile(r"(?:prove|show|deduce|verify) that ")
_EQUIVALENT = re.compile(r"(?i)following.{0,40} are equivalent|\bTFAE\b")
_HOLD = re.compile(
    r"(?:we have |the following (?:\w+ )?(?:holds?|(?:is|are) true) |we have the following (?:\w+ )?)?[:.]? ?$"
)
_A_LAW = pattern("(?: [AS PREPOSITION] | RECALL THAT )? (?P<law> [A EVERY] WORD{1,5} | WORD{0,4} PLURAL ) IS")
_MAY_STATE = pattern("[IS HAS BE VERB PLURAL]")


def find_statements(passage: Passage, definitions: Sequence[Definition]) -> list[Statement]:
    """Proofs, conjectures and questions state nothing. A theorem's suppositions hold to its end, others' to their
    paragraph's."""
    defining: dict[int, list[Definition]] = {}
    for definition in definitions:
        defining.setdefault(passage.sentence_of(definition.at), []).append(definition)
    found: list[Statement] = []
    scope, block, resume = Scope(), None, 0
    for number, sentence in enumerate(passage.tokens.sentences):
        own = stretch_at(passage.blocks, sentence[-1])
        if own and own.kind in ("proof", "conjecture"):
            found += _recalled(passage, sentence) if own.kind == "proof" else ()
            continue
        if own != block or (not own and passage.opens_paragraph(sentence) and not is_item(passage, sentence)):
            scope, block = Scope(formal=bool(own and own.kind == "theorem")), own
        if number in defining and not (own and own.kind == "theorem"):
            found += (each for definition in defining[number] for each in stated_by(passage, definition, scope))
            resume = max(resume, bisect_left(passage.tokens.starts, max(each.end for each in defining[number])))
        elif (
            sentence.start >= resume
            and not passage.asks(sentence)
            and _MAY_STATE.search(passage.shape, sentence.start, sentence.stop)
        ) or (sentence.start >= resume and len(sentence) < 4):
            statements, scope, resume = _read(passage, number, scope, own)
            found += statements
    return list(with_caveats(passage, list(dict.fromkeys(found))))


def _read(passage: Passage, number: int, scope: Scope, block: Stretch | None) -> tuple[list[Statement], Scope, int]:
    """A sentence's statements, the scope after it, and the token at which to read on."""
    sentence = passage.tokens.sentences[number]
    first, limit = without_label(passage, sentence), sentence.stop
    if first >= limit:
        return [], scope, limit
    at = after(passage, first, limit, LEAD_IN)
    opens_list = passage.shape[limit - 1] != CODE["STOP"] or "following" in passage.tokens.words[first:limit]
    items = items_after(passage, number) if opens_list and not is_item(passage, sentence) else []
    is_an_if = bool(items) and passage.shape[at : at + 1] == CODE["IF"] and CODE["THEN"] not in passage.shape[at:limit]
    if supposes := words_at(passage, at, limit, _IF if is_an_if else _SUPPOSES):
        parts = [range(supposes[1], limit)] * (limit - supposes[1] > 2 or not items) + items
        for part in (trimmed(passage, part) for part in parts):
            scope = scope.supposing(passage, part.start, part.stop)
        return [], scope, items[-1].stop if items else limit
    if words_at(passage, at, limit, _SETS_THE_SCENE):
        scope = scope.unsure_of(passage, at, limit)
    are_alternatives = any(passage.shape[item.stop - 1] == CODE["OR"] for item in items)
    if items and (are_alternatives or not words_at(passage, at, limit, _HOLD)):
        statements = list(_of_list(passage, range(at, limit), items, scope.citing(passage, at)))
        # A list that states nothing may be one of hypotheses, for the "then" that follows it.
        if not statements and not _EQUIVALENT.search(passage.content, *passage.tokens.span(first, limit)):
            scope = scope.citing(passage, at).unsure_of(passage, at, items[-1].stop)
        return statements, scope, items[-1].stop
    if block and block.kind == "definition":
        return [], scope, limit
    if block and block.kind == "exercise":
        to_prove = words_at(passage, first, limit, _TO_PROVE)
        return list(asserted(passage, to_prove[1], limit, scope)) if to_prove else [], scope, limit
    statements = [
        *asserted(passage, first, trimmed(passage, sentence).stop, scope),
        *said_in_passing(passage, sentence, scope),
        *embedded(passage, sentence, scope),
    ]
    if scope.formal and not statements and (not is_item(passage, sentence) or _opens_inner_list(passage, sentence)):
        scope = replace(scope, partly_read=True)  # It may have set something up.
    return statements, scope, limit


def _opens_inner_list(passage: Passage, item: range) -> bool:
    words = [word.lower() for word in passage.tokens.words[item.start : item.stop]]
    return "following" in words or words[-1] in (":", "if", "that", "assume", "suppose", "either", "equivalent")


def _recalled(passage: Passage, sentence: range) -> list[Statement]:
    """Of a proof, only a law that it recalls: "Any regular ring is normal", "since a field is Noetherian"."""
    if not (law := _A_LAW.match(passage.shape, sentence.start, sentence.stop)):
        return []
    first = law.start("law")
    if first > sentence.start and passage.tokens.words[first - 1].lower() not in ("as", "since", "because", "that"):
        return []
    found = asserted(passage, first, sentence.stop, Scope())
    return [each._replace(wording="in a proof") for each in found if each.quantifier != "symbol" and not each.hedged]


def _of_list(passage: Passage, opening: range, items: Sequence[range], scope: Scope) -> Iterator[Statement]:
    """The items of any other list are conditions, which no one asserts."""
    if opening and _EQUIVALENT.search(passage.content, *passage.tokens.span(opening.start, opening.stop)):
        if passage.tokens.words[opening.start].lower() not in ("the", "tfae"):
            scope = scope.supposing(passage, opening.start + 1, _comma(passage, opening))
        return equivalent(passage, items, scope)
    return each_of(passage, opening, items, scope)


def _comma(passage: Passage, words: range) -> int:
    the = passage.shape.rfind(CODE["THE"], words.start, words.stop)
    return max(the, words.start + 1)
