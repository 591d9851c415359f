"""The corpus's tallies. Those of its parts are split by name and wait on disk, so each range of names merges alone."""

import pickle
from collections.abc import Sequence
from typing import NamedTuple

from extractors.identity import choose_label
from extractors.tally import Tally, forms_by_key, join, merge, split, tally
from kg.building.corpus import Corpus
from kg.building.examining import unpack
from kg.building.workers import Workers
from kg.model.findings import Counted
from kg.store.shelf import Shelf

# They divide English terms about evenly.
BOUNDS = ("b", "co", "cop", "di", "f", "g", "in", "m", "n", "pr", "r", "si", "t")


class Tallies(NamedTuple):
    """Of the noun pairs, only each one's label is wanted."""

    extractors: list[Tally]
    pair_labels: dict[str, str]
    spoken: Tally


def tally_corpus(corpus: Corpus, pool: Workers, shelve: Shelf) -> Tallies:
    groups = (([batch.findings() for batch in group],) for group in corpus.groups())
    parts = [list(map(shelve, ranges)) for ranges in pool.map(_tally, groups)]
    merged = pool.map(_merge, (([part() for part in own],) for own in zip(*parts, strict=True)))
    extractors, labels, spoken = zip(*merged, strict=True)
    pairs = {key: label for own in labels for key, label in own.items()}
    return Tallies(list(map(join, zip(*extractors, strict=True))), pairs, join(spoken))


def _tally(batches: Sequence[bytes]) -> list[bytes]:
    """For each range of names, a pickled tally for each entry of `Counted.mentions`."""
    texts = [unpack(findings, Counted) for batch in batches for findings in pickle.loads(batch)]
    words = sum(text.words for text in texts)
    tallies = (tally(mentions, words) for mentions in zip(*(text.mentions for text in texts), strict=True))
    return list(map(pickle.dumps, zip(*(split(each, BOUNDS) for each in tallies), strict=True)))


def _merge(parts: Sequence[bytes]) -> Tallies:
    by_kind = zip(*map(pickle.loads, parts), strict=True)
    *extractors, pairs, spoken = (own[0] if len(own) == 1 else merge(own) for own in by_kind)
    labels = {key: choose_label(forms) for key, forms in forms_by_key(pairs, pairs.keys).items()}
    return Tallies(extractors, labels, spoken)
