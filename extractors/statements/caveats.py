"""What other sentences take away from a statement: a standing convention, or a word that it is not to be believed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.grammar.passage import Passage
from extractors.identity import head_of, term_key
from extractors.statements.records import Statement

_STANDING = re.compile(
    r"(?i)from now on|henceforth|throughout|in what follows|in the sequel|(?:rest|remainder) of th|unless other"
    r"|in this (?:paper|section|chapter|note|article|book|entry)|assum"
)
_ALL_ARE = re.compile(
    r"\b(?:[Aa]ll|[Ee]very)(?: our| the)? (?:[\w-]+ ){0,2}?(?P<noun>[\w-]+)(?: considered| here| below| in this \w+)?"
    r" (?:are|is|will be|to be)(?: (?:assumed|taken|supposed|understood) to be| assumed)? (?!an? |the )(?P<rest>[^.;]+)"
)
_PROVES = re.compile(r"\b(?:show|prove|if|then|suppose|whether)\b")
# Whole fields take these for granted, and their theorems are quoted without them.
_USUAL = re.compile(
    r"(?:(?:commutative|unital|unitary|associative|locally small|and|with(?: an?)?|unit|identity|\$?1\$?"
    r"|unless .*|throughout.*)[ ,]*)+"
)
_UNTRUE = r"(?:false|wrong|incorrect|not (?:true|correct)|untrue|erroneous|mistaken|open|unknown|unproved|unproven)"
_DISOWNS_NEXT = re.compile(
    rf"(?i)\bfollowing\b.*\b(?:{_UNTRUE}\W*$|conjectur|claimed)|\b(?:claimed|conjectured?|asked|hoped?|tempt\w+)\b.*"
    r"(?:\bfollowing\b|:\s*$)"
)
_DISOWNS_LAST = re.compile(
    rf"(?i)(?:(?:but|however|unfortunately|alas),? )?(?:this|that)(?: claim| statement| assertion| conjecture)?"
    rf" (?:is|was|remains|turns out to be|turned out to be)(?: however| still| in fact)? {_UNTRUE}\s*(?:[.,:;(]|$)"
)


class Convention(NamedTuple):
    """From the character `at` on, every `noun` is `quality`."""

    noun: str
    quality: str
    at: int


def with_caveats(passage: Passage, statements: Sequence[Statement]) -> Iterator[Statement]:
    """Those that the text does not disown, each under the conventions on its subject that come before it."""
    conventions = list(_conventions(passage)) if statements else []
    conventional = {passage.sentence_of(each.at) for each in conventions}
    for statement in statements:
        number = passage.sentence_of(statement.at)
        if number in conventional or _is_disowned(passage, number):
            continue
        head = head_of(statement.premises[0].key)
        standing = [each for each in conventions if each.at < statement.at and head.endswith(each.noun)]
        if standing and statement.quantifier not in ("defined", "the"):
            given = (*statement.given, *(f"{each.quality} {each.noun}" for each in standing))
            context = (*(each.at for each in standing), *statement.context)
            statement = statement._replace(hedged=True, given=given, context=context)
        yield statement


def _conventions(passage: Passage) -> Iterator[Convention]:
    """ "From now on, all categories are finite." """
    for found in _ALL_ARE.finditer(passage.content):
        number = passage.sentence_of(found.start())
        text = _text(passage, number)
        if _STANDING.search(text) and not _PROVES.search(text) and not _USUAL.fullmatch(found["rest"]):
            quality = re.split(r",| and | unless ", found["rest"])[0]
            yield Convention(term_key(found["noun"]), term_key(quality), found.start())


def _is_disowned(passage: Passage, number: int) -> bool:
    return bool(_DISOWNS_NEXT.search(_text(passage, number - 1)) or _DISOWNS_LAST.match(_text(passage, number + 1)))


def _text(passage: Passage, number: int) -> str:
    sentences = passage.tokens.sentences
    if not 0 <= number < len(sentences):
        return ""
    return " ".join(
        passage.content[slice(*passage.tokens.span(sentences[number].start, sentences[number].stop))].split()
    )
