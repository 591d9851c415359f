"""From the defined words to a term: "a functor is *faithful* if" defines "faithful functor"."""

import re
from typing import NamedTuple

from extractors.definitions.passage import Passage
from extractors.definitions.phrasings import Claim, without_determiner
from extractors.definitions.shapes import CODE, codes, pattern
from extractors.identity import singular, term_key

# Words of the discourse, which may be stressed or named but are no mathematical terms.
_NOT_HEADS = frozenset(
    """above abstract advantage aim answer application approach article aspect assumption author book case chapter
    claim concept conclusion consequence contribution converse corollary definition detail difference difficulty entry
    example exercise fact feature figure following former goal hint idea ingredient instance issue kind latter meaning
    motivation name note notation notion one paper possibility proof purpose question reader reason reference remark
    rest result role same situation sort step summary term terminology thing tool trick version warning way word
    work""".split()  # noqa: SIM905
)
_NOT_MODIFIERS = frozenset(
    """above aforementioned basic best certain clear convenient corresponding crucial desired different difficult easy
    enough familiar few following hard important interesting known last latter main many more most much necessary new next nice
    obvious other possible previous really required resulting same several similar so-called sufficient third true two
    useful usual various very whole""".split()  # noqa: SIM905
)
_EDGE = codes("DETERMINER QUOTE COMMA STOP COLON SEMICOLON OPEN CLOSE AND OR SUCH ALSO OTHER FORMULA")
_WORD = codes("WORD")
_HEAD = codes("HEAD")
_LINK = codes("LINK")
_DEFINITE = codes("THE ITS")
_DETERMINERS = codes("DETERMINER")
_COPULAS = codes("IS BE")
_IF = pattern("QUOTE? ASIDE? (?: LINK FORMULA )? COMMA? IF")
_RENAMING = pattern("FORMULA? [COMMA OPEN]? IS? ALSO+ [CALLED KNOWN]")
_DANGLING = _EDGE | codes("LINK IF THAT WHICH IS")
_BREAK = pattern("[FORMULA COMMA OPEN COLON SEMICOLON STOP QUOTE IS IF THAT WHICH OR]")
_CLAUSE = pattern("(?P<about> FORMULA ) [IS HAS] DETERMINER? | [IS HAS BE] DETERMINER?")
_RESUMED = pattern("(?: FORMULA (?= OF ) | (?<= ADJECTIVE ) ASIDE ) (?P<rest> OF? WORD+ (?: [OF IN] WORD+ )* )")
_PARAMETER = pattern("OF NOUN FORMULA")  # "of order $k$"
_POSTPOSED = pattern("HEAD (?: PARTICIPLE | ADJECTIVE TO )")
_OF = pattern("OF WORD")
_NOUNS = pattern("WORD{0,3} HEAD")
_CHUNK = pattern("WORD*")
_DECLARED_AFTER = pattern("(?: [COMMA AND]+ FORMULA )* [BE IS] DETERMINER? NUMBER? ASIDE? (?P<kind> WORD{0,6} HEAD )")
_DECLARED_BEFORE = pattern("WORD{0,4} HEAD $")
_SYMBOL = re.compile(r"\$*\s*(.*?)\s*(?:[:=]|\\(?:colon|co|in|subset|subseteq|from)(?![a-z])|\$|$)")
_LIKE_AN_ADJECTIVE = re.compile(r"^[A-Z]|(?:ive|al|ar|ic|ous|ble|ed|ete|ant|less)$")
_TRAILING = re.compile(r"^(?:relative|together|above|below)$|(?<!fami)(?<!emb)(?<!oma)ly$")
_ARROW = re.compile(r"\\(?:to|(?:long|x)?rightarrow)(?![a-z])|→")
# How far back a symbol's "Let" is looked for, in tokens, and how far around another use of a term, in characters.
_DECLARATION_REACH = 250
_USAGE_REACH = 4000
_LONGEST_TERM = 8


class Name(NamedTuple):
    """The term `form`, whose own words are the tokens `words`, and the kind of thing that it names."""

    key: str
    form: str
    words: range
    genus: str


def name_of(passage: Passage, claim: Claim) -> Name | None:
    """The term that a claim is about, or None if its words make no term."""
    words, about = claim.term, claim.about
    if clause := _CLAUSE.match(passage.shape, words.start, words.stop):
        about = range(*clause.span("about")) if clause["about"] else about
        words, claim = range(clause.end(), words.stop), claim._replace(named=True)
    words, rest = _trimmed(passage, words)
    if not 0 < len(words) <= _LONGEST_TERM or not _may_be_term(passage, words):
        return None
    kind = _kind(passage, about) if about else []
    form = spelt(passage, words) + rest
    if claim.named and _is_predicate(passage, words, form):
        if nouns := _NOUNS.match(passage.shape, words.stop):
            form = spelt(passage, range(words.start, nouns.end()))
        elif kind:
            form, kind = _qualified(passage, words, form, kind)
        elif passage.shape[words[-1]] not in _HEAD or passage.shape[words.start] in _LINK:
            return None
    elif len(words) > 1 and _POSTPOSED.match(passage.shape, words.stop - 2):
        form = f"{passage.tokens.words[words[-1]]} {spelt(passage, words[:-1])}"  # "the triangle associated to $f$"
    elif _article(passage, words) in _DEFINITE or (claim.named and about and _only_renames(passage, about, words)):
        kind = []  # "The map $m$ is called the product" names a part of some structure, and makes no product a map.
    key = term_key(form)
    return Name(key, form, words, term_key(" ".join(kind))) if key else None


def spelt(passage: Passage, words: range) -> str:
    start, end = passage.tokens.span(words.start, words.stop)
    return " ".join(passage.content[start:end].split())


def _trimmed(passage: Passage, words: range) -> tuple[range, str]:
    """The words before any symbol, and what completes them after it: "morphism $f$ of groupoids"."""
    shape, first, stop = passage.shape, words.start, words.stop
    while first < stop and shape[first] in _EDGE:
        first += 1
    rest = ""
    if cut := _BREAK.search(shape, first, stop):
        if resumed := _RESUMED.fullmatch(shape, cut.start(), stop):
            rest = " " + spelt(passage, range(*resumed.span("rest")))
        stop = cut.start()
        if _PARAMETER.match(shape, max(stop - 2, first)):
            stop -= 2
    while first < stop and (shape[stop - 1] in _DANGLING or _TRAILING.search(passage.tokens.words[stop - 1])):
        stop -= 1
    return range(first, stop), rest


def _may_be_term(passage: Passage, words: range) -> bool:
    shape, tokens = passage.shape, passage.tokens
    chunk = _chunk(passage, words) or words
    keys = [tokens.keys[token] for token in words]
    return (
        not _WORD.isdisjoint(shape[words.start : words.stop])
        and keys[0] not in _NOT_MODIFIERS
        and "other" not in keys
        and tokens.keys[chunk[-1]] not in _NOT_HEADS
        and shape[chunk[-1]] != CODE["NUMBER"]
        and any(len(key) > 2 for key in keys)
    )


def _chunk(passage: Passage, phrase: range) -> range:
    """A phrase up to its first preposition or symbol."""
    chunk = _CHUNK.match(passage.shape, phrase.start, phrase.stop)
    return range(*chunk.span()) if chunk else phrase


def _is_predicate(passage: Passage, words: range, form: str) -> bool:
    """Whether the words qualify a thing ("flat", "Cohen-Macaulay", "of finite type") rather than name it."""
    shape = passage.shape
    before = _article(passage, words)
    chunk = _chunk(passage, words)
    head = shape[chunk[-1]] if chunk else ""
    if before in _DETERMINERS:
        return head not in _HEAD and _NOUNS.match(shape, words.stop) is not None
    if head == CODE["PLURAL"] or _occurs(passage, words, f"{form}s"):
        return False
    if head != CODE["NOUN"] or before in _COPULAS:
        return True
    # Taggers take rare adjectives for nouns, but a noun in this place would have its article.
    return bool(_LIKE_AN_ADJECTIVE.search(passage.tokens.words[chunk[-1]])) or (
        len(words) == 1 and bool(_IF.match(shape, words.stop))
    )


def _only_renames(passage: Passage, about: range, words: range) -> bool:
    """Whether a name comes with no condition, as in "a monoid is also called a unital semigroup"."""
    return bool(_RENAMING.match(passage.shape, about.stop, words.start)) and not _IF.match(passage.shape, words.stop)


def _article(passage: Passage, words: range) -> str:
    """The class of the word before some words, quotation marks aside."""
    return passage.shape[max(words.start - 2, 0) : words.start].rstrip(CODE["QUOTE"])[-1:]


def _qualified(passage: Passage, words: range, form: str, kind: list[str]) -> tuple[str, list[str]]:
    """A predicate with the noun that it qualifies: as the text writes them elsewhere, or else in at most two words."""
    kind = [*kind[:-1], singular(kind[-1])]
    if term_key(form).endswith(term_key(kind[-1])):
        return form, kind
    if not _LINK.isdisjoint(passage.shape[words.start : words.stop]):
        return f"{kind[-1]} {form}", kind[-1:]
    choices = [kind[size:] for size in range(len(kind))]
    attested = (nouns for nouns in choices if _occurs(passage, words, f"{form} {' '.join(nouns)}"))
    nouns = next(attested, kind if len(kind) == 2 else kind[-1:])
    return f"{form} {' '.join(nouns)}", kind


def _occurs(passage: Passage, near: range, phrase: str) -> bool:
    at = passage.tokens.starts[near.start]
    return passage.content.find(phrase, max(at - _USAGE_REACH, 0), at + _USAGE_REACH) >= 0


def _kind(passage: Passage, about: range) -> list[str]:
    """The noun, with its modifiers, of a phrase or of the declaration of a symbol."""
    if passage.shape[about.start] == CODE["FORMULA"]:
        return _declared_kind(passage, about.start)
    chunk = _chunk(passage, without_determiner(passage.shape, about))
    nouns = [token for token in chunk if passage.shape[token] in _HEAD]
    if chunk and passage.shape[chunk[-1]] == CODE["ADJECTIVE"] and not nouns:
        nouns = [chunk[-1]]  # "an ideal", "a functional"
    if not nouns:
        return []
    if passage.tokens.keys[nouns[-1]] in ("kind", "sort", "type") and _OF.match(passage.shape, chunk.stop):
        return _kind(passage, range(chunk.stop + 1, len(passage.shape)))
    if passage.tokens.keys[nouns[-1]] in _NOT_HEADS:
        return []
    words = [
        passage.tokens.words[token]
        for token in range(chunk.start, nouns[-1] + 1)
        if passage.shape[token] != CODE["NUMBER"] and passage.tokens.keys[token] not in _NOT_MODIFIERS
    ]
    if words and chunk.start in passage.tokens.sentences[passage.sentence_at(chunk.start)][:1]:
        words[0] = words[0].lower()
    return words


def _declared_kind(passage: Passage, token: int) -> list[str]:
    """What "Let $F$ be a functor" or "a functor $F$" has made a symbol."""
    shape, words = passage.shape, passage.tokens.words
    symbol = _symbol(words[token])
    floor = max(token - _DECLARATION_REACH, 0)
    is_arrow = _ARROW.search(words[token]) is not None
    is_end = False  # of some arrow
    at = token
    while (at := shape.rfind(CODE["FORMULA"], floor, at)) >= 0:
        if symbol in words[at] and (symbol == (own := _symbol(words[at])) or symbol in map(str.strip, own.split(","))):
            if after := _DECLARED_AFTER.match(shape, at + 1):
                return _kind(passage, range(*after.span("kind")))
            if before := _DECLARED_BEFORE.search(shape, max(at - 5, 0), at):
                return _kind(passage, range(*before.span()))
            is_arrow = is_arrow or _ARROW.search(words[at]) is not None
        elif symbol in words[at] and _ARROW.search(words[at]):
            is_end = True
    return ["morphism"] if is_arrow else ["object"] if is_end else []


def _symbol(formula: str) -> str:
    found = _SYMBOL.match(formula)
    return found[1] if found and found[1] else formula
