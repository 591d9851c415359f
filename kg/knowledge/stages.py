"""The corpus-wide stages, in order. Each takes records and gives a record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from kg.knowledge.census import Census
from kg.knowledge.claims import find_claims
from kg.knowledge.claims.corpus import Concepts
from kg.knowledge.claims.evidence import Claim
from kg.knowledge.concepts import Meanings, form_concepts
from kg.knowledge.curation import by_concept
from kg.knowledge.definitions import Definitions, choose_definitions
from kg.knowledge.guidance import Guidance
from kg.knowledge.inventory import Inventory
from kg.knowledge.links.stage import Linking, link_census
from kg.knowledge.network.cooccurrence import Edges, cooccurrences
from kg.knowledge.network.domain import Standing, standing_in
from kg.knowledge.network.near_names import nearly_named
from kg.knowledge.network.topics import Topic, topics
from kg.knowledge.occurrences import Occurrences
from kg.knowledge.prerequisites import Prerequisites, prerequisites
from kg.model.said import Source, Stated


@dataclass(frozen=True)
class Knowledge:
    """Concepts are rows of the census, and documents places in `sources`.

    No stage needs the `claims`, so they are found only when asked for, and the rest can be written meanwhile.
    """

    sources: Sequence[Source]
    meanings: Meanings
    census: Census
    definitions: Definitions
    edges: Edges
    linking: Linking
    standing: Standing
    find_claims: Callable[[], list[Claim]]
    prerequisites: Prerequisites
    topics: list[Topic]
    near_nlab: list[int]

    @cached_property
    def claims(self) -> list[Claim]:
        return self.find_claims()


def derive(
    inventory: Inventory,
    occurrences: Occurrences,
    guidance: Guidance,
    on_census: Callable[[Census], None] = lambda census: None,
) -> Knowledge:
    """`on_census` is told as soon as the concepts and their mentions are settled."""
    said = occurrences.said
    meanings = form_concepts(inventory, occurrences, guidance)
    on_census(meanings.census)
    definitions = choose_definitions(meanings, said.sources, guidance)
    census, curation = _with_definitions(meanings.census, definitions), by_concept(guidance.curation, meanings)
    edges = cooccurrences(census.incidence.first(census.judged), census.keys[: census.judged])
    linking = link_census(census, edges, definitions.every, guidance.indexes, guidance.server, curation)
    studied = {*definitions.every, *_in_theorems(meanings, said.statements)}
    standing = standing_in(guidance.domain, census, said.sources, linking.links, studied, curation)
    accepted = {row: census.concepts[row] for row in standing.accepted}
    concepts = Concepts(
        meanings, accepted, definitions, inventory.usage, guidance.lexicon, linking.links, said.sources, said.statements
    )
    claims = partial(find_claims, concepts, guidance)
    needs = prerequisites(census, accepted, definitions, said.sources, inventory.usage, guidance.lexicon)
    subjects = topics(census, said.sources, standing.accepted, standing.inside)
    near = nearly_named(census, standing.accepted, linking, guidance.indexes)
    return Knowledge(
        said.sources, meanings, census, definitions, edges, linking, standing, claims, needs, subjects, near
    )


def _in_theorems(meanings: Meanings, statements: Sequence[Stated]) -> set[int]:
    named = (
        meanings.concept(trait.key, cited.document)
        for statement, cited, _ in statements
        if statement.formal
        for trait in (*statement.premises, statement.conclusion)
    )
    return {row for row in named if row is not None}


def _with_definitions(census: Census, definitions: Definitions) -> Census:
    concepts = list(census.concepts)
    for row, shown in definitions.shown.items():
        concepts[row] = concepts[row]._replace(definition=shown.text)
    return replace(census, concepts=concepts)
