"""How pages name each other's places. Besides an author's own labels there are addresses: `folder/page#place`."""

import posixpath
import re
from urllib.parse import unquote

from kg.sources.pages.page import stem

# Before the address of a wiki link, which names its page without the folders.
BY_NAME = "[["


def slug(place: str) -> str:
    """One spelling for a heading and for the anchors that sites make of it."""
    return re.sub(r"[\W_]+", "-", place.casefold()).strip("-")


def address(page: str, place: str = "") -> str:
    return f"{stem(page)}#{slug(place)}"


def link_address(href: str, page: str) -> str:
    """Where a link on a page leads; nothing if that is another site."""
    if not href or re.match(r"[A-Za-z][\w+.-]*+:(?://|\S*@)|//", href):
        return ""
    path, _, place = unquote(href).partition("#")
    return address(posixpath.join(posixpath.dirname(page), path.lstrip("/")) if path else page, place)


def note_address(link: str, page: str) -> str:
    name, _, place = link.partition("#")
    return BY_NAME + address(name, place.rpartition("#")[2]) if name else address(page, place)
