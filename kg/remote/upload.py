"""Putting a graph into a triplestore, so that a failure or a kill leaves what was there whole."""

import hashlib
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.resources import files
from itertools import chain

import pyoxigraph as ox

from extractors.errors import MathkgError, followed_by
from kg.remote.connection import Connection, ServerError, checked_url, shown
from kg.remote.endpoint import Endpoint, send_update
from kg.remote.services import first_served, possible_services
from kg.remote.store import STAGING, RemoteStore, checked_graph
from kg.store.embedded import EmbeddedStore, open_triples
from kg.store.sparql import FOLDER, shipped

# Under the 1 MiB that nginx allows a request by default, and no slower than larger pieces.
PIECE_BYTES = 900_000
# What a proxy says to a long request, or one of unknown length. It may also just hang up.
_TOO_MUCH_AT_ONCE = (None, 400, 401, 405, 411, 413, 501)
_EXPORT = "Load a file from `mathkg export` with the store's own loader."
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Loaded:
    """`graph` now has `triples` triples, the ontology's included, and had `replaced` before."""

    graph: str
    triples: int
    replaced: int


@dataclass(frozen=True, slots=True)
class _Writer:
    connection: Connection
    update_url: str
    graph_store_url: str

    def add(self, graph: str, triples: bytes) -> None:
        """N-Triples is also Turtle, and Virtuoso 7.2.10 and 7.2.11 take it only as that."""
        headers = {"Content-Type": "text/turtle"}
        self.connection.send("POST", self.graph_store_url, params={"graph": graph}, data=triples, headers=headers)

    def put(self, graph: str, pieces: Iterable[bytes]) -> None:
        headers = {"Content-Type": "application/n-triples"}
        self.connection.send("PUT", self.graph_store_url, params={"graph": graph}, data=pieces, headers=headers)

    def update(self, name: str, **graphs: str) -> None:
        text = (FOLDER / "remote" / f"{name}.ru").read_text(encoding="utf-8")
        send_update(self.connection, self.update_url, text.format_map(graphs))


def load(
    source: EmbeddedStore,
    endpoint: str,
    *,
    graph: str,
    update_url: str | None = None,
    graph_store_url: str | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Loaded:
    """Make the named graph `graph` hold a graph folder's triples and the ontology.

    They go to a staging graph, which is counted and then moved into place, or to Oxigraph in one transaction. A graph
    that holds other data than a mathkg graph is replaced only with `overwrite`. `progress` is told the
    triples sent and their total.
    """
    store, target = RemoteStore(endpoint), checked_graph(graph)
    ontology, total = _ontology(source.oxigraph)
    urls = [
        (checked_url(update_url or known.update), checked_url(graph_store_url or known.graph_store))
        for known in possible_services(store.url)
    ]
    replaced = _count(store.endpoint, target)
    if replaced and not overwrite and not store.endpoint.run(shipped("remote/is-mathkg").text, target):
        raise MathkgError(
            f"The graph {target} at {shown(store.url)} holds {replaced:,} triples that are not a mathkg graph. "
            "Choose another --graph, or add --overwrite to lose them."
        )
    # Each load stages apart, so that two at once cannot mix their triples.
    family = f"{STAGING}{hashlib.sha256(target.encode()).hexdigest()[:16]}:"
    staging = family + secrets.token_hex(8)

    def begin(writer: _Writer) -> _Writer:
        writer.update("drop", graph=staging)  # Nothing is sent to a store that could not then move it.
        # QLever, which asks for a token, has one URL for all. So has Blazegraph, which would ignore the graph's name.
        if not graph_store_url and writer.graph_store_url == writer.update_url and not store.connection.sends_token:
            raise ServerError(f"{shown(store.url)} has no Graph Store Protocol service at a known path. {_EXPORT}")
        writer.add(staging, ontology)
        return writer

    def pieces() -> Iterator[bytes]:
        sent = ontology.count(b"\n")
        with open_triples(source.edition) as stream:
            while piece := stream.read(PIECE_BYTES) + stream.readline():
                yield piece
                sent += piece.count(b"\n")
                if progress:
                    progress(min(sent, total), total)

    writers = (_Writer(store.connection, *pair) for pair in dict.fromkeys(urls))
    writer = first_served(writers, begin, "If the store takes writes, give --update-url and --graph-store-url.")
    with _dropping_on_failure(writer, staging, target):
        if not _count(store.endpoint, staging):
            raise MathkgError(f"{shown(writer.graph_store_url)} does not fill the graph that it is told to. {_EXPORT}")
        for row in store.endpoint.run(shipped("remote/ontology-graphs").text):
            if row["graph"].startswith(family) and row["graph"] != staging:
                writer.update("drop", graph=row["graph"])
    if store.connection.software.startswith("Oxigraph/") and _put(writer, staging, target, chain([ontology], pieces())):
        _check(store.endpoint, target, total)
        return Loaded(target, total, replaced)
    with _dropping_on_failure(writer, staging, target):
        writer.add(staging, ontology)
        for piece in pieces():
            writer.add(staging, piece)
        if (staged := _count(store.endpoint, staging)) != total:
            raise MathkgError(f"{shown(store.url)} kept {staged:,} of the {total:,} triples sent.")
    with _in_doubt_on_failure():
        # Sent once only, and never followed by a drop: to move a graph that is gone empties the target in Virtuoso.
        writer.update("move", source=staging, target=target)
    _check(store.endpoint, target, total)
    return Loaded(target, total, replaced)


def _ontology(index: ox.Store) -> tuple[bytes, int]:
    """The ontology as N-Triples, and how many triples it and the graph have together."""
    quads = set(ox.parse(files("kg.ontology").joinpath("mathkg.ttl").read_bytes(), ox.RdfFormat.TURTLE))
    text = "".join(sorted(f"{quad} .\n" for quad in quads))
    return text.encode(), len(index) + sum(quad not in index for quad in quads)


def _put(writer: _Writer, staging: str, target: str, pieces: Iterable[bytes]) -> bool:
    """Whether one PUT was taken, which in Oxigraph is atomic and a third of the work of a MOVE. A proxy may refuse."""
    with _in_doubt_on_failure():
        writer.update("drop", graph=staging)
        try:
            writer.put(target, pieces)
        except ServerError as error:
            if error.status not in _TOO_MUCH_AT_ONCE:
                raise
            return False
    return True


@contextmanager
def _dropping_on_failure(writer: _Writer, staging: str, target: str) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        with suppress(ServerError):
            writer.update("drop", graph=staging)
        if isinstance(error, MathkgError):
            raise MathkgError(followed_by(error, f"The graph {target} is as it was.")) from error
        raise


@contextmanager
def _in_doubt_on_failure() -> Iterator[None]:
    try:
        yield
    except ServerError as error:
        raise MathkgError(followed_by(error, "The new graph may not be in place: load it again.")) from error


def _check(endpoint: Endpoint, target: str, total: int) -> None:
    with _in_doubt_on_failure():
        found = _count(endpoint, target)
    if found != total:
        raise MathkgError(f"The graph {target} has {found:,} triples where {total:,} were sent. Load it again.")


def _count(endpoint: Endpoint, graph: str) -> int:
    return sum(row["triples"] for row in endpoint.run(shipped("remote/count").text, graph))
