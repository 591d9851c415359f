"""Bytes to text."""

import io
from typing import IO

import chardet

# What editors, Windows and spreadsheets save English text in. With every code page allowed, short files are misjudged.
ENCODINGS = ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
# A streamed file is judged by this many of its first bytes. If they are ASCII, the rest is taken for UTF-8.
SAMPLE_BYTES = 32 * 2**20


def decode(data: bytes) -> str:
    """The text of a file's bytes, without any byte order mark. Line ends stay as they are."""
    return data.decode(_encoding(data), "replace")


def decode_stream(stream: IO[bytes]) -> IO[str]:
    """The same for a seekable stream that may not fit in memory."""
    sample = stream.read(SAMPLE_BYTES)
    encoding = "utf-8" if sample.isascii() and b"\0" not in sample else _encoding(sample)
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, "replace", newline="")


def _encoding(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=SAMPLE_BYTES, include_encodings=ENCODINGS, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"
