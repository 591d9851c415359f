"""Exports with a tag at the start of each line: RIS, Web of Science and EndNote."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from kg.model.document import Problem
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions
from kg.sources.records import OWN_LIBRARY, unread_record
from kg.sources.steps import Unread


class Dialect(NamedTuple):
    """A record runs from the tag `first` to the next one, or to one of `last`. `fields` lists each one's tags.

    The tags `of_library` show that it was exported from someone's own library.
    """

    line: re.Pattern[str]
    first: str
    last: tuple[str, ...]
    fields: Mapping[str, str]
    of_library: tuple[str, ...] = ()
    keyword_a_line: bool = True


RIS = Dialect(
    re.compile(r"\s*([A-Z][A-Z0-9])\s{1,2}[-–](?:\s|$)(.*)", re.DOTALL),
    "TY",
    ("ER", "EF"),
    {
        "url": "UR",
        "doi": "DO",
        "key": "ID",
        "title": "TI T1",
        "abstract": "AB N2",
        "authors": "AU A1",
        "keywords": "KW",
        "date": "DA PY Y1",
    },
    of_library=("L1", "L2", "L4", "DP", "RN"),
)
# Its tag ID holds "Keywords Plus", which a program chose.
WEB_OF_SCIENCE = Dialect(
    re.compile(r"([A-Z][A-Z0-9])(?:\s|$)(.*)", re.DOTALL),
    "PT",
    ("ER", "EF", "FN", "VR"),
    {"doi": "DI", "key": "UT", "title": "TI", "abstract": "AB", "authors": "AF AU", "keywords": "DE", "date": "PY"},
    keyword_a_line=False,
)
ENDNOTE = Dialect(
    re.compile(r"%(\S)(?:\s|$)(.*)", re.DOTALL),
    "0",
    (),
    {"url": "U", "doi": "R", "title": "T", "abstract": "X", "authors": "A", "keywords": "K", "date": "D 8"},
    of_library=(">", "F"),
)


def _read(dialect: Dialect, file: SourceFile, options: ReadOptions) -> Iterator[Unread | Problem]:
    entry: dict[str, list[str]] = {}
    start, tag = 0, ""
    for number, line in enumerate(file.lines(), 1):
        match = dialect.line.match(line.removeprefix("\ufeff"))  # Exports get joined end to end.
        if match and match[1] in (dialect.first, *dialect.last) and entry:
            yield unread_record(tagged_record(entry, dialect), f"{file.place}:{start}", options)
            entry = {}
        if match and match[1] not in dialect.last:
            start, tag = start if entry else number, match[1]
            entry.setdefault(tag, []).append(match[2].strip())
        elif entry and line.strip():
            entry[tag].append(line.strip())
    if entry:
        yield unread_record(tagged_record(entry, dialect), f"{file.place}:{start}", options)


def tagged_record(entry: Mapping[str, Sequence[str]], dialect: Dialect) -> dict[str, object]:
    """The tags stay too, for `--column text=N1`."""
    record: dict[str, object] = {tag: " ".join(lines) for tag, lines in entry.items() if tag != "ID"}
    for field, tags in dialect.fields.items():
        lines = next((list(entry[tag]) for tag in tags.split() if any(entry.get(tag, ()))), [])
        is_list = field in ("authors", "url") or (field == "keywords" and dialect.keyword_a_line and len(lines) > 1)
        record[field] = lines if is_list else " ".join(lines)
    return {**record, "type": "entry", OWN_LIBRARY: not entry.keys().isdisjoint(dialect.of_library)}


read_ris = partial(_read, RIS)
read_web_of_science = partial(_read, WEB_OF_SCIENCE)
read_endnote = partial(_read, ENDNOTE)
