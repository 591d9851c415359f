"""What a name alone says: whether it may be linked, and how ambiguous it is."""

import re
from functools import cache
from importlib.resources import files

from extractors.identity.english import word_set

FUNCTION_WORDS = word_set(
    """a about all also an and any are as at be being between both but by can do each either every for from has have
    if in into is it its may more most no nor not of on one only onto or other over same some such than that the their
    then there these they thi this those to two under up used via was we when where which whose with without"""
)
_EMPTY_WORDS = FUNCTION_WORDS | {"mathematics", "mathematical", "theory", "concept", "term", "notion", "type", "kind"}
_WORD = re.compile(r"[a-z]{3,}")
_STEM = 6  # letters: enough to tell fields apart, and to join "topology" with "topological"
# Shorter names are variables and symbols: "C" is not the speed of light.
_SHORTEST_NAME = 3


def is_linkable(key: str) -> bool:
    """Letters, numbers and function words name nothing, whatever an index says."""
    return len(key.strip("$")) >= _SHORTEST_NAME and any(
        len(word) > 1 and word not in FUNCTION_WORDS for word in re.findall(r"[^\W\d_]+", key)
    )


def agrees_in_case(label: str, name: str) -> bool:
    """An acronym is not the word that it spells, nor a letter its capital: GAP is no gap, an s-module no S-module."""
    if label[1:2] == name[1:2] == "-" and label[0] != name[0] and label[0].lower() == name[0].lower():
        return False
    return label.isupper() == name.isupper() or not (label.isalpha() and name.isalpha())


def stems(text: str) -> set[str]:
    """The beginnings of the words that may tell a text's field."""
    return {word.removesuffix("s")[:_STEM] for word in set(_WORD.findall(text.lower())) - _EMPTY_WORDS}


def full_words(key: str) -> list[str]:
    """The key's words without its letters and numbers, which do little to fix a sense: a 2-group is several things."""
    return [word for word in key.split() if len(word) > 1] or [key]


def everyday_senses(word: str) -> int:
    """How many senses a word has in English, or 0 if it has at most one: many for "frame", 0 for "functor"."""
    return _polysemy().get(word, 0)


@cache
def _polysemy() -> dict[str, int]:
    senses: dict[str, int] = {}
    for line in files(__package__).joinpath("polysemy.txt").read_text(encoding="ascii").splitlines():
        if not line.startswith("#"):
            count, *words = line.split()
            senses.update(dict.fromkeys(words, int(count)))
    return senses
