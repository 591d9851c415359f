"""A record with named fields as a document, whether it is a JSON object, a table's row or a bibliography's entry."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from extractors.errors import MathkgError
from kg.model.document import Document, Problem
from kg.sources.fields import clean_field, plain_field
from kg.sources.identifiers import url_of
from kg.sources.options import ReadOptions, column_key, column_names
from kg.sources.sections import documents
from kg.sources.tidying import fingerprint
from kg.sources.values import iso_date, split_authors, split_keywords, strings

# What marks a bibliography's entry, which is worth reading for its title alone.
ENTRY_TYPES = ("type", "itemtype")
PRIVATE = re.compile(r"^\s*file:|zotero\.org/|^\s*zotero:", re.IGNORECASE)
USUAL_COLUMNS = ReadOptions()


class Record:
    """Finds our fields under the names that a record gives them."""

    def __init__(self, fields: Mapping[str, object], options: ReadOptions, is_tex: bool = False) -> None:
        self.by_key = {column_key(name): value for name, value in fields.items()}
        self.options, self.is_tex = options, is_tex

    def values(self, field: str) -> list[object]:
        names = column_names(field, self.options)
        if field in self.options.columns and names[0] in self.by_key:
            names = names[:1]
        return [value for name in names if name in self.by_key and _is_filled(value := self.by_key[name])]

    def first(self, field: str) -> object:
        return next(iter(self.values(field)), "")

    def identifiers(self) -> list[str]:
        """URLs first. Those of a file or of someone's Zotero library are private, and graphs get passed around."""
        written = [text for value in self.values("id") for text in strings(value) if not PRIVATE.search(text)]
        return [*filter(None, map(url_of, written)), *written]

    def about(self, identifier: str, text: object = None) -> Document:
        is_separate = self.by_key.get("abstract") is not text
        return Document(
            id=identifier,
            body="",
            title=self._plain(" ".join(strings(self.first("title")))),
            authors=tuple(map(self._plain, split_authors(self.first("authors")))),
            keywords=tuple(map(self._plain, split_keywords(self.first("keywords")))),
            abstract=self._plain(" ".join(strings(self.by_key.get("abstract")))) if is_separate else "",
            date=iso_date(self.first("date")),
        )

    def _plain(self, text: str) -> str:
        return plain_field(text, is_tex=self.is_tex)


def _is_filled(value: object) -> bool:
    return bool(value.strip()) if isinstance(value, str) else value not in (None, [], {})


def about(metadata: Mapping[str, object], file: str) -> Document:
    """A file's metadata, as a document that has no body yet."""
    record = Record(metadata, USUAL_COLUMNS)
    return record.about(next(filter(url_of, record.identifiers()), file))


def to_documents(
    fields: Mapping[str, object], place: str, options: ReadOptions, *, is_tex: bool = False
) -> Iterator[Document | Problem]:
    """One document, unless the record is as long as a book."""
    record = Record(fields, options, is_tex)
    text = record.first("text")
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str):
        yield Problem(place, f"its text is not a string but {text!r:.40}")
        return
    try:
        work = record.about("", record.first("text"))
        work = replace(work, id=next(iter(record.identifiers()), "") or fingerprint(work.title, text))
        found = list(documents(work, clean_field(text, is_tex=is_tex)))
    except MathkgError as error:
        yield Problem(place, str(error))
        return
    if found:
        yield from found
    elif work.title and not record.by_key.keys().isdisjoint(ENTRY_TYPES):
        yield work
    elif record.by_key.keys().isdisjoint(column_names("text", options)) and not is_tex:
        yield Problem(place, f"has no text; name its field with --column text=NAME (it has: {', '.join(fields):.200})")
    else:
        yield Problem(place, "has no text")
