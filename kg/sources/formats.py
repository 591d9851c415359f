"""The table of readers, and how a file's format is told."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from extractors.errors import MathkgError
from kg.document import Document, Problem
from kg.sources.decoding import decode
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions

Reader = Callable[[SourceFile, ReadOptions], Iterator[Document | Problem]]


class Format(NamedTuple):
    """`reader` is `module:function` in this package. `opening` tells the format where the suffix does not."""

    reader: str
    suffixes: tuple[str, ...] = ()
    opening: str = ""


FORMATS = {
    "json": Format("json_records:read_json", (".json", ".jsonl", ".ndjson"), r'\A\s*(?:\[\s*)?\{\s*"'),
    "csv": Format("table_records:read_csv", (".csv", ".tsv", ".tab")),
    "latex": Format(
        "latex.works:read_latex", (".tex", ".ltx", ".latex"), r"(?m)^\s*+\\(?:document(?:class|style)|begin\{document)"
    ),
    "text": Format("plain:read_text", (".txt", ".text")),
    "lines": Format("plain:read_lines"),
}
# Suffixes that say nothing: none, an arXiv number, and what databases call any export.
VAGUE_SUFFIX = re.compile(r"|\.txt|\.\d+(?:v\d+)?")


def choose_format(file: SourceFile, head: bytes) -> str:
    """The name of a file's format, from its suffix or else its first bytes."""
    if VAGUE_SUFFIX.fullmatch(file.suffix):
        start = decode(head)
        if "\0" not in start:
            fitting = (name for name, form in FORMATS.items() if form.opening and re.search(form.opening, start))
            return next(fitting, "text")
    for name, form in FORMATS.items():
        if file.suffix in form.suffixes:
            return name
    raise MathkgError("not a format that can be read; if it is text, name its format with --input-format")


def load_reader(name: str) -> Reader:
    if name not in FORMATS:
        raise MathkgError(f"Unknown input format {name!r}. Choose from: {', '.join(sorted(FORMATS))}.")
    module, function = FORMATS[name].reader.split(":")
    return getattr(import_module(f"kg.sources.{module}"), function)
