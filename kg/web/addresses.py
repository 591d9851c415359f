"""The explorer's addresses for a graph's nodes, and which outside addresses may be links."""

import re
from urllib.parse import urlencode

from kg.web.snapshot import Snapshot

_WEB = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)


def term_address(snapshot: Snapshot, iri: str, page: str = "concept") -> str:
    """It ends as the term's IRI does, so a graph built with `--base http://HOST/concept/` has IRIs that resolve."""
    return f"/{page}/{iri.removeprefix(snapshot.iris.base)}"


def document_address(iri: str) -> str:
    return address("/document", id=iri)


def community_address(iri: str) -> str:
    return address("/community", id=iri)


def address(path: str, /, **parameters: object) -> str:
    return f"{path}?{urlencode(parameters, safe=':/')}"


def outside_address(iri: str) -> str | None:
    """Only the web's own schemes are followed: a document's identifier may be any IRI, `javascript:` included."""
    return iri if _WEB.fullmatch(iri) else None
