"""BibTeX and RIS. An entry without an abstract still has its title to give."""

import logging
import re
from collections.abc import Iterator, Mapping

from extractors.errors import MathkgError
from kg.model.document import Document, Problem
from kg.sources.fields import plain_field
from kg.sources.files import MAX_BYTES, SourceFile
from kg.sources.options import ReadOptions
from kg.sources.records import to_documents

BIBTEX_TOKEN = re.compile(r'\\.|[{}"#]|[^\\{}"#]++', re.DOTALL)
AND = re.compile(r"\s+and\s+(?![^{}]*+\})", re.IGNORECASE)
MAX_VALUE = MAX_BYTES >> 8
RIS_LINE = re.compile(r"\s*([A-Z][A-Z0-9])\s{1,2}[-–](?:\s|$)(.*)", re.DOTALL)
RIS_FIELDS = {
    "url": ("UR",),
    "doi": ("DO",),
    "key": ("ID",),
    "title": ("TI", "T1"),
    "abstract": ("AB", "N2"),
    "authors": ("AU", "A1"),
    "keywords": ("KW",),
    "date": ("DA", "PY", "Y1"),
}


def read_bibtex(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    import bibtexparser
    from bibtexparser.model import Entry, ParsingFailedBlock, String

    # It would print what we report ourselves.
    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    strings: dict[str, str] = {}
    for found in bibtexparser.parse_string(re.sub(r"\r\n?", "\n", file.text()), parse_stack=[]).blocks:
        place = f"{file.place}:{(found.start_line or 0) + 1}"
        # An entry that repeats a key or a field is still an entry.
        block = found.ignore_error_block if isinstance(found, ParsingFailedBlock) else found
        try:
            if block is None:
                yield Problem(place, "not a whole BibTeX entry: look for a missing brace, quotation mark or comma")
            elif isinstance(block, String):
                strings[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, Entry):
                if odd := [field.key for field in block.fields if len(field.key.split()) != 1]:
                    raise MathkgError(f"text stands outside any field: {odd[0]!r:.60}")
                fields = {field.key.lower(): _value(field.value, strings) for field in block.fields}
                yield from to_documents(_bibtex_record(block.key, fields), place, options, is_tex=True)
        except MathkgError as error:
            yield Problem(place, str(error))


def _value(source: str, strings: Mapping[str, str]) -> str:
    """Braced and quoted pieces, numbers and the names of strings, joined by `#`."""
    pieces, depth, quoted = [], 0, False
    for token in BIBTEX_TOKEN.findall(source):
        depth -= token == "}"
        if token == '"' and not depth:
            quoted = not quoted
        elif depth or quoted:
            pieces.append(token)
        elif "=" in token:
            raise MathkgError(f"a comma is missing before the field {token.replace('=', '').strip()}")
        elif token not in "{}#":
            pieces.append(strings.get(token.strip().lower(), token.strip()))
        depth += token == "{"
    if sum(map(len, pieces)) > MAX_VALUE:
        raise MathkgError(f"a field is longer than the limit of {MAX_VALUE >> 20} MB")
    return "".join(pieces)


def _bibtex_record(key: str, fields: Mapping[str, str]) -> dict[str, object]:
    addresses = {name: re.sub(r"\\url|[\\{}]", "", fields[name]) for name in ("url", "doi") if name in fields}
    authors = [name for name in AND.split(" ".join(fields.get("author", "").split())) if name != "others"]
    keywords = plain_field(fields.get("keywords") or fields.get("keyword", ""), is_tex=True)
    return {**fields, **addresses, "type": "bibtex", "key": key, "author": authors, "keywords": keywords}


def read_ris(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    entry: dict[str, list[str]] = {}
    start, tag = 0, ""
    for number, line in enumerate(file.lines(), 1):
        match = RIS_LINE.match(line)
        if match and match[1] in ("TY", "ER") and entry:
            yield from to_documents(_ris_record(entry), f"{file.place}:{start}", options)
            entry = {}
        if match and match[1] not in ("ER", "EF"):
            start, tag = start if entry else number, match[1]
            entry.setdefault(tag, []).append(match[2].strip())
        elif entry and line.strip():
            entry[tag].append(line.strip())
    if entry:
        yield from to_documents(_ris_record(entry), f"{file.place}:{start}", options)


def _ris_record(entry: Mapping[str, list[str]]) -> dict[str, object]:
    """The tags stay too, for `--column text=N1`."""
    record: dict[str, object] = {tag: " ".join(lines) for tag, lines in entry.items() if tag != "ID"}
    for field, tags in RIS_FIELDS.items():
        lines = next((entry[tag] for tag in tags if any(entry.get(tag, ()))), [])
        is_list = field in ("authors", "url") or (field == "keywords" and len(lines) > 1)
        record[field] = lines if is_list else " ".join(lines)
    return {**record, "type": "ris"}
