"""Groups of concepts that keep company."""

from collections.abc import Collection

import networkx
import numpy as np
from scipy.sparse import csr_array

from kg.knowledge.network.cooccurrence import Edges
from kg.knowledge.network.incidence import Incidence, ones, sizes

# Louvain's method runs on the most widespread concepts only, so its cost does not grow with the corpus.
CORE_SIZE = 700
SMALLEST_COMMUNITY = 3
LARGEST_COUNT = 40


def communities(incidence: Incidence, edges: Edges, concepts: Collection[int]) -> list[list[int]]:
    """Largest first, each with its most characteristic members first. A concept with no company is in none."""
    spread = sizes(incidence.documents)
    members = np.array(sorted(concepts), np.int64)
    core = members[np.argsort(-spread[members], kind="stable")[:CORE_SIZE]]
    groups = _louvain(core, edges)
    if not groups:
        return []
    rows = np.concatenate(groups)
    group_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    affinity = _affinity(incidence.documents, ones(rows, group_of, (len(spread), len(groups))))
    home = np.where(affinity.max(axis=1) > 0, affinity.argmax(axis=1), -1)
    home[rows] = group_of
    ties = np.bincount(np.r_[edges.first, edges.second], np.tile(_inner(edges, home), 2), len(spread))
    ranked = members[np.argsort(-np.round(ties * np.log1p(spread), 6)[members], kind="stable")]
    found = [ranked[home[ranked] == number].tolist() for number in range(len(groups))]
    return sorted(found, key=lambda group: (-len(group), group[0]))


def _louvain(core: np.ndarray, edges: Edges) -> list[list[int]]:
    within = np.isin(edges.first, core) & np.isin(edges.second, core)
    network: networkx.Graph = networkx.Graph()
    columns = (edges.first[within].tolist(), edges.second[within].tolist(), edges.strength[within].tolist())
    network.add_weighted_edges_from(zip(*columns, strict=True))
    found = networkx.community.louvain_communities(network, seed=0, threshold=1e-4) if within.any() else []
    groups = sorted((sorted(group) for group in found), key=lambda group: (-len(group), group[0]))
    return [group for group in groups if len(group) >= SMALLEST_COMMUNITY][:LARGEST_COUNT]


def _affinity(documents: csr_array, membership: csr_array) -> np.ndarray:
    """How much each term's documents are about each community, whose rare members say more than its common ones."""
    rarity = np.log((documents.shape[1] + 1) / np.maximum(sizes(documents), 1))
    about = (documents.T @ membership.multiply(rarity[:, None])).toarray()
    about /= np.maximum(about.sum(axis=1, keepdims=True), 1e-9)
    return np.round(documents @ (about / np.sqrt(np.maximum(about.sum(axis=0), 1e-9))), 6)


def _inner(edges: Edges, home: np.ndarray) -> np.ndarray:
    return np.where(home[edges.first] == home[edges.second], edges.strength, 0)
