"""From names to concepts: synonyms are merged, adjectives joined to their nouns, and senses told apart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.knowledge.census import Census
from kg.knowledge.concepts.adjectives import join_adjectives
from kg.knowledge.concepts.assignment import Assignment
from kg.knowledge.concepts.branches import Branches
from kg.knowledge.concepts.comparing import Comparer
from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.concepts.curated import Named, curated_senses
from kg.knowledge.concepts.kinship import Kinship
from kg.knowledge.concepts.other_names import OtherName, other_names, with_other_names
from kg.knowledge.concepts.qualifiers import qualifiers
from kg.knowledge.concepts.senses import Sense, Senses
from kg.knowledge.concepts.synonyms import Synonymy, assignment_of
from kg.knowledge.guidance import Guidance
from kg.knowledge.inventory import Inventory, Name
from kg.knowledge.network.incidence import Incidence, sizes
from kg.knowledge.occurrences import Occurrences
from kg.model.lexicon import Lexicon
from kg.model.records import Concept
from kg.model.said import Defined, Source


@dataclass(frozen=True, slots=True)
class Meanings:
    """The concepts, and the way from a name to them. Rows are the census's.

    `contexts` is by the rows of the inventory.
    """

    census: Census
    definitions: list[Defined]
    other_names: list[OtherName]
    contexts: Contexts
    row_of: Mapping[str, int]
    steps: Sequence[Assignment]
    senses: Mapping[int, list[int]]

    def concept(self, key: str, document: int) -> int | None:
        """What a document means by a name. None if it is no concept's, or if its sense there is not known."""
        if (row := self.row_of.get(key)) is None:
            return None
        *renaming, by_sense = self.steps
        for step in renaming:
            row = step.row(row, document)
        if row in self.senses:
            return by_sense.in_document.get((row, document))
        return row if row < self.census.judged and self.census.concepts[row].frequency else None

    def named(self, key: str) -> list[int]:
        """All the senses of a name."""
        if (row := self.row_of.get(key)) is None:
            return []
        row = self.steps[0].everywhere.get(row, row)
        return [each for each in self.senses.get(row, [row]) if self.census.concepts[each].frequency]


class _Mentions(NamedTuple):
    rows: NDArray[np.intc]
    sentences: NDArray[np.intc]
    whole: NDArray[np.bool_]
    documents: NDArray[np.intc]
    names: NDArray[np.intc]  # the rows that they first had

    @classmethod
    def of(cls, found: Occurrences) -> "_Mentions":
        return cls(found.terms, found.sentences, found.whole, found.document_of[found.sentences], found.terms)

    def assigned(self, assignment: Assignment) -> "_Mentions":
        return self._replace(rows=assignment.rows(self.rows, self.documents))

    def where(self, kept: NDArray[np.bool_]) -> "_Mentions":
        return _Mentions._make(column[kept] for column in self)

    def are_whole_or_not(self, rows: Iterable[int]) -> NDArray[np.bool_]:
        """Marks all but the mentions of these rows within longer names."""
        return self.whole | ~np.isin(np.arange(self.rows.max(initial=0) + 1), list(rows))[self.rows]

    def contexts(
        self, shape: tuple[int, int], judged: int, others: int, kept: NDArray[np.bool_] | bool = True
    ) -> Contexts:
        """Of the first `judged` rows and the adjectives, which start at `others`: further extractors change nothing."""
        own = ((self.rows < judged) | (self.rows >= others)) & kept
        return Contexts(self.rows[own], self.documents[own], shape)


def form_concepts(inventory: Inventory, occurrences: Occurrences, guidance: Guidance) -> Meanings:
    said, names, row_of = occurrences.said, inventory.names[: inventory.judged], inventory.row_of
    mentions = _Mentions.of(occurrences)
    frame = (len(inventory.names) + len(inventory.adjectives), occurrences.documents), len(names), len(inventory.names)

    merges = Synonymy(names, row_of, said, mentions.contexts(*frame)).merges(
        guidance.indexes, guidance.curation, guidance.lexicon, inventory.usage.predicates
    )
    by_synonym = assignment_of(merges, said)
    # Once the two names are one concept's, "an X is also called a Y" defines nothing.
    merged = {row for merge in merges for row in merge[:2]}
    definitions = [each for each in said.definitions if each.row not in merged or "only renames" not in each.signs]
    mentions, definitions = mentions.assigned(by_synonym), _assigned(definitions, by_synonym)

    adjectives = _adjectives(inventory, row_of, guidance)
    # In "finite group" the adjective stands for nothing by itself.
    contexts = mentions.contexts(*frame, mentions.are_whole_or_not(adjectives.values()))
    by_noun = join_adjectives(adjectives, names, row_of, definitions, said.sources, contexts, guidance.lexicon)
    kept = mentions.are_whole_or_not(row for row, _ in by_noun.in_document)
    mentions, definitions = mentions.assigned(by_noun), _assigned(definitions, by_noun)
    mentions = mentions.where(kept & (mentions.rows < len(inventory.names)))

    contexts = mentions.contexts(*frame)
    named = _senses(names, row_of, definitions, said.sources, contexts, guidance.lexicon)
    named = curated_senses(named, guidance.curation, row_of, said.sources, contexts)
    concepts, by_sense, senses = _rows(inventory, named, guidance.plain_senses, said.sources)
    mentions, definitions = mentions.assigned(by_sense), _assigned(definitions, by_sense)

    census = _census(concepts, mentions, occurrences, len(concepts) - len(inventory.names) + len(names))
    others = other_names(mentions.names, mentions.rows, inventory, merges, set(adjectives.values()), census)
    census = with_other_names(census, others)
    definitions = [each for each in definitions if each.row < census.judged and census.concepts[each.row].frequency]
    return Meanings(census, definitions, others, contexts, row_of, (by_synonym, by_noun, by_sense), senses)


def _senses(
    names: Sequence[Name],
    row_of: Mapping[str, int],
    definitions: Sequence[Defined],
    sources: Sequence[Source],
    contexts: Contexts,
    lexicon: Lexicon,
) -> Named:
    branches = Branches(lexicon, names, sources, contexts)
    comparer = Comparer(definitions, Kinship(names, definitions, lexicon), branches, lexicon)
    split = Senses(names, row_of, sources, contexts, comparer, branches).split(definitions)
    by_key: dict[str, Name] = {name.key: name for name in names}
    return {
        row: dict(zip(qualifiers(names[row].key, senses, by_key, sources, branches), senses, strict=True))
        for row, senses in split.items()
    }


def _assigned(definitions: Sequence[Defined], assignment: Assignment) -> list[Defined]:
    movable = {*assignment.everywhere, *(row for row, _ in assignment.in_document)}

    def moved(defined: Defined) -> Defined:
        if defined.row not in defined.uses and movable.isdisjoint((defined.row, *defined.uses)):
            return defined
        row, *uses = (assignment.row(each, defined.cited.document) for each in (defined.row, *defined.uses))
        return defined._replace(row=row, uses=tuple(sorted(set(uses) - {row})))

    return list(map(moved, definitions))


def _adjectives(inventory: Inventory, row_of: Mapping[str, int], guidance: Guidance) -> dict[str, int]:
    """The rows of the names that stand alone after "is" and have no plural. Curated terms stay as they are."""
    decided = {decision.key for decision in guidance.curation.decisions}
    rows: dict[str, int] = {name.key: len(inventory.names) + row for row, name in enumerate(inventory.adjectives)}
    own = {key: row_of[key] for key in inventory.usage.predicates if key in row_of and key not in decided}
    return {**rows, **{key: row for key, row in own.items() if not inventory.names[row].has_plural}}


def _rows(
    inventory: Inventory, named: Mapping[int, Mapping[str, Sense]], plain: Mapping[str, str], sources: Sequence[Source]
) -> tuple[list[Concept], Assignment, dict[int, list[int]]]:
    """A row for each name, and after the judged ones a row for each further sense."""
    concepts = [_concept(name) for name in inventory.names[: inventory.judged]]
    in_document: dict[tuple[int, int], int] = {}
    senses = {}
    for row, by_qualifier in sorted(named.items()):
        concept, holder = concepts[row], plain.get(inventory.names[row].key)
        # The sense that had the plain IRI keeps it. In a new graph that is the first to be defined.
        order = sorted(
            by_qualifier, key=lambda each: holder not in [sources[own].id for own in by_qualifier[each].documents]
        )
        senses[row] = [row, *range(len(concepts), len(concepts) + len(order) - 1)]
        concepts[row] = concept._replace(qualifier=order[0])
        verdict = concept.verdict and concept.verdict._replace(is_key=False)
        concepts += [concept._replace(qualifier=each, sense=each, verdict=verdict) for each in order[1:]]
        in_document |= {
            (row, own): to for each, to in zip(order, senses[row], strict=True) for own in by_qualifier[each].documents
        }
    shift = len(concepts) - inventory.judged
    moved = {row: row + shift for row in range(inventory.judged, len(inventory.names))} if shift else {}
    return concepts + list(map(_concept, inventory.names[inventory.judged :])), Assignment(moved, in_document), senses


def _concept(name: Name) -> Concept:
    return Concept(name.key, name.label, name.variants, name.verdict.score if name.verdict else 0.0, 0, 0, name.verdict)


def _census(concepts: list[Concept], mentions: _Mentions, occurrences: Occurrences, judged: int) -> Census:
    size = (len(concepts), occurrences.documents)
    incidence = Incidence.from_mentions(*mentions[:3], occurrences.document_of, size)
    counts = zip(
        np.bincount(mentions.rows, minlength=size[0]).tolist(), sizes(incidence.documents).tolist(), strict=True
    )
    counted = [
        each._replace(frequency=times, documents=spread) for each, (times, spread) in zip(concepts, counts, strict=True)
    ]
    return Census(counted, judged, incidence, occurrences.words, size[1], occurrences.document_of)
