"""A client of a real OpenTapioca server's `/api/annotate`."""

import hashlib
from collections.abc import Iterator, MutableMapping
from itertools import accumulate
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit, urlunsplit

import msgspec
import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from extractors.errors import MathkgError

# A server silently stops at 10,000 characters and at 500 spots. This many characters reach neither limit.
PIECE_LENGTH = 2_000
TIMEOUT_SECONDS = (10, 60)  # to connect, to answer
RETRIES = Retry(
    total=3,
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503, 504),
    allowed_methods=None,
    raise_on_status=False,
    retry_after_max=60,
)
_ADVICE = "check the --opentapioca URL, or leave the option out to use the local indexes"


class ServerError(MathkgError):
    """The server cannot be reached, or does not answer as OpenTapioca does."""


class Tag(msgspec.Struct, frozen=True):
    """A candidate item. `score` is a classifier's margin: above 0 is a yes."""

    id: Annotated[str, msgspec.Meta(pattern=r"\AQ[0-9]+\Z")]
    label: str | list[str] | None = None  # a list on servers from before autumn 2022
    desc: str | None = None
    score: float | None = None
    types: dict[str, bool] | None = None

    @property
    def name(self) -> str:
        return "".join(self.label[:1]) if isinstance(self.label, list) else self.label or ""


class Annotation(NamedTuple):
    """The characters `start:end` name `winner`; `losers` are the other candidates, best first."""

    start: int
    end: int
    winner: Tag
    losers: tuple[Tag, ...]


class _Spot(msgspec.Struct):
    start: int
    end: int
    tags: list[Tag] = []
    best_qid: str | None = None


class _Reply(msgspec.Struct):
    annotations: list[_Spot]


def endpoint(server: str) -> str:
    """The URL of the annotation service, given that or the server's root."""
    try:
        parts = urlsplit(server.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ServerError(f"the OpenTapioca server needs an http:// or https:// URL; {_ADVICE}")
    return urlunsplit(parts._replace(path=parts.path.rstrip("/").removesuffix("/api/annotate") + "/api/annotate"))


def host(server: str) -> str:
    """The server's name for messages: no password, no query string."""
    return urlsplit(server.strip()).netloc.rpartition("@")[2]


def annotate(server: str, text: str, cache: MutableMapping[str, bytes] | None = None) -> list[Annotation]:
    """The spots of a text of any length that have a winner, with offsets in Python's characters.

    Only good replies enter the cache. Raises `ServerError` once the retries are spent.
    """
    url, annotations = endpoint(server), []
    with requests.Session() as session:
        session.mount(urlsplit(url).scheme + "://", HTTPAdapter(max_retries=RETRIES))
        for offset, piece in _pieces(text):
            name = "opentapioca-" + hashlib.sha256(f"{url}\n{piece}".encode()).hexdigest()
            known = None if cache is None else cache.get(name)
            reply = known or _post(session, url, piece)
            annotations += _read(reply, piece, offset, url)
            if cache is not None and not known:
                cache[name] = reply
    return annotations


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Cut the text between paragraphs or sentences where it can be, and else between words."""
    start = 0
    while start < len(text):
        end = start + PIECE_LENGTH
        if end < len(text):
            cuts = (text.rfind(gap, start + PIECE_LENGTH // 2, end) for gap in ("\n\n", ". ", ".\n", " ", "\n"))
            end = next((cut + 1 for cut in cuts if cut >= 0), end)
        if not text[start:end].isspace():
            yield start, text[start:end]
        start = end


def _post(session: requests.Session, url: str, piece: str) -> bytes:
    try:
        # The text goes to the address that the user gave, and to no other.
        response = session.post(url, data={"query": piece}, timeout=TIMEOUT_SECONDS, allow_redirects=False)
    except requests.RequestException as error:
        raise ServerError(f"cannot reach OpenTapioca at {host(url)} ({type(error).__name__}); {_ADVICE}") from error
    if response.status_code != requests.codes.ok:
        raise ServerError(f"OpenTapioca at {host(url)} answered {response.status_code} {response.reason}; {_ADVICE}")
    return response.content


def _read(reply: bytes, piece: str, offset: int, url: str) -> list[Annotation]:
    units = accumulate((2 if ord(character) > 0xFFFF else 1 for character in piece), initial=0)
    place = {unit: at for at, unit in enumerate(units, offset)}  # the server counts UTF-16 code units
    annotations = []
    try:
        for spot in msgspec.json.decode(reply, type=_Reply).annotations:
            if spot.best_qid:
                tags = {tag.id: tag for tag in sorted(spot.tags, key=lambda tag: (-(tag.score or 0), tag.id))}
                winner = tags.pop(spot.best_qid)
                annotations.append(Annotation(place[spot.start], place[spot.end], winner, tuple(tags.values())))
    except (msgspec.DecodeError, KeyError) as error:
        raise ServerError(f"the reply of {host(url)} is not an OpenTapioca annotation; {_ADVICE}") from error
    return annotations
