"""The first pass: each document is examined, or found in the cache, and set aside on disk. Only tallies are held."""

import hashlib
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import cloudpickle
import msgspec

from extractors.errors import MathkgError
from extractors.tally import Tally
from kg.building.cache import Cache
from kg.building.examining import Job, examine, merge_tallies, unpack
from kg.building.workers import Workers, workers
from kg.model.document import Document, Problem
from kg.model.findings import Findings

# Enough to make the cost of a task negligible, and little enough to share 755 abstracts between two cores.
BATCH_CHARACTERS = 100_000
# Below this many batches, starting processes costs more than it saves.
BATCHES_FOR_PROCESSES = 3
TASKS_PER_WORKER = 4
# Tallies are merged as in a tree of this width, so each count is added only a few times.
MERGE_WIDTH = 16


@dataclass(frozen=True, slots=True)
class Corpus:
    """`tallies` are the extractors'; `keywords` the authors', each distinct spelling once."""

    spool: Path
    tallies: list[Tally]
    noun_pairs: Tally
    spoken: Tally
    keywords: list[str]
    reused: int

    def __iter__(self) -> Iterator[tuple[Document, Findings]]:
        with self.spool.open("rb") as spool:
            while spool.peek(1):
                documents, packed = pickle.load(spool)
                yield from zip(documents, map(unpack, packed), strict=True)


def examine_corpus(
    documents: Iterable[Document],
    job: Job,
    cache: Cache,
    spool: Path,
    *,
    jobs: int | None,
    scheduler: str | None,
    on_documents: Callable[[int], None],
    before_waiting: Callable[[], object],
    left_out: list[Problem],
) -> Corpus:
    """`before_waiting` is called before each wait for the workers. `left_out` fills as the documents are read."""
    batches = _batches(documents)
    if not (first := list(islice(batches, BATCHES_FOR_PROCESSES))):
        why = f" {len(left_out)} left out, the first being {': '.join(left_out[0])}" if left_out else ""
        raise MathkgError(f"The sources hold no documents with any text.{why}")
    small = len(first) < BATCHES_FOR_PROCESSES and jobs is None
    keywords: dict[str, None] = {}
    levels: list[list[list[Tally]]] = [[]]
    done = reused = 0
    with workers(1 if small else jobs, scheduler) as pool, spool.open("wb") as out:
        for batch, packed, tallies, cached in _examined(chain(first, batches), job, cache, pool, before_waiting):
            pickle.dump((batch, packed), out)
            keywords.update(dict.fromkeys(keyword for document in batch for keyword in document.keywords))
            _carry(levels, tallies, pool)
            done, reused = done + len(batch), reused + cached
            on_documents(done)
        *totals, pairs, spoken = pool.merge(merge_tallies, list(chain.from_iterable(levels))).result()
    return Corpus(spool, totals, pairs, spoken, sorted(keywords), reused)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.body) + len(document.title)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _examined(
    batches: Iterator[list[Document]], job: Job, cache: Cache, pool: Workers, before_waiting: Callable[[], object]
) -> Iterator[tuple[list[Document], list[bytes], list[Tally], int]]:
    """Each batch in order, with its packed findings, its tallies, and how many of its documents were cached."""
    fingerprint, pickled = job.fingerprint(), cloudpickle.dumps(job)
    pending: deque[tuple[list[Document], list[str | None], Future]] = deque()
    while True:
        for batch in islice(batches, TASKS_PER_WORKER * pool.size - len(pending) if pool.size > 1 else 1):
            texts = [document.text() for document in batch]
            keys = [hashlib.sha256(fingerprint + msgspec.msgpack.encode(text)).hexdigest()[:32] for text in texts]
            items = [cache.get(key, text) for key, text in zip(keys, texts, strict=True)]
            new = [None if isinstance(item, bytes) else key for key, item in zip(keys, items, strict=True)]
            pending.append((batch, new, pool.examine(examine, pickled, items)))
        if not pending:
            return
        before_waiting()
        batch, new, future = pending.popleft()
        packed, tallies = future.result()
        cache.update((key, found) for key, found in zip(new, packed, strict=True) if key)
        cache.commit()
        yield batch, packed, tallies, new.count(None)


def _carry(levels: list[list[list[Tally]]], tallies: list[Tally], pool: Workers) -> None:
    """Add to the lowest level; a full level merges into one entry of the next."""
    for level in levels:
        level.append(tallies)
        if len(level) < MERGE_WIDTH:
            return
        tallies = pool.merge(merge_tallies, level.copy()).result()
        level.clear()
    levels.append([tallies])
