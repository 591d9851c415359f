"""The files of a source, on disk or in memory, and compressed or not."""

import bz2
import gzip
import io
import lzma
import os
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any

from extractors.errors import FileError, MathkgError
from kg.model.document import Problem
from kg.model.vocabulary import MANIFEST, VAULT_LISTING
from kg.sources.decoding import decode, decode_stream

# The most that is held in memory for one file, line or archive: ten times the whole Stacks project.
MAX_BYTES = 256 * 2**20
HEAD_BYTES = 2**16
COMPRESSIONS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
# What the system and the standard library raise for a file that is unreadable, damaged or cut off.
READ_ERRORS = (MathkgError, OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)


@dataclass(frozen=True, slots=True)
class SourceFile:
    """`name` is the path within the source, and goes into the graph; `place` is for messages.

    `find` gives another file of the same source by its name, and never one from outside. `size` is in bytes, as stored.
    """

    name: str
    place: str
    open_raw: Callable[[], IO[bytes]] = field(compare=False)
    find: Callable[[str], "SourceFile | None"] = field(compare=False)
    size: int = field(compare=False)

    @property
    def root(self) -> str:
        """What stands before the name in `place`."""
        return self.place[: -len(self.name)]

    @property
    def suffix(self) -> str:
        """The extension in lower case, apart from that of any compression."""
        stem, suffix = posixpath.splitext(self.name.lower())
        return posixpath.splitext(stem)[1] if suffix in COMPRESSED_SUFFIXES else suffix

    @property
    def identity(self) -> str:
        """The same for one file, by whatever path it was reached."""
        return os.path.realpath(self.place)

    def name_beside(self, name: str) -> str:
        return posixpath.join(posixpath.dirname(self.name), name)

    def beside(self, name: str) -> "SourceFile | None":
        return self.find(self.name_beside(name))

    def head(self) -> bytes:
        with self.open_raw() as raw:
            return _uncompressed(raw).read(HEAD_BYTES)

    def raw(self) -> bytes:
        with self.open_raw() as raw:
            return _within_limit(raw, MAX_BYTES)

    def content(self) -> bytes:
        with self.open_raw() as raw:
            return _within_limit(_uncompressed(raw), MAX_BYTES)

    def text(self) -> str:
        return decode(self.content())

    def text_in_lines(self) -> str:
        """The text with "\\n" for every line end, and no character moved."""
        return self.text().replace("\r\n", " \n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """The lines with their ends, from a file of any size."""
        with self.open_raw() as raw:
            stream = decode_stream(_uncompressed(raw))
            while line := stream.readline(MAX_BYTES):
                if len(line) == MAX_BYTES:
                    raise MathkgError(f"a line is longer than the limit of {MAX_BYTES >> 20} MB")
                yield line


def _uncompressed(raw: IO[bytes]) -> IO[bytes]:
    magic = raw.read(5)
    raw.seek(0)
    return next((unpack(raw) for start, unpack in COMPRESSIONS.items() if magic.startswith(start)), raw)


def _within_limit(stream: IO[bytes], limit: int) -> bytes:
    pieces, size = [], 0
    while piece := stream.read(2**20):
        pieces.append(piece)
        if (size := size + len(piece)) > limit:
            raise MathkgError(f"larger than the limit of {MAX_BYTES >> 20} MB; split it")
    return b"".join(pieces)


def list_files(source: Path) -> Iterator[SourceFile | Problem]:
    """The file itself, or a folder's files in order of name, without hidden ones, built graphs and exported notes."""
    if not source.is_dir():
        # A pipe can be read only once, and readers look at a file's start before they read it.
        file = _disk_file(source.parent, source.name)
        yield file if source.is_file() else in_memory(file.name, file.place, source.read_bytes(), file.find)
    elif (source / MANIFEST).exists():
        yield Problem(str(source), "a built graph, not a source")
    else:
        yield from _walk(source, "")


def _walk(root: Path, prefix: str) -> Iterator[SourceFile | Problem]:
    try:
        entries = sorted(os.scandir(root / prefix), key=lambda entry: entry.name)
    except OSError as error:
        yield Problem(str(root / prefix), cause_of(error))
        return
    if any(entry.name == MANIFEST or (prefix and entry.name == VAULT_LISTING) for entry in entries):
        return
    for entry in entries:
        if is_hidden(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(root, f"{prefix}{entry.name}/")
        elif entry.is_file(follow_symlinks=False):
            yield _disk_file(root, prefix + entry.name)
        else:
            outside = Problem(entry.path, "not a file within the source's folder; name it as a source of its own")
            yield _on_disk(root, prefix + entry.name) or outside


def _disk_file(root: Path, name: str) -> SourceFile:
    path, size = root / name, 0
    with suppress(OSError):  # Reported when the file is read.
        size = path.stat().st_size
    return SourceFile(name, str(path), lambda: path.open("rb"), partial(_on_disk, root), size)


def in_memory(name: str, place: str, content: bytes, find: Callable[[str], SourceFile | None]) -> SourceFile:
    return SourceFile(name, place, partial(io.BytesIO, content), find, len(content))


def _on_disk(root: Path, name: str) -> SourceFile | None:
    name = posixpath.normpath(name)
    if escapes(name) or any(map(is_hidden, name.split("/"))):
        return None
    try:
        path = root / name
        return _disk_file(root, name) if path.is_file() and path.resolve().is_relative_to(root.resolve()) else None
    except (OSError, ValueError, RuntimeError):  # A name that is too long or holds a NUL; a loop of links.
        return None


def escapes(name: str) -> bool:
    """Whether a path leads out of the folder that it starts from."""
    return posixpath.normpath(name).split("/")[0] in ("", "..")


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def cause_of(error: BaseException) -> str:
    """One of `READ_ERRORS` in a few words."""
    if isinstance(error, MathkgError):
        return str(error)
    return f"cannot be read: {getattr(error, 'strerror', None) or error}"


def read_bytes(path: Path) -> bytes:
    """A file that an option names, such as a curation. Unlike a source, it cannot be left out."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.", path) from error
