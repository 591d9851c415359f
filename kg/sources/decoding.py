"""Bytes to text."""

import codecs
import io
from json import detect_encoding  # It tells UTF-16 from UTF-8, and knows their byte order marks.
from typing import IO

# A byte that is not UTF-8 is Windows-1252, whether it is a stray or the whole file is so.
WINDOWS = "mathkg-windows-1252"
codecs.register_error(WINDOWS, lambda bad: (bad.object[bad.start : bad.end].decode("cp1252", "replace"), bad.end))  # type: ignore[union-attr]


def decode(data: bytes) -> str:
    """The text of a file's bytes, without any byte order mark. Line ends stay as they are."""
    return data.decode(detect_encoding(data), WINDOWS)


def decode_stream(stream: IO[bytes]) -> IO[str]:
    """The same for a seekable stream that may not fit in memory."""
    encoding = detect_encoding(stream.read(4))
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, WINDOWS, newline="")
