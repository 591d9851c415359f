"""The tables of contents of Jupyter Book, MyST, Quarto and mdBook, which make a folder of pages one book."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from extractors.errors import MathkgError
from kg.sources.files import SourceFile
from kg.sources.pages.page import load_yaml

CONTENTS = ("_toc.yml", "myst.yml", "_quarto.yml", "SUMMARY.md")
LISTS = ("parts", "chapters", "sections", "subtrees", "entries", "children", "appendices")
SUMMARY_LINE = re.compile(r"(?m)^([ \t]*+)([-*] )?\[([^\]]*+)\]\(([^()\s]++)\)|^# (.++)")
MAX_ENTRIES = 100_000


class Entry(NamedTuple):
    """A page, or a pattern for several, by its path from the book's folder. A part has only a title."""

    path: str
    level: int
    title: str = ""
    is_numbered: bool = False


class Book(NamedTuple):
    entries: list[Entry]
    metadata: Mapping[str, object]


def read_contents(file: SourceFile) -> Book | None:
    """None for a site that is no book."""
    name = posixpath.basename(file.name)
    if name == "SUMMARY.md":
        return Book(entries, {}) if len(entries := list(_summary(file.text()))) > 2 else None
    table = _yaml(file)
    if name == "_toc.yml":
        table = table if isinstance(table, dict) else {"chapters": table}
        config = _yaml(beside) if (beside := file.beside("_config.yml")) else {}
        metadata, is_numbered = config if isinstance(config, dict) else {}, _is_numbered(table.get("defaults"))
    else:
        table = table.get("book" if name == "_quarto.yml" else "project") if isinstance(table, dict) else None
        if not isinstance(table, dict):
            return None
        metadata, is_numbered = table, name == "_quarto.yml"
        table = {"chapters": table.get("toc") or table.get("chapters"), "appendices": table.get("appendices")}
    entries = []
    _gather(table, -1, is_numbered, entries)
    about = {field: metadata[field] for field in ("title", "author", "authors", "date", "doi") if field in metadata}
    return Book(entries, about) if entries else None


def _yaml(file: SourceFile) -> Any:
    try:
        return load_yaml(file.text())
    except ValueError as error:
        raise MathkgError(f"not valid YAML, so its pages are read one by one: {error}") from error


def _is_numbered(options: object) -> bool:
    return isinstance(options, dict) and str(options.get("numbered", "false")).lower() not in ("false", "0", "no")


def _gather(node: object, level: int, is_numbered: bool, entries: list[Entry], depth: int = 0) -> None:
    """`level` is that of the node; the root, which is the book's first page, has -1."""
    if len(entries) > MAX_ENTRIES or depth > 20:  # YAML's aliases can repeat a list without end.
        raise MathkgError("its table of contents is too long or too deep, so its pages are read one by one")
    if isinstance(node, str):
        node = {"file": node}
    if not isinstance(node, dict):
        return
    path = next(
        (node[key] for key in ("root", "file", "glob", "pattern", "href") if isinstance(node.get(key), str)), ""
    )
    title = str(node.get("caption") or node.get("part") or node.get("title") or "")
    if title.endswith(".qmd"):
        path, title = title, ""
    is_part = level >= 0 and (not path or "part" in node)
    if path or (title and is_part):
        entries.append(Entry(path, -1 if is_part else max(level, 0), title, is_numbered and level >= 0 and not is_part))
    is_numbered = is_numbered or _is_numbered(node) or _is_numbered(node.get("options"))
    for key in LISTS:
        for child in node[key] if isinstance(node.get(key), list) else ():
            _gather(child, level if is_part else level + 1, is_numbered and key != "appendices", entries, depth + 1)


def _summary(text: str) -> Iterator[Entry]:
    margins: list[int] = []
    for line in SUMMARY_LINE.finditer(re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text)):
        if line[5] and line.start():
            yield Entry("", -1, line[5].strip())
        elif line[4]:
            margins = [margin for margin in margins if margin < len(line[1])] + [len(line[1])]
            yield Entry(line[4], len(margins) - 1, line[3], bool(line[2]))
