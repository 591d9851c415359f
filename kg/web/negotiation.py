"""Choosing a media type by the Accept header (RFC 9110, section 12.5.1)."""

import re
from collections.abc import Sequence

HTML, TSV, N_TRIPLES = "text/html", "text/tab-separated-values", "application/n-triples"
# Each in order of preference. The generic types are what some clients ask for in place of the registered ones.
RESULTS = (
    "application/sparql-results+json",
    "application/sparql-results+xml",
    "text/csv",
    TSV,
    "application/json",
    "application/xml",
    "text/xml",
)
RDF = (
    "text/turtle",
    N_TRIPLES,
    "application/ld+json",
    "application/rdf+xml",
    "application/n-quads",
    "application/trig",
    "text/n3",
    "application/x-turtle",
    "text/plain",
    "application/json",
    "application/xml",
)
_QUALITY = re.compile(r";\s*q\s*=\s*(\d*\.?\d+)")


def negotiate(accept: str | None, offers: Sequence[str]) -> str | None:
    """The offer that the client values most, or None if it takes none. Among equals, one that it names wins."""
    qualities: dict[str, float] = {}
    for item in (accept or "*/*").lower().split(","):
        quality = _QUALITY.search(item)
        qualities.setdefault(item.partition(";")[0].strip(), float(quality[1]) if quality else 1)

    def worth(offer: str) -> tuple[float, bool]:
        ranges = (offer, offer.partition("/")[0] + "/*", "*/*")
        return next((qualities[name] for name in ranges if name in qualities), 0), offer in qualities

    best = max(offers, key=worth)
    return best if worth(best)[0] else None


def is_browser(accept: str | None) -> bool:
    """A program that takes anything is better served by plain text."""
    return negotiate(accept, ("text/plain", HTML)) == HTML
