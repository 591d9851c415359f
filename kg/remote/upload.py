"""Putting a graph into a triplestore, so that a failure or a kill leaves what was there whole."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files

import pyoxigraph as ox

from extractors.errors import MathkgError
from kg.remote.connection import Connection, ServerError, checked_url, shown
from kg.remote.endpoint import Endpoint, send_update
from kg.remote.services import first_served, possible_services
from kg.remote.store import STAGING, RemoteStore, checked_graph
from kg.store.embedded import EmbeddedStore, open_triples
from kg.store.sparql import FOLDER, shipped

# Under the 1 MiB that nginx allows a request by default, and no slower than larger pieces.
PIECE_BYTES = 900_000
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
        headers = {"Content-Type": "application/n-triples"}
        self.connection.send("POST", self.graph_store_url, params={"graph": graph}, data=triples, headers=headers)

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

    They go to a staging graph, which is counted and then moved into place. A graph that holds other data than a
    mathkg graph is replaced only with `overwrite`. `progress` is told the triples sent and their total.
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
        writer.add(staging, ontology)
        return writer

    writers = (_Writer(store.connection, *pair) for pair in dict.fromkeys(urls))
    writer = first_served(writers, begin, "If the store takes writes, give --update-url and --graph-store-url.")
    try:
        for row in store.endpoint.run(shipped("remote/ontology-graphs").text):
            if row["graph"].startswith(family) and row["graph"] != staging:
                writer.update("drop", graph=row["graph"])
        _stage(source, writer, staging, ontology.count(b"\n"), lambda sent: progress and progress(sent, total))
        if (staged := _count(store.endpoint, staging)) != total:
            raise MathkgError(f"{shown(store.url)} kept {staged:,} of the {total:,} triples sent.")
    except BaseException as error:
        with suppress(ServerError):
            writer.update("drop", graph=staging)
        if isinstance(error, MathkgError):
            raise MathkgError(f"{str(error).rstrip('.')}. The graph {target} is as it was.") from error
        raise
    _move(store.endpoint, writer, staging, target, total)
    return Loaded(target, total, replaced)


def _ontology(index: ox.Store) -> tuple[bytes, int]:
    """The ontology as N-Triples, and how many triples it and the graph have together."""
    quads = set(ox.parse(files("kg.ontology").joinpath("mathkg.ttl").read_bytes(), ox.RdfFormat.TURTLE))
    text = "".join(sorted(f"{quad} .\n" for quad in quads))
    return text.encode(), len(index) + sum(quad not in index for quad in quads)


def _stage(source: EmbeddedStore, writer: _Writer, staging: str, sent: int, report: Callable[[int], object]) -> None:
    with open_triples(source.edition) as stream:
        while lines := stream.readlines(PIECE_BYTES):
            writer.add(staging, b"".join(lines))
            sent += len(lines)
            report(sent)


def _move(endpoint: Endpoint, writer: _Writer, staging: str, target: str, total: int) -> None:
    """Sent once only, and never followed by a drop: to move a graph that is gone empties the target in Virtuoso."""
    try:
        writer.update("move", source=staging, target=target)
        moved = _count(endpoint, target)
    except ServerError as error:
        raise MathkgError(f"{str(error).rstrip('.')}. The new graph may not be in place: load it again.") from error
    if moved != total:
        raise MathkgError(f"The graph {target} has {moved:,} triples where {total:,} were moved. Load it again.")


def _count(endpoint: Endpoint, graph: str) -> int:
    return sum(row["triples"] for row in endpoint.run(shipped("remote/count").text, graph))
