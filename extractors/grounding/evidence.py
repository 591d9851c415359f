"""The features of a candidate sense: priors from its name and item, and its coherence with the terms around it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import fsum, log, log1p
from typing import NamedTuple

from extractors.grounding.catalogue import Catalogue, Item, Sense, unqualified
from extractors.grounding.names import agrees_in_case, everyday_senses, full_words, is_linkable, stems
from extractors.grounding.rewording import rewordings
from extractors.identity import term_key

_DISCIPLINES = frozenset({"Q1936384", "Q11862829"})  # branch of mathematics, academic discipline
_MOST_SOURCES = 30  # of a hub such as "function", whose hundredth subclass adds nothing
_FAINT_SHARE = 0.002  # a word in less than this share of the terms, or of the items, says little about their field
_MOST_TECHNICAL = 0.25  # the share of technical names in mathematical text; more only reflects the extractor
_TYPICAL_ID = 1_000_000  # Wikidata numbered the best-known things first: the ID stands in for PageRank


class Usage(NamedTuple):
    """A term to link. `weight` is how much the text uses it, `nearby` the keys of the terms seen with it.

    `page` is the nLab page of its name, if there is one, and `plural` says that it is also written in the plural.
    """

    key: str
    label: str
    weight: float
    nearby: Sequence[str]
    page: str = ""
    plural: bool = False


class Candidate(NamedTuple):
    """A sense with its features. `ties` are the labels of the terms that its item has edges with, nearest first."""

    sense: Sense
    reworded: bool
    features: dict[str, float]
    ties: tuple[str, ...]


class Context:
    """The terms of one text or corpus, against which the senses of each are weighed."""

    def __init__(self, usages: Sequence[Usage], catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._usages = {usage.key: usage for usage in usages}
        self._senses = {usage.key: found for usage in usages if (found := _look_up(usage, catalogue))}
        self._term_of = {sense.qid: key for key in sorted(self._senses) for sense in self._senses[key]}
        known = {
            usage.key
            for usage in usages
            if (usage.page or usage.key in self._senses) and not everyday_senses(usage.key)
        }
        # The items of the technical terms that have one sense: what the rest should cohere with.
        self._anchors = {senses[0].qid for key, senses in self._senses.items() if len(senses) == 1 and key in known}
        total = fsum(usage.weight for usage in usages) or 1
        self._technical_share = min(fsum(self._usages[key].weight for key in known) / total, _MOST_TECHNICAL)
        self._share = {stem: weight / total for stem, weight in _stem_weights(usages).items()}

    def candidates(self) -> Iterator[tuple[Usage, list[Candidate]]]:
        """Each usage that names any item, with its candidates."""
        items = self._catalogue.items
        for key, senses in self._senses.items():
            usage, reworded = self._usages[key], key not in self._catalogue.senses
            best_known = max(items[sense.qid].sitelinks for sense in senses)
            candidates = []
            for sense in senses:
                coherence, ties = self._coherence(usage, items[sense.qid])
                features = _priors(usage, sense, items[sense.qid], best_known) | coherence
                candidates.append(Candidate(sense, reworded, features, ties))
            yield usage, candidates

    def _coherence(self, usage: Usage, item: Item) -> tuple[dict[str, float], tuple[str, ...]]:
        items, common = self._catalogue.items, self._catalogue.stem_shares
        sources = self._catalogue.sources.get(item.qid, [])
        adjacent = {*item.edges, *sources} - {item.qid}
        tied = {self._term_of[qid] for qid in adjacent if qid in self._term_of} - {usage.key}
        near = [key for key in usage.nearby if key in tied]
        own = stems(usage.key)
        meaning = (item.stems | stems(_labels(item.edges, items))) - own
        profile = (meaning | stems(_labels((*_inherited_fields(item, items), *sources[:_MOST_SOURCES]), items))) - own
        # How much more at home the item's words are in this text than in the catalogue at large.
        fit = fsum(
            log((self._share.get(stem, 0) + _FAINT_SHARE) / (common.get(stem, 0) + _FAINT_SHARE)) for stem in meaning
        )
        features = {
            "technical text": self._technical_share,
            "ties to anchors": log1p(len(adjacent & self._anchors)),
            "ties to nearby terms": log1p(len(near)),
            "words of nearby terms": len(profile & stems(" ".join(usage.nearby))) / (len(profile) + 1),
            "best word": log1p(max((self._share.get(stem, 0) for stem in profile), default=0) / _FAINT_SHARE),
            "mean word": fit / (len(meaning) + 1),
        }
        anchors = {self._term_of[qid] for qid in adjacent & self._anchors} - {usage.key}
        ties = near or sorted(anchors, key=lambda key: (-self._usages[key].weight, key))
        return features, tuple(self._usages[key].label for key in ties)


def _priors(usage: Usage, sense: Sense, item: Item, best_known: int) -> dict[str, float]:
    words = full_words(usage.key)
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


def _look_up(usage: Usage, catalogue: Catalogue) -> list[Sense]:
    """The senses of the usage's own wording or, failing that, of another."""
    known, items = catalogue.senses, catalogue.items
    senses = known.get(usage.key) or next((known[key] for key in rewordings(usage.key) if key in known), ())
    if not senses and usage.page:  # the term may be a redirect to a page that an item claims
        namesakes = known.get(term_key(unqualified(usage.page)), ())
        senses = tuple(sense for sense in namesakes if usage.page in items[sense.qid].nlab)
    counted = usage.plural and not usage.key.endswith(
        "theory"
    )  # "algebras" are not algebra; set theories are set theory
    return [
        sense
        for sense in senses
        if is_linkable(usage.key)
        and agrees_in_case(usage.label, sense.name)
        and (not counted or _DISCIPLINES.isdisjoint(items[sense.qid].types))
    ]


def _stem_weights(usages: Sequence[Usage]) -> dict[str, float]:
    words: defaultdict[str, float] = defaultdict(float)
    for usage in usages:
        for word in usage.key.split():
            words[word] += usage.weight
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
