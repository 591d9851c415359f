"""JSON and JSON Lines, CSL-JSON and arXiv's snapshot among them."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice

from kg.document import Document, Problem
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions, column_key, column_names
from kg.sources.records import to_documents

# Numbers stay as written: the id 0704.0010 must keep its last zero.
parse = json.JSONDecoder(strict=False, parse_float=str).decode
# A file is JSON Lines if one of its first lines is a whole object.
OPENING_LINES = 3


def read_json(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    """Told apart by content, since arXiv's snapshot is JSON Lines in a `.json` file."""
    opening = list(islice(filter(None, map(str.rstrip, file.lines())), OPENING_LINES))
    by_line = any(line.startswith("{") and line.endswith("}") for line in opening) or file.suffix == ".jsonl"
    if opening and opening[0].lstrip().startswith("[") and not opening[0].endswith("]"):
        by_line = False
    texts: Iterable[tuple[int, str]] = enumerate(file.lines(), 1) if by_line else [(1, file.text())]
    for line, text in texts:
        if not text.strip():
            continue
        try:
            value = parse(text.rstrip())
        except json.JSONDecodeError as error:
            place = f"{file.place}:{line + error.lineno - 1}"
            yield Problem(place, f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}")
        except (RecursionError, ValueError):
            yield Problem(f"{file.place}:{line}", "JSON that is nested too deeply or has too long a number")
        else:
            yield from _documents(value, f"{file.place}:{line}" if by_line else file.place, options)


def _documents(value: object, place: str, options: ReadOptions) -> Iterator[Document | Problem]:
    if isinstance(value, dict) and set(map(column_key, value)).isdisjoint(column_names("text", options)):
        # A service's reply wraps its records, as in {"total": 2, "items": […]}.
        lists = [item for item in value.values() if isinstance(item, list) and item and _is_record(item[0], options)]
        value = lists[0] if len(lists) == 1 else value
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _record(item, f"{place}, record {number}", options)
    else:
        yield from _record(value, place, options)


def _is_record(value: object, options: ReadOptions) -> bool:
    names = {*column_names("text", options), *column_names("title", options)}
    return isinstance(value, dict) and not names.isdisjoint(map(column_key, value))


def _record(value: object, place: str, options: ReadOptions) -> Iterable[Document | Problem]:
    if isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        return [Problem(place, f"expected an object with a text, but found {json.dumps(value):.40}")]
    return to_documents(value, place, options)
