"""The Oxigraph index of a graph folder, rebuilt from the triples file when it is missing or unreadable."""

import gzip
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

import pyoxigraph as ox

from extractors.errors import FileError, MathkgError
from kg.model.vocabulary import PREFIXES
from kg.store.folder import Edition, current_edition, digest_of
from kg.store.results import TRIPLE, Result
from kg.store.seal import SEAL, is_as_sealed, seal

OXIGRAPH = "oxigraph"
# RocksDB's failures reach Python as either.
_UNREADABLE = (OSError, RuntimeError)


class EmbeddedStore:
    """Answers from the folder's current graph, following it through rebuilds."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        # One value, so that a server's threads never pair an edition with another's index.
        self._opened: tuple[Edition, ox.Store] | None = None
        current_edition(folder)

    @property
    def edition(self) -> Edition:
        return current_edition(self.folder)

    @property
    def oxigraph(self) -> ox.Store:
        """The index, read-only."""
        edition, opened = self.edition, self._opened
        if opened is None or opened[0] != edition:
            try:
                opened = self._opened = edition, _open_index(edition)
            except _UNREADABLE:
                return self._recover(edition)
        return opened[1]

    def run(self, sparql: str) -> Result:
        edition = self.edition
        try:
            return _answer(self.oxigraph, sparql)
        except _UNREADABLE as error:
            if self.edition == edition and not _is_damage(error):
                raise MathkgError(f"The query failed: {error}") from error
            return _answer(self._recover(edition), sparql)

    def _recover(self, failed: Edition) -> ox.Store:
        if self.edition != failed:  # A rebuild took the old index away.
            return self.oxigraph
        store = _reindex(failed)
        self._opened = failed, store
        return store


def _open_index(edition: Edition) -> ox.Store:
    """Raises `OSError` for one that is not whole. One without a seal is counted against the triples, once."""
    place = edition.index / OXIGRAPH
    store = ox.Store.read_only(str(place))
    if not is_as_sealed(place):
        if (place / SEAL).exists() or len(store) != _count(edition):
            raise OSError(f"{place} is not as it was built")
        with suppress(FileError):
            seal(place)
    return store


def _count(edition: Edition) -> int:
    with open_triples(edition) as stream:
        return sum(piece.count(b"\n") for piece in iter(lambda: stream.read(2**20), b""))


def _is_damage(error: Exception) -> bool:
    return any(sign in str(error) for sign in ("Corruption", "IO error", ".sst"))


def _answer(store: ox.Store, sparql: str) -> Result:
    try:
        answer = store.query(sparql, prefixes=PREFIXES)
    except SyntaxError as error:
        raise MathkgError(_complaint(sparql, error)) from error
    if isinstance(answer, ox.QueryBoolean):
        return Result(boolean=bool(answer))
    names = [v.value for v in answer.variables] if isinstance(answer, ox.QuerySolutions) else None
    return Result(TRIPLE if names is None else names, list(map(tuple, answer)))


def _complaint(sparql: str, error: SyntaxError) -> str:
    from kg.store.slips import complaint

    return complaint(sparql, error)


@contextmanager
def open_triples(edition: Edition) -> Iterator[IO[bytes]]:
    """The triples file, as N-Triples. Only its digest shows that it is whole: gzip takes any number of members."""
    try:
        with edition.triples.open("rb") as file:
            if digest_of(file) != edition.digest:
                raise gzip.BadGzipFile("its digest is not the one in the manifest")
            file.seek(0)
            with gzip.open(file) as stream:
                yield cast(IO[bytes], stream)
    except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error, SyntaxError) as error:
        raise FileError(
            f"{edition.triples} is missing or damaged ({error}). Build the graph again.", edition.triples
        ) from error


def _reindex(edition: Edition) -> ox.Store:
    if not os.access(edition.folder, os.W_OK):
        return _load(ox.Store(), edition)
    import tempfile

    place = edition.index / OXIGRAPH
    with tempfile.TemporaryDirectory(prefix=".reindex-", dir=edition.folder) as scratch:
        fresh = Path(scratch, OXIGRAPH)
        _load(ox.Store(str(fresh)), edition)
        seal(fresh)
        edition.index.mkdir(exist_ok=True)
        shutil.rmtree(place, ignore_errors=True)
        with suppress(OSError):  # Another reader may have just put its own in place.
            fresh.rename(place)
    return ox.Store.read_only(str(place))


def _load(store: ox.Store, edition: Edition) -> ox.Store:
    with open_triples(edition) as stream:
        store.bulk_load(stream, ox.RdfFormat.N_TRIPLES)
    store.optimize()
    return store
