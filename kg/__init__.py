"""mathkg: a knowledge graph of the concepts in mathematical text.

`build` makes a graph folder, and `open` opens one, or a SPARQL endpoint. Both return a `Graph`.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from extractors.errors import MathkgError

if TYPE_CHECKING:
    from kg.building.build import build
    from kg.graph import Graph

__all__ = ["Graph", "MathkgError", "build", "open"]


def open(location: str | Path, *, graph: str | None = None) -> "Graph":
    """Open a graph folder, or the URL of a SPARQL endpoint; `graph` is then the named graph to ask."""
    from kg.graph import Graph

    if str(location).startswith(("http://", "https://")):
        from kg.store.remote import RemoteStore

        return Graph(RemoteStore(str(location), graph))
    if graph:
        raise MathkgError(f"{location} is a folder, which holds one graph. Name a graph only with an endpoint's URL.")
    from kg.store.embedded import EmbeddedStore

    return Graph(EmbeddedStore(Path(location)))


def __getattr__(name: str) -> Any:
    """Import on first use, so that reading a graph does not pay for the libraries that build one."""
    if name == "build":
        from kg.building.build import build

        return build
    if name == "Graph":
        from kg.graph import Graph

        return Graph
    raise AttributeError(f"module 'kg' has no attribute {name!r}")
