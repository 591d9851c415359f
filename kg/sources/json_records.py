"""JSON and JSON Lines, CSL-JSON and arXiv's snapshot among them."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from kg.model.document import Problem
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions, column_key, column_names
from kg.sources.records import unread_record
from kg.sources.steps import Unread

# Numbers stay as written: the id 0704.0010 must keep its last zero.
DECODER = json.JSONDecoder(strict=False, parse_float=str)
# Past the punctuation of an array that is read piece by piece.
VALUE_START = re.compile(r"[^\s,\[\]]|\[(?!\s*+(?:\{|\Z))")
# A file is JSON Lines if one of its first lines is a whole object.
OPENING_LINES = 3


def read_json(file: SourceFile, options: ReadOptions) -> Iterator[Unread | Problem]:
    """Told apart by content, since arXiv's snapshot is JSON Lines in a `.json` file."""
    opening = [line.strip() for line in islice(filter(str.strip, file.lines()), OPENING_LINES)]
    if any(line.startswith("{") and line.endswith("}") for line in opening) and opening[0] not in ("[", "{"):
        for number, line in enumerate(file.lines(), 1):
            yield from _read_values(line, file.place, number, options)
        return
    text = file.text_in_lines()
    try:
        value = DECODER.decode(text)
    except (ValueError, RecursionError):
        yield from _salvage(text, file.place, options)
    else:
        yield from _documents(value, file.place, options)


def _salvage(text: str, place: str, options: ReadOptions) -> Iterator[Unread | Problem]:
    """A fault in one record of an array leaves the others, which start their lines as the first one does."""
    first = re.search(r"(?m)^[ \t]*+\{", text)
    line = 1
    for piece in re.split(f"(?m)^(?={re.escape(first[0])})", text) if first else [text]:
        yield from _read_values(piece, place, line, options)
        line += piece.count("\n")


def _read_values(text: str, file: str, line: int, options: ReadOptions) -> Iterator[Unread | Problem]:
    """The values in a piece of JSON that starts on `line`, up to the first fault."""
    at, text = 0, text.rstrip()
    while start := VALUE_START.search(text, at):
        try:
            value, at = DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            cause = f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
            yield Problem(f"{file}:{line + error.lineno - 1}", cause)
            return
        except (RecursionError, ValueError):
            yield Problem(f"{file}:{line}", "JSON that is nested too deeply or has too long a number")
            return
        yield from _documents(value, f"{file}:{line}", options)


def _documents(value: object, place: str, options: ReadOptions) -> Iterator[Unread | Problem]:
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


def _record(value: object, place: str, options: ReadOptions) -> Iterable[Unread | Problem]:
    if isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        return [Problem(place, f"expected an object with a text, but found {json.dumps(value):.40}")]
    return [unread_record(value, place, options)]
