"""The table of readers, and how a file's format is told."""

import re
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

from extractors.errors import MathkgError
from kg.sources.archives import OFFICE_SUFFIXES
from kg.sources.decoding import decode
from kg.sources.files import SourceFile
from kg.sources.nlab import is_page
from kg.sources.options import ReadOptions
from kg.sources.spreadsheets import SUFFIXES

Reader = Callable[[SourceFile, ReadOptions], Iterator[Any]]


class Format(NamedTuple):
    """`reader` is `module:function` in this package. `opening` tells the format where the suffix does not.

    A reader gives documents and problems or, if the format `has_records`, `Unread` records and problems.
    """

    reader: str
    suffixes: tuple[str, ...] = ()
    opening: str = ""

    @property
    def has_records(self) -> bool:
        return not self.reader.startswith(("latex.", "pages.", "pdf.", "nlab:"))


FORMATS = {
    "latex": Format(
        "latex.works:read_latex", (".tex", ".ltx", ".latex"), r"(?m)^ *\\(?:document(?:class|style)|begin\{document)"
    ),
    "markdown": Format("pages.site:read_markdown", (".md", ".markdown", ".mdx", ".qmd", ".rmd")),
    "notebook": Format("pages.site:read_notebook", (".ipynb",)),
    "nlab": Format("nlab:read_page"),
    "html": Format("pages.site:read_html", (".html", ".htm", ".xhtml"), r"(?i)\A\s*+<(?:!doctype )?html"),
    "pdf": Format("pdf.reader:read_pdf", (".pdf",), r"\A%PDF-"),
    "json": Format("json_records:read_json", (".json", ".jsonl", ".ndjson"), r'\A\s*+(?:\[\s*+)?\{\s*+"'),
    "csv": Format(
        "table_records:read_csv",
        (".csv", ".tsv", ".tab", *SUFFIXES),
        # A header, perhaps under a title: with tabs, or with two known cells. Web of Science heads columns with tags.
        r"(?i)\A(?=.*\t).*(?<![^\t])(?:abstract|text)[\t\r\n]|\A(?:.*+\n){0,5}?"
        r'(?=(?:.*[\t,;])?[ "]*+(?:title|TI)[ "]*+[\t,;\r\n])(?:.*[\t,;])?[ "]*+(?:abstract|AB)[ "]*+[\t,;\r\n]',
    ),
    "bibtex": Format("bibliographies:read_bibtex", (".bib", ".bibtex"), r"(?m)^@[A-Za-z]++ ?\{[^\s,]++,"),
    "ris": Format("tagged:read_ris", (".ris",), r"(?m)^TY  - "),
    "wos": Format("tagged:read_web_of_science", (".ciw", ".isi"), r"\A\s*+(?:FN .*\s++VR |PT [A-Z]\s*?[\r\n][A-Z]\w )"),
    "endnote": Format("tagged:read_endnote", (".enw",), r"\A\s*+%0 \w"),
    "arxiv": Format(
        "feeds:read_feed", (".xml", ".atom"), r"\A\s*+(?:<\?xml[^>]*+>\s*+)?<(?:feed|OAI-PMH|xml>\s*+<records)\b"
    ),
    "text": Format("plain:read_text", (".txt", ".text")),
    "lines": Format("plain:read_lines"),
}
# Suffixes that say nothing: none, an arXiv number, and what databases call any export.
VAGUE_SUFFIX = re.compile(r"|\.txt|\.\d+(?:v\d+)?")


def choose_format(file: SourceFile, head: bytes) -> str:
    """The name of a file's format, from its suffix or else its first bytes."""
    if is_page(file):
        return "nlab"
    if VAGUE_SUFFIX.fullmatch(file.suffix):
        start = decode(head)
        fitting = (name for name, form in FORMATS.items() if form.opening and re.search(form.opening, start))
        if name := next(fitting, "" if "\0" in start else "text"):
            return name
        raise MathkgError("not text but binary data")
    for name, form in FORMATS.items():
        if file.suffix in form.suffixes:
            return name
    if file.suffix in OFFICE_SUFFIXES:
        raise MathkgError("an office file; save it as HTML, PDF or plain text")
    raise MathkgError("not a format that can be read; if it is text, name its format with --input-format")


def page_formats(files: Iterable[SourceFile], chosen: str | None) -> dict[SourceFile, str]:
    """The files that may refer to each other as the pages of a site do, with the format of each."""
    names = (name for name, form in FORMATS.items() if form.reader.startswith("pages.") and chosen in (None, name))
    by_suffix = {suffix: name for name in names for suffix in FORMATS[name].suffixes}
    return {file: by_suffix[file.suffix] for file in files if file.suffix in by_suffix and not is_page(file)}


def load_reader(name: str) -> Reader:
    if name not in FORMATS:
        raise MathkgError(f"Unknown input format {name!r}. Choose from: {', '.join(sorted(FORMATS))}.")
    module, function = FORMATS[name].reader.split(":")
    return getattr(import_module(f"kg.sources.{module}"), function)
