"""What a user can say about their sources."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from extractors.errors import ChoiceError

# Each field's usual names, best first, as `column_key` spells them.
FIELDS = {
    "id": ("id", "url", "doi", "eprint", "arxivid", "link", "uri", "identifier", "key", "dockey", "docid"),
    "title": ("title", "articletitle", "documenttitle", "papertitle"),
    "text": ("text", "fulltext", "body", "content", "abstract", "abstractnote", "summary", "description", "sentence"),
    "authors": ("authorsparsed", "authorfullnames", "authors", "author", "creators", "creator"),
    "keywords": ("keywords", "keyword", "authorkeywords", "keyphrases"),
    "date": ("date", "published", "issued", "created", "publicationdate", "year", "publicationyear", "updatedate"),
}


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`columns` maps our fields to the user's columns or JSON keys; `format` names the reader for every file.

    Without `comments`, the documents have none of their sources' comments, so that none can end up in a cache.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    format: str | None = None
    comments: bool = True


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name without letter case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name)).casefold()


def check_columns(columns: Mapping[str, str]) -> None:
    for name in columns:
        if name not in FIELDS:
            raise ChoiceError(
                f"Unknown field {name!r} in --column. Choose from: {', '.join(FIELDS)}.", name, list(FIELDS)
            )


def column_names(ours: str, options: ReadOptions) -> tuple[str, ...]:
    """The names under which a field is looked for. Files that lack the user's column keep the usual ones."""
    return (column_key(options.columns[ours]), *FIELDS[ours]) if ours in options.columns else FIELDS[ours]
