"""Finding given terms in text by their keys, whatever an extractor made of it."""

from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick

from extractors.identity import join_keys
from extractors.text import Tokens


def sentence_keys(tokens: Tokens) -> list[str]:
    """Each sentence as one long key."""
    return [join_keys(tokens.keys[sentence.start : sentence.stop]) for sentence in tokens.sentences]


class Spotter:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = sorted(set(keys) - {""})
        self._automaton = AhoCorasick([f" {key} " for key in self._keys])

    def spot(self, sentence_key: str) -> Iterator[str]:
        """The key of each occurrence, nested and overlapping ones too."""
        matches = self._automaton.find_matches_as_indexes(f" {sentence_key} ", overlapping=True)
        return (self._keys[pattern] for pattern, _, _ in matches)
