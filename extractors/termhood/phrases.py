"""The candidate phrases within one run of modifiers and nouns, whatever its surroundings."""

import re
from functools import lru_cache
from typing import NamedTuple

from extractors.identity import expand, join_keys, term_key, word_key
from extractors.identity.english import PARTICLES
from extractors.language.discourse import BLAND_MODIFIERS, BLAND_NOUNS, META_NOUNS
from extractors.termhood import cues as cue

# In tokens. Under one in a hundred of the development keywords is longer.
LONGEST = 5
# A possessive follows a name, and an adverb qualifies an adjective.
_NOUN_PHRASE = re.compile(r"(?:MP|R+(?=[JVG]|M[JVNS])|[JVGNSMF])*[NSG]")
_ADJECTIVE_PHRASE = re.compile(r"R{0,2}(?:[JMN]?J|[JM]?V)|RM")
_SHAPE_CUES = {
    cue.PLURAL: re.compile("S$"),
    cue.VERBAL_HEAD: re.compile("[GV]$"),
    cue.ADVERB_FIRST: re.compile("^R."),
    cue.PARTICIPLE_FIRST: re.compile("^V."),
    cue.GERUND_FIRST: re.compile("^G."),
    cue.NOUN_FIRST: re.compile("^N."),
    cue.NAMED: re.compile("M"),
    cue.POSSESSIVE: re.compile("P"),
    cue.LOOSE_FORMULA: re.compile("F"),
    cue.NOUN_BEFORE_ADJECTIVE: re.compile("[NS][JVGR]|S[NSM]"),
}
_WORD_CUES = {
    cue.NAMED: re.compile(r"(?<![\\{$\w])[A-Z][a-z]{2}"),
    cue.SYMBOLIC: re.compile(r"[$*∞\dα-ωΑ-Ω]|^[A-Za-z]-|\\[a-z]{2}"),
    cue.ACRONYM: re.compile(r"(?<![\\{$])[A-Z][a-z]*[A-Z]"),
    cue.HYPHENATED: re.compile("-"),
}
_CACHED_RUNS = _CACHED_WORDS = 1 << 15


class Phrase(NamedTuple):
    """The tokens `first` to `last` of a run."""

    key: str
    form: str
    first: int
    last: int
    cues: int


class _Word(NamedTuple):
    key: str
    cues: int
    may_head: bool
    is_symbol: bool


@lru_cache(maxsize=_CACHED_RUNS)
def phrases_in(words: tuple[str, ...], roles: str) -> tuple[Phrase, ...]:
    """Every noun phrase and adjective phrase in a run, nested ones included."""
    keys, spellings, may_head, is_symbol = zip(*map(_word, words), strict=True)
    found: list[Phrase] = []
    for first, last, cues in _spans(roles):
        # "Neumann algebra" starts within a name.
        if not may_head[last] or (first and keys[first - 1] in PARTICLES):
            continue
        if first == last:
            key, form, cues = keys[last], words[last], cues | spellings[last]
        elif is_symbol[last]:  # "the category TopGrp"
            continue
        else:
            key, form = join_keys(keys[first : last + 1]), " ".join(words[first : last + 1])
            for bits in spellings[first : last + 1]:
                cues |= bits
            if keys[last] in BLAND_NOUNS and keys[last - 1] in BLAND_MODIFIERS:
                continue
        if cues & cue.POSSESSIVE:
            form = re.sub(" (?=['’])", "", form)
        if "(" in form and len(forms := expand(form)) > 1:
            found += (Phrase(term_key(each), each, first, last, cues) for each in forms)
        elif len(key) > 2:
            found.append(Phrase(key, form, first, last, cues))
    return tuple(found)


def word_cues(text: str) -> int:
    """The cues that spelling alone gives."""
    return sum(bit for bit, pattern in _WORD_CUES.items() if pattern.search(text))


@lru_cache(maxsize=_CACHED_WORDS)
def _word(word: str) -> _Word:
    key = word_key(word)
    is_symbol = key.startswith("$") or bool(re.fullmatch("(?:[A-Z][a-z]+)+[A-Z][a-z]*", word))
    return _Word(key, word_cues(word), key.rpartition(" ")[2] not in META_NOUNS, is_symbol)


@lru_cache(maxsize=_CACHED_RUNS)
def _spans(roles: str) -> list[tuple[int, int, int]]:
    """The first and last token of each part of a run that has a term's shape, and the cues of its shape and place."""
    spans = []
    for last in range(len(roles)):
        for first in range(max(last + 1 - LONGEST, 0), last + 1):
            shape = roles[first : last + 1]
            is_noun = _NOUN_PHRASE.fullmatch(shape)
            if is_noun or _ADJECTIVE_PHRASE.fullmatch(shape):
                place = {
                    cue.ADJECTIVE: not is_noun,
                    cue.WHOLE: shape == roles,
                    cue.AFTER_NOUN if roles[first - 1] in "NSM" else cue.AFTER_MODIFIER: first > 0,
                    cue.BEFORE_NOUN: last + 1 < len(roles),
                }
                cues = sum(bit for bit, holds in place.items() if holds)
                spans.append((first, last, cues | sum(bit for bit, rule in _SHAPE_CUES.items() if rule.search(shape))))
    return spans
