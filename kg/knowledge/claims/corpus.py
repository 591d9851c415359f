"""The accepted concepts, as those who give evidence about them see them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extractors.identity import head_of, singular
from kg.knowledge.concepts import Meanings
from kg.knowledge.definitions import CURATED, Definitions
from kg.knowledge.spoken import Spoken
from kg.model.lexicon import Lexicon
from kg.model.records import Concept, Links
from kg.model.said import Source, Stated


@dataclass(frozen=True)
class Concepts:
    meanings: Meanings
    accepted: Mapping[int, Concept]
    definitions: Definitions
    usage: Spoken
    lexicon: Lexicon
    links: Mapping[int, Links]
    sources: Sequence[Source]
    statements: Sequence[Stated]

    @cached_property
    def keys(self) -> frozenset[str]:
        """Of all their names."""
        return frozenset(key for concept in self.accepted.values() for key in (concept.key, *concept.synonyms))

    @cached_property
    def works(self) -> np.ndarray:
        """Of each document."""
        return np.array([source.work for source in self.sources])

    @cached_property
    def nouns_of(self) -> dict[str, list[str]]:
        """The nouns that follow each run of modifiers."""
        nouns: dict[str, list[str]] = {}
        for modifiers, _, noun in (key.rpartition(" ") for key in sorted(self.keys)):
            nouns.setdefault(modifiers, []).append(noun)
        return nouns

    @cached_property
    def qualities(self) -> frozenset[tuple[str, str]]:
        """Each adjective with each noun that a statement says it of: "$R$ is reduced", after "let $R$ be a ring"."""
        return frozenset(
            (trait.key, head_of(each.premises[0].key))
            for each, *_ in self.statements
            for trait in (*each.premises, each.conclusion)
            if trait.verb == "quality"
        )

    def meant(self, key: str, document: int) -> int | None:
        """The concept that a document means by a name."""
        row = self.meanings.concept(key, document)
        return row if row in self.accepted else None

    def beside(self, key: str, row: int) -> int | None:
        """The concept of a name where the concept `row` is defined or, failing that, where it is mostly used."""
        senses = self.meanings.named(key)
        if len(senses) < 2:
            return senses[0] if senses and senses[0] in self.accepted else None
        if (shown := self.definitions.shown.get(row)) and shown.cited != CURATED:
            return self.meant(key, shown.cited.document)
        documents = self.meanings.census.incidence.documents_of(row).tolist()
        [(commonest, times)] = Counter(self.meant(key, document) for document in documents).most_common(1)
        return commonest if 3 * times >= 2 * len(documents) else None

    def is_established(self, row: int) -> bool:
        """Whether a name has a meaning of its own, by the corpus or by the indexes, and not just that of its words."""
        return row in self.definitions.shown or row in self.links

    def is_a_condition(self, modifier: str) -> bool:
        """Whether an adjective means the same before any noun of a lineage."""
        return (modifier in self.usage.predicates and modifier.rpartition(" ")[2] not in self.lexicon.relative) or (
            modifier in self.lexicon.intersective
        )

    def uses_of(self, key: str) -> int:
        return sum(self.meanings.census.concepts[row].frequency for row in self.meanings.named(key))

    def is_individual(self, row: int) -> bool:
        """Whether a name is that of one thing: "the category of groups"."""
        concept = self.accepted[row]
        head, of, members = concept.label.partition(" of ")
        is_collection = head_of(concept.key).endswith(("category", "topos")) and bool(of)
        return is_collection and singular(members.rpartition(" ")[2]) != members.rpartition(" ")[2] and " " not in head

    def is_incidental(self, row: int) -> bool:
        return self.accepted[row].key.rpartition(" ")[0] in self.lexicon.incidental

    @cached_property
    def individuals(self) -> frozenset[int]:
        return frozenset(filter(self.is_individual, self.accepted))

    @cached_property
    def adjectives(self) -> frozenset[int]:
        """Nothing is "an affine"."""
        said = (row for row, concept in self.accepted.items() if self.usage.predicates.get(concept.key, 0) > 1)
        return frozenset(row for row in said if not self.has_plural(row))

    def has_plural(self, row: int) -> bool:
        heads = (form.partition(" of ")[0].rpartition(" ")[2] for form in self.accepted[row].variants)
        return any(singular(head) != head for head in heads)
