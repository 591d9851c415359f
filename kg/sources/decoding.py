"""Bytes to text."""

import codecs
import io
from typing import IO

import chardet

# What editors, Windows and spreadsheets save English text in.
ENCODINGS = ("utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
# UTF-16 shows in a file's first bytes.
SAMPLE_BYTES = 256
# A byte that is not UTF-8 is Windows-1252, whether it is a stray or the whole file is so.
WINDOWS = "mathkg-windows-1252"
codecs.register_error(WINDOWS, lambda bad: (bad.object[bad.start : bad.end].decode("cp1252", "replace"), bad.end))  # type: ignore[union-attr]


def decode(data: bytes) -> str:
    """The text of a file's bytes, without any byte order mark. Line ends stay as they are."""
    return data.decode(_encoding(data[:SAMPLE_BYTES]), WINDOWS)


def decode_stream(stream: IO[bytes]) -> IO[str]:
    """The same for a seekable stream that may not fit in memory."""
    encoding = _encoding(stream.read(SAMPLE_BYTES))
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, WINDOWS, newline="")


def _encoding(sample: bytes) -> str:
    found = chardet.detect(sample, include_encodings=ENCODINGS, no_match_encoding="utf-8")["encoding"] or ""
    return found if found.lower().startswith("utf-16") else "utf-8-sig"
