"""A Markdown file or a notebook as a page."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from extractors.errors import MathkgError
from kg.sources.files import SourceFile
from kg.sources.pages.dialects import without_kind
from kg.sources.pages.markdown import Reader
from kg.sources.pages.page import Page, load_yaml, stem
from kg.sources.pages.spans import add_formula
from kg.sources.pages.tree import Excerpt
from kg.sources.pages.visibility import prune

FRONT_MATTER = re.compile(
    r"\s*+(?:---[ \t]*+\n(?P<yaml>(?:(?:#[^\n]*+\n)*+[\w\"'][^\n:]*+:.*?\n)??)(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*+\n(?P<toml>[\w\"]++ *+=.*?\n)\+\+\+)[ \t]*+$",
    re.DOTALL | re.MULTILINE,
)
PANDOC_TITLE = re.compile(r"% (?P<title>.*+)\n% ?(?P<author>.*+)(?:\n% ?(?P<date>.*+))?")
# Its name says nothing of a note that its author has not named.
NAMED = re.compile(r"(?!Untitled|Readme|Index|Notes?\b|Main)(?:[A-Z][a-z]|\w\S* .*[A-Za-z]{3}).*")
JSON_ESCAPE = re.compile(r"\\ud[89ab]..\\u....|\\u....|\\.")
# How far past the start of its cell a line is looked for.
CELL_METADATA = 10_000
UNPUBLISHED_CELL = frozenset({"remove-cell", "remove_cell"})


def markdown_page(file: SourceFile) -> Page:
    text = file.text_in_lines()
    return _page(file, text, [Excerpt(text)], {})


def notebook_page(file: SourceFile) -> Page:
    """Its Markdown cells. Offsets and lines are those of the JSON file."""
    text = file.text_in_lines()
    try:
        notebook = json.loads(text)
        metadata = {name: value for name, value in notebook.get("metadata", {}).items() if name in ("title", "authors")}
        cells = list(_cells(notebook["cells"], text))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise MathkgError(f"not a Jupyter notebook of version 4 ({type(error).__name__}: {error})") from error
    return _page(file, text, cells, metadata)


def _cells(cells: list[Mapping[str, Any]], text: str) -> Iterator[Excerpt]:
    """Any other cell gives an empty one, since it parts the text around it."""
    at = 0
    for cell in cells:
        at = text.find('"cell_type"', at) + 1
        lines = [cell["source"]] if isinstance(cell["source"], str) else cell["source"]
        is_front_matter = cell["cell_type"] == "raw" and bool(FRONT_MATTER.fullmatch("".join(lines).rstrip()))
        tags = cell.get("metadata", {}).get("tags", ())
        if not (cell["cell_type"] == "markdown" or is_front_matter) or not UNPUBLISHED_CELL.isdisjoint(tags):
            yield Excerpt("")
            continue
        pieces = []
        for line in lines:
            spellings = (json.dumps(line, ensure_ascii=False), json.dumps(line))
            written = next((each for each in spellings if text.find(each, at, at + len(each) + CELL_METADATA) >= 0), "")
            at = text.find(written, at)
            pieces.append(_located(line.replace("\r", " "), written, at))
            at += len(written)
        yield Excerpt.joined(pieces)


def _located(line: str, written: str, at: int) -> Excerpt:
    """A line that stands at `at` as the JSON string `written`, whose escapes are longer than their characters."""
    starts, offsets, extra = [0], [at + 1], 0
    for escape in JSON_ESCAPE.finditer(written):
        extra += len(escape[0]) - 1
        starts.append(escape.end() - 1 - extra)
        offsets.append(at + escape.end())
    return Excerpt(line, starts, offsets)


def _page(file: SourceFile, text: str, cells: list[Excerpt], metadata: dict[str, Any]) -> Page:
    faults: tuple[str, ...] = ()
    if cells and (front := FRONT_MATTER.match(cells[0].text) or PANDOC_TITLE.match(cells[0].text)):
        cells[0] = cells[0].part(front.end())
        if (own := _front_matter(front)) is None:
            faults = ("the metadata at its start is not valid YAML or TOML",)
        metadata |= own or {}
    reader = Reader(text, is_myst="\n%" in text and any(map(file.beside, ("_toc.yml", "myst.yml"))))
    macros = metadata.get("math")  # MyST's.
    for name, body in macros.items() if isinstance(macros, dict) else ():
        count = max(re.findall(r"#(\d)", str(body)), default=0)
        add_formula(reader.tree, f"\\newcommand{{{name}}}[{count}]{{{body}}}", 0, display=False)
    for cell in cells:
        if cell.text:
            reader.blocks(cell)
        else:
            reader.tree.leaf("#code", 0)
    root = reader.tree.root
    prune(
        root,
        [element.get("css") for element in root.descendants() if element.tag == "#style"] if "<style" in text else (),
    )
    name = without_kind(posixpath.basename(stem(file.name)))
    is_named = NAMED.fullmatch(name) or "aliases" in metadata
    return Page(file.name, text, root, metadata, name.rstrip(". ") if is_named else "", faults)


def _front_matter(front: re.Match[str]) -> dict[str, Any] | None:
    import tomllib

    if front.re is PANDOC_TITLE:
        return {name: value for name, value in front.groupdict().items() if value}
    try:
        if front["toml"]:
            return json.loads(json.dumps(tomllib.loads(front["toml"]), default=str))
        found = load_yaml(front["yaml"]) or {}
    except ValueError:
        return None
    return found if isinstance(found, dict) else None
