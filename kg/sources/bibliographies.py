"""BibTeX. An entry without an abstract still has its title to give."""

import logging
import re
from collections.abc import Iterator, Mapping

from extractors.errors import MathkgError
from kg.model.document import Problem
from kg.sources.fields import plain_field
from kg.sources.files import MAX_BYTES, SourceFile
from kg.sources.options import ReadOptions
from kg.sources.records import OWN_LIBRARY, unread_record
from kg.sources.steps import Unread
from kg.sources.zotero import ZOTERO_KEY, unescaped

BIBTEX_TOKEN = re.compile(r'\\.|[{}"#]|[^\\{}"#]++', re.DOTALL)
AND = re.compile(r"\\.|[{}]| and ", re.IGNORECASE)
MAX_VALUE = MAX_BYTES >> 8
# An entry or a field behind percent signs, with its further lines; an entry within @comment.
COMMENTED = re.compile(
    r"^[ \t]*+%[% \t]*+(?:@|[\w-]++[ \t]*+=).*+(?:\n[ \t]*+%.*+)*+|(?<=^@comment\{)\s*+@", re.MULTILINE | re.IGNORECASE
)


def read_bibtex(file: SourceFile, options: ReadOptions) -> Iterator[Unread | Problem]:
    import bibtexparser
    from bibtexparser.model import Entry, ParsingFailedBlock, String

    # It would print what we report ourselves.
    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    strings: dict[str, str] = {}
    text = COMMENTED.sub(lambda comment: "\n" * comment[0].count("\n"), re.sub(r"\r\n?", "\n", file.text()))
    for found in bibtexparser.parse_string(text, parse_stack=[]).blocks:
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
                yield unread_record(_bibtex_record(block.key, fields), place, options, is_tex=True)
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
    texts = {name: unescaped(value) for name, value in fields.items() if name in ("title", "abstract", "keywords")}
    return {
        **fields,
        **texts,
        **addresses,
        "type": "bibtex",
        "key": key,
        "author": list(_authors(" ".join(fields.get("author", "").split()))),
        "keywords": plain_field(texts.get("keywords") or fields.get("keyword", ""), is_tex=True),
        OWN_LIBRARY: bool(ZOTERO_KEY.fullmatch(key[:200])),
    }


def _authors(field: str) -> Iterator[str]:
    """An "and" within braces is part of a name."""
    start = depth = 0
    for token in AND.finditer(field):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[0][0] == " " and not depth:
            yield field[start : token.start()]
            start = token.end()
    yield field[start:]
