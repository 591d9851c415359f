"""The Wikidata items that a term may name, as plain records, looked up by term key."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from extractors.grounding.names import stems
from extractors.identity import term_key

# Classes whose instances are never concepts.
OTHER_THINGS = frozenset(
    {
        *("Q5", "Q16017119", "Q101352"),  # human, collective pseudonym, family name
        *("Q43229", "Q748019", "Q955824", "Q3918", "Q31855", "Q2020153"),  # organisations and meetings
        *("Q571", "Q7725634", "Q47461344", "Q83790", "Q12765855", "Q277759", "Q87167", "Q3331189"),  # books
        *("Q13442814", "Q5633421", "Q737498", "Q35127", "Q11424", "Q482994"),  # articles, journals and other media
        *("Q618779", "Q25536240"),  # awards
        *("Q4167410", "Q4167836", "Q13406463", "Q11266439", "Q17362920"),  # Wikimedia's own pages
    }
)
# The same, and places, for items that come without their classes.
_OTHER_DESCRIPTION = re.compile(
    r"Wikimedia |^(?:\d{4} )?(?:[\w-]+ )?(?:(?:text)?book|film|album|song|novel|article|journal|painting)\b"
    r"|^(?:\w+ )?(?:watercourse|river|stream|village|town|city|commune|mountain|island|company|band) (?:in|of|from)\b"
    r"|^(?:\w+ )?(?:family|given) name|^(?:\w+[ -]){0,2}(?:mathematician|physicist|philosopher|logician)\b"
    r"|(?:mathematician|physicist|philosopher|logician) \((?:born )?\d{3,4}\b|^\w+ text by "
)
_QUALIFIER = re.compile(r"(?<=\w\w) \(([^()]+)\)$")
# Items. A smaller catalogue is of one field: its words are not common for being its own.
_BROAD_CATALOGUE = 10_000

Source = Literal["label", "nLab ID", "alias"]


class Item(NamedTuple):
    """A Wikidata item. Its edges are IDs: P31 in `types`, P279 in `superclasses`, P2579 in `fields`.

    `related` holds the rest, except "different from" (P1889), which points away from its field. `words` are the
    stems of its description, which a catalogue fills in, and which the shipped one has in its place.
    """

    qid: str
    label: str
    description: str = ""
    aliases: tuple[str, ...] = ()
    nlab: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    superclasses: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    sitelinks: int = 0
    words: str = ""

    @property
    def stems(self) -> set[str]:
        return stems(self.label).union(self.words.split())

    @property
    def edges(self) -> tuple[str, ...]:
        """The items that it points to. As in OpenTapioca, classes do not count: they join everything."""
        return self.superclasses + self.fields + self.related


class Sense(NamedTuple):
    """The item `qid` goes by `name`, which is its label, nLab ID or alias."""

    qid: str
    name: str
    source: Source


@dataclass(frozen=True)
class Catalogue:
    """`senses` maps a term key to the concepts of that name. `other_pages` are the nLab IDs of people and works."""

    items: Mapping[str, Item]
    senses: Mapping[str, tuple[Sense, ...]]
    other_pages: tuple[str, ...] = ()

    @classmethod
    def from_items(cls, items: Iterable[Item]) -> "Catalogue":
        concepts: dict[str, Item] = {}
        other_pages: list[str] = []
        senses: defaultdict[str, dict[str, Sense]] = defaultdict(dict)
        for item in sorted(items):
            if not is_concept(item.types, item.description):
                other_pages += item.nlab
                continue
            concepts[item.qid] = item._replace(words=" ".join(sorted(stems(item.description))))
            for sense in _senses(item):
                senses[term_key(sense.name)].setdefault(item.qid, sense)
        return cls(concepts, {key: tuple(found.values()) for key, found in senses.items()}, tuple(other_pages))

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        """For each ID, the items that point to it."""
        sources: dict[str, list[str]] = {}
        for item in self.items.values():
            for target in item.edges:
                sources.setdefault(target, []).append(item.qid)
        return sources

    @cached_property
    def stem_shares(self) -> dict[str, float]:
        """For each stem, the share of the labels and descriptions that have it."""
        counts = Counter(stem for item in self.items.values() for stem in item.stems)
        return {stem: count / (2 * max(len(self.items), _BROAD_CATALOGUE)) for stem, count in counts.items()}


def is_concept(types: Iterable[str], description: str) -> bool:
    """Whether an item may be a concept, unlike a person, a book, a place or a meta page."""
    return OTHER_THINGS.isdisjoint(types) and not (description and _OTHER_DESCRIPTION.search(description))


def unqualified(name: str) -> str:
    """The name without a closing qualifier.

    >>> unqualified("lens (in computer science)"), unqualified("Spin(7)")
    ('lens', 'Spin(7)')
    """
    return _QUALIFIER.sub("", name) if name.endswith(")") else name


def _senses(item: Item) -> Iterator[Sense]:
    yield Sense(item.qid, unqualified(item.label), "label")
    for page in item.nlab:
        yield Sense(item.qid, unqualified(page), "nLab ID")
    for alias in item.aliases:
        yield Sense(item.qid, alias, "alias")
