"""URLs, DOIs and arXiv numbers, each in one spelling."""

import re
from urllib.parse import quote

ARXIV = re.compile(
    r"(?:https?://(?:www\.|export\.)?arxiv\.org/(?:abs|pdf)/|(?:oai:)?arxiv(?:\.org)?[:.-] ?)?"
    r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?",
    re.IGNORECASE,
)
DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi: ?)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
URL = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)


def url_of(identifier: str) -> str:
    """The URL that an identifier stands for, or nothing. All versions of an arXiv paper have the same."""
    if match := ARXIV.fullmatch(identifier):
        return f"https://arxiv.org/abs/{match[1]}"
    if match := DOI.fullmatch(identifier):
        return "https://doi.org/" + quote(match[1], safe="/:;()%", errors="replace")
    return identifier if URL.fullmatch(identifier) else ""
