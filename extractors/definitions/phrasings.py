"""The ways in which mathematicians say that they are defining something."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from extractors.definitions.shapes import pattern


class Force(IntEnum):
    """How much a phrasing shows by itself."""

    MENTION = 0  # nothing but markup
    STATEMENT = 1  # "the X is a Y": far more often a fact than a definition
    CRITERION = 2  # "a Y is X if", "an X is a Y such that": a definition, unless it is a theorem
    NAMING = 3  # "is called X"


class Claim(NamedTuple):
    """The tokens `term` may be defined here. `about` is the phrase for what they name or qualify, if there is one.

    `named` says that `about` has the name `term` ("a Y is called X"), so that the term may be an adjective.
    """

    term: range
    about: range | None
    named: bool
    force: Force
    evidence: str


class _Phrasing(NamedTuple):
    """`rest` starts at the verb. Whichever of the groups `term` and `about` it lacks is the clause's subject."""

    evidence: str
    force: Force
    rest: re.Pattern[str]
    named: bool = True


_ARTICLE = "QUOTE? (?: [ARTICLE ITS] QUOTE? )? ASIDE?"
_NAME = f"{_ARTICLE} (?P<term> TERM )"
# "flat", "of finite type", "locally of finite type"
_PREDICATE = f"{_ARTICLE} (?P<term> ADVERB? [OF IN] WORD{{1,3}}+ | TERM )"
_THING = "(?P<about> (?: SUCH A? | DETERMINER )? WORD{1,7}+ | FORMULA | IT | THIS )"
_KIND = "(?: DETERMINER? (?P<about> WORD{1,7}+ ) )"
_CONDITION = "(?= TRAIL (?: COMMA | (?: COMMA WORD+ )* COMMA? OR [^IF]{1,16} )? IF )"
_PASSIVE = "(?: (?: IS | MODAL ALSO? BE ) HEDGE | (?<= [HEAD FORMULA COMMA OPEN CLOSE AND] ) HEDGE )"
_WE_DEFINE = "(?: WE [MODAL ALSO ADVERB]* | ^ | (?<= [COMMA ALSO AND STOP CLOSE BULLET IT] ) ) DEFINE"
_THAT = "(?: THAT (?! IS ) )?"

_PHRASINGS = (
    _Phrasing("“we call”", Force.NAMING, pattern(f"(?: [WHICH THAT] | IS WHAT ) WE MODAL? ALSO* CALL {_NAME}")),
    _Phrasing("“is called”", Force.NAMING, pattern(f"{_PASSIVE} CALLED ALSO* {_PREDICATE}")),
    _Phrasing(
        "“is said to be”", Force.NAMING, pattern(f"(?: IS | MODAL BE ) HEDGE SAID TO [BE HAS VERB] {_PREDICATE}")
    ),
    _Phrasing("“known as”", Force.NAMING, pattern(f"{_PASSIVE} KNOWN TO? ALSO? AS ALSO? {_NAME}")),
    _Phrasing("“we refer to … as”", Force.NAMING, pattern(f"REFER TO {_THING} TRAIL? AS ALSO? {_NAME}")),
    _Phrasing(
        "“we call”",
        Force.NAMING,
        pattern(
            f"""CALL {_THING} (?: [^IF IS COMMA]{{0,16}}? (?<! [LINK AND OR GERUND] ) (?= [ARTICLE ITS] WORD | QUOTE )
            | (?: [LINK COMMA AND]? DETERMINER? WORD{{0,3}}? FORMULA )*+ ) {_NAME}"""
        ),
    ),
    _Phrasing(
        "“we say that”",
        Force.NAMING,
        pattern(f"SAY {_THAT} {_THING} TRAIL? [IS HAS] ALSO? {_PREDICATE}"),
    ),
    _Phrasing(
        "“by a … we mean”",
        Force.NAMING,
        pattern(f"BY {_NAME} TRAIL COMMA? (?: [WE IS] | IT IS ) MODAL? HEDGE MEAN {_KIND}?"),
        named=False,
    ),
    _Phrasing(
        "“we define”",
        Force.NAMING,
        pattern(
            f"{_WE_DEFINE} {_NAME} TRAIL? COMMA? (?: (?: AS | TO BE ) (?! [VERB ADVERB ADJECTIVE] AS ) {_KIND} | TO BE | AS (?! WORD ) )"
        ),
        named=False,
    ),
    _Phrasing(
        "“we define”",
        Force.CRITERION,
        pattern(f"{_WE_DEFINE} (?= ARTICLE ) {_NAME} TRAIL? (?: BY | AS [VERB PLURAL] | COLON ) (?P<about>)"),
        named=False,
    ),
    _Phrasing("“we define”", Force.STATEMENT, pattern(f"{_WE_DEFINE} (?= ARTICLE ) {_NAME} (?P<about>)"), named=False),
    _Phrasing(
        "“is defined as”",
        Force.NAMING,
        pattern(f"(?: IS | MODAL BE ) HEDGE DEFINED HEDGE (?: AS | TO BE ) (?! VERB | IN ) (?: {_KIND} | (?P<no>) )"),
        named=False,
    ),
    _Phrasing(
        "“is defined by”",
        Force.CRITERION,
        pattern("(?: IS | MODAL BE ) HEDGE DEFINED [^COMMA]{0,6}? (?: BY | AS VERB | COLON ) (?P<about>)"),
        named=False,
    ),
    _Phrasing("“consists of”", Force.CRITERION, pattern("ALSO? CONSISTS (?P<about>)"), named=False),
    _Phrasing("“… is … if”", Force.CRITERION, pattern(f"[IS HAS] (?! NOT ) ALSO? {_PREDICATE} {_CONDITION}")),
    _Phrasing(
        "“an X is a Y”",
        Force.STATEMENT,
        pattern(
            f"""(?: IS | MODAL BE | MEAN ) ALSO* (?: COMMA [^COMMA]{{1,4}} COMMA )? (?: GIVEN BY )?
            (?: (?= DETERMINER ) ARTICLE? ASIDE? {_KIND} | DETERMINER | (?= FORMULA | NUMBER | WORD* PLURAL ) )"""
        ),
        named=False,
    ),
    _Phrasing(
        "“that is”",
        Force.STATEMENT,
        pattern(f"[COMMA OPEN] (?: NAMELY COMMA? | THAT IS COMMA ) {_KIND} (?<= HEAD )"),
        named=False,
    ),
)
_CUE = pattern("[CALLED CALL SAID SAY KNOWN REFER DEFINED DEFINE MEAN CONSISTS NAMELY]")
_VERB = pattern("[IS BE HAS CALLED CALL SAY KNOWN REFER DEFINE MEAN CONSISTS NAMELY]")
_ANY = re.compile("|".join(f"(?:{re.sub(r'[?]P<[a-z]+>', '?:', each.rest.pattern)})()" for each in _PHRASINGS))

_SUBJECT = pattern(
    """(?<! [LINK DETERMINER WORD VERB HAS IS BE SUCH QUOTE] )
    (?P<subject> (?: SUCH A? | DETERMINER )? QUOTE? ASIDE? TERM | FORMULA | IT | THIS ) TRAIL $"""
)
_FIRST_PHRASE = pattern("(?: ^ | (?<= [COMMA THEN CLOSE BULLET] ) ) (?P<subject> (?: SUCH A? | DETERMINER ) TERM )")
_NEAREST_PHRASE = pattern("(?P<subject> DETERMINER? WORD{0,6} HEAD ) FORMULA? [COMMA OPEN]? WHICH? THAT? $")
_DETERMINER = pattern("(?: SUCH A? | DETERMINER )? QUOTE? ASIDE?")
# No subject is looked for further from its verb, which keeps the search linear in a text without full stops.
_SUBJECT_REACH = 40


def has_cue(shape: str) -> bool:
    """Whether a sentence has a word that is used mostly to define."""
    return _CUE.search(shape) is not None


def claims_in(shape: str, first: int) -> Iterator[Claim]:
    """What the sentence with this shape, which starts at the token `first`, may define."""
    if not _VERB.search(shape):
        return
    resume = 0
    while found := _ANY.search(shape, resume):
        evidence, force, rest, named = _PHRASINGS[(found.lastindex or 1) - 1]
        match = rest.match(shape, found.start())
        assert match
        resume = match.start("term") if "term" in rest.groupindex else match.end()
        spans = {name: range(*match.span(name)) for name, text in match.groupdict().items() if text}
        term, about = spans.get("term"), spans.get("about")
        if term is None:
            subject = _subject(shape, match.start(), _SUBJECT)
            term = subject and without_determiner(shape, subject)
        elif "about" not in rest.groupindex:
            about = _subject(shape, match.start(), _SUBJECT, _NEAREST_PHRASE, _FIRST_PHRASE)
        if term:
            yield Claim(_moved(term, first), _moved(about, first) if about else None, named, force, evidence)


def without_determiner(shape: str, phrase: range) -> range:
    determiner = _DETERMINER.match(shape, phrase.start, phrase.stop)
    return range(determiner.end(), phrase.stop) if determiner else phrase


def _subject(shape: str, verb: int, *guesses: re.Pattern[str]) -> range | None:
    for guess in guesses:
        if found := guess.search(shape, max(verb - _SUBJECT_REACH, 0), verb):
            return range(*found.span("subject"))
    return None


def _moved(span: range, by: int) -> range:
    return range(span.start + by, span.stop + by)
