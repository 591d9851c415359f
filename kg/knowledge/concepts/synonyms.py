"""Which names are one concept's. Each merge has its evidence, and none is made against any."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from extractors.grounding.names import everyday_senses, is_linkable
from extractors.identity import head_of
from kg.knowledge.concepts.assignment import Assignment
from kg.knowledge.concepts.comparing import is_titled
from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.concepts.spellings import respellings
from kg.knowledge.inventory import Name
from kg.knowledge.name_structure import are_contrasted
from kg.model.curation import Curation
from kg.model.indexes import Indexes
from kg.model.lexicon import Lexicon
from kg.model.said import Cited, Defined, Said, SecondName

# A second name that is used in so few documents has no life of its own.
FEW_DOCUMENTS = 3
_ACRONYM = re.compile("[A-Z]{3,5}")
# The fuller name that a bare noun stands for, where mathematicians agree on one.
_IN_FULL = {"space": "topological space"}


class Merge(NamedTuple):
    """The name of the row `name` is another name for that of `into`: everywhere, or only in some `documents`."""

    name: int
    into: int
    reason: str
    cited: Cited | None = None
    documents: tuple[int, ...] = ()


class Synonymy:
    def __init__(self, names: Sequence[Name], row_of: Mapping[str, int], said: Said, contexts: Contexts) -> None:
        self._names, self._row_of, self._said, self._contexts = names, row_of, said, contexts
        self._definitions: defaultdict[int, list[Defined]] = defaultdict(list)
        for defined in said.definitions:
            self._definitions[defined.row].append(defined)

    def merges(self, indexes: Indexes, curation: Curation, lexicon: Lexicon, predicates: Container[str]) -> list[Merge]:
        """Each goes to the name that stands for its whole group."""
        row_of, names, apart = self._row_of, self._names, curation.unrelated()
        curated = [
            Merge(row_of[each.key], row_of[each.other], each.reason)
            for each in curation.of("merge").values()
            if each.key != each.other
        ]
        found = [
            *(self._oriented(*pair) for pair in respellings(names, row_of, lexicon, predicates)),
            *self._fuller_names(),
            *self._acronyms(),
            *self._defined_as_one(),
            *self._by_the_text(indexes),
            *self._by_the_indexes(indexes),
        ]
        decided = {row_of.get(each.key) for each in curation.decisions if each.action != "merge"}
        found = [
            merge
            for merge in found
            if merge.name not in decided
            and frozenset(keys := (names[merge.name].key, names[merge.into].key)) not in apart
            and not are_contrasted(*keys, lexicon)
            and not _differ_in_number(*keys)
            and self._contexts.spread[merge.into]
        ]
        return _grouped([*curated, *found])

    def _oriented(self, one: int, other: int, reason: str, cited: Cited | None = None) -> Merge:
        """The commoner name stands for both."""
        lesser, greater = sorted((one, other), key=lambda row: (self._contexts.spread[row], -row))
        return Merge(lesser, greater, reason, cited)

    def _fuller_names(self) -> Iterator[Merge]:
        """ "Compact space" is "compact topological space" if its definitions, or the lack of any rival, say so."""
        rivals: defaultdict[str, list[int]] = defaultdict(list)
        for row, name in enumerate(self._names):
            *modifiers, dropped, noun = ["", *name.key.split()]
            if len(modifiers) > 1 and f"{dropped} {noun}" in self._row_of and " of " not in name.key:
                rivals[" ".join([*modifiers[1:], noun])].append(row)
        for key, fuller in rivals.items():
            if (short := self._row_of.get(key)) is None:
                continue
            genera = {defined.genus for defined in self._definitions[short] if defined.genus}
            commonest = max(fuller, key=lambda row: self._contexts.spread[row])
            for row in fuller:
                noun = " ".join(self._names[row].key.split()[-2:])
                if (
                    noun == _IN_FULL.get(head_of(key))
                    and (genera <= {noun, head_of(key)})
                    and (genera or row == commonest)
                ):
                    yield Merge(row, short, f"“{head_of(key)}” is short for “{noun}” here")

    def _acronyms(self) -> Iterator[Merge]:
        """ "UFD" is the one name with those initials that shares a sentence's definition or most documents with it."""
        short: dict[str, int] = {
            name.key: row for row, name in enumerate(self._names) if _ACRONYM.fullmatch(name.label)
        }
        spelt_out: defaultdict[int, list[int]] = defaultdict(list)
        for row, name in enumerate(self._names):
            if (acronym := short.get("".join(word[0] for word in name.key.split()))) is not None:
                label = self._names[acronym].label
                spelt_out[acronym] += [row] * any(
                    re.search(rf"\b{label}s?\b", each.text) for each in self._definitions[row]
                )
        yield from (
            Merge(row, rows[0], "its initials, as its definition has them")
            for row, rows in spelt_out.items()
            if len(rows) == 1
        )

    def _defined_as_one(self) -> Iterator[Merge]:
        """After "a Noetherian ring is called Gorenstein if…" a "Gorenstein Noetherian ring" is a Gorenstein ring."""
        for row, definitions in list(self._definitions.items()):
            named = {(each.adjective, each.genus) for each in definitions}
            adjective, genus = named.pop() if len(named) == 1 else ("", "")
            if adjective and " " in genus:
                short, full = (self._row_of.get(f"{adjective} {noun}") for noun in (head_of(genus), genus))
                others = self._definitions[short] if short is not None else []
                if row == full and short is not None and others and all(each.genus == genus for each in others):
                    yield Merge(row, short, f"only a “{genus}” is defined to be so", definitions[0].cited)

    def _by_the_text(self, indexes: Indexes) -> Iterator[Merge]:
        pairs: defaultdict[tuple[int, int], list[SecondName]] = defaultdict(list)
        for said in self._said.second_names:
            first, second = self._row_of.get(said.key), self._row_of.get(said.other)
            if first is not None and second is not None and first != second and not self._is_a_section(said, second):
                pairs[first, second].append(said)
        firsts = Counter(second for _, second in pairs)
        taken: set[tuple[int, int]] = set()  # A work keeps to the first meaning that it gives a short name.
        for (first, second), sayings in pairs.items():
            cited = sayings[0].cited
            reason = "another name of its page" if sayings[0].by_redirect else "the text gives both names"
            lesser, greater, *_ = self._oriented(first, second, reason)
            # A name that means nothing else goes to one that is not ambiguous, and the rarer to the commoner.
            only = [
                (name, into)
                for name, into in ((lesser, greater), (greater, lesser))
                if self._is_only(name, into, cited) and firsts[second] == 1
            ]
            if only and not self._is_ambiguous(greater):
                only = [(lesser, greater)]
            if (
                only
                and self._holds_everywhere(first, second, sayings, indexes)
                and not self._is_ambiguous_for(*only[0], first)
            ):
                yield Merge(*only[0], reason, cited)
            elif self._is_ambiguous(second) or _is_within(sayings[0].other, sayings[0].key):
                places = {(second, self._said.sources[each.cited.document].work): each.cited for each in sayings}
                if documents := tuple(at.document for place, at in places.items() if place not in taken):
                    yield Merge(second, first, reason, cited, documents)
                taken.update(places)

    def _is_a_section(self, said: SecondName, row: int) -> bool:
        """A wiki also redirects a topic to the page that has a section on it."""
        key, other = said.key, said.other
        is_a_kind = head_of(other) in (key, head_of(key)) and _is_within(key, other)
        return said.by_redirect and (bool(self._definitions[row]) or is_a_kind)

    def _is_ambiguous_for(self, name: int, into: int, first: int) -> bool:
        """A lattice interval may be called an interval, but the name "interval" cannot stand for it."""
        return name == first and self._is_ambiguous(into)

    def _holds_everywhere(self, one: int, other: int, sayings: Sequence[SecondName], indexes: Indexes) -> bool:
        """One author's word may be a slip, or loose. It is not taken against Wikidata, nor alone of common names."""
        items = [
            {sense.qid for sense in indexes.catalogue.senses.get(self._names[row].key, ())} for row in (one, other)
        ]
        if all(items):
            return not items[0].isdisjoint(items[1])
        on_its_page = any(is_titled(each) and each.cited == sayings[0].cited for each in self._definitions[one])
        is_rare = min(self._contexts.spread[[one, other]]) <= FEW_DOCUMENTS
        return is_rare or on_its_page or sayings[0].by_redirect or len({each.cited.document for each in sayings}) > 1

    def _is_only(self, name: int, other: int, cited: Cited) -> bool:
        """Whether nothing shows that a name means anything but the other."""
        with_other = {defined.cited for defined in self._definitions[other]} | {cited}
        if any(defined.cited not in with_other and defined.text for defined in self._definitions[name]):
            return False
        documents = self._contexts.of(name)
        is_shortened = _is_within(self._names[name].key, self._names[other].key)
        if not (self._is_ambiguous(name) or is_shortened):
            return True
        return len(documents) <= FEW_DOCUMENTS or (
            not is_shortened and self._contexts.holds(other, documents).mean() >= 0.5
        )

    def _is_ambiguous(self, name: int) -> bool:
        key = self._names[name].key
        return " " not in key and (everyday_senses(key) > 0 or len(key) < 5)

    def _by_the_indexes(self, indexes: Indexes) -> Iterator[Merge]:
        """Names that each have one meaning in Wikidata, and the same."""
        by_item: defaultdict[str, list[int]] = defaultdict(list)
        for row, name in enumerate(self._names):
            senses = indexes.catalogue.senses.get(name.key, ())
            if len(senses) == 1 and is_linkable(name.key) and not self._is_ambiguous(row):
                by_item[senses[0].qid].append(row)
        for qid, (first, *others) in by_item.items():
            for other in others:
                differ = bool(self._definitions[first] and self._definitions[other])
                keys = self._names[first].key, self._names[other].key
                # Wikidata also lists near things as aliases: Young diagrams under Young tableaux.
                is_near = " " in keys[0] and keys[0].rpartition(" ")[0] == keys[1].rpartition(" ")[0]
                if not (differ or is_near or _is_within(*keys) or _is_within(*keys[::-1])):
                    yield self._oriented(first, other, f"both name the Wikidata item {qid}")


def _differ_in_number(key: str, other: str) -> bool:
    one, two = ([word for word in each.split() if word.isdigit()] for each in (key, other))
    return bool(one and two) and one != two


def _is_within(key: str, other: str) -> bool:
    return set(key.split()) < set(other.split())


def _grouped(merges: Iterable[Merge]) -> list[Merge]:
    """The first merge of each name, led on to the end of its chain."""
    into: dict[int, Merge] = {}
    local: list[Merge] = []

    def final(row: int) -> int:
        while row in into:
            row = into[row].into
        return row

    for merge in merges:
        if merge.documents:
            local.append(merge)
        elif merge.name not in into and final(merge.into) != merge.name:
            into[merge.name] = merge
    kept = [*into.values(), *(merge for merge in local if merge.name not in into and final(merge.into) != merge.name)]
    return [merge._replace(into=final(merge.into)) for merge in kept]


def assignment_of(merges: Sequence[Merge], said: Said) -> Assignment:
    """What a document says of a name holds in its whole work."""
    works = np.array([source.work for source in said.sources])
    in_document = {
        (merge.name, document): merge.into
        for merge in merges
        for own in merge.documents
        for document in np.flatnonzero(works == works[own]).tolist()
    }
    return Assignment({merge.name: merge.into for merge in merges if not merge.documents}, in_document)
