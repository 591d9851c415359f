"""The terms that a draft defines, and where it introduces each."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from extractors.identity import head_of, term_key, term_label
from extractors.language.spotting import spaced
from extractors.text import Definition
from kg.drafts.draft import Draft, Sentence, Spot
from kg.drafts.previews import is_opening

# A longer stretch in italics is a statement, and introduces no name. In characters.
_LONGEST_EMPHASIS = 60


@dataclass(frozen=True)
class Defining:
    """One definition. Its words are at `spot`, in `sentence`, and the whole of it is the sentences `extent`."""

    found: Definition
    spot: Spot
    sentence: Sentence
    extent: range

    def wording(self, draft: Draft) -> str:
        """From the sentence of its words to its end."""
        return " ".join(each.text for each in draft.sentences[self.spot.sentence : self.extent.stop])

    @cached_property
    def signs(self) -> frozenset[str]:
        return frozenset(self.found.evidence.split(", "))

    @property
    def label(self) -> str:
        return term_label(self.found.form)

    @property
    def in_block(self) -> bool:
        return "definition block" in self.signs

    @property
    def is_phrased(self) -> bool:
        """Whether words such as "is called" say that it is a definition, and not markup alone."""
        return any(sign.startswith("“") or sign == "with a condition" for sign in self.signs)

    @property
    def is_a_comparison(self) -> bool:
        """Whether it says when two things are "equivalent" or the like, which every construction says anew."""
        return self.found.adjective in ("equivalent", "isomorphic", "equal", "compatible", "related")

    @property
    def is_formal(self) -> bool:
        """Whether the author set out to define this very term: not a part of another, nor an example, nor a name."""
        block = self.sentence.block
        if not self.signs.isdisjoint(("theorem", "only renames", "its own page")):
            return False
        if self.in_block:
            return "title" in self.signs or (self.is_phrased and "in passing" not in self.signs)
        is_plain = "emphasised" in self.signs or "with a condition" in self.signs
        return block is None and is_plain and self.is_phrased and "in passing" not in self.signs


class Terms:
    """`definitions` are by key, in order."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.definitions: dict[str, list[Defining]] = defaultdict(list)
        self._same: defaultdict[str, set[str]] = defaultdict(set)
        at_spot: defaultdict[Spot, list[str]] = defaultdict(list)
        for number, findings in enumerate(draft.study.findings):
            for found in findings.definitions:
                spot = draft.spot_at(number, found.at, found.at)
                first, last = (draft.spot_at(number, at, at).sentence for at in (found.start, max(found.end - 1, 0)))
                extent = range(min(first, spot.sentence), max(last, spot.sentence) + 1)
                self.definitions[found.key].append(Defining(found, spot, draft.sentences[spot.sentence], extent))
                at_spot[spot].append(found.key)
            for key, other, *_ in findings.synonyms:
                self._join(key, other)
        for keys in at_spot.values():
            self._join(*keys)
        self.definitions = dict(self.definitions)

    def _join(self, *keys: str) -> None:
        for key in keys:
            self._same[key].update(keys)

    def names(self, key: str) -> list[str]:
        """The keys of all the names of what a key names, its own first."""
        knowledge = self._draft.study.knowledge
        concepts = [knowledge.census.concepts[row] for row in knowledge.meanings.named(key)]
        merged = (name for concept in concepts for name in (concept.key, *concept.synonyms))
        return list(dict.fromkeys([key, *sorted(self._same.get(key, ())), *merged]))

    def introductions(self, key: str) -> list[Spot]:
        """Where the draft defines a name or another of the same thing, or emphasises it, as authors do to define."""
        every = (each for name in self.names(key) for each in self.definitions.get(name, ()))
        spots = [each.spot for each in every if each.is_phrased or each.in_block or not self.is_a_preview(each.spot)]
        return sorted([*spots, *self.emphasised.get(key, ()), *self.emphasised.get(self.modifier(key), ())])

    def is_introduced(self, modifier: str, before: int) -> bool:
        """Whether any term with this modifier is defined before some sentence."""
        return any(self.definitions[key][0].spot.sentence < before for key in self.modifiers.get(modifier, ()))

    def is_a_preview(self, spot: Spot) -> bool:
        return is_opening(self._draft, self._draft.sentences[spot.sentence])

    def is_within_another(self, spot: Spot, key: str) -> bool:
        """Whether some words are part of a longer name that has a meaning of its own: "corolla" in "corolla forest"."""
        longer = (name for name in self.definitions if name != key and spaced(key) in spaced(name))
        return any(
            other.sentence == spot.sentence and other.start <= spot.start < other.end
            for name in longer
            if self.definitions[name][0].extent.start <= spot.sentence
            for other in self._draft.spots(name, spot.sentence + 1)
        )

    def is_sole(self, defining: Defining) -> bool:
        """Whether a definition's block defines no other term."""
        target, names = self._draft.target(defining.spot.sentence), self.names(defining.found.key)
        others = (each for key, every in self.definitions.items() if key not in names for each in every)
        return not any(each.is_formal and self._draft.target(each.spot.sentence) == target for each in others)

    def defines_another(self, sentence: int, key: str) -> bool:
        return not self._by_sentence.get(sentence, set()) <= set(self.names(key))

    @cached_property
    def _by_sentence(self) -> dict[int, set[str]]:
        found = defaultdict(set)
        for key, every in self.definitions.items():
            for each in every:
                found[each.spot.sentence].add(key)
        return dict(found)

    @cached_property
    def modifiers(self) -> dict[str, list[str]]:
        """The keys of the defined terms, by their modifiers."""
        found = defaultdict(list)
        for key in self.definitions:
            found[self.modifier(key)].append(key)
        return {modifier: keys for modifier, keys in found.items() if modifier}

    @cached_property
    def introduced(self) -> frozenset[str]:
        """All the names that the draft introduces."""
        defined = [key for key in self.definitions if self.introductions(key)]
        return frozenset({*defined, *self._same.keys() - self.definitions.keys(), *self.emphasised})

    def modifier(self, key: str) -> str:
        """The words that may stand for a term on their own: "faithful" for "faithful functor"."""
        own = next((each.found.adjective for each in self.definitions.get(key, ()) if each.found.adjective), "")
        modifiers, _, noun = key.rpartition(" ")
        return own or (modifiers if noun == head_of(key) else "")

    @cached_property
    def emphasised(self) -> dict[str, list[Spot]]:
        found: defaultdict[str, list[Spot]] = defaultdict(list)
        for spot, mark in self._draft.marked("emphasis"):
            is_a_name = mark.end - mark.start <= _LONGEST_EMPHASIS and not self.is_a_preview(spot)
            if is_a_name and (key := term_key(self._draft.written(spot))):
                found[key].append(spot)
        return dict(found)
