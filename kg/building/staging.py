"""Replacing a graph folder's contents atomically. Until the manifest is swapped, readers see only the old graph."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from extractors.errors import FileError
from kg.building.cache import Cache
from kg.building.pieces import NOTHING, Order, Piece, Writer
from kg.building.record import Record
from kg.building.workers import Workers
from kg.model.vocabulary import MANIFEST
from kg.sources.curation import CURATIONS
from kg.sources.modifiers import MODIFIERS
from kg.store.embedded import OXIGRAPH
from kg.store.folder import WORKSPACE, Edition, current_edition, digest_of
from kg.store.shelf import Shelf, shelf

_EDITION_FILE = re.compile(r"(?:triples|record)-[0-9a-f]{16}\.(?:nt|json)\.gz|index-[0-9a-f]{16}|\.reindex-\w+")


class Staging:
    """The next edition of a graph. Call `start_writing`, `write` as often as need be, `written` and `publish`."""

    def __init__(self, folder: Path, scratch: Path, cache: Cache, shelve: Shelf) -> None:
        self.folder, self.scratch, self.cache, self.shelve = folder, scratch, cache, shelve
        self.index = scratch / "index"
        self.index.mkdir()
        self._thread = ThreadPoolExecutor(1)
        self._writing: list[Future] = []

    def start_writing(self, orders: Sequence[Order], record: Record | None, stamp: str, pool: Workers) -> None:
        """The first orders show whether the graph of the `record` is worth amending."""
        earlier = record.earlier(current_edition(self.folder), stamp) if record else NOTHING
        self._writer = Writer(self.scratch / "pieces", earlier if earlier.suits(orders) else NOTHING, pool, orders)
        self.write(orders)

    def write(self, orders: Iterable[Order]) -> None:
        """On another thread, after the earlier ones."""
        self._writing.append(self._thread.submit(self._writer.write, orders))

    def written(self) -> dict[str, Piece]:
        """Wait for all the pieces."""
        for each in self._writing:
            each.result()
        return self._writer.pieces

    def publish(self, settings: dict[str, Any], record: Record) -> None:
        stored = self._thread.submit(self._writer.make_store, self.index / OXIGRAPH)
        with self._writer.file.open("rb+") as triples:
            edition = Edition(self.folder, digest_of(triples), settings)
            os.fsync(triples.fileno())
        recorded, manifest = self._saved("record", record.packed()), self._saved(MANIFEST, edition.manifest().encode())
        stored.result()
        if edition.index.exists():  # The same triples as before. A reader that misses the index rebuilds it.
            edition.index.rename(self.scratch / "replaced")
        self.index.rename(edition.index)
        self._writer.file.replace(edition.triples)
        recorded.replace(edition.record)
        manifest.replace(self.folder / MANIFEST)
        for path in (*self.folder.iterdir(), *edition.record.parent.iterdir()):
            if _EDITION_FILE.fullmatch(path.name) and path not in (edition.triples, edition.index, edition.record):
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()
        self.cache.forget_unused()

    def _saved(self, name: str, content: bytes) -> Path:
        with (self.scratch / name).open("wb") as out:
            out.write(content)
            out.flush()
            os.fsync(out.fileno())
        return self.scratch / name

    def close(self) -> None:
        if hasattr(self, "_writer"):
            self._writer.is_stopped = True
        self._thread.shutdown()


def _may_precede(file: Path) -> bool:
    """Whether a file may lie in a new graph's folder: the user's lists, an editor's lock, a desktop's notes."""
    return file.name.removeprefix(".~lock.").removeprefix("~$").removesuffix("#") in (
        *CURATIONS,
        MODIFIERS,
        ".DS_Store",
    )


@contextmanager
def staged(folder: Path) -> Iterator[Staging]:
    workspace = folder / WORKSPACE
    is_ours = workspace.is_dir() or (folder / MANIFEST).is_file()
    if folder.exists() and not is_ours and (not folder.is_dir() or not all(map(_may_precede, folder.iterdir()))):
        raise FileError(f"{folder} exists and is not a graph, so it was left alone. Choose another -o.", folder)
    created = workspace if folder.exists() else folder
    try:
        workspace.mkdir(parents=True, exist_ok=True)
        with FileLock(workspace / "lock", blocking=False), closing(Cache(workspace / "cache.sqlite")) as cache:
            scratch = workspace.absolute() / "staging"
            shutil.rmtree(scratch, ignore_errors=True)
            try:
                scratch.mkdir()
                (workspace / ".gitignore").write_text("*\n")
                with shelf(scratch) as shelve, closing(Staging(folder, scratch, cache, shelve)) as staging:
                    yield staging
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
                nothing_to_resume = not is_ours and not (folder / MANIFEST).exists() and not cache.has_committed
                if nothing_to_resume:
                    shutil.rmtree(created, ignore_errors=True)
    except Timeout:
        raise FileError(f"Another build is writing {folder}. Wait for it to finish.", folder) from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(f"Cannot build {folder}: {cause}. Any graph that was there is unchanged.", folder) from error
