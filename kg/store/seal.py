"""A record of a finished index's files. RocksDB reads a cut MANIFEST as an earlier, emptier state, and says nothing."""

import json
import zlib
from pathlib import Path

from kg.store.atomic import replacing

SEAL = "seal.json"


def seal(store: Path) -> None:
    """Call it once the store in this folder is whole and closed."""
    for log in store.glob("LOG*"):  # They name this machine's folders, and graphs get published.
        log.unlink()
    with replacing(store / SEAL) as scratch:
        scratch.write_text(json.dumps(_files(store)), encoding="ascii")


def is_as_sealed(store: Path) -> bool:
    """Whether the files are those that were sealed; False if they never were."""
    try:
        return json.loads((store / SEAL).read_bytes()) == _files(store)
    except (OSError, ValueError):
        return False


def _files(store: Path) -> dict[str, int]:
    """Tables check their own blocks as they are read, so their sizes are enough."""
    tables = {file.name: file.stat().st_size for file in sorted(store.glob("*.sst"))}
    return tables | {file.name: zlib.crc32(file.read_bytes()) for file in sorted(store.glob("MANIFEST-*"))}
