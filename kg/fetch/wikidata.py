"""An extract of Wikidata's mathematics, in Wikidata's own vocabulary."""

from collections.abc import Iterator, Sequence
from functools import partial
from urllib.parse import urlsplit

import pyoxigraph as ox

from extractors.errors import MathkgError
from kg.fetch.client import Client
from kg.remote.connection import IncompleteReplyError, ServerError, shown
from kg.remote.endpoint import Endpoint
from kg.store.results import Node, Result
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
    endpoint, items = _find_items(urls, client)
    lines: set[str] = set()
    for start in range(0, len(items), ITEMS_PER_QUERY):
        batch = items[start : start + ITEMS_PER_QUERY]
        facts = client.with_retries(partial(_facts, endpoint, batch))
        lines.update(f"{item} {name} {value} .\n" for item, name, value in facts)
        client.progress(start + len(batch), len(items))
    yield "wikidata/extract.nt", "".join(sorted(lines)).encode()


def _find_items(urls: Sequence[str], client: Client) -> tuple[Endpoint, list[ox.NamedNode]]:
    """From the first service that will answer."""
    endpoint = Endpoint(urls[0], client.connection)
    try:
        answers = [client.with_retries(partial(endpoint.run, shipped(f"wikidata/{name}").text)) for name in SELECTIONS]
    except ServerError as error:
        if error.status == 429 or len(urls) == 1:  # To be told to slow down is no reason to knock next door.
            raise
        client.waiting(0, str(error))
        return _find_items(urls[1:], client)
    if not answers[0]:
        raise MathkgError(f"{shown(endpoint.url)} has no item with an nLab ID, so it cannot be Wikidata.")
    items = {node for answer in answers for node, *_ in answer.rows if isinstance(node, ox.NamedNode)}
    return endpoint, sorted(items, key=str)


def _facts(endpoint: Endpoint, items: Sequence[Node]) -> list[Sequence[Node | None]]:
    """A query that runs out of time is split, since to repeat it would only use up the allowance."""
    try:
        return list(_whole_facts(endpoint.run(shipped("wikidata/facts").bound({"item": items})), endpoint))
    except ServerError as error:
        is_too_slow = isinstance(error, IncompleteReplyError) or error.status in _OUT_OF_TIME
        if not is_too_slow or len(items) <= FEWEST_ITEMS_PER_QUERY:
            raise
    half = len(items) // 2
    return _facts(endpoint, items[:half]) + _facts(endpoint, items[half:])


def _whole_facts(answer: Result, endpoint: Endpoint) -> Sequence[Sequence[Node | None]]:
    if not answer or any(len(row) != 3 or None in row for row in answer.rows):
        raise IncompleteReplyError(f"{shown(endpoint.url)} did not send the facts that were asked for.")
    return answer.rows
