"""Replacing a graph folder's contents atomically. Until the manifest is swapped, readers see only the old graph."""

import gzip
import os
import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pyoxigraph as ox
from filelock import FileLock, Timeout

from extractors.errors import FileError
from kg.building.cache import Cache
from kg.model.vocabulary import MANIFEST
from kg.sources.curation import CURATIONS
from kg.store.embedded import OXIGRAPH
from kg.store.folder import Edition, digest_of
from kg.store.seal import seal

# Marks a folder as ours even if its first build never finished.
WORKSPACE = ".mathkg"
_EDITION_FILE = re.compile(r"triples-[0-9a-f]{16}\.nt\.gz|index-[0-9a-f]{16}|\.reindex-\w+")
# Indexing this many characters of N-Triples at a time bounds its memory, and lets it run beside the build.
PIECE_CHARACTERS = 32_000_000


class Staging:
    """The next edition of a graph. Other threads compress and index the triples as they are written."""

    def __init__(self, folder: Path, scratch: Path, cache: Cache, thread: ThreadPoolExecutor) -> None:
        self.folder, self.scratch, self.cache, self._thread = folder, scratch, cache, thread
        self.index = scratch / "index"
        self.index.mkdir(parents=True)
        self.triples = 0
        self._store = ox.Store(str(self.index / OXIGRAPH))
        self._file = scratch / "triples"
        self._piece: list[str] = []
        self._size = 0
        self._stored: list[Future] = []
        self._appended = thread.submit(self._file.touch)

    def write(self, lines: str) -> None:
        self._piece.append(lines)
        self._size += len(lines)
        if self._size >= PIECE_CHARACTERS:
            self.flush()

    def write_all(self, parts: Iterable[str]) -> None:
        for lines in parts:
            self.write(lines)

    def flush(self) -> None:
        piece = "".join(self._piece).encode()
        self._piece, self._size = [], 0
        self.triples += piece.count(b"\n")
        while len(self._stored) > 2:
            self._stored.pop(0).result()
        self._stored.append(self._thread.submit(self._store.bulk_load, piece, ox.RdfFormat.N_TRIPLES, lenient=True))
        self._appended.result()
        self._appended = self._thread.submit(self._append, piece)

    def _append(self, piece: bytes) -> None:
        # A gzip file may have several members; with no time in them, equal triples give equal bytes.
        with self._file.open("ab") as out:
            out.write(gzip.compress(piece, compresslevel=2, mtime=0))

    def publish(self, settings: dict[str, Any]) -> None:
        self.flush()
        self._appended.result()
        with self._file.open("rb+") as triples:
            edition = Edition(self.folder, digest_of(triples), settings)
            os.fsync(triples.fileno())
        manifest = self.scratch / MANIFEST
        with manifest.open("w", encoding="utf-8") as out:
            out.write(edition.manifest())
            out.flush()
            os.fsync(out.fileno())
        while self._stored:
            self._stored.pop().result()
        self._store.optimize()  # Merging the pieces nearly halves the time of queries.
        del self._store
        seal(self.index / OXIGRAPH)
        if edition.index.exists():  # The same triples as before. A reader that misses the index rebuilds it.
            edition.index.rename(self.scratch / "replaced")
        self.index.rename(edition.index)
        self._file.replace(edition.triples)
        manifest.replace(self.folder / MANIFEST)
        for path in self.folder.iterdir():
            if _EDITION_FILE.fullmatch(path.name) and path not in (edition.triples, edition.index):
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()
        self.cache.forget_unused()


def _may_precede(file: Path) -> bool:
    """Whether a file may lie in a folder before its first build: a curation, its editor's lock, a desktop's notes."""
    return file.name.removeprefix(".~lock.").removeprefix("~$").removesuffix("#") in (*CURATIONS, ".DS_Store")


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
            scratch = workspace / "staging"
            shutil.rmtree(scratch, ignore_errors=True)
            try:
                with ThreadPoolExecutor(3) as thread:
                    yield Staging(folder, scratch, cache, thread)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
                nothing_to_resume = not is_ours and not (folder / MANIFEST).exists() and not cache
                if nothing_to_resume:
                    shutil.rmtree(created, ignore_errors=True)
    except Timeout:
        raise FileError(f"Another build is writing {folder}. Wait for it to finish.", folder) from None
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(f"Cannot build {folder}: {cause}. Any graph that was there is unchanged.", folder) from error
