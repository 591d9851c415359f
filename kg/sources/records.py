"""A record with named fields as a document, whether it is a JSON object, a table's row or a bibliography's entry."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

from extractors.errors import MathkgError
from kg.model.document import Document, Problem
from kg.sources.authors import split_authors
from kg.sources.boilerplate import READERS_TAG, is_placeholder, without_boilerplate
from kg.sources.fields import clean_field, plain_field
from kg.sources.identifiers import LOCATION, permanent_url, url_of
from kg.sources.journals import year_of
from kg.sources.options import ReadOptions, column_key, column_names
from kg.sources.sections import documents
from kg.sources.steps import Unread, unread
from kg.sources.tidying import fingerprint
from kg.sources.values import iso_date, split_keywords, strings

# What marks a bibliography's entry, which is worth reading for its title alone.
ENTRY_TYPES = ("type", "itemtype")
# A reader sets it in an entry that comes from a reference manager.
OWN_LIBRARY = "ownlibrary"
# What only reference managers write. Their keywords mix the authors' with the reader's own tags.
LIBRARY_FIELDS = ("file", "urldate", "accessed", "citationkey", "dateadded", "mendeleytags", "groups", "bdskurl1")
ADDRESS_FIELDS = ("url", "link", "uri")
USUAL_COLUMNS = ReadOptions()


class Record:
    """Finds our fields under the names that a record gives them."""

    def __init__(self, fields: Mapping[str, object], options: ReadOptions, is_tex: bool = False) -> None:
        self.by_key = {column_key(name): value for name, value in fields.items()}
        self.options, self.is_tex = options, is_tex

    def filled(self, field: str) -> dict[str, object]:
        """The field's values by their names, best first."""
        names = column_names(field, self.options)
        if field in self.options.columns and names[0] in self.by_key:
            names = names[:1]
        return {name: value for name in names if name in self.by_key and _is_filled(value := self.by_key[name])}

    def first(self, field: str) -> object:
        return next(iter(self.filled(field).values()), "")

    def identifiers(self) -> list[str]:
        """Best first, and none that is private. Unless it is the id, a URL yields to a DOI or an arXiv number."""
        written = [(name, text) for name, value in self.filled("id").items() for text in strings(value)]
        yields = set(ADDRESS_FIELDS) - {column_key(self.options.columns.get("id", ""))}
        urls = [permanent_url(text) if name in yields else url_of(text) for name, text in written]
        urls += [url_of(text) for name, text in written if name in ADDRESS_FIELDS]
        others = [text for name, text in written if name not in ADDRESS_FIELDS and not LOCATION.match(text)]
        return [*filter(None, urls), *others]

    def about(self, identifier: str, text: object = None) -> Document:
        abstract = "" if self.by_key.get("abstract") is text else " ".join(strings(self.by_key.get("abstract")))
        title = self._plain(" ".join(strings(self.first("title"))))
        years = (year_of(url) for value in self.filled("id").values() for url in strings(value))
        return Document(
            id=identifier,
            body="",
            title=title,
            authors=tuple(map(self._plain, split_authors(self.first("authors")))),
            keywords=self._keywords(title),
            abstract=self._plain(abstract and without_boilerplate(abstract)),
            date=next(filter(None, chain(map(iso_date, self.filled("date").values()), years)), ""),
        )

    def _keywords(self, title: str) -> tuple[str, ...]:
        """In a reader's library, only the words of the paper itself are safely its authors'."""
        keywords = tuple(map(self._plain, split_keywords(self.first("keywords"))))
        if not keywords or "keywords" in self.options.columns:
            return keywords
        is_own = any(self.by_key.get(name) for name in (OWN_LIBRARY, *LIBRARY_FIELDS))
        if is_own or "zotero.org/" in str(self.by_key.get("id")):
            said = _stems(f"{title} {self._plain(' '.join(strings(self.first('text'))))}")
            keywords = tuple(keyword for keyword in keywords if _stems(keyword) in said)
        return tuple(keyword for keyword in keywords if not READERS_TAG.fullmatch(keyword))

    def _plain(self, text: str) -> str:
        return plain_field(text, is_tex=self.is_tex)


def _stems(text: str) -> str:
    """Each word between spaces, without the ending that tells its number."""
    return " ".join(["", *(re.sub("(?:ies|e?s|[ey])$", "", word) for word in re.findall(r"\w+", text.casefold())), ""])


def _is_filled(value: object) -> bool:
    return bool(value.strip()) if isinstance(value, str) else value not in (None, [], {})


def about(metadata: Mapping[str, object], file: str) -> Document:
    """A file's metadata, as a document that has no body yet."""
    record = Record(metadata, USUAL_COLUMNS)
    return record.about(next(filter(url_of, record.identifiers()), file))


def unread_record(
    fields: Mapping[str, object], place: str, options: ReadOptions, *, is_tex: bool = False
) -> Unread | Problem:
    return unread(place, partial(_documents, fields, options, is_tex))


def _documents(fields: Mapping[str, object], options: ReadOptions, is_tex: bool) -> list[Document]:
    """One document, unless the record is as long as a book."""
    record = Record(fields, options, is_tex)
    text = record.first("text")
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str):
        raise MathkgError(f"its text is not a string but {text!r:.40}")
    work = record.about("", record.first("text"))
    work = replace(work, id=next(iter(record.identifiers()), "") or fingerprint(work.title, text))
    if found := list(documents(work, clean_field(without_boilerplate(text), is_tex=is_tex))):
        return found
    if work.title and (is_placeholder(text) or not record.by_key.keys().isdisjoint(ENTRY_TYPES)):
        return [work]
    if record.by_key.keys().isdisjoint(column_names("text", options)) and not is_tex:
        raise MathkgError(f"has no text; name its field with --column text=NAME (it has: {', '.join(fields):.200})")
    raise MathkgError("has no text")
