"""The second pass: where the chosen terms occur, what is said of them, and what else is attested."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, compress

import numpy as np

from extractors.language.spotting import Spotter
from kg.building.corpus import Corpus
from kg.building.gathering import Gatherer, Span
from kg.knowledge.inventory import Inventory
from kg.knowledge.network.words import WordCounter
from kg.knowledge.occurrences import Occurrences
from kg.model.document import Document
from kg.model.findings import Findings, Mentions

OnDocument = Callable[[Document, Findings], None]


def find_occurrences(corpus: Corpus, inventory: Inventory, wanted: Iterable[str], emit: OnDocument) -> Occurrences:
    """`attested` will be those of the keys `wanted`, and of the inventory's spotted keys, that the text holds."""
    spotter = Spotter([*wanted, *inventory.spotted])
    terms, sentences, whole, document_of = array("i"), array("i"), array("b"), array("i")
    gatherer = Gatherer(inventory.row_of)
    uses: Counter[str] = Counter()
    documents: Counter[str] = Counter()
    words = WordCounter()
    for number, (document, findings) in enumerate(corpus):
        starts = [start for start, _ in findings.sentences]
        spans, *others = map(_spans, findings.mentions, inventory.counted)
        outermost, spoken = _outermost(spans), _spans(findings.mentions[-1], inventory.spoken)
        found = [(bisect_right(starts, start) - 1, row) for start, _, row in chain(spans, spoken, *others)]
        spotted = list(spotter.spot("".join(findings.sentence_keys)))
        if not inventory.spotted.keys().isdisjoint(spotted):
            found += _spotted(findings, spotter, inventory.spotted)
        uses.update(spotted)
        documents.update(set(spotted))
        words.add(findings.sentences_by_word)
        terms.extend([row for _, row in found])
        sentences.extend([sentence + len(document_of) for sentence, _ in found])
        whole.extend(outermost + [True] * len(spoken) + [False] * (len(found) - len(spans) - len(spoken)))
        document_of.extend([number] * len(starts))
        gatherer.add(document, findings, list(compress(spans, outermost)) if findings.definitions else [])
        emit(document, findings)
    columns = np.asarray(terms), np.asarray(sentences), np.asarray(whole).astype(bool), np.asarray(document_of)
    attested = {key: (times, documents[key]) for key, times in uses.items()}
    return Occurrences(corpus.noun_pairs.texts, *columns, gatherer.said(), attested, words.words())


def _spans(mentions: Mentions, row_of: dict[str, int]) -> list[Span]:
    columns = zip(map(row_of.get, mentions.keys), mentions.starts, mentions.ends, strict=True)
    return sorted({(start, -end, row) for row, start, end in columns if row is not None})


def _outermost(spans: list[Span]) -> list[bool]:
    """Which mentions lie in no longer one: "monoidal category" uses "category" only indirectly."""
    flags, opening, reach = [], 0, 0
    for start, back, _ in spans:
        if -back > reach:
            opening, reach = start, -back
        flags.append(start == opening and -back == reach)
    return flags


def _spotted(findings: Findings, spotter: Spotter, row_of: dict[str, int]) -> list[tuple[int, int]]:
    found = ((sentence, key) for sentence, text in enumerate(findings.sentence_keys) for key in spotter.spot(text))
    return [(sentence, row_of[key]) for sentence, key in found if key in row_of]
