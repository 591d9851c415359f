"""An index as bytes that load at once: the form in which it is shipped, and kept in the user's cache folder."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

import extractors
from extractors.errors import FileError
from kg.store.atomic import replacing

Index = TypeVar("Index")
# What an index depends on beside its source: the term keys, and the rules for what is a concept.
_CODE = (
    *(Path(extractors.__file__).with_name(package) for package in ("identity", "grounding")),
    Path(__file__).parent,
    Path(__file__).parents[1] / "nlab.py",
)
_MOST_CACHED = 16


def pack(index: object, level: int = 9) -> bytes:
    return gzip.compress(msgspec.json.encode(index), level, mtime=0)


def unpack(packed: bytes, kind: type[Index]) -> Index:
    return msgspec.json.decode(gzip.decompress(packed), type=kind)


def cached(source: Path, read: Callable[[Path], Index], kind: type[Index]) -> Index:
    """`read(source)`, done again only when a file of the source has changed. Nothing is written beside the source."""
    from platformdirs import user_cache_path

    entry = user_cache_path("mathkg") / "indexes" / _digest([str(source.resolve()), __file__]).hex()[:32]
    stamp = _digest(stamp for path in (source, *_CODE) for stamp in _stamps(str(path)))
    with suppress(OSError, EOFError, zlib.error, msgspec.DecodeError):
        if (kept := entry.read_bytes()).startswith(stamp):
            return unpack(kept[len(stamp) :], kind)
    index = read(source)
    with suppress(OSError, FileError):  # Without a cache, a build is only slower.
        entry.parent.mkdir(parents=True, exist_ok=True)
        with replacing(entry) as scratch:
            scratch.write_bytes(stamp + pack(index, level=1))
        for old in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_MOST_CACHED]:
            old.unlink()
    return index


def _stamps(path: str) -> Iterator[str]:
    """A line for each file at or under `path`, which any change to that file changes."""
    with suppress(OSError):  # The source's reader says what is wrong.
        try:
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
        except NotADirectoryError:
            yield _stamp(path, Path(path).stat())
            return
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield _stamp(entry.path, entry.stat())
            elif entry.name != "__pycache__":
                yield from _stamps(entry.path)


def _stamp(path: str, status: os.stat_result) -> str:
    return f"{path.rpartition(os.sep)[2]} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _digest(lines: Iterable[str]) -> bytes:
    return hashlib.sha256(os.fsencode("\n".join(lines))).digest()
