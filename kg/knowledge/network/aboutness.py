"""How much each passage is about each concept. An abstract is one passage, and a longer text is cut into several."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from extractors.termhood.background import load_background
from kg.knowledge.census import Census
from kg.knowledge.network.incidence import Marks, Rows, scaled, sizes

LONGEST_PASSAGE = 14
# A title counts so often in its document's first passage, and once in the others.
TITLE = 3
# With so many sentences that use it, a passage is half about a concept.
HALF_ABOUT = 2.5
# What a use within a longer name counts for. A "Grothendieck topos" is a topos, but an everyday word changes its
# sense: a "crossed module" is no module, and a "model category" no model. A word that seldom stands alone, such as
# "homotopy", is mostly a modifier, and counts for less.
NESTED, NESTED_EVERYDAY = 0.7, 0.1


class Aboutness(NamedTuple):
    """`about` has a row for each concept and a column for each passage, from 0 to 1. `everyday` marks the rows."""

    about: csr_array
    document_of: Rows
    everyday: Marks


def aboutness(census: Census, concepts: Sequence[int], inside: Marks, titled: Marks) -> Aboutness:
    """Only the given rows have entries, and only in the passages of documents that are `inside` the domain."""
    weights, document_of = _passages(census.document_of, titled)
    everyday = load_background().are_english(census.keys)
    kept = np.isin(np.arange(len(everyday)), concepts)
    alone = sizes(census.incidence.whole) / np.maximum(sizes(census.incidence.sentences), 1)
    nested = kept * np.where(everyday, NESTED_EVERYDAY, np.minimum(2 * alone, NESTED))
    uses = scaled(census.incidence.sentences, nested) + scaled(census.incidence.whole, kept - nested)
    about = scaled(uses @ weights, columns=inside[document_of])
    about.eliminate_zeros()
    about.data /= about.data + HALF_ABOUT
    return Aboutness(about, document_of, everyday)


def _passages(document_of: Rows, titled: Marks) -> tuple[csr_array, Rows]:
    """The weight of each sentence in each passage, and the document of each passage."""
    lengths = np.bincount(document_of, minlength=len(titled))
    parts = -(-lengths // LONGEST_PASSAGE)
    starts, first_parts = np.cumsum(lengths) - lengths, np.cumsum(parts) - parts
    sentences, owner = np.arange(len(document_of)), np.repeat(np.arange(len(titled)), parts)
    place = sentences - starts[document_of]
    passage = first_parts[document_of] + place * parts[document_of] // lengths[document_of]
    weights = np.r_[np.where((place == 0) & titled[document_of], TITLE - 1, 1), titled[owner]].astype(np.float32)
    cells = np.r_[sentences, starts[owner]], np.r_[passage, np.arange(len(owner))]
    return csr_array((weights, cells), (len(sentences), len(owner))), owner
