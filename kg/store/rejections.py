"""Why an extractor left names out. The reasons are too many, and of too little use, to be triples."""

import gzip
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kg.store.compression import READ_ERRORS, decompressing

REJECTIONS = "rejected.tsv"


def save_rejections(reasons: Iterable[tuple[str, str]], index: Path) -> None:
    with gzip.open(index / f"{REJECTIONS}.gz", "wt", 1, encoding="utf-8", newline="\n") as out:
        out.writelines(f"\n{key}\t{reason}" for key, reason in reasons)


def saved_rejection(index: Path, key: str) -> str:
    """Empty if none was saved. A graph of format 1 has the file uncompressed."""
    for path in index.glob(f"{REJECTIONS}*"):
        with suppress(*READ_ERRORS), decompressing(path) as file:
            return file.read().partition(f"\n{key}\t".encode())[2].partition(b"\n")[0].decode()
    return ""
