"""URLs, DOIs and arXiv numbers, each in one spelling, and without what only their reader should know."""

import re
from urllib.parse import quote, unquote, urlsplit

ARXIV = re.compile(
    r"(?:https?://(?:www\.|export\.)?arxiv\.org/(?:abs|pdf)/|(?:oai:)?arxiv(?:\.org)?[:.-] ?)?"
    r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?(?:[?#]\S*)?",
    re.IGNORECASE,
)
# Also through a library's proxy: doi-org.proxy.example.edu.
DOI = re.compile(
    r"(?:doi: ?)?(10\.\d{4,9}/[^\s?]+)(?:\?\S*)?|(?:https?://)?(?:dx[.-]|www[.-])?doi[.-]org[^/\s]*/(10\.\d{4,9}(?:/|%2F)[^\s?#]+)\S*",
    re.IGNORECASE,
)
URL = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
# A place on someone's disk, an address of a program, or any other URL.
LOCATION = re.compile(r"\s*(?:[/\\~]|\.\.[/\\]|[A-Za-z]:[/\\]|(?:file|zotero|mailto):|[\w+.-]+://)", re.IGNORECASE)
# Machines of a local network, libraries' proxies, personal libraries, and services where knowing a link is access.
PRIVATE_HOST = re.compile(
    r"^[^.]*$|^[\d.]+$|:|\.(?:local|localhost|localdomain|internal|intranet|lan|home|corp)$"
    r"|proxy|ezp|vpn|openathens|remotexs|sci-hub|\bidm\.oclc\.org$|^[\w-]+-(?:com|org|net|edu|gov)\.[^.]+\.[^.]+"
    r"|\b(?:zotero\.org|(?:drive|docs|mail)\.google\.com|dropbox\w*\.com|overleaf\.com|sharepoint\.com|1drv\.ms"
    r"|onedrive\.live\.com|box\.com|icloud\.com|notion\.so|paperpile\.com)$"
)
# The parameters that say which page is meant. Any other may be a key, a session or the reader's institution.
NAMING = re.compile(
    r"(?:\w*_)?(?:id|mr|q|an|doi|eid|title|page|p|v|n|no|vol\w*|issue|iss|article\w*|paper\w*|arnumber|pid|tag|jrnid|option_lang|wshow|oldid|curid|rank)",
    re.IGNORECASE,
)
SECRET = re.compile(r"token|sess|auth|key|sig|secret|pass|ticket|user|account|client|login|access", re.IGNORECASE)
# Parameters without which the page is the same.
IDLE = re.compile(
    r"utm_\w+|\w*token|via|ref|source|casa_\w+|\w*sessid|\w*session\w*|sid|seq|fbclid|gclid|md5|partnerid|origin|lang|hl|download|needaccess",
    re.IGNORECASE,
)


def url_of(identifier: str) -> str:
    """The public URL that an identifier stands for, or nothing. All versions of an arXiv paper have the same."""
    return permanent_url(identifier) or (_public(identifier) if URL.fullmatch(identifier) else "")


def permanent_url(identifier: str) -> str:
    if match := ARXIV.fullmatch(identifier):
        return f"https://arxiv.org/abs/{match[1]}"
    if match := DOI.fullmatch(identifier):
        return "https://doi.org/" + quote(match[1] or unquote(match[2]), safe="/:;()%", errors="replace")
    return ""


def _public(url: str) -> str:
    """A URL with a parameter that we do not know is dropped whole: without it, it may name another page."""
    try:
        parts = urlsplit(url := re.sub(r"(?i);jsessionid=[^?#/]*", "", url))
    except ValueError:
        return ""
    if "@" in parts.netloc or PRIVATE_HOST.search(parts.hostname or ""):
        return ""
    kept = [pair for pair in parts.query.split("&") if pair and not IDLE.fullmatch(pair.partition("=")[0])]
    names = [pair.partition("=")[0] for pair in kept]
    if not all(NAMING.fullmatch(name) and not SECRET.search(name) for name in names):
        return ""
    fragment = f"#{parts.fragment}" if parts.fragment and "=" not in parts.fragment else ""
    return re.split("[?#]", url)[0] + ("?" + "&".join(kept) if kept else "") + fragment


def with_fragment(identifier: str, fragment: str) -> str:
    """The id of a part of something. A URL has only one "#"."""
    return f"{identifier}{'-' if '#' in identifier else '#'}{fragment}"
