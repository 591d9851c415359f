"""Lemmas: nouns by the rules of term identity, verbs and comparatives by a learned table of endings."""

import json
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from extractors.identity import singular

ENDINGS = Path(__file__).with_name("endings.json")
WORD_START = "^"
INFLECTIONS = {"VBZ": "-s", "VBP": "are", "VBG": "-ing", "VBD": "-ed", "VBN": "-ed", "JJR": "-er", "JJS": "-est"}

_LAST_PART = re.compile(r"(?<![^\W\d_])(?<!\\)[^\W\d_]++$")  # what inflects in "$R$-modules" or "(co)limits"
_MODIFIERS = frozenset(["amod", "compound", "nmod"])
_CACHED_WORDS = 1 << 16


def lemmas(words: Sequence[str], tags: Sequence[str], deps: Sequence[str]) -> list[str]:
    """The lemma of each word. Modifiers keep their form: a crossed module is no "cross module"."""
    found = []
    for word, tag, dep in zip(words, tags, deps, strict=True):
        names_side = word.lower() == "left" and dep != "ROOT"
        found.append(_lemma(word, "JJ" if names_side or (dep in _MODIFIERS and tag[0] in "VJ") else tag))
    return found


@lru_cache(_CACHED_WORDS)
def _lemma(word: str, tag: str) -> str:
    if word[1:].islower() and word.isalpha() and not tag.startswith("NNP") and not _is_eponym(word, tag):
        word = word.lower()
    if tag in ("NNS", "NNPS"):
        return _LAST_PART.sub(lambda part: singular(part[0]), word)
    if tag in INFLECTIONS:
        return _LAST_PART.sub(lambda part: uninflect(part[0], _endings()[INFLECTIONS[tag]]), word)
    return "a" if word in ("A", "an") and tag == "DT" else word


def _is_eponym(word: str, tag: str) -> bool:
    return tag == "JJ" and word.endswith(("ian", "ean"))


def uninflect(word: str, endings: dict[str, str]) -> str:
    """The word with its longest known ending replaced."""
    marked = WORD_START + word
    cut = next((i for i in range(len(marked)) if marked[i:] in endings), None)
    return word if cut is None else (marked[:cut] + endings[marked[cut:]]).removeprefix(WORD_START) or word


@cache
def _endings() -> dict[str, dict[str, str]]:
    return json.loads(ENDINGS.read_text(encoding="utf-8"))
