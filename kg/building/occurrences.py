"""The second pass: where the chosen terms occur, what is said of them, and what else is attested."""

import pickle
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.language.spotting import Spotter
from extractors.tally import Columns, Mentions
from kg.building.corpus import Corpus
from kg.building.examining import unpack
from kg.building.gathering import Gatherer
from kg.building.workers import Workers
from kg.knowledge.inventory import Inventory
from kg.knowledge.network.words import Words
from kg.knowledge.occurrences import Occurrences
from kg.model.findings import Findings
from kg.model.said import Said
from kg.sources.packing import Packed

Rows = Mapping[str, int]
# A place among several documents is a document's number, shifted by so many bits, plus a character's.
_SHIFT = 32


class _Sought(NamedTuple):
    """The tables of an `Inventory`, and the keys to attest."""

    counted: Sequence[Rows]
    spoken: Rows
    spotted: Rows
    row_of: Rows
    wanted: list[str]


class _Spans(NamedTuple):
    """Distinct mentions in order of place, the longest first."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    rows: NDArray[np.int64]


def find_occurrences(corpus: Corpus, inventory: Inventory, wanted: Iterable[str], pool: Workers) -> Occurrences:
    """`attested` will be those of the keys `wanted`, and of the inventory's spotted keys, that the text holds."""
    sought = pickle.dumps(_Sought(inventory.counted, inventory.spoken, inventory.spotted, inventory.row_of, [*wanted]))
    calls = (
        (sought, group[0].numbers.start, [each.documents() for each in group], [each.findings() for each in group])
        for group in corpus.groups()
    )
    parts: list[Occurrences] = []
    attested: dict[str, tuple[int, int]] = {}
    for part in pool.map(_in_group, calls):
        for key, (uses, documents) in part.attested.items():
            before = attested.get(key, (0, 0))
            attested[key] = before[0] + uses, before[1] + documents
        parts.append(replace(part, attested={}))
    firsts = accumulate((len(part.document_of) for part in parts), initial=0)
    return Occurrences(
        len(corpus.sources),
        np.concatenate([part.terms for part in parts]),
        np.concatenate([part.sentences + first for part, first in zip(parts, firsts, strict=False)]),
        np.concatenate([part.whole for part in parts]),
        np.concatenate([part.document_of for part in parts]),
        Said.joined(corpus.sources, [part.said for part in parts]),
        attested,
        Words.joined([part.words for part in parts]),
    )


@lru_cache(maxsize=1)
def _prepared(pickled: bytes) -> tuple[_Sought, Spotter]:
    sought = pickle.loads(pickled)
    return sought, Spotter([*sought.wanted, *sought.spotted])


def _in_group(pickled: bytes, first: int, batches: Sequence[bytes], their_findings: Sequence[bytes]) -> Occurrences:
    """Of the documents from the number `first` on. Sentences count from the first of these."""
    sought, spotter = _prepared(pickled)
    documents: list[Packed] = [document for batch in batches for document in pickle.loads(batch)]
    findings = [unpack(each, Findings) for batch in their_findings for each in pickle.loads(batch)]
    document_of = np.repeat(np.arange(len(findings)), [len(each.sentences) for each in findings])
    openings = np.array([start for each in findings for start, _ in each.sentences], np.int64) + (document_of << _SHIFT)

    *by_extractor, _, of_sayings = zip(*(each.mentions for each in findings), strict=True)
    spans, *others = map(_spans, by_extractor, sought.counted)
    outermost, spoken = _outermost(spans), _spans(of_sayings, sought.spoken)
    attested, spotted = _spot(findings, spotter, sought.spotted)
    every = spans, spoken, *others
    terms = np.concatenate([*(each.rows for each in every), spotted[:, 1]])
    sentences = np.concatenate(
        [*(np.searchsorted(openings, each.starts, "right") - 1 for each in every), spotted[:, 0]]
    )
    whole = np.zeros(len(terms), bool)
    whole[: len(spans.rows)] = outermost
    whole[len(spans.rows) :][: len(spoken.rows)] = True

    said = _said(first, documents, findings, _Spans(*(column[outermost] for column in spans)), sought.row_of)
    columns = terms.astype(np.intc), sentences.astype(np.intc), whole, (document_of + first).astype(np.intc)
    return Occurrences(len(findings), *columns, said, attested, Words.of([each.sentences_by_word for each in findings]))


def _spans(texts: Sequence[Mentions], row_of: Rows) -> _Spans:
    columns = Columns(texts)
    rows = np.fromiter(map(row_of.get, columns.keys, repeat(-1)), np.int64, len(columns.keys))[columns.spellings]
    starts = (columns.texts << _SHIFT) + columns["starts"]
    table = np.array([starts, starts + columns["lengths"], rows])[:, rows >= 0]
    table = table[:, np.lexsort((table[2], -table[1], table[0]))]
    return _Spans(*table[:, np.diff(table, prepend=-1).any(axis=0)])


def _outermost(spans: _Spans) -> NDArray[np.bool_]:
    """Which mentions lie in no longer one: "monoidal category" uses "category" only indirectly."""
    reach = np.maximum.accumulate(spans.ends)
    opening = np.maximum.accumulate(np.where(np.diff(reach, prepend=0) > 0, spans.starts, 0))
    return (spans.starts == opening) & (spans.ends == reach)


def _spot(findings: Sequence[Findings], spotter: Spotter, row_of: Rows) -> tuple[dict[str, tuple[int, int]], NDArray]:
    """The uses and documents of each key, and the sentence and row of each use of one that has a row."""
    found = [spotter.spot("".join(each.sentence_keys)) for each in findings]
    uses, documents = Counter(chain.from_iterable(found)), Counter(chain.from_iterable(map(set, found)))
    places, first = [], 0
    for each, keys in zip(findings, found, strict=True):
        if not row_of.keys().isdisjoint(keys):
            for sentence, text in enumerate(each.sentence_keys, first):
                places += [(sentence, row_of[key]) for key in spotter.spot(text) if key in row_of]
        first += len(each.sentences)
    return {key: (times, documents[key]) for key, times in uses.items()}, np.array(places, np.int64).reshape(-1, 2)


def _said(first: int, documents: Sequence[Packed], findings: Sequence[Findings], spans: _Spans, row_of: Rows) -> Said:
    gatherer = Gatherer(row_of)
    bounds = np.searchsorted(spans.starts, np.arange(len(documents) + 1) << _SHIFT).tolist()
    starts, rows = (spans.starts % (1 << _SHIFT)).tolist(), spans.rows.tolist()
    for place, (document, found) in enumerate(zip(documents, findings, strict=True)):
        own = slice(*bounds[place : place + 2] if found.definitions else [0])
        gatherer.add(first + place, document, found, list(zip(starts[own], rows[own], strict=True)))
    return gatherer.said()
