"""Which branch of mathematics a definition or a document is in, by the words that give each branch away."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extractors.identity import singular
from extractors.identity.formulas import FORMULA
from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.inventory import Name
from kg.model.lexicon import Lexicon
from kg.model.said import Defined, Source

Shares = NDArray[np.float64]

# How many of a definition's own words its document counts for, and how many of a document's names its work does.
DOCUMENT, WORK = 1.5, 3.0
# What a defined thing belongs to says more than any other word.
SETTING = 2.0
# Shares are taken as if so many more words had been seen, in no branch: one word alone settles little.
_DOUBT = 0.5
# The share that a branch needs to lend its name.
CHIEF = 0.4
_LONGEST_PHRASE = 3
_WORD = re.compile(r"[^\W\d_]+")


class Branches:
    def __init__(self, lexicon: Lexicon, names: Sequence[Name], sources: Sequence[Source], contexts: Contexts) -> None:
        self.names, table = list(lexicon.branches), lexicon.branches
        self._branch_of = {word: number for number, words in enumerate(table.values()) for word in words}
        self._keys, self._sources, self._contexts = [name.key for name in names], sources, contexts
        self._openers = {phrase.partition("_")[0] for phrase in self._branch_of}

    @cached_property
    def of_documents(self) -> Shares:
        """A row for each document, with the share of each branch."""
        pairs = np.array([(row, each) for row, key in enumerate(self._keys) for each in self._told(key.split())], int)
        size = (self._contexts.documents.shape[0], len(self.names))
        told = csr_array((np.ones(len(pairs)), pairs.reshape(-1, 2).T), shape=size)
        counts = (self._contexts.documents.T @ told).toarray()
        works = np.array([source.work for source in self._sources])
        of_works = np.zeros_like(counts)
        np.add.at(of_works, works, counts)
        return _shares(counts + WORK * _shares(of_works[works] - counts))

    def of_definition(self, key: str, defined: Defined) -> Shares:
        """The words of the name `key` itself say nothing: they are in every sense's definition."""
        own = set(key.split())
        words = map(singular, _WORD.findall(FORMULA.sub(" ", defined.text).lower()))
        setting = " ".join(defined.setting).split()
        counts = np.sqrt(self._counts(words, own)) + SETTING * self._counts(setting, own)
        return _shares(counts + DOCUMENT * self.of_documents[defined.cited.document])

    def of_definitions(self, key: str, definitions: Sequence[Defined]) -> Shares:
        return np.mean([self.of_definition(key, each) for each in definitions], axis=0)

    def is_telling(self, key: str) -> bool:
        return key.replace(" ", "_") in self._branch_of

    def chief(self, shares: Shares) -> str:
        """The name of the branch that has most of the shares, if one has."""
        return self.names[shares.argmax()] if shares.max() >= CHIEF else ""

    def _counts(self, words: Iterable[str], left_out: set[str]) -> NDArray[np.intp]:
        told = list(self._told(["" if word in left_out else word for word in words]))
        return np.bincount(np.array(told, int), minlength=len(self.names))

    def _told(self, words: Sequence[str]) -> Iterator[int]:
        """The branch of each listed phrase in some words, the longest first: a fundamental group is no group theory."""
        stop = 0
        for at in compress(count(), map(self._openers.__contains__, words)):
            phrases = ("_".join(words[at : at + length]) for length in range(_LONGEST_PHRASE, 0, -1))
            if at >= stop and (phrase := next(filter(self._branch_of.__contains__, phrases), "")):
                stop = at + phrase.count("_") + 1
                yield self._branch_of[phrase]


def distance(one: Shares, other: Shares) -> float:
    """How much of the less certain of two is in branches that the other is not in: from 0 to 1."""
    return round(float(min(one.sum(), other.sum()) - np.sqrt(one * other).sum()), 3)


def _shares(counts: Shares) -> Shares:
    return counts / (counts.sum(axis=-1, keepdims=True) + _DOUBT)
