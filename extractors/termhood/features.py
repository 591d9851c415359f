"""The scorer's view of each candidate: named columns of numbers, in groups."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.termhood import cues as cue
from extractors.termhood.background import PHRASE_COLUMNS, WORD_COLUMNS, Background

if TYPE_CHECKING:
    from extractors.tally import Tally

GROUPS = ("corpus", "frequency", "markup", "context", "shape", "nesting", "words", "background")
# Cues for which one sighting in many tells more than a share does.
_COUNTED = (
    cue.TITLE | cue.WHOLE_IN_TITLE | cue.HEADING | cue.EMPHASISED | cue.DEFINED | cue.WEAKLY_DEFINED | cue.GENUS
    | cue.OPENING | cue.WHOLE | cue.PLURAL | cue.AFTER_A | cue.AFTER_NOTION_OF | cue.AFTER_NAMING | cue.AFTER_STUDY
)  # fmt: skip
_ENDINGS = (("ity", "ness"), ("tion", "sion", "ment"), ("oid", "ism", "ology"), ("ing",), ("ed",), ("or", "er"))
# Past the largest training corpora, size is not allowed to move a score.
_MOST_TEXTS, _MOST_WORDS = 2_000, 1_000_000
_BYTES_IN_MEMORY = 2**25


class Column(NamedTuple):
    group: str
    name: str
    values: NDArray[np.generic] | float


def feature_matrix(tally: "Tally", background: Background) -> NDArray[np.float32]:
    """One row for each key of a tally that is not empty."""
    [matrix] = feature_batches(tally, background, len(tally.keys))
    return matrix


def feature_batches(tally: "Tally", background: Background, rows: int) -> Iterator[NDArray[np.float32]]:
    """That matrix, so many `rows` at a time. A column depends on all the keys, so large ones wait on disk."""
    size, places = len(tally.keys), []
    with SpooledTemporaryFile(_BYTES_IN_MEMORY) as file:
        for column in columns(tally, background):
            places.append(file.tell())
            file.write(np.full(size, column.values, np.float32).data)
        for first in range(0, size, rows):
            batch = np.empty((len(places), min(rows, size - first)), np.float32)
            for place, values in zip(places, batch, strict=True):
                file.seek(place + first * values.itemsize)
                file.readinto(values.data)
            yield batch.T


def cue_counts(tally: "Tally", bits: int) -> NDArray[np.int32]:
    """How often each key's mentions had one of some cues."""
    places = [place for place in range(tally.cues.shape[1]) if bits >> place & 1]
    return tally.cues[:, places[0]] if len(places) == 1 else tally.cues[:, places].sum(1, np.int32)


def columns(tally: "Tally", background: Background) -> Iterator[Column]:
    seen = background.phrases(tally.keys)
    lengths = np.array([key.count(" ") + 1 for key in tally.keys])
    yield from _corpus(tally)
    yield from _frequency(tally)
    yield from _cues(tally)
    yield from _nesting(tally, seen[:, 0])
    yield from _words(tally, lengths, background)
    yield from (Column("background", name, values) for name, values in zip(PHRASE_COLUMNS, seen.T, strict=True))
    yield Column("background", "seen", seen[:, 0] > 0)
    # In a field that the background does not cover, being unseen says little.
    pairs = (lengths == 2) & (cue_counts(tally, cue.WHOLE) > 0)
    uses = np.sqrt(tally.frequency[pairs])
    coverage = float((uses @ (seen[pairs, 0] > 0) + 1) / (uses.sum() + 2))
    yield Column("background", "coverage", coverage)
    yield Column("background", "unseen though covered", coverage * (seen[:, 0] == 0))


def _corpus(tally: "Tally") -> Iterator[Column]:
    def per_thousand_words(bit: int) -> float:
        return float(np.log1p(1000 * cue_counts(tally, bit).sum() / max(tally.words, 1)))

    yield Column("corpus", "texts", np.log(min(tally.texts, _MOST_TEXTS)))
    yield Column("corpus", "words", np.log1p(min(tally.words, _MOST_WORDS)))
    yield Column("corpus", "definitions", per_thousand_words(cue.DEFINED))
    yield Column("corpus", "titled", float(cue_counts(tally, cue.TITLE).any()))


def _frequency(tally: "Tally") -> Iterator[Column]:
    yield Column("frequency", "mentions", np.log(tally.frequency))
    yield Column("frequency", "once", tally.frequency == 1)
    yield Column("frequency", "documents", np.log(tally.documents))
    yield Column("frequency", "share of documents", tally.documents / (tally.texts + 5))
    yield Column("frequency", "peak", np.log(tally.peak))
    yield Column("frequency", "burst", np.log(tally.frequency / tally.documents))
    yield Column("frequency", "earliness", np.log1p(tally.weight))
    yield Column("frequency", "mean earliness", tally.weight / tally.frequency)


def _cues(tally: "Tally") -> Iterator[Column]:
    for place, name in enumerate(cue.NAMES):
        bit = 1 << place
        group = "markup" if bit < cue.WHOLE else "context" if bit < cue.ADJECTIVE else "shape"
        counts = cue_counts(tally, bit).astype(np.float32)
        yield Column(group, name, counts / tally.frequency)
        if bit & _COUNTED:
            yield Column(group, f"ever {name}", counts > 0)
            yield Column(group, f"times {name}", np.log1p(counts))


def _nesting(tally: "Tally", seen: NDArray[np.float32]) -> Iterator[Column]:
    """How a phrase stands to those one word shorter and one word longer."""
    size = len(tally.keys)
    row = dict(zip(tally.keys, count()))
    frequency = tally.frequency.astype(np.float64)
    shorter = {
        "left": (key.partition(" ")[2] for key in tally.keys),
        "right": (key.rpartition(" ")[0] for key in tally.keys),
    }
    for side, keys in shorter.items():
        parent = np.array([row.get(key, -1) for key in keys])
        has = parent >= 0
        yield Column("nesting", f"{side} parent", has)
        yield Column("nesting", f"{side} parent's mentions", has * np.log(frequency[parent]))
        yield Column("nesting", f"share of {side} parent", has * frequency / frequency[parent])
        yield Column("nesting", f"{side} extensions", np.log1p(np.bincount(parent[has], minlength=size)))
        commonest, best_known = np.zeros(size), np.zeros(size, np.float32)
        np.maximum.at(commonest, parent[has], frequency[has])
        np.maximum.at(best_known, parent[has], seen[has])
        yield Column("nesting", f"commonest {side} extension", np.minimum(commonest / frequency, 1))
        yield Column("background", f"{side} parent seen", has * seen[parent])
        yield Column("background", f"{side} extension seen", best_known)


def _words(tally: "Tally", lengths: NDArray[np.int64], background: Background) -> Iterator[Column]:
    def words() -> Iterator[list[str]]:
        return (key.strip("$").split(" ") for key in tally.keys)

    vocabulary: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(vocabulary.__getitem__, chain.from_iterable(words())), np.int64)
    firsts = np.cumsum(lengths) - lengths
    heads = firsts + np.array([each.index("of", 1) - 1 if "of" in each[1:] else len(each) - 1 for each in words()])
    longer = lengths > 1
    table = background.words(list(vocabulary))[ids]
    yield from (Column("shape", f"{size} words", lengths == size) for size in (1, 2, 3))
    yield Column("shape", "length", np.minimum(lengths, 8))
    for endings in _ENDINGS:
        yield Column(
            "shape", f"ends in {endings[0]}", np.array([word.endswith(endings) for word in vocabulary])[ids[heads]]
        )
    for name, values in zip(WORD_COLUMNS, table.T, strict=True):
        yield Column("words", f"head's {name}", values[heads] * longer)
        yield Column("words", f"lone word's {name}", values[heads] * ~longer)
        yield Column("words", f"first word's {name}", values[firsts] * longer)
        yield Column("words", f"last word's {name}", values[firsts + lengths - 1] * (heads < firsts + lengths - 1))
        yield Column("words", f"least {name}", np.minimum.reduceat(values, firsts))
        yield Column("words", f"most {name}", np.maximum.reduceat(values, firsts))
    # Whether the phrases that share its head or its first word are themselves used as things.
    as_thing = (cue_counts(tally, cue.PLURAL) + cue_counts(tally, cue.AFTER_A) + cue_counts(tally, cue.DEFINED)) > 0
    for name, places in (("head", heads), ("first word", firsts)):
        family = np.bincount(ids[places], longer, len(vocabulary))
        uses = np.bincount(ids[places], longer * tally.frequency, len(vocabulary))
        things = np.bincount(ids[places], longer * as_thing, len(vocabulary))
        yield Column("nesting", f"phrases with its {name}", np.log1p(family)[ids[places]])
        yield Column("nesting", f"reuse of its {name}", np.log((uses + 1) / (family + 1))[ids[places]])
        yield Column("nesting", f"things with its {name}", ((things + 1) / (family + 2))[ids[places]])
