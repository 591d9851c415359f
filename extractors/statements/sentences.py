"""What one sentence asserts. A sentence that is not understood from its first word asserts nothing."""

import re
from collections.abc import Iterator

from extractors.grammar.passage import Passage
from extractors.grammar.shapes import CODE, pattern
from extractors.statements.clauses import Clause, Subject, clause_at
from extractors.statements.predicates import after, words_at
from extractors.statements.records import Statement
from extractors.statements.scope import Scope

_CONNECTIVE = (
    r"then|thus|hence|therefore|so|moreover|furthermore|also|indeed|clearly|obviously|conversely|however"
    r"|but|and|finally|consequently|similarly|dually|likewise|trivially|now|first|further|here|specifically|namely"
    r"|more (?:generally|precisely)"
    r"|in (?:particular|fact|addition|general|other words|this (?:paper|note|article)|contrast)"
    r"|for (?:example|instance)"
    r"|of course|by definition|on the other hand|as an? (?:consequence|corollary|application|example|result)"
    r"|among other things|examples?|remark|proposition|theorem|lemma|corollary|definition|idea|to this end"
    r"|because|since|equivalently|actually|evidently|technically|formally|explicitly|concretely|in summary"
)
_ADVERBS = r"(?:(?:also|then|now|first|further|will|shall|can|have|thus|finally|easily|already|here) )*"
_FACTIVE = (
    rf"(?:we|one) {_ADVERBS}(?:shows?|shown|proves?|proved|establish|observe|note|recall|deduce|conclude|see|seen|find"
    r"|know|obtain|demonstrate|verify|checks?)"
    rf"|it (?:is|was|has been|can be) {_ADVERBS}(?:(?:well )?known|well-known|shown|proved|proven|clear"
    r"|easy to (?:see|check|show))"
    r"|it (?:follows|turns out)|this (?:shows|implies|proves)|note|notice|recall|observe"
    r"|(?:our|the) main (?:result|theorem) (?:is|states|says|shows)"
)
LEAD_IN = re.compile(rf"(?:(?:{_CONNECTIVE}|(?:{_FACTIVE}) that) (?:[,.:] )?)*")
_SUPPOSES = re.compile(r"(?:if|when|whenever|for(?= an? | any | every )|given) (?:every )?")
_SETS = re.compile(r"(?:in|over|for|under|on|with|assuming) ")
# "In this case" and "here" go on from something that may not have been a supposition.
_CARRIES_ON = re.compile(r"(?:then|here) ")
_NEXT = re.compile(r"; |(?:, )?(?:(?:and|but) that|since|because) |, (?:and|but|while|whereas|so(?: that)?) ")
_NOT_CONVERSELY = re.compile(
    r"[,;(] (?:(?:but|although|though) )?(?:not (?:conversely|vice[ -]versa)"
    r"|the converse (?:is (?:false|not true)|fails"
    r"|does not hold|need not hold))"
)
_EMBEDDED = pattern("[THAT PREPOSITION AS] (?= NOT? EVERY | A WORD | WORD{0,4} PLURAL [IS HAS] | THE WORD+ OF )")
_TAKES_FOR_TRUE = re.compile(
    r"\b(?:(?:fact|proof|prov(?:es?|ed|ing)|show(?:s|n|ing)?|see|impl(?:y|ies)|follows|theorem|result|know[ns]?|deduce"
    r"|conclude|asserts|states|observation) that|since|because)$"
)
_NOT_PLAINLY = re.compile(
    r"\b(?:if|when|whenever|under|assum\w+|suppos\w+|provided|given|let|in (?!this|particular|fact|addition)\w+"
    r"|over|for|which|not|no|cannot|would|could|might|may|suffices|need|want|must|conjectur\w+|conditions?|criteri\w+|axioms?|equivalent|false)\b"
)
_CONSEQUENT = pattern("COMMA? THEN | COMMA")


def asserted(passage: Passage, first: int, limit: int, scope: Scope) -> Iterator[Statement]:
    """The statements of the clauses from the token `first` on."""
    at, start = after(passage, first, limit, LEAD_IN), passage.tokens.starts[first]
    if not scope.symbols and not scope.formal and words_at(passage, first, limit, _CARRIES_ON):
        return
    supposes = words_at(passage, at, limit, _SUPPOSES)
    if supposes or words_at(passage, at, limit, _SETS):
        if not (found := _consequent(passage, at + 1, limit, bare=not supposes)):
            return
        (stop, clause) = found
        scope = scope.supposing(passage, supposes[1], stop) if supposes else scope.unsure_of(passage, at, stop)
    elif (main := clause_at(passage, at, limit)) is None:
        return
    else:
        clause = main
        if main.subjects[0] == Subject("symbol") and main.ending == "closed":
            return  # "It" may be anything of the sentence before.
    yield from _of_clause(passage, clause, limit, scope, start)
    if clause.ending == "closed" and (following := words_at(passage, clause.stop, limit, _NEXT)):
        yield from asserted(passage, following[1], limit, scope) if following[1] < limit else ()


def embedded(passage: Passage, sentence: range, scope: Scope) -> Iterator[Statement]:
    """A law that a sentence takes for true on its way: "we use the fact that every topos is regular"."""
    for found in _EMBEDDED.finditer(passage.shape, sentence.start, sentence.stop):
        before = " ".join(passage.tokens.words[sentence.start : found.end()]).lower()
        if _TAKES_FOR_TRUE.search(before) and not _NOT_PLAINLY.search(before):
            stated = asserted(passage, found.end(), sentence.stop, scope)
            is_a_reason = before.endswith(("since", "because"))
            yield from (each._replace(wording=each.wording or "as a reason" * is_a_reason) for each in stated)


def _consequent(passage: Passage, first: int, limit: int, *, bare: bool) -> tuple[int, Clause] | None:
    """Where a fronted hypothesis ends, and the clause after it. A `bare` one needs no comma: "In a topos every…"."""
    shape = passage.shape
    then = shape.find(CODE["THEN"], first, limit)
    breaks = [found.span() for found in _CONSEQUENT.finditer(shape, first, limit) if found.end() > then]
    if bare and (every := shape.find(CODE["EVERY"], first + 1, limit)) > 0:
        breaks.append((every, every))
    for stop, start in breaks[: 1 if then >= 0 else None]:
        if clause := clause_at(passage, after(passage, start, limit, LEAD_IN), limit):
            return stop, clause
    return None


def _of_clause(passage: Passage, clause: Clause, limit: int, scope: Scope, at: int) -> Iterator[Statement]:
    if clause.ending == "closed":
        for statement in scope.statements(clause, at):
            yield statement
            if len(clause.traits) == 1 and words_at(passage, clause.stop, limit, _NOT_CONVERSELY):
                yield from _not_conversely(statement)
    elif clause.ending == "condition":
        yield from _under_condition(passage, clause, limit, scope, at)
    elif clause.ending == "only if":
        yield from _under_condition(passage, clause, limit, scope, at)
        yield from _conversely(passage, clause, limit, scope, at)


def _as_symbol(clause: Clause, scope: Scope) -> tuple[Clause, Scope] | None:
    """ "A ring is regular" as "Let it be a ring. It is regular", so that a condition can add to what it is."""
    subject = clause.subjects[0]
    if len(clause.subjects) > 1 or subject.quantifier not in ("a", "symbol"):
        return None
    scope = scope.knowing(subject, ())
    return clause._replace(subjects=(subject._replace(quantifier="symbol", traits=(), symbol=scope.latest),)), scope


def _under_condition(passage: Passage, clause: Clause, limit: int, scope: Scope, at: int) -> Iterator[Statement]:
    is_if = passage.shape[clause.stop - 1] == CODE["IF"]
    if is_if and (symbolic := _as_symbol(clause, scope)):
        yield from symbolic[1].supposing(passage, clause.stop, limit).statements(symbolic[0], at, "if")
    else:
        yield from scope.unsure_of(passage, clause.stop, limit).statements(clause, at, "if")


def _conversely(passage: Passage, clause: Clause, limit: int, scope: Scope, at: int) -> Iterator[Statement]:
    """The "only if" half."""
    symbolic, condition = _as_symbol(clause, scope), clause_at(passage, clause.stop, limit)
    if symbolic and condition and condition.ending == "closed" and CODE["OR"] not in passage.shape[clause.stop : limit]:
        yield from symbolic[1].knowing(symbolic[0].subjects[0], clause.traits).statements(condition, at, "only if")


def _not_conversely(statement: Statement) -> Iterator[Statement]:
    subject, conclusion = statement.premises[0], statement.conclusion
    if len(statement.premises) == 1 and conclusion.verb == "is" and statement.quantifier != "the":
        yield statement._replace(premises=(conclusion,), conclusion=subject._replace(negated=True), wording="converse")
