"""An extract of Wikidata's mathematics, in Wikidata's own vocabulary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import pyoxigraph as ox

from extractors.errors import MathkgError
from kg.fetch.client import Client, Outcome
from kg.remote.connection import IncompleteReplyError, ServerError, shown
from kg.remote.endpoint import Endpoint
from kg.sources.datafolder import WIKIDATA_EXTRACT
from kg.store.results import Node
from kg.store.sparql import shipped

# The first service is being replaced by the second.
URLS = ("https://query.wikidata.org/sparql", "https://query-next.wikidata.org/sparql")
# Asked one by one, each to stay well inside the service's 60 seconds.
SELECTIONS = ("with-nlab-id", "in-wikiproject", "studied-by-mathematics", "of-mathematical-class")
ITEMS_PER_QUERY = 400
FEWEST_ITEMS_PER_QUERY = 25
_OUT_OF_TIME = (500, 504)


def require_contact(urls: Sequence[str], contact: str) -> None:
    """Wikimedia's User-Agent policy asks every client to say who runs it. A mirror does not."""
    if not contact.strip() and any(f".{urlsplit(url).hostname}".endswith(".wikidata.org") for url in urls):
        raise MathkgError(
            "Wikidata asks who is querying it. Give your e-mail address or web page by --contact or MATHKG_CONTACT."
        )


def download(urls: Sequence[str], client: Client) -> Iterator[tuple[str, bytes]]:
    services = _Services(urls, client)
    items = sorted(set().union(*(services.ask(partial(_selected, name)) for name in SELECTIONS)), key=str)
    lines: set[str] = set()
    done = 0
    while done < len(items):
        answered, facts = services.ask(partial(_facts, items[done : done + ITEMS_PER_QUERY]))
        lines.update(f"{item} {name} {value} .\n" for item, name, value in facts)
        done += answered
        client.progress(done, len(items))
    yield WIKIDATA_EXTRACT, "".join(sorted(lines)).encode()


@dataclass
class _Service:
    """`batch` is how many items it answers for in time, as far as is known."""

    endpoint: Endpoint
    batch: int


class _Services:
    """Each is asked until it fails. The next goes on from there."""

    def __init__(self, urls: Sequence[str], client: Client) -> None:
        self._left = [_Service(Endpoint(url, client.connection), ITEMS_PER_QUERY) for url in urls]
        self._client = client

    def ask(self, question: Callable[[_Service], Outcome]) -> Outcome:
        while True:
            try:
                return self._client.with_retries(partial(question, self._left[0]))
            except ServerError as error:
                # To be told to slow down is no reason to knock next door.
                if len(self._left) == 1 or (error.status == 429 and not error.timed_out):
                    raise
                self._client.waiting(0, str(error))
                del self._left[0]


def _selected(selection: str, service: _Service) -> set[ox.NamedNode]:
    answer = service.endpoint.run(shipped(f"wikidata/{selection}").text)
    if not answer and selection == SELECTIONS[0]:
        raise MathkgError(f"{shown(service.endpoint.url)} has no item with an nLab ID, so it cannot be Wikidata.")
    return {node for node, *_ in answer.rows if isinstance(node, ox.NamedNode)}


def _facts(items: Sequence[Node], service: _Service) -> tuple[int, Sequence[Sequence[Node | None]]]:
    """How many of the first items were asked about, and their facts.

    A query that runs out of time is halved, since to repeat it would only use up the allowance.
    """
    while True:
        batch = items[: service.batch]
        try:
            answer = service.endpoint.run(shipped("wikidata/facts").bound({"item": batch}))
            if not answer or any(len(row) != 3 or None in row for row in answer.rows):
                raise IncompleteReplyError(f"{shown(service.endpoint.url)} did not send the facts that were asked for.")
            return len(batch), answer.rows
        except ServerError as error:
            is_too_slow = isinstance(error, IncompleteReplyError) or error.timed_out or error.status in _OUT_OF_TIME
            if not is_too_slow or len(batch) <= FEWEST_ITEMS_PER_QUERY:
                raise
        service.batch = len(batch) // 2
