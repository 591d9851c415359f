"""An arXiv category as the pages of its OAI-PMH service."""

from functools import partial
from typing import NamedTuple
from xml.etree import ElementTree

from urllib3 import Retry

from extractors.errors import MathkgError
from kg.fetch.arxiv_api import INTERVAL_SECONDS
from kg.fetch.client import Client
from kg.fetch.kept import KeptPages
from kg.remote.connection import IncompleteReplyError, one_line, shown

URL = "https://oaipmh.arxiv.org/oai"
# The archives that are a group of their own. The rest are physics.
_GROUPS = ("cs", "econ", "eess", "math", "q-bio", "q-fin", "stat")


class _Page(NamedTuple):
    """An empty `token` ends the list."""

    reply: bytes
    records: int
    token: str


class _ExpiredError(MathkgError):
    """Resumption tokens last a day."""


def harvest(category: str, url: str, pages: KeptPages, client: Client, policy: Retry) -> None:
    """Add to `pages` until the list ends. If they are too old to go on from, it starts again."""
    try:
        tokens = [_parsed(reply, url).token for reply in pages]
    except IncompleteReplyError:  # A kept page is damaged.
        tokens = []
    try:
        if tokens:
            return _go_on(category, tokens[-1], url, pages, client, policy)
    except _ExpiredError:
        pass
    pages.clear()
    return _go_on(category, None, url, pages, client, policy)


def set_of(category: str) -> str:
    """
    >>> set_of("math.CT"), set_of("hep-th")
    ('math:math:CT', 'physics:hep-th')
    """
    archive = category.partition(".")[0]
    return f"{archive if archive in _GROUPS else 'physics'}:{category.replace('.', ':')}"


def _go_on(category: str, token: str | None, url: str, pages: KeptPages, client: Client, policy: Retry) -> None:
    used = set()
    while token != "":
        if token in used:
            raise MathkgError(f"{shown(url)} sends the same pages over and over.")
        used.add(token)
        fields = {"resumptionToken": token} if token else {"metadataPrefix": "arXiv", "set": set_of(category)}
        page = client.with_retries(partial(_page, url, fields, client), policy)
        if page.records:
            pages.add(page.reply)
        token = page.token
    if not any(pages):
        raise MathkgError(f"{shown(url)} lists no papers. Is that a category, like math.CT?")


def _page(url: str, fields: dict[str, str], client: Client) -> _Page:
    return _parsed(client.get(url, interval=INTERVAL_SECONDS, verb="ListRecords", **fields), url)


def _parsed(reply: bytes, url: str) -> _Page:
    cut_off = IncompleteReplyError(f"The reply of {shown(url)} is cut off, or is not OAI-PMH.")
    try:
        root = ElementTree.fromstring(reply)
    except ElementTree.ParseError as error:
        raise cut_off from error
    if (refusal := root.find("{*}error")) is not None:
        if refusal.get("code") == "noRecordsMatch":
            return _Page(reply, 0, "")
        kind = _ExpiredError if refusal.get("code") == "badResumptionToken" else MathkgError
        raise kind(f"arXiv refused the request: {one_line(refusal.text or refusal.get('code', ''))}")
    if (listing := root.find("{*}ListRecords")) is None:
        raise cut_off
    return _Page(reply, len(listing.findall("{*}record")), listing.findtext("{*}resumptionToken", "").strip())
