"""Adjective-noun and noun-noun pairs: the `nps` reference list of Collard et al. (2022)."""

from collections.abc import Iterator
from itertools import pairwise

from extractors.identity import join_keys
from extractors.protocol import Mention
from extractors.text import Analysis

_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
_MODIFIERS = _NOUNS | {"JJ", "JJR", "JJS"}


def noun_pairs(analysis: Analysis) -> Iterator[Mention]:
    tokens = analysis.tokens
    words, tags, keys = tokens.words, tokens.tags, tokens.keys
    for sentence in tokens.sentences:
        for first, second in pairwise(sentence):
            if tags[second] in _NOUNS and tags[first] in _MODIFIERS and _word(words[first]) and _word(words[second]):
                key = join_keys((keys[first], keys[second]))
                yield Mention(key, f"{words[first]} {words[second]}", *tokens.span(first, second + 1))


def _word(token: str) -> bool:
    """Not a variable, a bare formula or a number: the tagger reads those as nouns."""
    return len(token) > 2 and token[-2:].isalpha()
