"""A client of a real OpenTapioca server's `/api/annotate`."""

import hashlib
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass
from itertools import accumulate
from urllib.parse import urlsplit, urlunsplit

import msgspec

from extractors.errors import MathkgError, followed_by
from extractors.grounding.annotator import Annotation, Tag
from kg.remote.connection import Connection, ServerError, shown
from kg.remote.retries import with_retries

# A server silently stops at 10,000 characters and at 500 spots. This many characters reach neither limit.
PIECE_LENGTH = 2_000
_ADVICE = "Check the --opentapioca URL, or leave the option out to use the local indexes."


class _Spot(msgspec.Struct):
    start: int
    end: int
    tags: list[Tag] = []
    best_qid: str | None = None


class _Reply(msgspec.Struct):
    annotations: list[_Spot]


@dataclass(frozen=True, slots=True)
class OpenTapiocaServer:
    """An `Annotator`. Only good replies enter the cache."""

    url: str
    cache: MutableMapping[str, bytes] | None = None

    @classmethod
    def at(cls, address: str, cache: MutableMapping[str, bytes] | None = None) -> "OpenTapiocaServer":
        """`address` is the annotation service's URL, or the server's root."""
        try:
            parts = urlsplit(address.strip())
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise MathkgError(f"The OpenTapioca server needs an http:// or https:// URL. {_ADVICE}")
        path = parts.path.rstrip("/").removesuffix("/api/annotate") + "/api/annotate"
        return cls(urlunsplit(parts._replace(path=path)), cache)

    def annotate(self, text: str) -> list[Annotation]:
        """The spots of a text of any length that have a winner. Raises `ServerError` once the retries are spent."""
        # The text goes to the address that the user gave, and to no other.
        connection, annotations = Connection(follow_redirects=False), []
        for offset, piece in _pieces(text):
            name = "opentapioca-" + hashlib.sha256(f"{self.url}\n{piece}".encode()).hexdigest()
            known = None if self.cache is None else self.cache.get(name)
            reply = known or _post(connection, self.url, piece)
            annotations += _read(reply, piece, offset, self.url)
            if self.cache is not None and not known:
                self.cache[name] = reply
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


def _post(connection: Connection, url: str, piece: str) -> bytes:
    try:
        return with_retries(lambda: connection.send("POST", url, data={"query": piece}).content)
    except ServerError as error:
        raise ServerError(followed_by(error, _ADVICE), error.reply) from error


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
        raise ServerError(f"The reply of {shown(url)} is not an OpenTapioca annotation. {_ADVICE}") from error
    return annotations
