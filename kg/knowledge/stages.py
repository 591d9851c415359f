"""The corpus-wide stages, in order. Each takes records and gives a record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from extractors.grounding.annotator import Annotator
from kg.knowledge.census import Census, Occurrences, take_census
from kg.knowledge.definitions import Defined
from kg.knowledge.hierarchy import relate
from kg.knowledge.inventory import Inventory
from kg.knowledge.links.stage import Linking, link_census
from kg.knowledge.network.communities import communities
from kg.knowledge.network.cooccurrence import Edges, cooccurrences
from kg.knowledge.network.domain import Domain, Standing, standing_in
from kg.knowledge.prerequisites import prerequisites
from kg.model.curation import Curation
from kg.model.indexes import Indexes
from kg.model.records import Relation


@dataclass(frozen=True, slots=True)
class Guidance:
    """What the stages are told beside the corpus."""

    indexes: Indexes
    curation: Curation
    domain: Domain
    server: Annotator | None = None


@dataclass(frozen=True, slots=True)
class Knowledge:
    """Concepts are rows of the census."""

    census: Census
    edges: Edges
    linking: Linking
    definitions: dict[int, Defined]
    standing: Standing
    relations: list[Relation]
    prerequisites: dict[int, list[int]]
    communities: list[list[int]]


def derive(inventory: Inventory, occurrences: Occurrences, guidance: Guidance) -> Knowledge:
    census = take_census(inventory, occurrences)
    keys, curation = census.keys, guidance.curation
    edges = cooccurrences(census.incidence.first(census.judged), keys[: census.judged])
    linking = link_census(census, edges, guidance.indexes, guidance.server, curation)
    undefined = curation.undefined()
    definitions = {row: defined for row, defined in occurrences.definitions.items() if keys[row] not in undefined}
    standing = standing_in(guidance.domain, census, linking.links, occurrences.definitions, curation)
    relations = _relations(census, standing.accepted, definitions, linking, guidance)
    needs = prerequisites({keys[row]: row for row in standing.accepted}, definitions, relations)
    topics = communities(census.incidence, edges, standing.accepted)
    return Knowledge(census, edges, linking, definitions, standing, relations, needs, topics)


def _relations(
    census: Census, accepted: Sequence[int], definitions: Mapping[int, Defined], linking: Linking, guidance: Guidance
) -> list[Relation]:
    """Only direct parents are taken from Wikidata: along longer chains the sense drifts."""
    keys = census.keys
    genera = {keys[row]: defined.genus for row, defined in definitions.items() if defined.genus}
    items = ((keys[row], linking.links[row].wikidata) for row in accepted if row in linking.links)
    item_of = {key: item.qid for key, item in items if item and item.exact}
    key_of = {qid: key for key, qid in reversed(item_of.items())}
    parents = {
        key: [key_of[up] for up in guidance.indexes.superclasses(qid) if up in key_of] for key, qid in item_of.items()
    }
    return relate([census.concepts[row] for row in accepted], genera, parents, guidance.curation.unrelated())
