"""What a build can reuse from earlier ones. A damaged entry, or a damaged file, is only a miss."""

import sqlite3
import threading
import zlib
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from pathlib import Path

import zstandard

_THREAD = threading.local()


def compressed(content: bytes) -> bytes:
    """For what waits, here or on the shelf."""
    return _coders()[0].compress(content)


def decompressed(content: bytes) -> bytes:
    return _coders()[1].decompress(content)


def _coders() -> tuple[zstandard.ZstdCompressor, zstandard.ZstdDecompressor]:
    """They take longer to make than an abstract does to pack, and each serves one thread."""
    if not hasattr(_THREAD, "coders"):
        _THREAD.coders = zstandard.ZstdCompressor(level=5), zstandard.ZstdDecompressor()
    return _THREAD.coders


class Cache(MutableMapping[str, bytes]):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._used: set[str] = set()
        self.has_committed = False
        try:
            self._connect()
        except sqlite3.DatabaseError:
            self._start_again()

    def _connect(self) -> None:
        self._db = sqlite3.connect(self._path)
        # Checksums catch what a power cut leaves behind, so nothing need wait for the disk. Small pages waste little.
        self._db.executescript(
            "PRAGMA page_size = 1024; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA auto_vacuum = FULL; "
            "CREATE TABLE IF NOT EXISTS cache (key TEXT PRIMARY KEY, crc INTEGER, value BLOB)"
        )

    def _start_again(self) -> None:
        with suppress(AttributeError):
            self._db.close()
        self._path.unlink(missing_ok=True)
        self._connect()

    def _execute(self, statement: str, *values: object) -> list[tuple]:
        try:
            return self._db.execute(statement, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
            self._start_again()
            return self._db.execute(statement, values).fetchall()

    def __getitem__(self, key: str) -> bytes:
        for crc, value in self._execute("SELECT crc, value FROM cache WHERE key = ?", key):
            if isinstance(value, bytes) and crc == _checksum(key, value):
                self._used.add(key)
                return value
        raise KeyError(key)

    def __setitem__(self, key: str, value: bytes) -> None:
        self._execute("REPLACE INTO cache VALUES (?, ?, ?)", key, _checksum(key, value), value)
        self._used.add(key)

    def __delitem__(self, key: str) -> None:
        self._execute("DELETE FROM cache WHERE key = ?", key)

    def __iter__(self) -> Iterator[str]:
        return iter([key for (key,) in self._execute("SELECT key FROM cache")])

    def __len__(self) -> int:
        return self._execute("SELECT COUNT(*) FROM cache")[0][0]

    def commit(self) -> None:
        self._db.commit()
        self.has_committed = True

    def forget_unused(self) -> None:
        """Leave no trace of documents that are no longer in the corpus."""
        for key in set(self) - self._used:
            del self[key]
        self.commit()

    def close(self) -> None:
        with suppress(sqlite3.DatabaseError):
            self.commit()
        self._db.close()


def _checksum(key: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key.encode()))
