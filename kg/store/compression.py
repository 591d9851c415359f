"""Files that are compressed as their last extension says."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any

READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError)
_MODULES: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma}
_WRITERS: dict[str, Callable[[IO[bytes]], Any]] = {
    # Without a name or a time, so that the same graph gives the same bytes.
    ".gz": lambda out: gzip.GzipFile("", "wb", 6, out, mtime=0),
    ".bz2": partial(bz2.BZ2File, mode="wb"),
    ".xz": partial(lzma.LZMAFile, mode="wb", preset=2),
}


def without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _MODULES else path


def decompressing(path: Path) -> IO[bytes]:
    return _MODULES[path.suffix.lower()].open(path) if path.suffix.lower() in _MODULES else path.open("rb")


def compressing(out: IO[bytes], path: Path) -> AbstractContextManager[IO[bytes]]:
    """What to write to, so that `out` gets the contents of a file called `path`. It leaves `out` open."""
    return _WRITERS.get(path.suffix.lower(), nullcontext)(out)
