"""The features of a candidate sense: priors from its name and item, and its coherence with the terms around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log, log1p
from typing import NamedTuple

from extractors.identity import term_key
from extractors.opentapioca.catalogue import Catalogue, Item, Sense, unqualified
from extractors.opentapioca.names import FUNCTION_WORDS, agrees_in_case, everyday_senses, is_linkable, rewordings

_WORD = re.compile(r"[a-z]{3,}")
_STEM = 6  # letters: enough to tell fields apart, and to join "topology" with "topological"
_EMPTY_WORDS = FUNCTION_WORDS | {"mathematics", "mathematical", "theory", "concept", "term", "notion", "type", "kind"}
_MOST_SOURCES = 30  # of a hub such as "function", whose thousandth subclass adds nothing
_FAINT_SHARE = 0.002  # a word with less than this share of a corpus's terms says little about its field


class Spot(NamedTuple):
    """A term to link. `weight` is how much the text uses it, `nearby` the keys of the terms seen with it.

    `page` is the nLab page of its name, if there is one.
    """

    key: str
    label: str
    weight: float
    nearby: Sequence[str]
    page: str = ""


class Candidate(NamedTuple):
    """A sense with its features, and in words: the terms that its item has edges with, and the words they share."""

    sense: Sense
    reworded: bool
    features: dict[str, float]
    ties: tuple[str, ...]
    shared: tuple[str, ...]


class Context:
    """The terms of one text or corpus, against which the senses of each are weighed."""

    def __init__(self, spots: Sequence[Spot], catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._spots = {spot.key: spot for spot in spots}
        self._senses = {spot.key: found for spot in spots if (found := _look_up(spot, catalogue))}
        self._term_of = {sense.qid: key for key, (senses, _) in sorted(self._senses.items()) for sense in senses}
        self._technical = {
            spot.key for spot in spots if (spot.page or spot.key in self._senses) and not everyday_senses(spot.key)
        }
        total = sum(spot.weight for spot in spots) or 1
        self._technical_share = sum(spot.weight for spot in spots if spot.key in self._technical) / total
        words: Counter[str] = Counter()
        for spot in spots:
            for word in spot.key.split():
                words[word] += spot.weight  # type: ignore[assignment]
        self._share: defaultdict[str, float] = defaultdict(float)
        for word, weight in sorted(words.items()):
            for stem in _stems(word):
                self._share[stem] += weight / total
        self._compounds: defaultdict[str, list[Item]] = defaultdict(list)
        for key, (senses, _) in self._senses.items():
            if " " in key:
                self._compounds[key.rpartition(" ")[2]].append(catalogue.items[senses[0].qid])

    def candidates(self) -> Iterator[tuple[Spot, list[Candidate]]]:
        """Each spot that names any item, with its candidates."""
        for key, (senses, reworded) in self._senses.items():
            spot = self._spots[key]
            yield spot, [self._candidate(spot, sense, reworded, len(senses)) for sense in senses]

    def _candidate(self, spot: Spot, sense: Sense, reworded: bool, rivals: int) -> Candidate:
        items = self._catalogue.items
        item = items[sense.qid]
        sources = self._catalogue.sources.get(item.qid, ())
        adjacent = [items[qid] for qid in dict.fromkeys((*item.edges, *sources[:_MOST_SOURCES])) if qid in items]
        tied = {self._term_of[qid] for qid in (*item.edges, *sources) if qid in self._term_of} - {spot.key}
        near_ties = [key for key in spot.nearby if key in tied]
        own = _stems(spot.key)
        fields = [items[qid].label for other in _lineage(item, items) for qid in other.fields if qid in items]
        told = _stems(" ".join([item.description, item.label, *item.nlab, *fields])) - own
        profile = told | (_stems(" ".join(other.label for other in adjacent)) - own)
        nearby = _stems(" ".join(spot.nearby))
        fit = sorted(log1p(self._share.get(stem, 0) / _FAINT_SHARE) for stem in profile)
        told_fit = sorted(log1p(self._share.get(stem, 0) / _FAINT_SHARE) for stem in told)
        compounds = self._compounds.get(spot.key, ())
        kinds = sum(any(other is item for other in _lineage(compound, items)) for compound in compounds)
        words = spot.key.split()
        near_technical = sum(key in self._technical for key in spot.nearby) / (len(spot.nearby) + 1)
        features = {
            "one word": len(words) == 1,
            "everyday senses": log1p(everyday_senses(spot.key)),
            "everyday words": min(log1p(everyday_senses(word)) for word in words) if len(words) > 1 else 0,
            "eponym": len(words) > 1 and sense.name[0].isupper() and spot.label[0].isupper(),
            "capital": len(words) == 1 and sense.name[0].isupper() != spot.label[0].isupper(),
            "reworded": reworded or sense.source == "alias",
            "nLab page": bool(spot.page),
            "nLab ID": bool(item.nlab),
            "bare": not (item.description or item.edges or sources),
            "degree": log1p(len(item.edges) + len(sources)),
            "rivals": log(rivals),
            "confusable": bool(item.confusable),
            "corpus ties": log1p(len(tied)),
            "tied share": len(tied) / (len(item.edges) + len(sources) + 1),
            "near ties": log1p(len(near_ties)),
            "mean fit": sum(fit) / (len(fit) + 1),
            "best fit": max(fit, default=0),
            "told fit": max(told_fit, default=0),
            "mean told fit": sum(told_fit) / (len(told_fit) + 1),
            "near words": log1p(len(profile & nearby)),
            "near share": len(profile & nearby) / (len(profile) + 1),
            "kinds": log1p(kinds),
            "other kinds": log1p(len(compounds) - kinds),
            "technical corpus": self._technical_share,
            "technical neighbours": near_technical,
        }
        ties = near_ties or sorted(tied, key=lambda key: (-self._spots[key].weight, key))
        shared = sorted(
            {word for word in _WORD.findall(" ".join([item.description, *fields]).lower()) if _stems(word) & told},
            key=lambda word: (-self._share.get(min(_stems(word)), 0), word),
        )
        shared = [word for word in shared if self._share.get(min(_stems(word)), 0) > _FAINT_SHARE]
        labels = tuple(self._spots[key].label for key in ties[:2])
        return Candidate(sense, reworded, features, labels, tuple(shared[:2]))


def _look_up(spot: Spot, catalogue: Catalogue) -> tuple[list[Sense], bool] | None:
    """The senses of the spot's own wording, or failing that of another, and whether it was another."""
    senses = catalogue.senses.get(spot.key)
    if reworded := senses is None:
        senses = next((catalogue.senses[key] for key in rewordings(spot.key) if key in catalogue.senses), None)
    if senses is None and spot.page:  # the term may be a redirect to a page that an item claims
        namesakes = catalogue.senses.get(term_key(unqualified(spot.page)), ())
        senses = tuple(sense for sense in namesakes if spot.page in catalogue.items[sense.qid].nlab)
    if senses and is_linkable(spot.key):
        found = [sense for sense in senses if agrees_in_case(spot.label, sense.name)]
        return (found, reworded) if found else None
    return None


def _lineage(item: Item, items: Mapping[str, Item]) -> list[Item]:
    """The item, its superclasses and theirs. Further up, Wikidata's classes have left the field."""
    parents = [items[qid] for qid in item.superclasses if qid in items]
    return [item, *parents, *(items[qid] for parent in parents for qid in parent.superclasses if qid in items)]


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in _WORD.findall(text.lower()) if word not in _EMPTY_WORDS}
