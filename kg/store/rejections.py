"""Why an extractor left names out. The reasons are too many, and of too little use, to be triples."""

from collections.abc import Iterable
from pathlib import Path

REJECTIONS = "rejected.tsv"


def save_rejections(reasons: Iterable[tuple[str, str]], index: Path) -> None:
    with (index / REJECTIONS).open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(f"\n{key}\t{reason}" for key, reason in reasons)


def saved_rejection(index: Path, key: str) -> str:
    """Empty if none was saved."""
    try:
        rest = (index / REJECTIONS).read_bytes().partition(f"\n{key}\t".encode())[2]
    except FileNotFoundError:
        return ""
    return rest.partition(b"\n")[0].decode()
