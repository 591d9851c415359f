"""A subject with its predicates, and what follows them."""

import re
from typing import Literal, NamedTuple

from extractors.grammar.kinds import symbol_of
from extractors.grammar.passage import Passage
from extractors.grammar.phrases import adjective_phrase, noun_phrase
from extractors.grammar.shapes import CODE, codes, pattern
from extractors.identity import term_key
from extractors.identity.notation import standard_category
from extractors.statements.predicates import after, kind, predicates, words_at
from extractors.statements.records import Quantifier, Trait

_QUANTIFIER = re.compile(
    r"(?P<not>not )?(?P<every>every|any|each|all) |(?P<a>an?) "
    r"|the (?:notions?|concepts?) of (?P<notion>an? )?|(?P<the>the) "
)
_AND = re.compile(r"(?:(?:, )?and |, )(?:(?:in fact|in particular|hence|more generally|even|also|thus) )?")
# What may follow a statement and leave it as it stands.
_REMARK = re.compile(
    r"(?:, )?(?:see|cf\.|since|because|so|i\.e\.|e\.g\.|namely|that is|hence|thus|which|as well|too|while|whereas|and"
    r"|we|this|it|as .{1,60} (?:shows?|demonstrates?|illustrates?)"
    r"|but(?! only| not (?:if|when|in|over))|although|though|as (?:is|was|shown|in|we)|by (?!an? )"
    r"|in (?:a|the) (?:natural|canonical|unique|obvious|trivial) (?:way|manner)|in the (?:same way|sense)"
    r"|in general)\b"
)
_ONLY_IF = re.compile(r"(?:, )?(?:if and only if|iff|(?:precisely|exactly|just) (?:if|when)) ")
_CONDITION = re.compile(r"(?:, )?(?:if|when|whenever|provided|where|in|over|for|unless|assuming|under) ")
_HEDGING_ASIDE = re.compile(r"\( (?:if|when|provided|assuming|in|over|for|at least|up to|under|with|on|or|resp)")
_ASIDE = pattern("ASIDE")
_RELATING = frozenset({"by", "for", "over", "under"})
_BETWEEN_CONSTANTS = re.compile(r"(?:\\to|arrow) *\\mathbf")  # "A functor $G \to \mathbf{Set}$" is not any functor.
_MEASURED = pattern("OF NOUN [FORMULA NUMBER]")  # "of dimension 1"
_NARROWED = pattern(
    """(?: (?: [IN PREPOSITION OF] | PARTICIPLE [TO BY IN PREPOSITION] )
    (?: [A EVERY] WORD{0,5}? HEAD FORMULA? (?! HEAD ) | FORMULA ) ){1,2}"""
)
_AFTER_SYMBOL = codes("IS HAS COMMA AND")
_LISTED = ("plural", "the", "every")
_STOPS = codes("STOP SEMICOLON COLON")
_WORD, _GOES_ON = codes("WORD"), codes("WORD EVERY A")
_NARROWS, _IN_WHICH = codes("WHICH THAT SUCH"), CODE["IN"] + CODE["WHICH"]

Ending = Literal["closed", "only if", "condition", "unread"]


class Subject(NamedTuple):
    """A `symbol` has no traits of its own: they are in the scope. "It" is the empty symbol."""

    quantifier: Quantifier
    traits: tuple[Trait, ...] = ()
    symbol: str = ""
    negated: bool = False


class Clause(NamedTuple):
    """The `traits` are said of each of the `subjects`. After them, from the token `stop`, comes the `ending`."""

    subjects: tuple[Subject, ...]
    traits: tuple[Trait, ...]
    stop: int
    ending: Ending
    is_whole: bool = True  # False where the last trait goes on: "is a ring such that…"
    setting: tuple[str, ...] = ()  # the names in what narrows the subject: "the ideals *of a Dedekind domain*"
    is_hedged: bool = False


def clause_at(passage: Passage, first: int, limit: int) -> Clause | None:
    subjects, at = subjects_at(passage, first, limit)
    if not subjects:
        return None
    narrowed = _NARROWED.match(passage.shape, at, limit) if subjects[-1].quantifier != "symbol" else None
    if narrowed and " of " in subjects[-1].traits[0].key and narrowed[0][0] == CODE["PARTICIPLE"]:
        return None  # It narrows the last noun: "the category of categories fibred over a site".
    if subjects[-1].quantifier == "plural" and passage.tokens.words[at : at + 1] in (["is"], ["has"]):
        return None  # "Groups is complete" is of their category.
    if not (said := predicates(passage, narrowed.end() if narrowed else at, limit)):
        return None
    ending, stop = ending_at(passage, said.stop, limit, said.traits[-1])
    setting = names_in(passage, *narrowed.span()) if narrowed else ()
    if narrowed:  # There are as many centres of a group as there are groups.
        subjects = tuple(each._replace(quantifier="a") if each.quantifier == "the" else each for each in subjects)
    return Clause(subjects, said.traits, stop, ending, stop - said.stop < 2, setting, narrowed is not None)


def subjects_at(passage: Passage, first: int, limit: int) -> tuple[tuple[Subject, ...], int]:
    """One subject, or a list of plurals or of things with "the", and the token after them."""
    if not (found := _subject(passage, first, limit)):
        return (), first
    subjects, stop = [found[0]], found[1]
    while subjects[0].quantifier in _LISTED and (joined := words_at(passage, stop, limit, _AND)):
        if not (found := _subject(passage, joined[1], limit)) or found[0].quantifier not in _LISTED:
            break
        # "Finite limits and colimits" and "the category of sets and relations" are not what their last words say.
        elliptic = " " in subjects[-1].traits[0].key and " " not in found[0].traits[0].key
        if elliptic or found[0].quantifier != subjects[0].quantifier:
            break
        subjects.append(found[0])
        stop = found[1]
    return tuple(subjects), stop


def _subject(passage: Passage, first: int, limit: int) -> tuple[Subject, int] | None:
    if first >= limit:
        return None
    shape, words = passage.shape, passage.tokens.words
    if shape[first + 1 : first + 2] in _AFTER_SYMBOL and (name := standard_category(words[first])):
        return Subject("the", (Trait("is", term_key(name), *passage.tokens.span(first, first + 1)),)), first + 1
    if shape[first] == CODE["FORMULA"] or words[first] in ("it", "It"):
        return Subject("symbol", symbol=symbol_of(words[first]) if shape[first] == CODE["FORMULA"] else ""), first + 1
    match, at = words_at(passage, first, limit, _QUANTIFIER) or (None, first)
    if not (phrase := noun_phrase(passage, at, limit)) or not (read := kind(passage, at, limit)):
        return None
    quantifier: Quantifier = "plural"
    if match and not match[0].startswith(("the notion", "the concept")):
        quantifier = "every" if match["every"] else "a" if match["a"] else "the"
    elif not match and not phrase.plural:
        return None
    if quantifier == "the" and (phrase.plural or read.traits[1:]):
        return None
    symbol = symbol_of(words[phrase.stop]) if shape[phrase.stop : phrase.stop + 1] == CODE["FORMULA"] else ""
    if symbol and _BETWEEN_CONSTANTS.search(words[phrase.stop]):
        return None
    stop = read.stop
    if (aside := _ASIDE.match(shape, stop, limit)) and not words_at(passage, stop, limit, _HEDGING_ASIDE):
        stop = aside.end()
    return Subject(quantifier, read.traits, symbol, bool(match and match["not"])), stop


def ending_at(passage: Passage, at: int, limit: int, last: Trait) -> tuple[Ending, int]:
    """What follows the trait `last`, and the token where its own words begin."""
    shape = passage.shape
    while aside := _ASIDE.match(shape, at, limit):
        if words_at(passage, at, limit, _HEDGING_ASIDE):
            return "condition", at + 1
        at = aside.end()
    if at >= limit or shape[at] in _STOPS:
        return "closed", at
    if found := words_at(passage, at, limit, _ONLY_IF):
        return "only if", found[1]
    # After a remark's own "if", it is not plain which statement has the condition.
    unconditional = CODE["IF"] not in shape[at:limit]
    # "Monadic over", "closed under" and "induced by" are relations, and no qualities.
    if (
        last.verb == "quality"
        and (word := passage.tokens.words[at]) in _RELATING
        and (word != "by" or last.key.endswith("ed"))
    ):
        return "unread", at
    if words_at(passage, at, limit, _REMARK):
        return ("closed" if unconditional else "unread"), at
    narrowed = passage.tokens.words[at] in ("with", "together") or shape[at] in _NARROWS or _MEASURED.match(shape, at)
    # To be a B such that… is to be a B, and to have Bs that… is to have Bs.
    if last.verb in ("is", "has") and not last.negated and (narrowed or shape[at : at + 2] == _IN_WHICH):
        return ("closed" if unconditional else "unread"), limit
    if last.verb == "has" and shape[at] == CODE["COMMA"] and unconditional and CODE["OR"] not in shape[at:limit]:
        return ("closed" if shape[at + 1 : at + 2] in _GOES_ON else "unread"), limit
    stop = after(passage, at, limit, _CONDITION)
    return ("condition", stop) if stop > at else ("unread", at)


def names_in(passage: Passage, first: int, limit: int) -> tuple[str, ...]:
    """The keys of the noun phrases among some tokens, and of the adjectives that stand alone."""
    keys, at = [], first
    while at < limit:
        phrase = noun_phrase(passage, at, limit) if passage.shape[at] in _WORD else None
        if phrase:
            keys.append(phrase.key)
        elif passage.shape[at] in _WORD and passage.shape[at - 1] == CODE["IS"]:
            phrase = adjective_phrase(passage, at, limit)
            keys += [phrase.key] if phrase else []
        at = phrase.stop if phrase else at + 1
    return tuple(keys)
