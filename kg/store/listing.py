"""The saved copy of a graph's terms."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from extractors.errors import MathkgError
from kg.model.terms import TermRecord
from kg.store.atomic import replacing

LISTING = "terms.json"


def save_listing(records: list[TermRecord], index: Path) -> None:
    with replacing(index / LISTING) as scratch:
        scratch.write_text(json.dumps(records), encoding="ascii")


def saved_listing(index: Path, recompute: Callable[[], list[TermRecord]]) -> list[TermRecord]:
    """The listing that the build saved, which reads many times faster than the query behind `recompute` runs."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((index / LISTING).read_bytes(), type=list[TermRecord])
    records = recompute()
    with suppress(MathkgError):
        save_listing(records, index)
    return records
