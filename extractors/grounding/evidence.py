"""The features of a candidate sense: priors from its name and item, and its coherence with the terms around it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import fsum, log, log1p
from typing import NamedTuple

from extractors.grounding.catalogue import Catalogue, Item, Sense, unqualified
from extractors.grounding.names import agrees_in_case, everyday_senses, full_words, is_linkable, stems
from extractors.grounding.rewording import rewordings
from extractors.grounding.usage import Usage
from extractors.identity import term_key

_DISCIPLINES = frozenset({"Q1936384", "Q11862829"})  # branch of mathematics, academic discipline
_MOST_SOURCES = 30  # of a hub such as "function", whose hundredth subclass adds nothing
_FAINT_SHARE = 0.002  # a word in less than this share of the terms, or of the items, says little about their field
_MOST_TECHNICAL = 0.25  # the share of technical names in mathematical text; more only reflects the extractor
_TYPICAL_ID = 1_000_000  # Wikidata numbered the best-known things first: the ID stands in for PageRank


class Candidate(NamedTuple):
    """A sense with its features. `ties` are the labels of the terms that its item has edges with, nearest first."""

    sense: Sense
    reworded: bool
    features: dict[str, float]
    ties: tuple[str, ...]


class _Wording(NamedTuple):
    """The senses that were found for one of a usage's names, or for a rewording of it."""

    key: str
    reworded: bool
    senses: list[Sense]


class _Field(NamedTuple):
    """What some documents are about: each stem's share of their terms, and the share of the technical ones.

    `anchors` are the items of their technical terms that have one sense: what the rest should cohere with.
    """

    shares: dict[str, float]
    technical_share: float
    anchors: set[str]


class Context:
    """The terms of one text or corpus, against which the senses of each are weighed."""

    def __init__(self, usages: Sequence[Usage], catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._wordings = [(usage, found) for usage in usages if (found := list(_look_up(usage, catalogue)))]
        self._labels = {usage.key: usage.label for usage in usages}
        self._weights: defaultdict[str, float] = defaultdict(float)
        for usage in usages:
            self._weights[usage.key] += usage.weight
        senses = {usage.key: found[0].senses for usage, found in self._wordings}
        self._term_of = {sense.qid: key for key in sorted(senses) for sense in senses[key]}
        named = Counter(usage.key for usage in usages if usage.page or usage.key in senses)
        self._technical = {key for key in named if not everyday_senses(key)}
        sure = (key for key in self._technical if named[key] == 1 == len(senses.get(key, ())))
        self._anchor_of = {key: senses[key][0].qid for key in sure}
        self._corpus = self._field(self._weights)

    def candidates(self) -> Iterator[tuple[Usage, list[list[Candidate]]]]:
        """Each usage that names any item, with the candidates of each of its names, its own first."""
        for usage, wordings in self._wordings:
            field = self._field(usage.company) if usage.company else self._corpus
            yield usage, [list(self._weighed(usage, wording, field)) for wording in wordings]

    def _field(self, weights: Mapping[str, float]) -> _Field:
        total = fsum(weights.values()) or 1
        technical = fsum(weight for key, weight in weights.items() if key in self._technical)
        return _Field(
            {stem: weight / total for stem, weight in _stem_weights(weights).items()},
            min(technical / total, _MOST_TECHNICAL),
            {self._anchor_of[key] for key in weights if key in self._anchor_of},
        )

    def _weighed(self, usage: Usage, wording: _Wording, field: _Field) -> Iterator[Candidate]:
        items = [self._catalogue.items[sense.qid] for sense in wording.senses]
        best_known = max(item.sitelinks for item in items)
        for sense, item in zip(wording.senses, items, strict=True):
            coherence, ties = self._coherence(usage, item, field)
            priors = _priors(usage, wording.key, sense, item, best_known)
            yield Candidate(sense, wording.reworded, priors | coherence, ties)

    def _coherence(self, usage: Usage, item: Item, field: _Field) -> tuple[dict[str, float], tuple[str, ...]]:
        items, common, shares = self._catalogue.items, self._catalogue.stem_shares, field.shares
        sources = self._catalogue.sources.get(item.qid, [])
        adjacent = {*item.edges, *sources} - {item.qid}
        tied = {self._term_of[qid] for qid in adjacent if qid in self._term_of} - {usage.key}
        near = [key for key in usage.nearby if key in tied]
        own, gloss = stems(usage.key), stems(f"{usage.qualifier} {usage.gloss}")
        meaning = (item.stems | stems(_labels(item.edges, items))) - own
        profile = (meaning | stems(_labels((*_inherited_fields(item, items), *sources[:_MOST_SOURCES]), items))) - own
        # How much more at home the item's words are in this text than in the catalogue at large.
        fit = fsum(log((shares.get(stem, 0) + _FAINT_SHARE) / (common.get(stem, 0) + _FAINT_SHARE)) for stem in meaning)
        features = {
            "technical text": field.technical_share,
            "ties to anchors": log1p(len(adjacent & field.anchors)),
            "ties to nearby terms": log1p(len(near)),
            "words of nearby terms": len(profile & usage.context) / (len(profile) + 1),
            "words of its definition": log1p(len(meaning & gloss)),
            "other words in its definition": bool(gloss and meaning) and not meaning & gloss,
            "best word": log1p(max((shares.get(stem, 0) for stem in profile), default=0) / _FAINT_SHARE),
            "mean word": fit / (len(meaning) + 1),
        }
        anchors = {self._term_of[qid] for qid in adjacent & field.anchors} - {usage.key}
        ties = near or sorted(anchors, key=lambda key: (-self._weights[key], key))
        return features, tuple(self._labels[key] for key in ties)


def _priors(usage: Usage, key: str, sense: Sense, item: Item, best_known: int) -> dict[str, float]:
    words = full_words(key)
    one_word, ambiguity = len(words) == 1, log1p(min(map(everyday_senses, words)))
    return {
        "constant": 1,
        "one word": one_word,
        "one everyday word": one_word and ambiguity > 0,
        "senses of the word": ambiguity * one_word,
        "senses of the words": ambiguity * (not one_word),
        "other case": one_word and sense.name[0].isupper() != usage.label[0].isupper(),
        "nLab ID": bool(item.nlab),
        "described": bool(item.words),
        "late ID": log(int(item.qid[1:]) / _TYPICAL_ID),
        "alias": sense.source == "alias",
        "fewer sitelinks": log1p(best_known) - log1p(item.sitelinks),
    }


def _look_up(usage: Usage, catalogue: Catalogue) -> Iterator[_Wording]:
    """The senses of each of the usage's names: of its own wording or, failing that, of another."""
    known, items = catalogue.senses, catalogue.items
    # "Algebras" are not algebra, but set theories are set theory.
    counted = usage.plural and not usage.key.endswith("theory")
    for name in (usage.key, *usage.others):
        senses = known.get(name) or next((known[key] for key in rewordings(name) if key in known), ())
        if not senses and usage.page and name == usage.key:  # the term may be a redirect to a page that an item claims
            namesakes = known.get(term_key(unqualified(usage.page)), ())
            senses = tuple(sense for sense in namesakes if usage.page in items[sense.qid].nlab)
        possible = [
            sense
            for sense in senses
            if is_linkable(name)
            and agrees_in_case(usage.label if name == usage.key else name, sense.name)
            and (not counted or _DISCIPLINES.isdisjoint(items[sense.qid].types))
        ]
        if possible:
            yield _Wording(name, name != usage.key or name not in known, possible)


def _stem_weights(terms: Mapping[str, float]) -> dict[str, float]:
    words: defaultdict[str, float] = defaultdict(float)
    for key, weight in terms.items():
        for word in key.split():
            words[word] += weight
    weights: defaultdict[str, float] = defaultdict(float)
    for word, weight in words.items():
        for stem in stems(word):
            weights[stem] += weight
    return weights


def _labels(qids: Sequence[str], items: Mapping[str, Item]) -> str:
    return " ".join(items[qid].label for qid in qids if qid in items)


def _inherited_fields(item: Item, items: Mapping[str, Item]) -> list[str]:
    """The fields that study the item's superclasses and theirs. Further up, Wikidata's classes leave the field."""
    parents = [items[qid] for qid in item.superclasses if qid in items]
    grandparents = [items[qid] for parent in parents for qid in parent.superclasses if qid in items]
    return [field for ancestor in parents + grandparents for field in ancestor.fields]
