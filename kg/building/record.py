"""What a build leaves for the next one. It is filed under the edition's digest, so the manifest's swap swaps it too."""

import gzip
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from extractors.errors import MathkgError
from kg.building.changes import Contents
from kg.building.pieces import NOTHING, Earlier, Piece
from kg.building.recipe import Recipe
from kg.store.compression import READ_ERRORS
from kg.store.embedded import OXIGRAPH
from kg.store.folder import Edition, current_edition, digest_of
from kg.store.seal import is_as_sealed


class Record(NamedTuple):
    """`stamp` changes with the code that wrote the `pieces`."""

    recipe: Recipe
    contents: Contents
    stamp: str
    pieces: dict[str, Piece]

    def packed(self) -> bytes:
        return gzip.compress(json.dumps(self).encode(), 3, mtime=0)

    def earlier(self, edition: Edition, stamp: str) -> Earlier:
        """The edition as something to start from, if it is whole and the code is the same."""
        store = edition.index / OXIGRAPH
        with suppress(OSError), edition.triples.open("rb") as triples:
            if stamp == self.stamp and is_as_sealed(store) and digest_of(triples) == edition.digest:
                return Earlier(edition.triples, self.pieces, store.absolute())
        return NOTHING


def read_record(folder: Path) -> Record | None:
    """That of the graph now in a folder, unless it is lost."""
    with suppress(MathkgError, ValueError, msgspec.ValidationError, *READ_ERRORS):
        record = msgspec.convert(json.loads(gzip.decompress(current_edition(folder).record.read_bytes())), Record)
        return record._replace(recipe=record.recipe.moved_to(folder))
    return None
