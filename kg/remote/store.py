"""A graph behind a SPARQL endpoint."""

import re
from functools import cached_property

from extractors.errors import MathkgError
from kg.model.vocabulary import PREFIXES, is_iri
from kg.remote.connection import Connection, checked_url, one_line, shown
from kg.remote.endpoint import Endpoint
from kg.remote.services import first_served, possible_query_urls
from kg.store.results import Result
from kg.store.rewriting import form_of, names_its_graphs
from kg.store.sparql import shipped

# The graphs that a load is still filling, or was when it was killed.
STAGING = "urn:mathkg:staging:"
# A comment by which a query names a store that would answer it wrongly.
_UNFIT = re.compile(r"^# Not for (\w+): (.+)", re.MULTILINE)
_OUR_VOCABULARY = re.compile(rf"\b(?:mk|skos):|{re.escape(PREFIXES['mk'])}")


class RemoteStore:
    """Asks the named graph `graph`; without one, the only mathkg graph of the store, wherever it is kept.

    `url` is the store's query service, or any address that `mathkg load` takes.
    """

    def __init__(self, url: str, graph: str | None = None) -> None:
        self.url = checked_url(url)
        self.graph = graph and checked_graph(graph)
        self.connection = Connection(store=self.url)

    def run(self, sparql: str) -> Result:
        form_of(sparql)
        for software, reason in _UNFIT.findall(sparql):
            if self.endpoint.connection.software.startswith(software):
                raise MathkgError(f"This query is not for {software}: {reason}")
        if not self.graph and names_its_graphs(sparql):
            return self.endpoint.run(sparql)
        if not self.graph and not self._graphs and _OUR_VOCABULARY.search(sparql):
            raise MathkgError(f"{shown(self.url)} holds no mathkg graph. Put one there with `mathkg load`.")
        return self.endpoint.run(sparql, self._chosen)

    @cached_property
    def endpoint(self) -> Endpoint:
        def answering(url: str) -> Endpoint:
            endpoint = Endpoint(url, self.connection)
            endpoint.run(shipped("remote/any-triple").text)
            return endpoint

        return first_served(possible_query_urls(self.url), answering, "Give the URL of a SPARQL endpoint.")

    @cached_property
    def _graphs(self) -> list[str]:
        """The names of the mathkg graphs, with "" for the default graph. Some stores make that the union of all."""
        return sorted({row.get("graph") or "" for row in self.endpoint.run(shipped("remote/mathkg-graphs").text)})

    @cached_property
    def _chosen(self) -> str | None:
        if self.graph and self.endpoint.run(shipped("remote/any-triple").text, self.graph):
            return self.graph
        loaded = [name for name in self._graphs if name and not name.startswith(STAGING)]
        listing = ", ".join(map(one_line, loaded)) or "none"
        if self.graph:
            raise MathkgError(f"{shown(self.url)} has no graph {self.graph}. Its named mathkg graphs: {listing}")
        if len(loaded) > 1:
            raise MathkgError(f"{shown(self.url)} holds several mathkg graphs. Choose one with --graph: {listing}")
        if not loaded and any(self._graphs):
            raise MathkgError(f"{shown(self.url)} holds only an unfinished load. Let it end, or run it again.")
        return loaded[0] if loaded else None


def checked_graph(name: str) -> str:
    iri = name.strip().removeprefix("<").removesuffix(">")
    if not is_iri(iri):
        raise MathkgError(f"The graph name {name!r} is not an absolute IRI. Try one like https://example.org/graph")
    return iri
