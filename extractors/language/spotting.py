"""Finding given terms in text by their keys, whatever an extractor made of it."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from ahocorasick_rs import AhoCorasick

from extractors.identity import join_keys
from extractors.text import Tokens

# A key closes up around these signs, as in "(infinity,1) category"; in a sentence they also end words.
_SIGNS = "()[],./+"


def spaced(key: str) -> str:
    """The key with one space on each side of every word and sign, so that a phrase's is a part of its sentence's."""
    for sign in _SIGNS:
        key = key.replace(sign, f" {sign} ")
    return f" {' '.join(key.split())} "


def sentence_keys(tokens: Tokens) -> list[str]:
    """Each sentence as one long key, `spaced`."""
    return [spaced(join_keys(tokens.keys[sentence.start : sentence.stop])) for sentence in tokens.sentences]


def sentences_by_word(keys: Iterable[str]) -> dict[str, int]:
    """How many of the sentences with these keys hold each word."""
    return Counter(filter(str.isalpha, chain.from_iterable(map(set, map(str.split, keys)))))


class Spotter:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = sorted(set(keys) - {""})
        self._automaton = AhoCorasick(list(map(spaced, self._keys)))

    def spot(self, sentence_key: str) -> list[str]:
        """The key of each occurrence, nested and overlapping ones too. Several sentences' keys may be run together."""
        matches = self._automaton.find_matches_as_indexes(sentence_key, overlapping=True)
        return [self._keys[pattern] for pattern, _, _ in matches]
