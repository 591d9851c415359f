"""What holds for every document, whichever reader gave it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2b
from operator import itemgetter
from typing import Any
from unicodedata import normalize

from kg.model.document import Document
from kg.model.structure import Structure

# Controls and lone surrogates, which XML and UTF-8 cannot hold, and the noncharacters that readers use as signs.
ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]")
BARE_RETURN = re.compile(r"\r(?!\n)")


def one_line(text: str) -> str:
    return normalize("NFC", " ".join(ILLEGAL.sub(" ", text).split()))


def fingerprint(*texts: str) -> str:
    """A digest that ignores spacing and how accents are encoded. At 64 bits, millions of documents do not collide."""
    words = "\n".join(" ".join(text.split()) for text in texts)
    return blake2b(normalize("NFC", words).encode(errors="replace"), digest_size=8).hexdigest()


def tidy(document: Document) -> Document:
    """The document with one-line metadata and no illegal characters. The body keeps its length, and so its offsets."""
    body = ILLEGAL.sub(" ", document.body)
    if "\r" in body:
        body = BARE_RETURN.sub("\n", body).replace("\r", " ")
    return replace(
        document,
        id=one_line(document.id),
        body=body,
        title=one_line(document.title),
        authors=_distinct(document.authors),
        keywords=_distinct(document.keywords),
        aliases=_distinct(document.aliases),
        abstract=one_line(document.abstract),
        date=one_line(document.date),
        part_of=one_line(document.part_of),
        work_title=one_line(document.work_title),
        number=one_line(document.number),
        structure=Structure(*(tuple(map(_legal, records)) for records in document.structure)),
        marks=tuple(mark._replace(value=one_line(mark.value)) if mark.value else mark for mark in document.marks),
        lines=tuple(
            each if each.file.isprintable() else each._replace(file=one_line(each.file)) for each in document.lines
        ),
        origins=document.origins
        if "".join(set(map(itemgetter(1), document.origins))).isprintable()
        else tuple(origin._replace(file=one_line(origin.file)) for origin in document.origins),
    )


def _legal(record: Any) -> Any:
    """The same record of a structure, with each of its texts on one line."""
    texts = [field for field in record if type(field) is str]
    texts += getattr(record, "labels", ())
    if "".join(texts).isprintable():
        return record
    record = record._make(one_line(field) if type(field) is str else field for field in record)
    return record._replace(labels=_distinct(record.labels)) if hasattr(record, "labels") else record


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, texts))))
