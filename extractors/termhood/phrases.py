"""The candidate phrases within one run of modifiers and nouns, whatever its surroundings."""

import re
from functools import lru_cache
from typing import NamedTuple

from extractors.identity import expand, join_keys, term_key, word_key
from extractors.termhood import cues as cue
from extractors.termhood.wording import META_NOUNS

# In tokens. Under one in a hundred of the development keywords is longer.
LONGEST = 5
# What may stand before a head. A possessive follows a name, and an adverb qualifies an adjective.
_NOUN_PHRASE = re.compile(r"(?:MP|R+(?=[JVG]|M[JVNS])|[JVGNSMF])*[NSG]")
_ADJECTIVE_PHRASE = re.compile(r"R{0,2}[JMN]?[JV]|RM")
_FIRST_CUES = {"R": cue.ADVERB_FIRST, "V": cue.PARTICIPLE_FIRST, "G": cue.GERUND_FIRST, "N": cue.NOUN_FIRST}
_SYMBOL = re.compile(r"[$\\*∞\d]|^[A-Za-z]-|[α-ωΑ-Ω]")
_ACRONYM = re.compile(r"(?<![\\{$])[A-Z][a-z]*[A-Z]")
_NAME_PART = re.compile(r"\b[A-Z][a-z]{2}")
_MISORDERED = re.compile(r"[NS][JVGR]|S[NSM]")
_CACHED_RUNS = 1 << 16


class Phrase(NamedTuple):
    """The tokens `first` to `stop - 1` of a run."""

    key: str
    form: str
    first: int
    stop: int
    cues: int


@lru_cache(maxsize=_CACHED_RUNS)
def phrases_in(words: tuple[str, ...], roles: str) -> tuple[Phrase, ...]:
    """Every noun phrase and adjective phrase in a run, nested ones included."""
    found: list[Phrase] = []
    for stop in range(1, len(words) + 1):
        if roles[stop - 1] not in "NSGJVM" or word_key(words[stop - 1]).rpartition(" ")[2] in META_NOUNS:
            continue
        for first in range(max(stop - LONGEST, 0), stop):
            if cues := _cues(words, roles, first, stop):
                found += (Phrase(key, form, first, stop, cues) for key, form in spellings(words[first:stop]))
    return tuple(found)


def spellings(words: tuple[str, ...]) -> list[tuple[str, str]]:
    """The keys and forms that some words stand for: two for "(co)limit"."""
    form = " ".join(words).replace(" 's", "'s").replace(" ’s", "’s").replace(" ' ", "' ")
    if "(" in form and len(forms := expand(form)) > 1:
        return [(term_key(each), each) for each in forms]
    key = join_keys(map(word_key, words))
    return [(key, form)] if len(key) > 2 else []


def _cues(words: tuple[str, ...], roles: str, first: int, stop: int) -> int | None:
    """What the shape of a span and its place in the run say, or None if no term has that shape."""
    shape = roles[first:stop]
    if _NOUN_PHRASE.fullmatch(shape):
        cues = _bit(cue.PLURAL, shape[-1] == "S") | _bit(cue.VERBAL_HEAD, shape[-1] == "G")
    elif _ADJECTIVE_PHRASE.fullmatch(shape) and not shape.endswith("NV"):
        cues = cue.ADJECTIVE | _bit(cue.VERBAL_HEAD, shape[-1] == "V")
    else:
        return None
    before = roles[first - 1] if first else ""
    text = " ".join(words[first:stop])
    return (
        cues
        | _bit(cue.WHOLE, not first and stop == len(roles))
        | _bit(cue.AFTER_NOUN if before in ("N", "S", "M") else cue.AFTER_MODIFIER, first > 0)
        | _bit(cue.BEFORE_NOUN, stop < len(roles))
        | (_FIRST_CUES.get(shape[0], 0) if len(shape) > 1 else 0)
        | _bit(cue.NAMED, "M" in shape or _NAME_PART.search(text))
        | _bit(cue.POSSESSIVE, "P" in shape)
        | _bit(cue.SYMBOLIC, _SYMBOL.search(text))
        | _bit(cue.LOOSE_FORMULA, "F" in shape)
        | _bit(cue.ACRONYM, _ACRONYM.search(text))
        | _bit(cue.HYPHENATED, "-" in text)
        | _bit(cue.NOUN_BEFORE_ADJECTIVE, _MISORDERED.search(shape))
    )


def _bit(bit: int, holds: object) -> int:
    return bit if holds else 0
