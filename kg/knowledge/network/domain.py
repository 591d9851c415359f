"""Which concepts are the domain's language, and which are flagged."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from extractors.errors import MathkgError
from kg.knowledge.census import Census
from kg.knowledge.network.anchors import closeness_to_anchors
from kg.knowledge.network.connectivity import (
    CLEAR,
    DEFAULT_THRESHOLD,
    closeness_to_mathematics,
    connectivity,
    is_mathematics,
    own_merit,
    with_benefit_of_doubt,
    with_their_works,
)
from kg.knowledge.network.hubs import boilerplate
from kg.knowledge.network.incidence import Marks, Rows, Scores, best_columns, sizes
from kg.knowledge.network.reasons import why_far
from kg.knowledge.network.word_weights import name_weights, odds_of_mathematics, word_weights
from kg.model.curation import Curation
from kg.model.records import Links
from kg.model.said import Source


class Domain(NamedTuple):
    """What the user says of the domain: the keys that stand for its core, and the least connectivity."""

    anchors: frozenset[str] | None = None
    threshold: float | None = None


class Standing(NamedTuple):
    """By row: each concept's connectivity, and the reason of each that is flagged. The `accepted` are the others.

    `inside` marks the documents of the domain. The flags are `anchored_by_nlab` if any page vouched for a term.
    """

    connectivity: list[float]
    flags: dict[int, str]
    accepted: list[int]
    inside: Marks
    anchored_by_nlab: bool


def standing_in(
    domain: Domain,
    census: Census,
    sources: Sequence[Source],
    links: Mapping[int, Links],
    studied: Collection[int],
    curation: Curation,
) -> Standing:
    """A row that a definition or a theorem speaks of is `studied`, and is flagged only on the user's word."""
    closeness, merit = _closeness(census, np.array([source.work for source in sources]), links, domain.anchors)
    scores = connectivity(census.incidence.documents, closeness, merit)
    wording = {} if domain.threshold == 0 else boilerplate(census, links)
    far = _far(census, scores, closeness, domain)
    flags = {row: reason for row, reason in (wording | far).items() if row not in studied}
    flags = _curated(flags if domain == Domain() else flags | far, [each.id for each in census.concepts], curation)
    accepted = [row for row in range(census.judged) if census.concepts[row].frequency and row not in flags]
    by_nlab = domain.threshold != 0 and any(each.nlab for each in links.values())
    return Standing(scores.tolist(), flags, accepted, closeness >= 0, by_nlab)


def _closeness(
    census: Census, works: Rows, links: Mapping[int, Links], anchors: frozenset[str] | None
) -> tuple[Scores, Scores]:
    """Of each document; and what each term adds to that by itself. Only the first extractor's terms tie documents."""
    keys, judged, terms = census.keys, census.judged, census.incidence.documents
    names = name_weights(keys)
    odds, length = odds_of_mathematics(census.words, word_weights(census.words.keys))
    closeness = with_their_works(closeness_to_mathematics(odds, length, terms[:judged], names[:judged]), length, works)
    if anchors is not None:
        anchored = terms[np.flatnonzero([key in anchors for key in keys[:judged]])].sum(axis=0) > 0
        if not anchored.any():
            raise MathkgError("None of the anchors is a term of the corpus. Give others, or leave out --anchors.")
        return closeness_to_anchors(anchored, census.words.times, with_benefit_of_doubt(closeness)), 0 * names
    if not is_mathematics(closeness, length):
        return closeness - closeness.min() + CLEAR, 0 * names
    linked = np.isin(np.arange(len(keys)), list(links))
    return with_benefit_of_doubt(closeness), own_merit(names, linked)


def _far(census: Census, scores: Scores, closeness: Scores, domain: Domain) -> dict[int, str]:
    terms, threshold = census.incidence.documents, DEFAULT_THRESHOLD if domain.threshold is None else domain.threshold
    rows = np.flatnonzero((scores < threshold) & (sizes(terms) > 0))
    closest = best_columns(terms[rows], closeness)
    outside = closeness[closest] < 0
    reason = "far from the domain's core: connectivity {:g} is under the threshold {:g}"
    flags = {row: reason.format(scores[row], threshold) for row in rows[~outside].tolist()}
    if outside.any():
        subject = "mathematics" if domain.anchors is None else "the anchors' subject"
        reasons = why_far(terms[rows[outside]], closest[outside], census.words, closeness < 0, subject)
        flags.update(zip(rows[outside].tolist(), reasons, strict=True))
    return flags


def _curated(flags: dict[int, str], keys: list[str], curation: Curation) -> dict[int, str]:
    decided = curation.of("accept", "reject")
    rejected = {row: d.reason for row, key in enumerate(keys) if (d := decided.get(key)) and d.action == "reject"}
    return {row: reason for row, reason in flags.items() if keys[row] not in decided} | rejected
