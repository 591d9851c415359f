"""Documents as bytes, which pass between processes and lie in the cache, each with the little that is read of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from textwrap import shorten
from typing import NamedTuple, TypeVar

import msgspec

from kg.model.document import Document, Problem
from kg.sources.files import READ_ERRORS, SourceFile, cause_of
from kg.sources.languages import other_language
from kg.sources.options import ReadOptions
from kg.sources.tidying import fingerprint, tidy

_DECODER = msgspec.msgpack.Decoder(Document)


class Packed(NamedTuple):
    """`size` is the body's. Repeats share a `fingerprint`, and documents with the same `text()` a `text_digest`."""

    id: str
    part_of: str
    position: int
    title: str
    authors: tuple[str, ...]
    keywords: tuple[str, ...]
    size: int
    fingerprint: str
    text_digest: bytes
    content: bytes

    @classmethod
    def of(cls, document: Document) -> "Packed":
        about = document.id, document.part_of, document.position, document.title, document.authors, document.keywords
        said = fingerprint(document.title, document.body or " ".join(document.authors))
        text = msgspec.msgpack.encode(document.text())
        return cls(*about, len(document.body), said, sha256(text).digest()[:16], msgspec.msgpack.encode(document))

    def unpack(self) -> Document:
        return _DECODER.decode(self.content)


class Work(NamedTuple):
    """The first of its `documents` stands for the whole."""

    place: str
    documents: list[Packed]


Found = Work | Problem
Result = TypeVar("Result")


def works_in(file: SourceFile, results: Iterable[Document | Problem], options: ReadOptions) -> list[Found]:
    """What a file's reader gives. Places start at the file's name: see `placed`."""
    found = list(packed_works(file.place, guarded(file, results), options))
    return [unplaced(file, each) for each in found or [Problem(file.place, "holds no text")]]


def unplaced(file: SourceFile, found: Found) -> Found:
    """Without the way to the source's folder, which differs with where a command is run."""
    return found._replace(place=found.place.removeprefix(file.root))


def placed(file: SourceFile, found: Found) -> Found:
    return found._replace(place=file.root + found.place)


def guarded(file: SourceFile, results: Iterable[Result]) -> Iterator[Result | Problem]:
    """What came before a failure still counts."""
    try:
        yield from results
    except READ_ERRORS as error:
        yield Problem(file.place, cause_of(error))


def packed_works(place: str, results: Iterable[Document | Problem], options: ReadOptions) -> Iterator[Found]:
    """The parts of a work follow its first document."""
    parts: list[Document] = []
    for found in results:
        if parts and (isinstance(found, Problem) or not found.part_of):
            yield _work(place, parts)
            parts = []
        if isinstance(found, Problem):
            yield found
        else:
            parts.append(tidy(found if options.comments else _without_comments(found)))
    if parts:
        yield _work(place, parts)


def _without_comments(document: Document) -> Document:
    structure = document.structure
    return replace(document, structure=structure._replace(comments=())) if structure.comments else document


def _work(place: str, parts: Sequence[Document]) -> Found:
    """A work stays whole if any of its documents is in English."""
    texts = [f"{part.title} {part.body}" for part in parts if part.body or len(parts) == 1]
    if texts and all(map(other_language, texts)):
        return Problem(place, f"“{called(parts[0])}” is not in English: it seems to be in {other_language(texts[-1])}")
    first, *rest = parts
    numbered = (replace(part, part_of=first.id, position=position) for position, part in enumerate(rest, 1))
    return Work(place, list(map(Packed.of, [first, *numbered])))


def called(document: Document) -> str:
    return document.title or shorten(document.body[:200], 60, placeholder="…")
