"""Where the known triplestores keep their services, and finding them from any one of a store's URLs."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

from extractors.errors import followed_by
from kg.remote.connection import IncompleteReplyError, ServerError


class Services(NamedTuple):
    query: str
    update: str
    graph_store: str


# Below the server's root, Fuseki's dataset, or GraphDB's repository.
PATHS = {
    "Oxigraph": Services("/query", "/update", "/store"),
    "Virtuoso": Services("/sparql", "/sparql-auth", "/sparql-graph-crud-auth"),
    "Fuseki": Services("/query", "/update", "/data"),
    "GraphDB": Services("", "/statements", "/rdf-graphs/service"),
    "QLever": Services("", "", ""),
}
# What servers answer at a path where they have another service, or none.
_NOT_HERE = (400, 404, 405, 406, 415)
Place = TypeVar("Place")
Outcome = TypeVar("Outcome")


def possible_services(url: str) -> list[Services]:
    """The URLs of the services as each known store would have them."""
    parts = urlsplit(url)
    path = parts.path.rstrip("/")
    root = min((path.removesuffix(ending) for paths in PATHS.values() for ending in paths), key=len)
    return [Services(*(parts._replace(path=root + end).geturl() for end in paths)) for paths in PATHS.values()]


def possible_query_urls(url: str) -> list[str]:
    """The URL itself comes first, unless it is a graph store's, which might take a query for data."""
    known = possible_services(url)
    stores = {services.graph_store for services in known if services.graph_store != services.query}
    itself = [] if url.rstrip("/") in stores else [url]
    return list(dict.fromkeys(itself + [services.query for services in known]))


def first_served(places: Iterable[Place], attempt: Callable[[Place], Outcome], advice: str) -> Outcome:
    """The outcome of `attempt` at the first place that has the service. Any other failure ends the search."""
    failures = []
    for place in places:
        try:
            return attempt(place)
        except ServerError as error:
            is_moved = error.reply is not None and error.reply.is_redirect
            if error.status not in _NOT_HERE and not is_moved and not isinstance(error, IncompleteReplyError):
                raise
            failures.append(error)
    most_telling = min(failures, key=lambda error: error.status == 404)
    raise ServerError(followed_by(most_telling, advice)) from most_telling
