"""The titles and abstracts of an arXiv category, as the Atom pages of its API, oldest first."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from extractors.errors import MathkgError
from kg.fetch.client import Client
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


def download(category: str, url: str, client: Client) -> Iterator[tuple[str, bytes]]:
    archive, dot, subject = category.lower().partition(".")
    in_category = f"cat:{archive}{dot}{subject.upper() if len(subject) == 2 else subject}"
    search, start, total = in_category, 0, 0
    seen: set[str] = set()
    for number in count(1):
        page = client.with_retries(partial(_page, client, url, search, start, seen))
        yield f"arxiv/{category}/page-{number:04}.xml", page.feed
        total = total or page.total
        seen.update(page.ids)
        client.progress(len(seen), total)
        if len(seen) >= total:
            return
        start += len(page.ids)
        if start + PAGE_SIZE > RESULTS_PER_QUERY:
            dates = f"{page.last_submitted} TO {datetime.now(UTC).year + 1}12312359"
            search, start = f"{in_category} AND submittedDate:[{dates}]", 0


def remove_other_pages(pages: Sequence[Path]) -> None:
    """Those of an earlier fetch that needed more pages."""
    for page in set(pages[0].parent.glob("page-[0-9][0-9][0-9][0-9].xml")) - set(pages):
        page.unlink()


def _page(client: Client, url: str, search: str, start: int, seen: set[str]) -> _Page:
    order = {"sortBy": "submittedDate", "sortOrder": "ascending"}
    reply = client.get(url, interval=INTERVAL_SECONDS, search_query=search, start=start, max_results=PAGE_SIZE, **order)
    try:
        feed = ElementTree.fromstring(reply)
        total = int(feed.findtext(_TOTAL, ""))
    except (ElementTree.ParseError, ValueError) as error:
        raise IncompleteReplyError(f"The reply of {shown(url)} is cut off, or is not an arXiv feed.") from error
    entries = feed.findall(_ATOM + "entry")
    ids = [entry.findtext(_ATOM + "id", "") for entry in entries]
    if ids and "/api/errors" in ids[0]:
        raise MathkgError(f"arXiv refused the query: {one_line(entries[0].findtext(_ATOM + 'summary', ''))}")
    if seen.issuperset(ids):
        # The API now and then sends an empty page in place of a full one.
        trouble = (
            f"stopped after {len(seen):,} papers." if seen else "lists no papers. Is that a category, like math.CT?"
        )
        raise IncompleteReplyError(f"{shown(url)} {trouble}")
    return _Page(reply, total, ids, re.sub(r"\D", "", entries[-1].findtext(_ATOM + "published", ""))[:12])
