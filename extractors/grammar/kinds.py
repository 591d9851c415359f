"""What kind of thing a phrase or a symbol stands for."""

import re

from extractors.grammar.passage import Passage
from extractors.grammar.shapes import CODE, codes, pattern
from extractors.identity.english import word_set

# Words of the discourse, as keys: they may be stressed or named, but make no mathematical term.
NOT_HEADS = word_set(
    """above abstract advantage aim answer application approach article aspect assumption author book case chapter
    claim concept conclusion consequence contribution converse corollary definition detail difference difficulty entry
    example exercise fact feature figure following former goal hint idea ingredient instance issue kind latter meaning
    motivation name note notation notion one paper possibility proof purpose question reader reason reference remark
    rest result role same situation sort step summary term terminology thing tool topic trick version warning way word
    work"""
)
NOT_MODIFIERS = word_set(
    """above additional aforementioned basic best certain clear convenient corresponding crucial desired different
    difficult easy familiar few following hard important interesting known last latter main many more most much
    necessary new next nice obvious other possible previous really required resulting same several similar sufficient
    third true two useful usual various vast very whole"""
) | {"so called"}
_HEAD = codes("HEAD")
_OF = pattern("OF WORD")
_DETERMINER = pattern("(?: SUCH A? | DETERMINER )? QUOTE? ASIDE?")
_CHUNK = pattern("WORD*")
_DECLARED_AFTER = pattern(
    """(?: [COMMA AND]+ FORMULA )* (?: BE DETERMINER? | IS (?: ARTICLE | (?= WORD* PLURAL ) ) )
    NUMBER? ASIDE? (?: WORD{0,3} [ADJECTIVE PARTICIPLE] (?: COMMA? AND | COMMA ) (?= [ADJECTIVE ADVERB PARTICIPLE] ) )*
    (?P<kind> WORD{0,6} HEAD )"""
)
_SOLE_DECLARATION = pattern("LET FORMULA BE A (?P<kind> WORD{0,6} HEAD ) [^BE AND]* $")
_SAYS = pattern("SAY THAT? $")
_OWNED = pattern("HEAD LINK")
_DECLARED_BEFORE = pattern("WORD{0,4} HEAD $")
_SYMBOL = re.compile(r"\$*\s*(.*?)\s*(?:[:=]|\\(?:colon|co|in|subset|subseteq|from)(?![a-z])|\$|$)")
_BEFORE_SOURCE = re.compile(r":|\\colon\}?")
_ARROW = re.compile(r"\\(?:to|(?:long|x)?rightarrow)(?![a-z])|→")
_DECLARATION_REACH = 250  # tokens from a symbol back to its "Let"


def without_determiner(shape: str, phrase: range) -> range:
    determiner = _DETERMINER.match(shape, phrase.start, phrase.stop)
    return range(determiner.end(), phrase.stop) if determiner else phrase


def chunk_of(passage: Passage, phrase: range) -> range:
    """A phrase up to its first preposition or symbol."""
    chunk = _CHUNK.match(passage.shape, phrase.start, phrase.stop)
    return range(*chunk.span()) if chunk else phrase


def kind_of(passage: Passage, about: range) -> list[str]:
    """The noun, with its modifiers, of a phrase or of the declaration of a symbol."""
    if passage.shape[about.start] == CODE["FORMULA"]:
        return _declared_kind(passage, about.start)
    if passage.shape[about.start] == CODE["IT"]:
        return _last_declared(passage, about.start)
    chunk = chunk_of(passage, without_determiner(passage.shape, about))
    nouns = [token for token in chunk if passage.shape[token] in _HEAD]
    if chunk and passage.shape[chunk[-1]] == CODE["ADJECTIVE"] and not nouns:
        nouns = [chunk[-1]]  # "an ideal", "a functional"
    if not nouns:
        return []
    if passage.tokens.keys[nouns[-1]] in ("kind", "sort", "type") and _OF.match(passage.shape, chunk.stop):
        return kind_of(passage, range(chunk.stop + 1, len(passage.shape)))
    if passage.tokens.keys[nouns[-1]] in NOT_HEADS:
        return []
    words = [
        passage.tokens.words[token]
        for token in range(chunk.start, nouns[-1] + 1)
        if passage.shape[token] != CODE["NUMBER"] and passage.tokens.keys[token] not in NOT_MODIFIERS
    ]
    if words and chunk.start in passage.tokens.sentences[passage.sentence_at(chunk.start)][:1]:
        words[0] = words[0].lower()
    return words


def _declared_kind(passage: Passage, token: int) -> list[str]:
    """What "Let $F$ be a functor" or "a functor $F$" has made a symbol."""
    shape, words = passage.shape, passage.tokens.words
    symbol = symbol_of(words[token])
    floor = max(token - _DECLARATION_REACH, 0)
    is_arrow = _ARROW.search(words[token]) is not None
    is_end = False  # of some arrow
    at = token
    while (at := shape.rfind(CODE["FORMULA"], floor, at)) >= 0:
        if symbol in words[at] and (
            symbol == (own := symbol_of(words[at])) or symbol in map(str.strip, own.split(","))
        ):
            if kind := _declared_after(shape, at):
                return kind_of(passage, kind)
            if before := _DECLARED_BEFORE.search(shape, max(at - 5, 0), at):
                return kind_of(passage, range(*before.span()))
            is_arrow = is_arrow or _ARROW.search(words[at]) is not None
        elif symbol in words[at] and _ARROW.search(words[at]) and symbol in _ends(words[at]):
            is_end = True
    return ["morphism"] if is_arrow else ["object"] if is_end else []


def _declared_after(shape: str, at: int) -> range | None:
    """ "An orientation of $M$ is a choice…" declares no $M$, and after "we say $f$ is a cover if…" $f$ is any map."""
    found = _DECLARED_AFTER.match(shape, at + 1)
    if not found or _OWNED.match(shape, max(at - 2, 0), at) or _SAYS.search(shape, max(at - 2, 0), at):
        return None
    return None if shape[found.end() : found.end() + 1] == CODE["IF"] else range(*found.span("kind"))


def _last_declared(passage: Passage, token: int) -> list[str]:
    """What "it" is after "Let $f$ be a lens.", if that declares nothing else."""
    number = passage.sentence_at(token)
    if not number or token != passage.sentence_firsts[number]:
        return []
    declared = _SOLE_DECLARATION.search(passage.shape, passage.sentence_firsts[number - 1], token)
    return kind_of(passage, range(*declared.span("kind"))) if declared else []


def _ends(arrow: str) -> list[str]:
    return [_BEFORE_SOURCE.split(end)[-1].strip("$ .,") for end in _ARROW.split(arrow)]


def symbol_of(formula: str) -> str:
    """What a formula declares: $f$ in "$f : X \\to Y$", and $R$ in "$(R, m)$"."""
    found = _SYMBOL.match(formula)
    symbol = found[1] if found and found[1] else formula
    return symbol[1:].partition(",")[0].strip() if symbol[0] == "(" and "," in symbol else symbol
