"""What is said of a subject: "is Noetherian and a domain", "has finite limits", "is left adjoint to the inclusion"."""

import re
from collections.abc import Callable
from typing import NamedTuple

from extractors.grammar.passage import Passage
from extractors.grammar.phrases import Phrase, adjective_phrase, noun_phrase, simple_phrase
from extractors.grammar.shapes import CODE, codes, pattern
from extractors.identity import join_keys
from extractors.statements.records import Trait, Verb

_HEDGES = (
    r"(?:(?:also|always|again|already|automatically|necessarily|itself|indeed|clearly|obviously|trivially|even|thus"
    r"|hence|therefore|then|both|all|actually|moreover|evidently|still|precisely|exactly|just|simply(?= an? )"
    r"|equivalently|,? ?(?:in particular|in fact|of course|a fortiori|by definition|however|in general|in turn),?) )*"
)
_NOT = r"(?P<not>not (?:(?:necessarily|always|in general|generally|even) )?)?"
_COPULA = rf"(?:is|are|must be|be|(?:turns? out|(?:is|are) (?:shown|known|proved|seen)) to be) {_HEDGES}{_NOT}{_HEDGES}"
_NATURALLY = r"(?:(?:canonically|naturally) )?"
# Each opens a predicate. They are matched against a sentence's words, in lower case and joined by spaces.
_WORDINGS: tuple[tuple[Verb, str], ...] = (
    ("equivalent", rf"{_COPULA}{_NATURALLY}(?:(?:equivalent|isomorphic) to|the same (?:things? )?as) "),
    ("left adjoint", rf"{_COPULA}(?:a |the )?left[ -]adjoint (?:to|of) "),
    ("right adjoint", rf"{_COPULA}(?:a |the )?right[ -]adjoint (?:to|of) "),
    ("generalizes", rf"{_COPULA}(?:an? |the )?(?:\w+ ){{0,2}}?generali[sz]ations? of "),
    (
        "is",
        rf"{_COPULA}(?:(?:an? )?(?:\w+ )?(?:examples?|instances?|(?:special|particular) cases?|kind|form|type) of )?",
    ),
    ("is", r"(?:can|may) (?:\w+ly )?be (?:\w+ly )?(?:characteri[sz]ed|described|defined|exhibited) as "),
    ("is", r"(?P<not>(?:need not|may not|may fail to|fails? to|(?:do|does) not (?:need|have) to) be )"),
    ("has", r"(?P<not>(?:do|does|need) not (?:always )?)?(?:has|have|admits?|possess(?:es)?) "),
    ("preserves", r"(?P<not>(?:do|does|need) not )?preserves? "),
    ("generalizes", r"(?:\w+ly )?(?:generali[sz]es?|subsumes?) "),
)
_OPENINGS = [(verb, re.compile(_HEDGES + wording)) for verb, wording in _WORDINGS]
_SEPARATOR = re.compile(rf"(?:, )?(?:and|but(?= not )) {_HEDGES}|, {_HEDGES}")
_BUT_IT = re.compile(r"(?:, )?(?:but|yet|though|although) (?:it |they )?(?=(?:is|are) not |(?:do|does|need) not )")
LEADS = re.compile(
    r"(?:(?:both|all|arbitrary|an?|the) )*(?:(?:usual|classical|ordinary|familiar|earlier|standard|well[- ]known) )?"
    r"(?:(?:notions?|concepts?) of (?:an? )?)?"
)
_WITH = re.compile(r"(?:, )?(?:with|having|admitting|possessing) ")
_WHICH = re.compile(r"(?:, )?(?:which|that) ")
_HAS_ONE = re.compile(r"(?:(?:all|arbitrary|an?) )*")
# Where a complement may end. After anything else it is longer than it looks: "is closed under", "is a quotient of".
_ENDS = codes("STOP COMMA AND SEMICOLON COLON OPEN CLOSE IF")
_RESTRICTS = pattern(
    "FORMULA? (?: [WHICH THAT SUCH PARTICIPLE GERUND] | IN WHICH | FORMULA | OF NOUN [FORMULA NUMBER] )"
)
_ENDING_WORDS = frozenset({"since", "because", "too", "by", "unless", "in", "over", "we", "this", "it", "hence"})
_IN_ONE_RESPECT = frozenset({"in", "over", "by", "unless"})  # What is linear in each variable is not linear.
_OF_TWO_OR_MORE = frozenset({"coproduct", "intersection", "join", "meet", "product", "sum", "union"})
_IS_A_SUBJECT = pattern("FORMULA? [IS HAS VERB MODAL]")
_LONGEST_OPENING = 12  # tokens
_PLURAL, _NOUNS = CODE["PLURAL"], codes("HEAD")


class Reading(NamedTuple):
    """Some traits, and the token after their words."""

    traits: tuple[Trait, ...]
    stop: int


def words_at(passage: Passage, first: int, limit: int, wording: re.Pattern[str]) -> tuple[re.Match[str], int] | None:
    """A match of the words from `first`, each followed by a space, and the token after it."""
    words = passage.tokens.words[first : min(first + _LONGEST_OPENING, limit)]
    text = " ".join(words)
    if "\n" in text or text.count(" ") >= len(words):
        text = " ".join(["$" if " " in word or "\n" in word else word for word in words])
    text = text.lower() + " "
    return (found, first + found[0].count(" ")) if (found := wording.match(text)) else None


def after(passage: Passage, first: int, limit: int, wording: re.Pattern[str]) -> int:
    """The token after some optional words."""
    return found[1] if (found := words_at(passage, first, limit, wording)) else first


def _word_at(passage: Passage, at: int, limit: int) -> str:
    return passage.tokens.words[at] if at < limit else ""


def trait_of(passage: Passage, verb: Verb, phrase: Phrase, negated: bool = False) -> Trait:
    return Trait(verb, phrase.key, *passage.tokens.span(phrase.first, phrase.stop), negated)


def predicates(passage: Passage, first: int, limit: int) -> Reading | None:
    """One predicate or several joined by "and". None if there is none, or they are alternatives."""
    reading = _predicate(passage, first, limit)
    while reading and (joined := _joint(passage, reading, limit)):
        if not (more := _predicate(passage, joined[1], limit)):
            break
        reading = Reading(reading.traits + more.traits, more.stop)
    return reading


def _joint(passage: Passage, reading: Reading, limit: int) -> tuple[re.Match[str], int] | None:
    """After "has a generator, but it is not projective" the pronoun need not be the subject."""
    is_one_thing = all(trait.verb in ("is", "quality") for trait in reading.traits)
    contrast = words_at(passage, reading.stop, limit, _BUT_IT) if is_one_thing else None
    return contrast or words_at(passage, reading.stop, limit, _SEPARATOR)


def kind(passage: Passage, first: int, limit: int) -> Reading | None:
    """A noun phrase, its symbol if it has one, and what "with" or "which is" adds: all of it that can be read."""
    if not (phrase := named_phrase(passage, first, limit)):
        return None
    traits, stop = (trait_of(passage, "is", phrase),), phrase.stop
    stop += passage.shape[stop : stop + 1] == CODE["FORMULA"]
    more = None
    if found := words_at(passage, stop, limit, _WITH):
        more = _list(passage, "has", found[1], limit, False, _ends_part)
    elif found := words_at(passage, stop, limit, _WHICH):
        more = predicates(passage, found[1], limit)
        if more and more.traits[-1].verb == "quality" and _word_at(passage, more.stop, limit) in _IN_ONE_RESPECT:
            more = None
    return Reading(traits + more.traits, more.stop) if more else Reading(traits, stop)


def named_phrase(passage: Passage, first: int, limit: int) -> Phrase | None:
    """A noun phrase, which may have its symbol in the middle: "category $\\mathbf{Grp}$ of groups and their maps"."""
    if not (phrase := noun_phrase(passage, first, limit)):
        return None
    shape, words, stop = passage.shape, passage.tokens.words, phrase.stop
    if not phrase.head.endswith("category") and not (words[stop - 1][0].isupper() or " category " in f" {phrase.key}"):
        return phrase
    key = phrase.key
    if (noun := simple_phrase(passage, first, limit)) and _is_labelled(passage, noun):
        stop = noun.stop + noun.head.endswith("category")
        if not (objects := noun_phrase(passage, stop + 1, limit)):
            return phrase
        head = join_keys(passage.tokens.keys[first : stop - 1])
        key, stop = f"{head} of {objects.key}", objects.stop
        phrase = phrase._replace(head=head.rpartition(" ")[2], plural=False)
    if "category of " in key and stop < limit and words[stop] == "and":
        arrows = simple_phrase(passage, stop + 1 + (shape[stop + 1 : stop + 2] == CODE["ITS"]), limit)
        if arrows and arrows.head.endswith("homomorphism") and " " not in arrows.key:
            stop = arrows.stop  # Other morphisms make another category.
    return phrase._replace(key=key, stop=stop)


def _is_labelled(passage: Passage, noun: Phrase) -> bool:
    """Whether "category" is followed by a symbol or a name such as Grp, and then "of"."""
    shape, keys = passage.shape, passage.tokens.keys
    if noun.head.endswith("category"):
        return shape[noun.stop : noun.stop + 2] == CODE["FORMULA"] + CODE["OF"]
    named = noun.stop - noun.first > 1 and keys[noun.stop - 2].endswith("category")
    return named and shape[noun.stop : noun.stop + 1] == CODE["OF"] and not noun.plural


def _predicate(passage: Passage, first: int, limit: int) -> Reading | None:
    for verb, opening in _OPENINGS:
        if found := words_at(passage, first, limit, opening):
            match, at = found
            negated = bool("not" in opening.groupindex and match["not"])
            reading = _list(passage, verb, at, limit, negated, _ends_predicate)
            if verb in ("has", "preserves") and reading and _is_some_of_them(passage, reading.stop, limit):
                return None
            if verb == "equivalent" and "same" in match[0] and not (reading and _is_whole(passage, reading, limit)):
                return _list(passage, "is", at, limit, negated, _ends_predicate) if not negated else None
            # What is equivalent to "an affine, closed morphism" is not equivalent to each half.
            return None if verb == "equivalent" and reading and reading.traits[1:] else reading
    return None


def _is_whole(passage: Passage, reading: Reading, limit: int) -> bool:
    return reading.stop >= limit or passage.shape[reading.stop] in _ENDS


def _list(
    passage: Passage, verb: Verb, first: int, limit: int, negated: bool, ends: Callable[[Passage, int, int], bool]
) -> Reading | None:
    """Complements joined by commas and "and"."""
    traits: tuple[Trait, ...] = ()
    at = stop = first
    while (item := _complement(passage, verb, at, limit, negated)) and ends(passage, item.stop, limit):
        traits, stop = traits + _with_shared_modifier(traits, item.traits), item.stop
        # After "a category of rings" the next noun may be another of its objects.
        if not (joined := words_at(passage, stop, limit, _SEPARATOR)) or (verb == "has" and " of " in traits[-1].key):
            break
        at = joined[1]
        if negated:  # "is not A and B" says nothing of either.
            return Reading(traits, stop) if "but" in passage.tokens.words[stop:at] else None
        if passage.tokens.words[at : at + 1] == ["not"]:
            negated, at = True, at + 1
    rest = passage.shape[stop:limit]
    # A list that breaks off may go on to an "or", or to the noun that all its adjectives qualify.
    broken = rest[:1] == CODE["COMMA"] and CODE["OR"] in rest[:8]
    return Reading(traits, stop) if traits and not broken else None


def _with_shared_modifier(before: tuple[Trait, ...], item: tuple[Trait, ...]) -> tuple[Trait, ...]:
    """In "finite limits and colimits" the colimits are finite too. To take them so is never to say too much."""
    if before and item[0].verb in ("has", "preserves") and " " not in item[0].key:
        modifier = before[-1].key.rpartition(" ")[0]
        if modifier and not modifier.endswith(" of"):
            return (item[0]._replace(key=f"{modifier} {item[0].key}", is_vague=False), *item[1:])
    return item


def _complement(passage: Passage, verb: Verb, first: int, limit: int, negated: bool) -> Reading | None:
    if first >= limit:
        return None
    if verb == "is":
        return _nominal_or_quality(passage, first, limit, negated)
    is_part = verb in ("has", "preserves")
    at = after(passage, first, limit, _HAS_ONE if is_part else LEADS)
    if not (phrase := named_phrase(passage, at, limit)):
        return None
    if is_part and not (phrase.plural or at > first):
        return None  # "has dimension", "has characteristic zero"
    if verb == "equivalent" and "\\to" in _word_at(passage, phrase.stop, limit):
        return None  # "the category of functors $C \to D$"
    stop = phrase.stop + (passage.shape[phrase.stop : phrase.stop + 1] == CODE["FORMULA"] and not is_part)
    is_vague = is_part and at == first and phrase.key in _OF_TWO_OR_MORE
    return Reading((trait_of(passage, verb, phrase, negated)._replace(is_vague=is_vague),), stop)


def _nominal_or_quality(passage: Passage, first: int, limit: int, negated: bool) -> Reading | None:
    shape = passage.shape
    article = shape[first] == CODE["A"]
    if article and not negated and (several := coordinated(passage, first + 1, limit)):
        return several
    phrase = noun_phrase(passage, first + article, limit)
    if phrase and (article or phrase.plural) and (reading := kind(passage, first + article, limit)):
        if negated:  # Not to be an A with B is not to be no A.
            return (
                Reading((reading.traits[0]._replace(negated=True),), reading.stop) if not reading.traits[1:] else None
            )
        return reading
    if not article and (quality := adjective_phrase(passage, first, limit)):
        return Reading((trait_of(passage, "quality", quality, negated),), quality.stop)
    return None


def coordinated(passage: Passage, first: int, limit: int) -> Reading | None:
    """ "A pointed, regular and additive category" is an additive category, and pointed, and regular."""
    qualities, at = [], first
    while (quality := adjective_phrase(passage, at, limit)) and passage.shape[quality.stop - 1] not in _NOUNS:
        if not (joined := words_at(passage, quality.stop, limit, _SEPARATOR)):
            break
        qualities.append(trait_of(passage, "quality", quality))
        at = joined[1]
    read = kind(passage, at, limit) if qualities and passage.shape[at : at + 1] not in _NOUNS else None
    return Reading((*read.traits, *qualities), read.stop) if read else None


def _ends_predicate(passage: Passage, at: int, limit: int) -> bool:
    if at >= limit or passage.shape[at] in _ENDS or passage.tokens.words[at] in _ENDING_WORDS:
        return True
    is_noun = passage.shape[at - 1] in (CODE["NOUN"], _PLURAL, CODE["FORMULA"])
    return is_noun and (passage.tokens.words[at] in ("with", "together") or bool(_RESTRICTS.match(passage.shape, at)))


def _ends_part(passage: Passage, at: int, limit: int) -> bool:
    if _is_some_of_them(passage, at, limit):
        return False
    return _ends_predicate(passage, at, limit) or bool(_IS_A_SUBJECT.match(passage.shape, at, limit))


def _is_some_of_them(passage: Passage, at: int, limit: int) -> bool:
    """To have "pushouts with one leg a monomorphism" is not to have pushouts."""
    return _word_at(passage, at, limit) == "with" and passage.shape[at - 1] == _PLURAL
