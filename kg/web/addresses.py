"""The explorer's addresses for a graph's nodes, and which outside addresses may be links."""

import re
from functools import lru_cache
from urllib.parse import quote_plus

from kg.web.snapshot import Snapshot

_WEB = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)


def term_address(snapshot: Snapshot, iri: str, page: str = "concept") -> str:
    """It ends as the term's IRI does, so a graph built with `--base http://HOST/concept/` has IRIs that resolve."""
    return f"/{page}/{iri.removeprefix(snapshot.iris.base)}"


def document_address(iri: str) -> str:
    return address("/document", id=iri)


def place_address(snapshot: Snapshot, iri: str, term: str = "") -> str:
    """A sentence, a block or a section in its document, where the term with the IRI `term` is marked."""
    base = snapshot.iris.base
    return f"{address('/document', at=iri.removeprefix(base), term=term.removeprefix(base))}#{anchor(iri)}"


def anchor(iri: str) -> str:
    """The id of a sentence, a block or a section within its page."""
    return "-".join(re.split("[/#:]", iri)[-2:])


def topic_address(iri: str) -> str:
    return address("/community", id=iri)


def address(path: str, /, **parameters: object) -> str:
    """Those that are None or empty are left out."""
    pairs = (f"{_quoted(name)}={_quoted(str(value))}" for name, value in parameters.items() if value not in (None, ""))
    return f"{path}?{'&'.join(pairs)}"


def outside_address(iri: str) -> str | None:
    """Only the web's own schemes are followed: a document's identifier may be any IRI, `javascript:` included."""
    return iri if _WEB.fullmatch(iri) else None


def _quoted(text: str) -> str:
    return _quoted_name(text) if len(text) < 200 else quote_plus(text, safe=":/")


@lru_cache(maxsize=1 << 14)
def _quoted_name(text: str) -> str:
    return quote_plus(text, safe=":/")
