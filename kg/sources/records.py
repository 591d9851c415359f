"""A record with named fields as a document, whether it is a JSON object, a table's row or a bibliography's entry."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from extractors.errors import MathkgError
from kg.document import Document, Problem
from kg.sources.identifiers import url_of
from kg.sources.options import ReadOptions
from kg.sources.tidying import fingerprint

# Each field's usual names, best first, as `column_key` spells them.
FIELDS = {
    "id": ("id", "url", "doi", "eprint", "arxivid", "link", "uri", "identifier", "key", "dockey", "docid"),
    "title": ("title", "articletitle", "documenttitle", "papertitle"),
    "text": ("text", "fulltext", "body", "content", "abstract", "abstractnote", "summary", "description", "sentence"),
    "authors": ("authorsparsed", "authors", "author", "authorfullnames", "creators", "creator"),
    "keywords": ("keywords", "keyword", "authorkeywords", "keyphrases", "manualtags", "tags"),
    "date": ("date", "published", "issued", "created", "publicationdate", "year", "publicationyear", "updatedate"),
}
NAME_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name without letter case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name)).casefold()


def check_columns(columns: Mapping[str, str]) -> None:
    for field in columns:
        if field not in FIELDS:
            raise MathkgError(f"Unknown field {field!r} in --column. Choose from: {', '.join(FIELDS)}.")


def column_names(field: str, options: ReadOptions) -> tuple[str, ...]:
    """The names under which a field is looked for. Files that lack the user's column keep the usual ones."""
    return (column_key(options.columns[field]), *FIELDS[field]) if field in options.columns else FIELDS[field]


def to_document(record: Mapping[str, object], place: str, options: ReadOptions) -> Document | Problem:
    by_key = {column_key(name): value for name, value in record.items()}

    def values(field: str) -> list[object]:
        names = column_names(field, options)
        named = field in options.columns and names[0] in by_key
        return [by_key[name] for name in (names[:1] if named else names) if _is_filled(by_key.get(name))]

    def first(field: str) -> object:
        return next(iter(values(field)), "")

    title, text = first("title"), first("text")
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str):
        return Problem(place, f"its text is not a string but {text!r:.40}")
    title = " ".join(_strings(title))
    if not text.strip() and not title:
        return Problem(place, f"has no text; name its field with --column text=NAME (it has: {', '.join(record):.200})")
    ids = [identifier for value in values("id") for identifier in _strings(value)]
    return Document(
        id=next(filter(None, map(url_of, ids)), ids[0] if ids else fingerprint(title, text)),
        body=text,
        title=title,
        authors=split_authors(first("authors")),
        keywords=split_keywords(first("keywords")),
        date=iso_date(first("date")),
    )


def _is_filled(value: object) -> bool:
    return bool(value.strip()) if isinstance(value, str) else value not in (None, [], {})


def _strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [text for item in items if isinstance(item, str | int | float) and (text := str(item).strip())]


def split_keywords(value: object) -> tuple[str, ...]:
    """A list as it is; a string cut at semicolons or, if it has none, at commas."""
    if not isinstance(value, str):
        return tuple(_strings(value))
    keywords = _split_outside_brackets(value.strip().removesuffix("."), ";|·•")
    return tuple(keywords if len(keywords) > 1 else _split_outside_brackets("".join(keywords), ","))


def _split_outside_brackets(text: str, separators: str) -> list[str]:
    """The comma of "(∞,1)-category" separates nothing."""
    pieces, start = [], 0
    for match in re.finditer(rf"\$[^$]*\$|\([^()]*\)|\{{[^{{}}]*\}}|\\.|([{separators}])", text):
        if match[1]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def split_authors(value: object) -> tuple[str, ...]:
    """Names with the given name first, from a list of names or of their parts, or from one string."""
    if isinstance(value, str):
        groups = re.split(r";|\band\b|(?<!\\)&", value)
        return tuple(name for group in groups for name in _names(group) if name != "others")
    return tuple(name for item in (value if isinstance(value, list) else [value]) for name in _person(item))


def _person(item: object) -> Iterable[str]:
    if isinstance(item, dict):
        order = ("given", "first", "dropping-particle", "non-dropping-particle", "family", "last", "suffix")
        parts = _strings([item.get(part) for part in order]) or _strings(item.get("literal") or item.get("name"))
        return [" ".join(parts)]
    if isinstance(item, list):  # arXiv's [family, given, suffix]
        return [" ".join(_strings([*item[1:2], *item[:1], *item[2:3]]))]
    return [given_name_first(name) for name in _strings(item)]


def _names(group: str) -> list[str]:
    """ "Mac Lane, Saunders" is one person, and "Ross Street, Max Kelly" two."""
    parts = _split_outside_brackets(group, ",")
    names = [part for part in parts if not NAME_SUFFIX.fullmatch(part)]
    if len(names) == 2 and (min(len(name.split()) for name in names) == 1 or names[1].endswith(".")):
        return [given_name_first(group)]
    people: list[str] = []
    for part in parts:
        people.append(f"{people.pop()} {part}" if people and NAME_SUFFIX.fullmatch(part) else part)
    return people


def given_name_first(name: str) -> str:
    parts = _split_outside_brackets(name, ",")
    suffixes = [part for part in parts if NAME_SUFFIX.fullmatch(part)]
    return " ".join([*(part for part in reversed(parts) if part not in suffixes), *suffixes])


def iso_date(value: object) -> str:
    """The ISO date, or else the year alone: 01/02/2024 could be either of two days."""
    if isinstance(value, dict):  # CSL-JSON
        parts = value.get("date-parts")
        value = "-".join(_strings(parts[0])) if isinstance(parts, list) and parts else value.get("raw")
    match = re.search(r"\b([12]\d{3})(?:[-/](0?[1-9]|1[0-2])\b(?:[-/](\d\d?))?)?(?!\d)", " ".join(_strings(value)))
    return "-".join(part.zfill(2) for part in match.groups() if part) if match else ""
