"""Which concepts are the domain's language, and which are flagged."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from extractors.errors import MathkgError
from kg.knowledge.census import Census
from kg.knowledge.network.connectivity import connectivity, far_from_core, most_widespread
from kg.knowledge.network.hubs import hub_words, why_boilerplate
from kg.knowledge.network.incidence import Rows
from kg.model.curation import Curation
from kg.model.records import Links

# With fewer phrases linked to the nLab than this, the most frequent terms stand for the domain's core instead.
LEAST_LINKED_ANCHORS = 50


class Domain(NamedTuple):
    """What the user says of the domain: the keys that stand for its core, and the least connectivity."""

    anchors: frozenset[str] | None = None
    threshold: float | None = None


class Standing(NamedTuple):
    """By row: each concept's connectivity, and the reason of each that is flagged. The `accepted` are the others."""

    connectivity: list[float]
    flags: dict[int, str]
    accepted: list[int]
    anchored_by_nlab: bool


def standing_in(
    domain: Domain, census: Census, links: Mapping[int, Links], defined: Collection[int], curation: Curation
) -> Standing:
    anchors, by_nlab = _anchors(census, links, domain.anchors)
    scores = connectivity(census.incidence.documents, census.words.documents, census.judged, anchors)
    flags = {} if domain.threshold == 0 else _boilerplate(census, {*links, *defined}, anchors)
    flags = _curated(flags | far_from_core(scores, census.documents, domain.threshold), census.keys, curation)
    accepted = [row for row in range(census.judged) if census.concepts[row].frequency and row not in flags]
    return Standing(scores.tolist(), flags, accepted, by_nlab)


def _anchors(census: Census, links: Mapping[int, Links], given: frozenset[str] | None) -> tuple[Rows, bool]:
    """The rows that stand for the domain's core, and whether the nLab supplied them."""
    keys = census.keys[: census.judged]
    if given is not None:
        if given.isdisjoint(keys):
            raise MathkgError("None of the anchors is a term of the corpus. Give others, or leave out --anchors.")
        return np.flatnonzero([key in given for key in keys]), False
    # Single words such as "model" and "order" have a page and an everyday sense too.
    linked = np.flatnonzero([" " in key and links.get(row, Links()).nlab is not None for row, key in enumerate(keys)])
    if len(linked) >= LEAST_LINKED_ANCHORS:
        return linked, True
    return most_widespread(census.incidence.documents[: len(keys)]), False


def _boilerplate(census: Census, vouched: Collection[int], anchors: Rows) -> dict[int, str]:
    """The hubs that are not `vouched` for, and are no key terms."""
    verdicts = [concept.verdict for concept in census.concepts]
    tiered = {row: each.is_key for row, each in enumerate(verdicts) if each and each.key_score is not None}
    core = [census.concepts[row].key for row in (*filter(tiered.get, tiered), *anchors)]
    hubs = hub_words(census.words, census.document_of, core)
    doubted = (row for row in range(len(verdicts)) if row not in vouched and not tiered.get(row))
    reasons = ((row, why_boilerplate(census.concepts[row], hubs, vetted=row in tiered)) for row in doubted)
    return {row: reason for row, reason in reasons if reason}


def _curated(flags: dict[int, str], keys: list[str], curation: Curation) -> dict[int, str]:
    decided = curation.of("accept", "reject")
    rejected = {row: d.reason for row, key in enumerate(keys) if (d := decided.get(key)) and d.action == "reject"}
    return {row: reason for row, reason in flags.items() if keys[row] not in decided} | rejected
