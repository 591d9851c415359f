"""What has been supposed so far: "Let $R$ be a local ring. Assume that $R$ is Noetherian." """

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from extractors.grammar.kinds import symbol_of
from extractors.grammar.passage import Passage
from extractors.grammar.shapes import CODE, codes
from extractors.statements.clauses import Clause, Subject, clause_at, names_in, subjects_at
from extractors.statements.predicates import after, kind, predicates, words_at
from extractors.statements.records import Statement, Trait

# To suppose one of these, with no modifier, only sets the stage: "Let R be a ring. Every free R-module is flat."
_STAGES = frozenset({"category", "commutative ring", "group", "ring", "scheme", "set", "site", "topological space"})
_OPENING = re.compile(r"(?:(?:now|further|also|moreover|in addition|furthermore) (?:, )?)?(?:that )?")
_JOINS = re.compile(r"(?:, )?and (?:let |suppose |assume )?(?:that )?|, (?:let )?")
_ARTICLE = re.compile(r"(?:an?|any) ")
_CLOSES = codes("STOP COLON SEMICOLON COMMA AND")


@dataclass(frozen=True, slots=True)
class Scope:
    """`symbols` have the traits supposed of them, the latest last. `others` are the names in what could not be read."""

    symbols: dict[str, tuple[Trait, ...]] = field(default_factory=dict)
    others: tuple[str, ...] = ()
    partly_read: bool = False
    formal: bool = False
    context: tuple[int, ...] = ()

    def supposing(self, passage: Passage, first: int, limit: int) -> "Scope":
        """With the suppositions among some tokens, which come after their "let", "if" or "assume"."""
        scope = before = self.citing(passage, first)
        at = after(passage, first, limit, _OPENING)
        while at < limit and (found := _supposition(passage, at, limit)):
            subject, traits, stop = found
            if stop < limit and passage.shape[stop] not in _CLOSES:
                scope = scope.knowing(subject, traits)
                at = stop
                break
            scope, at = scope.knowing(subject, traits), after(passage, stop, limit, _JOINS)
            if at == stop:
                at += 1
                break
        is_read = scope is not before and _CLOSES.issuperset(passage.shape[at:limit])
        return scope if is_read else scope.unsure_of(passage, at, limit)

    def citing(self, passage: Passage, token: int) -> "Scope":
        """With a token's sentence among those that a reader needs."""
        first = passage.sentence_firsts[passage.sentence_at(token)]
        return replace(self, context=tuple(dict.fromkeys([*self.context, passage.tokens.starts[first]])))

    def unsure_of(self, passage: Passage, first: int, limit: int) -> "Scope":
        return replace(self, others=self.others + names_in(passage, first, limit), partly_read=True)

    def knowing(self, subject: Subject, traits: tuple[Trait, ...]) -> "Scope":
        symbol = subject.symbol or ("?" if subject.traits else self.latest)
        known = {other: own for other, own in self.symbols.items() if other != symbol}
        return replace(self, symbols=known | {symbol: (*self.symbols.get(symbol, ()), *subject.traits, *traits)})

    @property
    def latest(self) -> str:
        """What "it" stands for."""
        return next(reversed(self.symbols), "")

    def statements(self, clause: Clause, at: int, wording: str = "") -> Iterator[Statement]:
        """What a clause states under these suppositions."""
        for subject in map(self._resolved, clause.subjects):
            symbol = (subject.symbol or self.latest) if subject.quantifier == "symbol" else None
            premises = subject.traits if symbol is None else self.symbols.get(symbol, ())
            premises = tuple(sorted(premises, key=lambda trait: trait.verb != "is"))
            if not premises or premises[0].verb != "is" or any(trait.negated for trait in premises):
                continue
            given = [trait for other, own in self.symbols.items() if other != symbol for trait in own]
            hedged = self.partly_read or any(trait.key not in _STAGES or trait.negated for trait in given)
            keys = [*(trait.key for trait in given), *self.others] if hedged else []
            manner = hedged or clause.is_hedged, tuple(dict.fromkeys([*keys, *clause.setting])), self.formal, wording
            context = self.context if hedged or symbol is not None or wording == "list" else ()
            for trait in clause.traits:
                if not (subject.negated and (trait.negated or len(clause.traits) > 1)):
                    conclusion = trait._replace(negated=True) if subject.negated else trait
                    yield Statement(premises, conclusion, subject.quantifier, at, *manner, context)

    def _resolved(self, subject: Subject) -> Subject:
        """After "let $R$ be a ring", "the ring $R$" is just $R$."""
        is_known = subject.quantifier == "the" and subject.symbol in self.symbols and bool(subject.symbol)
        return Subject("symbol", symbol=subject.symbol) if is_known else subject


def _supposition(passage: Passage, first: int, limit: int) -> tuple[Subject, tuple[Trait, ...], int] | None:
    """ "$R$ be a ring", "$R$ is local", "a ring $R$ is local", "$I$ an ideal" or "a ring $R$"."""
    shape, words = passage.shape, passage.tokens.words
    if shape[first] == CODE["FORMULA"]:
        subject = Subject("symbol", symbol=symbol_of(words[first]))
        article = words_at(passage, first + 1, limit, _ARTICLE)
        copula = shape[first + 1 : first + 2] == CODE["BE"] and words_at(passage, first + 2, limit, _ARTICLE)
        if (start := article or copula) and (read := kind(passage, start[1], limit)):
            return (subject, read.traits, read.stop) if _is_any(words[first]) else None
        read = predicates(passage, first + 1, limit)
        return (subject, read.traits, read.stop) if read and _is_any(words[first]) else None
    if (clause := clause_at(passage, first, limit)) and len(clause.subjects) == 1:
        subject = clause.subjects[0]
        is_one = subject.quantifier in ("a", "symbol") or (subject.quantifier == "the" and bool(subject.symbol))
        is_one = is_one and clause.ending in ("closed", "unread") and not clause.is_hedged
        said = predicates(passage, _verb_of(passage, first, limit), limit)
        return (subject, clause.traits, said.stop) if is_one and said else None
    if (article := words_at(passage, first, limit, _ARTICLE)) and (read := kind(passage, article[1], limit)):
        named = next((words[at] for at in range(article[1], read.stop) if shape[at] == CODE["FORMULA"]), "")
        return Subject("a", read.traits, symbol_of(named) if named else ""), (), read.stop
    return None


def _verb_of(passage: Passage, first: int, limit: int) -> int:
    return subjects_at(passage, first, limit)[1]


def _is_any(formula: str) -> bool:
    """Whether a symbol is free. In "let $R = k[x]$ be a ring" it is one particular ring."""
    return "=" not in formula
