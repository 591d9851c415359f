"""The first pass: each document is examined, or found in the cache, and set aside on disk for the later passes."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple

import cloudpickle

from extractors.errors import MathkgError
from kg.building.cache import Cache
from kg.building.examining import Job, examine
from kg.building.stamps import digest_of
from kg.building.workers import Workers, here
from kg.model.chunks import chunks
from kg.model.document import Problem
from kg.model.said import Source
from kg.sources.packing import Packed
from kg.store.shelf import Shelf, Shelved

# Enough to make the cost of a task negligible, and little enough to share 755 abstracts between two cores.
BATCH_CHARACTERS = 100_000
# For the passes that spend only moments on a document.
GROUP_CHARACTERS = 1_000_000


class Batch(NamedTuple):
    """Some consecutive documents. `digest` changes with them or their findings, which are shelved as pickled lists."""

    numbers: range
    size: int
    digest: str
    documents: Shelved
    findings: Shelved


@dataclass(slots=True)
class Corpus:
    """What is held of the documents. `texts` has the digest of each one's text, and `bylines` its authors, by id.

    `keywords` are the authors'. `reused` counts the documents whose findings an earlier build had left.
    """

    batches: list[Batch] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    bylines: dict[str, tuple[str, ...]] = field(default_factory=dict)
    keywords: set[str] = field(default_factory=set)
    reused: int = 0

    def groups(self) -> Iterator[list[Batch]]:
        return chunks(self.batches, GROUP_CHARACTERS, lambda batch: batch.size)

    def add(self, documents: list[Packed], findings: list[bytes], stamp: str, shelve: Shelf) -> None:
        numbers = range(len(self.sources), len(self.sources) + len(documents))
        for number, document in zip(numbers, documents, strict=True):
            work = self.sources[-1].work if document.part_of else number
            self.sources.append(Source(document.id, document.title, work))
            self.texts[document.id] = document.text_digest.hex()
            self.keywords.update(document.keywords)
            if document.authors:
                self.bylines[document.id] = document.authors
        digest = digest_of(stamp, [document.content for document in documents])
        shelved = shelve(pickle.dumps(documents)), shelve(pickle.dumps(findings))
        self.batches.append(Batch(numbers, sum(map(_size, documents)), digest, *shelved))


def examine_corpus(
    documents: Iterable[Packed],
    job: Job,
    stamp: str,
    pool: Workers,
    cache: Cache,
    shelve: Shelf,
    on_documents: Callable[[int], None],
    left_out: Sequence[Problem],
) -> Corpus:
    """`stamp` changes with anything but a text that its findings depend on. `left_out` fills as they are read."""
    corpus, pickled = Corpus(), cloudpickle.dumps(job)
    examined: set[str] = set()

    def start(batch: list[Packed]) -> tuple[tuple[list[Packed], list[str], list[bytes | None]], Future]:
        keys = [stamp + document.text_digest.hex() for document in batch]
        cached = list(map(cache.get, keys))
        new = [document for document, found in zip(batch, cached, strict=True) if not found]
        return (batch, keys, cached), pool.submit(examine, pickled, new) if new else here(list)

    batches = chunks(documents, BATCH_CHARACTERS, _size, lambda document: document.id.encode())
    for (batch, keys, cached), results in pool.in_order(map(start, batches)):
        new = [key for key, found in zip(keys, cached, strict=True) if not found]
        cache.update(zip(new, results, strict=True))
        cache.commit()
        examined.update(new)
        fresh = iter(results)
        corpus.add(batch, [found or next(fresh) for found in cached], stamp, shelve)
        corpus.reused += sum(key not in examined for key in keys)
        on_documents(len(corpus.sources))
    if not corpus.sources:
        why = f" {len(left_out)} left out, the first being {': '.join(left_out[0])}" if left_out else ""
        raise MathkgError(f"The sources hold no documents with any text.{why}")
    return corpus


def _size(document: Packed) -> int:
    return document.size + len(document.title)
