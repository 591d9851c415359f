"""The corpus-wide stage: from terms and their occurrences to links, flags, a hierarchy and communities."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from extractors.errors import MathkgError
from kg.building.defined import Defined
from kg.building.inventory import Inventory
from kg.building.occurrences import Occurrences
from kg.curation import Curation
from kg.hierarchy import relate
from kg.indexes import Indexes
from kg.network.communities import communities
from kg.network.connectivity import connectivity, far_from_core, most_widespread
from kg.network.cooccurrence import Edges, cooccurrences
from kg.network.hubs import hub_words, why_untied
from kg.network.incidence import Incidence, Rows, sizes
from kg.records import Entry, Links, Relation

# With fewer phrases linked to the nLab than this, the most frequent terms stand for the domain's core instead.
LEAST_LINKED_ANCHORS = 50

Linker = Callable[[Sequence[Entry], Mapping[str, Sequence[str]]], dict[str, Links]]


@dataclass(frozen=True, slots=True)
class Knowledge:
    """Terms are rows of `entries`, which is parallel to the inventory. One that never occurs has no frequency.

    `namesakes` are the nLab pages that have a term's name and were not linked to it.
    """

    entries: list[Entry]
    concepts: frozenset[int]
    connectivity: list[float]
    flags: dict[int, str]
    anchored_by_nlab: bool
    links: dict[str, Links]
    namesakes: dict[str, str]
    edges: Edges
    definitions: dict[int, Defined]
    relations: list[Relation]
    communities: list[list[int]]


def derive(
    inventory: Inventory,
    occurrences: Occurrences,
    *,
    link: Linker,
    indexes: Indexes,
    curation: Curation,
    anchor_keys: frozenset[str] | None,
    threshold: float | None,
) -> Knowledge:
    size = (len(inventory.terms), occurrences.documents)
    mentions = occurrences.terms, occurrences.sentences, occurrences.whole
    incidence = Incidence.from_mentions(*mentions, occurrences.document_of, size)
    entries, judged = _entries(inventory, occurrences, incidence), inventory.judged
    keys = [entry.key for entry in entries]
    edges = cooccurrences(incidence.first(judged), keys[:judged])
    neighbours = defaultdict(list)
    for row, neighbour in edges.neighbours():
        neighbours[keys[row]].append(keys[neighbour])
    links = curation.relink(_links(entries, judged, neighbours, link), set(keys), indexes)
    undefined = curation.undefined()
    definitions = {row: defined for row, defined in occurrences.definitions.items() if keys[row] not in undefined}
    anchors, by_nlab = _anchors(keys[:judged], incidence, links, anchor_keys)
    scores = connectivity(incidence.documents, occurrences.words.documents, judged, anchors)
    flags = {} if threshold == 0 else _untied(inventory, entries, occurrences, links, anchors)
    flags = _curated_flags(flags | far_from_core(scores, occurrences.documents, threshold), keys, curation)
    concepts = [row for row in range(judged) if entries[row].frequency and row not in flags]
    genera = {keys[row]: defined.genus for row, defined in definitions.items() if defined.genus}
    accepted = [entries[row] for row in concepts]
    return Knowledge(
        entries=entries,
        concepts=frozenset(concepts),
        connectivity=scores.tolist(),
        flags=flags,
        anchored_by_nlab=by_nlab,
        links=links,
        namesakes={
            key: page
            for key in keys[:judged]
            if (page := indexes.nlab_names.get(key)) and not links.get(key, Links()).nlab
        },
        edges=edges,
        definitions=definitions,
        relations=relate(accepted, genera, _superclasses(accepted, links, indexes), curation.unrelated()),
        communities=communities(incidence, edges, concepts),
    )


def _entries(inventory: Inventory, occurrences: Occurrences, incidence: Incidence) -> list[Entry]:
    frequency = np.bincount(occurrences.terms, minlength=len(inventory.terms)).tolist()
    return [
        Entry(key, label, variants, verdict.score if verdict else 0.0, times, documents)
        for (key, label, variants, verdict), times, documents in zip(
            inventory.terms, frequency, sizes(incidence.documents).tolist(), strict=True
        )
    ]


def _links(
    entries: list[Entry], judged: int, neighbours: Mapping[str, Sequence[str]], link: Linker
) -> dict[str, Links]:
    """The first extractor's terms are linked by themselves, so that further extractors change none of their links."""
    own, others = ([entry for entry in part if entry.frequency] for part in (entries[:judged], entries[judged:]))
    among_all = link(own + others, neighbours) if others else {}
    return link(own, neighbours) | {entry.key: among_all[entry.key] for entry in others if entry.key in among_all}


def _anchors(
    keys: list[str], incidence: Incidence, links: Mapping[str, Links], given: frozenset[str] | None
) -> tuple[Rows, bool]:
    """The rows that stand for the domain's core, and whether the nLab supplied them."""
    if given is not None:
        if given.isdisjoint(keys):
            raise MathkgError("None of the anchors is a term of the corpus. Give others, or leave out --anchors.")
        return np.flatnonzero([key in given for key in keys]), False
    # Single words such as "model" and "order" have a page and an everyday sense too.
    linked = np.flatnonzero([" " in key and links.get(key, Links()).nlab is not None for key in keys])
    if len(linked) >= LEAST_LINKED_ANCHORS:
        return linked, True
    return most_widespread(incidence.documents[: len(keys)]), False


def _untied(
    inventory: Inventory, entries: list[Entry], occurrences: Occurrences, links: Mapping[str, Links], anchors: Rows
) -> dict[int, str]:
    """The hubs among the terms that nothing else vouches for: no link, no definition, no place among the key terms."""
    tiered = {
        key: verdict.is_key for key, _, _, verdict in inventory.terms if verdict and verdict.key_score is not None
    }
    key_terms = {key for key, is_key in tiered.items() if is_key}
    hubs = hub_words(occurrences.words, occurrences.document_of, key_terms | {entries[row].key for row in anchors})
    vouched = key_terms | links.keys() | {entries[row].key for row in occurrences.definitions}
    doubted = ((row, entry) for row, entry in enumerate(entries) if entry.key not in vouched)
    reasons = ((row, why_untied(entry, hubs, vetted=entry.key in tiered)) for row, entry in doubted)
    return {row: reason for row, reason in reasons if reason}


def _curated_flags(flags: dict[int, str], keys: list[str], curation: Curation) -> dict[int, str]:
    decided = curation.of("accept", "reject")
    rejected = {row: d.reason for row, key in enumerate(keys) if (d := decided.get(key)) and d.action == "reject"}
    return {row: reason for row, reason in flags.items() if keys[row] not in decided} | rejected


def _superclasses(concepts: Iterable[Entry], links: Mapping[str, Links], indexes: Indexes) -> dict[str, list[str]]:
    """For each concept, those whose Wikidata items are parents of its own. Along longer chains the sense drifts."""
    item_of = {c.key: found.qid for c in concepts if (found := links.get(c.key, Links()).wikidata) and found.exact}
    key_of = {qid: key for key, qid in reversed(item_of.items())}
    return {key: [key_of[up] for up in indexes.superclasses(qid) if up in key_of] for key, qid in item_of.items()}
