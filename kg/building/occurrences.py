"""The second pass: where the chosen terms occur, which of their definitions is best, and what else is attested."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.spotting import Spotter
from extractors.text import Definition
from kg.building.corpus import Corpus
from kg.building.findings import Findings, Mentions
from kg.building.inventory import Inventory
from kg.document import Document


class Defined(NamedTuple):
    """A term's definition, where it stands, and the rows of the terms that it uses."""

    text: str
    document: str
    sentence: int
    evidence: str
    confidence: float
    genus: str
    uses: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Occurrences:
    """Mention `i` is of the inventory's row `terms[i]`, in the corpus's sentence `sentences[i]`."""

    documents: int
    terms: NDArray[np.intc]
    sentences: NDArray[np.intc]
    document_of: NDArray[np.intc]
    definitions: dict[int, Defined]
    attested: set[str]


# Called with each document, its findings, and the rows of the terms in each of its sentences.
OnDocument = Callable[[Document, Findings, Sequence[Sequence[int]]], None]


def find_occurrences(corpus: Corpus, inventory: Inventory, wanted: Iterable[str], emit: OnDocument) -> Occurrences:
    """`attested` will be those of the keys `wanted`, and of the inventory's spotted keys, that the text holds."""
    spotter = Spotter([*wanted, *inventory.spotted])
    terms, sentences, document_of = array("i"), array("i"), array("i")
    definitions: dict[int, Defined] = {}
    attested: set[str] = set()
    for number, (document, findings) in enumerate(corpus):
        spotted = set(spotter.spot(" \n ".join(findings.sentence_keys)))
        attested |= spotted
        starts = [start for start, _ in findings.sentences]
        rows = _rows_by_sentence(findings, starts, inventory)
        if not inventory.spotted.keys().isdisjoint(spotted):
            for own, key in zip(rows, findings.sentence_keys, strict=True):
                own += [inventory.spotted[found] for found in spotter.spot(key) if found in inventory.spotted]
        for own in rows:
            terms.extend(own)
            sentences.extend([len(document_of)] * len(own))
            document_of.append(number)
        _keep_best(definitions, document, findings, starts, inventory.counted[0])
        emit(document, findings, rows)
    columns = np.asarray(terms), np.asarray(sentences), np.asarray(document_of)
    return Occurrences(corpus.noun_pairs.texts, *columns, definitions, attested)


def _rows_by_sentence(findings: Findings, starts: list[int], inventory: Inventory) -> list[list[int]]:
    rows: list[list[int]] = [[] for _ in starts]
    for mentions, row_of in zip(findings.mentions, inventory.counted, strict=False):
        for row, start in zip(map(row_of.get, mentions.keys), mentions.starts, strict=True):
            if row is not None:
                rows[bisect_right(starts, start) - 1].append(row)
    return rows


def _keep_best(
    best: dict[int, Defined], document: Document, findings: Findings, starts: list[int], row_of: dict[str, int]
) -> None:
    spans: list[tuple[int, int, int]] | None = None
    for found in findings.definitions:
        row = row_of.get(found.key)
        if row is None or (row in best and best[row].confidence >= found.confidence):
            continue
        if spans is None:
            spans = _outermost(findings.mentions[0], row_of)
        within = spans[bisect_left(spans, (found.start,)) : bisect_left(spans, (found.end,))]
        uses = tuple(sorted({used for _, _, used in within} - {row}))
        sentence = bisect_right(starts, found.at) - 1
        text = _text(document, found)
        best[row] = Defined(text, document.id, sentence, found.evidence, found.confidence, found.genus, uses)


def _text(document: Document, found: Definition) -> str:
    start, end = found.start - document.body_start, found.end - document.body_start
    return " ".join((document.body[max(start, 0) : end] if end > 0 else document.title).split())


def _outermost(mentions: Mentions, row_of: dict[str, int]) -> list[tuple[int, int, int]]:
    """In order, the mentions that lie in no longer one: "monoidal category" uses "category" only indirectly."""
    columns = zip(mentions.starts, mentions.ends, mentions.keys, strict=True)
    kept, reach = [], (0, 0)
    for start, back, row in sorted((start, -end, row_of[key]) for start, end, key in columns if key in row_of):
        if -back > reach[1] or (start, -back) == reach:
            kept.append((start, -back, row))
            reach = (start, -back)
    return kept
