"""The SPARQL protocol, through SPARQLWrapper: whole answers, whatever the server's row cap."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
import pyoxigraph as ox
import requests
from SPARQLWrapper import JSON, POST, TURTLE, SPARQLWrapper

from kg.remote.connection import Connection, IncompleteReplyError, ServerError, shown
from kg.store.results import TRIPLE, XSD, Node, Result
from kg.store.rewriting import Construct, Select, form_of, with_prefixes
from kg.store.sparql import shipped

# Most stores cap rows without a sign. Fewer rows than this are taken as whole without a second request.
SMALLEST_CAP = 10
_SORTED_PAST_CAP = "Error SR353"  # Virtuoso's


class _Client(SPARQLWrapper):
    """Sends by our connection. SPARQLWrapper's own way installs a password globally, and follows redirects with it."""

    def __init__(self, connection: Connection, url: str, graph: str | None, form: str) -> None:
        super().__init__(url, returnFormat=TURTLE if form == "DESCRIBE" else JSON, defaultGraph=graph)
        self.connection, self.form = connection, form
        self.setMethod(POST)
        self.setOnlyConneg(True)

    def _parseQueryType(self, query: str) -> str:
        """Its own guess is misled by a comment that holds a word such as "add"."""
        return getattr(self, "form", "SELECT")

    def _query(self) -> Any:
        request = self._createRequest()
        headers = {name: value for name, value in request.header_items() if name != "User-agent"}
        return self.connection.send("POST", request.full_url, data=request.data, headers=headers), self.returnFormat


class _Binding(msgspec.Struct):
    type: str
    value: str
    datatype: str | None = None
    language: str | None = msgspec.field(default=None, name="xml:lang")


class _Head(msgspec.Struct):
    vars: list[str] = []


class _Rows(msgspec.Struct):
    bindings: list[dict[str, _Binding]]


class _Answer(msgspec.Struct):
    head: _Head
    results: _Rows | None = None
    boolean: bool | None = None


@dataclass
class Endpoint:
    """A query service."""

    url: str
    connection: Connection
    _most_rows: int = field(default=SMALLEST_CAP, init=False)  # The cap, if any, is at least this.

    def run(self, sparql: str, graph: str | None = None) -> Result:
        """The whole answer, with `graph` as the default graph, or a MathkgError."""
        sparql = with_prefixes(sparql)
        form = form_of(sparql)
        if form == "SELECT":
            return self._select(sparql, graph)
        if form == "CONSTRUCT":
            construct = Construct.parse(sparql)
            return Result(TRIPLE, list(dict.fromkeys(construct.triples(self._select(construct.select, graph)))))
        answer = self._request(sparql, graph, form)
        if self._may_be_capped(answer, graph):
            raise IncompleteReplyError(f"{shown(self.url)} may have cut the description short. Ask by CONSTRUCT.")
        return answer

    def _select(self, sparql: str, graph: str | None) -> Result:
        select = Select.parse(sparql)
        try:
            first = self._request(sparql, graph)
        except ServerError as error:
            if _SORTED_PAST_CAP not in str(error):
                raise
            first = self._request(select.page((), 0, select.offset + (select.limit or 0)), graph)
        else:
            if len(first) == select.limit or not self._may_be_capped(first, graph):
                return first
            if not self._request(select.page((), select.offset + len(first), 1), graph):
                return first
        return self._paged(select, graph, first)

    def _may_be_capped(self, answer: Result, graph: str | None) -> bool:
        """Unless the server has sent a longer answer before, see whether it will send one."""
        if len(answer) >= self._most_rows:
            rows, probe = len(answer) + 1, shipped("remote/any-rows")
            numbers = [ox.Literal(number) for number in range(int(rows ** (1 / 3)) + 1)]
            self._request(f"{probe.bound(dict.fromkeys(probe.parameters, numbers))}LIMIT {rows}", graph)
        return len(answer) >= self._most_rows

    def _paged(self, select: Select, graph: str | None, first: Result) -> Result:
        """Each page repeats the last row of the one before, which shows that the order has held."""
        rows: list[Any] = []
        size = max(len(first), 2)
        while select.limit is None or len(rows) < select.limit:
            repeated = rows[-1:]
            query = select.page(first.variables, select.offset + len(rows) - len(repeated), size)
            page = self._request(query, graph, variables=first.variables).rows
            if list(page[: len(repeated)]) != repeated:
                raise IncompleteReplyError(
                    f"{shown(self.url)} sends at most {size:,} rows, and its pages do not join up. "
                    "If the graph was being replaced, try again; otherwise ask for less."
                )
            rows += page[len(repeated) :]
            if len(page) < size:
                break
        return Result(first.variables, rows[: select.limit])

    def _request(self, sparql: str, graph: str | None, form: str = "SELECT", variables: Sequence[str] = ()) -> Result:
        client = _Client(self.connection, self.url, graph, form)
        client.setQuery(sparql)
        reply: Any = client.query().response
        # Virtuoso's "anytime" answers: what it had found when time ran out.
        if reply.status_code == requests.codes.partial_content or reply.headers.get("X-SQL-State") == "S1TAT":
            raise IncompleteReplyError(f"{shown(self.url)} ran out of time and sent only part of the answer.")
        try:
            answer = _triples(reply.content) if form == "DESCRIBE" else _table(reply.content, variables)
        except (ValueError, SyntaxError) as error:
            raise IncompleteReplyError(
                f"The reply of {shown(self.url)} is cut off, as when a query runs out of time, or is no SPARQL result."
            ) from error
        if form == "SELECT":
            self._most_rows = max(self._most_rows, len(answer))
        return answer


def send_update(connection: Connection, url: str, update: str) -> None:
    client = _Client(connection, url, None, "INSERT")
    client.setQuery(update)
    client.query()


def _triples(turtle: bytes) -> Result:
    return Result(TRIPLE, [tuple(quad.triple) for quad in ox.parse(turtle, ox.RdfFormat.TURTLE)])


def _table(body: bytes, variables: Sequence[str]) -> Result:
    answer = msgspec.json.decode(body, type=_Answer)
    if answer.boolean is not None:
        return Result(boolean=answer.boolean)
    if answer.results is None:
        raise ValueError("neither rows nor a truth value")
    names = variables or answer.head.vars
    return Result(names, [tuple(_node(row, name) for name in names) for row in answer.results.bindings])


def _node(row: Mapping[str, _Binding], name: str) -> Node | None:
    """Tolerant of Virtuoso, which has `typed-literal`, labels such as `nodeID://b1`, and 1 for true."""
    if (binding := row.get(name)) is None:
        return None
    if binding.type == "uri":
        return ox.NamedNode(binding.value)
    if binding.type == "bnode":
        return ox.BlankNode("b" + binding.value.encode().hex())
    if binding.datatype == XSD + "boolean":
        return ox.Literal(binding.value in ("1", "true"))
    if binding.datatype and not binding.language:
        return ox.Literal(binding.value, datatype=ox.NamedNode(binding.datatype))
    return ox.Literal(binding.value, language=binding.language or None)
