"""The triples file is a series of pieces, each a gzip member. Workers write and index only those that have changed."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import zstandard
from zlib_ng import gzip_ng

from kg.building.stamps import digest_of
from kg.building.workers import Workers
from kg.model.chunks import chunks
from kg.model.vocabulary import Iris
from kg.store.indexing import Run, Runs, run_of

# Higher levels make N-Triples no smaller.
COMPRESSION = 5
PIECE_CHARACTERS, PIECE_TRIPLES = 2_000_000, 15_000
# A task's triples are sorted in memory. Fewer tasks leave less to merge, and more share the work better.
LEAST_A_TASK, MOST_A_TASK, TASKS_A_WORKER = 30_000, 200_000, 5


class Order(NamedTuple):
    """A piece to be written, of about so many `triples`. Its `key` changes with them.

    Its `name`, which starts with a word for its kind, does not. `prepare` makes the function that gives a worker its
    text.
    """

    name: str
    key: str
    triples: int
    prepare: Callable[[], Callable[[], bytes]]


class Piece(NamedTuple):
    """The bytes `start:stop` of a triples file."""

    key: str
    triples: int
    start: int
    stop: int


class Earlier(NamedTuple):
    """An edition to start from: its triples file, with its pieces by name, and its store."""

    triples: Path
    pieces: Mapping[str, Piece]
    store: Path | None

    def has(self, order: Order) -> bool:
        return order.name in self.pieces and self.pieces[order.name].key == order.key

    def suits(self, orders: Sequence[Order]) -> bool:
        """Whether amending it pays: whether these orders, which are of one kind, keep most pieces of that kind."""
        kind = orders[0].name.partition(" ")[0]
        return 2 * sum(map(self.has, orders)) >= sum(name.partition(" ")[0] == kind for name in self.pieces)

    def member(self, name: str) -> bytes:
        piece = self.pieces[name]
        with self.triples.open("rb") as file:
            file.seek(piece.start)
            return file.read(piece.stop - piece.start)


NOTHING = Earlier(Path(), {}, None)


def orders_for(name: str, parts: Iterable[str]) -> Iterator[Order]:
    """For triples that must be written to see whether they have changed."""
    for number, chunk in enumerate(chunks(parts, PIECE_CHARACTERS, len)):
        text = "".join(chunk).encode()
        packed = zstandard.compress(text, level=1)
        yield Order(f"{name} {number}", digest_of(packed), _count(text), partial(partial, zstandard.decompress, packed))


def orders_of(write: Callable[..., str], iris: Iris, rows: Iterable[tuple], triples: int) -> Iterator[Order]:
    """For the text `write(iris, *row)` of each row, which has plain values and gives about so many `triples`."""
    rows = iter(rows)
    for number, chunk in enumerate(iter(lambda: list(islice(rows, PIECE_TRIPLES // triples)), [])):
        prepare: Callable = partial(partial, _text_of, write, iris, chunk)
        yield Order(f"{write.__name__} {number}", digest_of(iris, chunk), triples * len(chunk), prepare)


def _text_of(write: Callable[..., str], iris: Iris, rows: Iterable[tuple]) -> bytes:
    return "".join([write(iris, *row) for row in rows]).encode()


def _count(triples: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(triples, np.uint8) == ord("\n")))


class Writer:
    """Writes a triples file in a new `folder`, and then a store of the same triples, by amending the `earlier` one.

    The `first` orders show how large a task should be.
    """

    def __init__(self, folder: Path, earlier: Earlier, pool: Workers, first: Iterable[Order]) -> None:
        folder.mkdir()
        self.file, self._runs, self._earlier, self._pool = folder / "triples", Runs(folder), earlier, pool
        self.pieces: dict[str, Piece] = {}
        self.is_stopped = False
        self._write = partial(_write, folder=folder if pool.is_local else None)
        share = sum(map(self._cost, first)) // (TASKS_A_WORKER * pool.size)
        self._a_task = min(max(share, LEAST_A_TASK), MOST_A_TASK)

    def write(self, orders: Iterable[Order]) -> None:
        orders = takewhile(lambda _: not self.is_stopped, orders)
        tasks = map(self._start, chunks(orders, self._a_task, self._cost))
        with self.file.open("ab") as out:
            for chunk, (written, run) in self._pool.in_order(tasks):
                self._runs.add(run)
                fresh = iter(written)
                for order in chunk:
                    member, triples = self._kept(order.name) if self._earlier.has(order) else next(fresh)
                    self.pieces[order.name] = Piece(order.key, triples, out.tell(), out.tell() + len(member))
                    out.write(member)

    def make_store(self, store: Path) -> None:
        left = (name for name in self._earlier.pieces if name not in self.pieces)
        groups = chunks(left, self._a_task, lambda name: self._earlier.pieces[name].triples)
        for _, run in self._pool.map(self._write, (([], list(map(self._earlier.member, names))) for names in groups)):
            self._runs.add(run)
        triples = sum(piece.triples for piece in self.pieces.values())
        try:
            self._pool.submit_nearby(self._runs.merge, store, self._earlier.store, triples).result()
        except OSError:
            if not self._earlier.store:
                raise
            shutil.rmtree(store, ignore_errors=True)
            self._from_nothing().make_store(store)

    def _from_nothing(self) -> "Writer":
        """For an earlier store that cannot be amended: it is damaged, say, or Oxigraph has rebuilt it."""
        written = Earlier(self.file, self.pieces, None)

        def prepare(name: str) -> Callable[[], bytes]:
            return partial(gzip_ng.decompress, written.member(name))

        orders = [Order(name, each.key, each.triples, partial(prepare, name)) for name, each in self.pieces.items()]
        again = Writer(self.file.with_name("again"), NOTHING, self._pool, orders)
        again.write(orders)
        return again

    def _cost(self, order: Order) -> int:
        return 0 if self._earlier.has(order) else order.triples

    def _kept(self, name: str) -> tuple[bytes, int]:
        return self._earlier.member(name), self._earlier.pieces[name].triples

    def _start(self, chunk: list[Order]) -> tuple[list[Order], Future]:
        changed = [order for order in chunk if not self._earlier.has(order)]
        replaced = [self._earlier.member(order.name) for order in changed if order.name in self._earlier.pieces]
        return chunk, self._pool.submit(self._write, [order.prepare() for order in changed], replaced)


def _write(
    texts: Sequence[Callable[[], bytes]], replaced: Sequence[bytes], folder: Path | None
) -> tuple[list[tuple[bytes, int]], Run]:
    """Each piece with its number of triples, and the run that puts them in the place of those `replaced`."""
    written = []

    def write(make: Callable[[], bytes]) -> bytes:
        text = make()
        # With no time in a member, equal triples give equal bytes.
        written.append((gzip_ng.compress(text, COMPRESSION, mtime=0), _count(text)))
        return text

    return written, run_of(map(write, texts), list(map(gzip_ng.decompress, replaced)), folder)
