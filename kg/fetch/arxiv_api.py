"""An arXiv category as the Atom pages of its API, oldest first."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple
from xml.etree import ElementTree

from urllib3 import Retry

from extractors.errors import MathkgError
from kg.fetch.client import Client
from kg.fetch.kept import KeptPages
from kg.remote.connection import IncompleteReplyError, one_line, shown

URL = "https://export.arxiv.org/api/query"
INTERVAL_SECONDS = 3  # The API's terms of use.
PAGE_SIZE = 1_000  # The manual allows 2,000, but pages of that size often come short.
# The manual allows 30,000 results a query, but deep pages fail sooner. Here a new query starts, from the last date.
RESULTS_PER_QUERY = 10_000
_ATOM = "{http://www.w3.org/2005/Atom}"
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"


class _Page(NamedTuple):
    feed: bytes
    total: int
    ids: list[str]
    last_submitted: str  # YYYYMMDDHHMM


@dataclass
class _Listing:
    """How far the pages have come. The current query begins at the date `since`, and has given `start` results."""

    since: str = ""
    start: int = 0
    total: int = 0
    seen: set[str] = field(default_factory=set)

    def add(self, page: _Page) -> None:
        self.total = max(self.total, page.total)  # Papers are added while a fetch is put off.
        self.seen.update(page.ids)
        self.start += len(page.ids)
        if self.start + PAGE_SIZE > RESULTS_PER_QUERY:
            self.since, self.start = page.last_submitted, 0


def harvest(category: str, url: str, pages: KeptPages, client: Client, policy: Retry) -> None:
    """Add to `pages` until they have as many different papers as arXiv announced."""
    listing = _Listing()
    try:
        for feed in pages:
            listing.add(_parsed(feed, url))
    except IncompleteReplyError:  # A kept page is damaged.
        pages.clear()
        listing = _Listing()
    while not listing.seen or len(listing.seen) < listing.total:
        page = client.with_retries(partial(_next_page, category, listing, url, client), policy)
        pages.add(page.feed)
        listing.add(page)
        client.progress(len(listing.seen), listing.total)


def _next_page(category: str, listing: _Listing, url: str, client: Client) -> _Page:
    dates = f" AND submittedDate:[{listing.since} TO {datetime.now(UTC).year + 1}12312359]" if listing.since else ""
    reply = client.get(
        url,
        interval=INTERVAL_SECONDS,
        search_query=f"cat:{category}{dates}",
        start=listing.start,
        max_results=PAGE_SIZE,
        sortBy="submittedDate",
        sortOrder="ascending",
    )
    page, seen = _parsed(reply, url), listing.seen
    if seen.issuperset(page.ids):
        # The API now and then sends an empty page in place of a full one.
        trouble = (
            f"stopped after {len(seen):,} papers." if seen else "lists no papers. Is that a category, like math.CT?"
        )
        raise IncompleteReplyError(f"{shown(url)} {trouble}")
    return page


def _parsed(reply: bytes, url: str) -> _Page:
    try:
        feed = ElementTree.fromstring(reply)
        total = int(feed.findtext(_TOTAL, ""))
    except (ElementTree.ParseError, ValueError) as error:
        raise IncompleteReplyError(f"The reply of {shown(url)} is cut off, or is not an arXiv feed.") from error
    entries = feed.findall(_ATOM + "entry")
    ids = [re.sub(r"v\d+$", "", entry.findtext(_ATOM + "id", "")) for entry in entries]
    if ids and "/api/errors" in ids[0]:
        raise MathkgError(f"arXiv refused the query: {one_line(entries[0].findtext(_ATOM + 'summary', ''))}")
    last = entries[-1].findtext(_ATOM + "published", "") if entries else ""
    return _Page(reply, total, ids, re.sub(r"\D", "", last)[:12])
