"""HTML, with formulas for MathJax or KaTeX, or in MathML."""

import re
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from extractors.text import MarkKind
from kg.model.document import Document, Problem
from kg.sources.files import SourceFile
from kg.sources.latex.commands import COMMANDS
from kg.sources.latex.cursor import Cursor
from kg.sources.latex.scanner import Scanner
from kg.sources.options import ReadOptions
from kg.sources.prose import REFERENCE
from kg.sources.records import about
from kg.sources.sections import documents, with_opening_title

VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
INLINE = {"a", "abbr", "big", "code", "font", "mark", "q", "s", "small", "span", "sub", "sup", "tt", "u", "var", "wbr"}
EMPHATIC = {"em", "i", "b", "strong", "dfn"}
HIDDEN = {"script", "style", "nav", "footer", "aside", "svg", "pre", "noscript", "template", "button", "select"}
# Elements whose end tag may be left out, with the tags that end them.
ENDED_BY = {
    "p": {"p", "div", "ul", "ol", "dl", "table", "section", "article", "main", "blockquote", "h1", "h2", "h3", "h4"},
    "li": {"li"},
    **dict.fromkeys(("dt", "dd"), frozenset({"dt", "dd"})),
    **dict.fromkeys(("td", "th"), frozenset({"td", "th", "tr"})),
}
# The furniture of MediaWiki, LaTeXML (arXiv's HTML), KaTeX and the nLab.
HIDDEN_CLASS = re.compile(
    r"\b(?:navigation|navbox|navbar|sidebar|toc|rightHandSide|mw-editsection|references|bibliography|katex-html"
    r"|MathJax_Preview|theorem_label|ltx_(?:bibliography|tag|authors|title_theorem|title_proof|note|page_footer))\b"
)
REFERENCE_CLASS = re.compile(r"\b(?:reference|citation|ltx_ref|footnote-ref)\b")
DEFINITION_CLASS = re.compile(r"(?i)(?:\b|_)(?:definition|defn)\b")
EMPHATIC_CLASS = re.compile(r"\bltx_font_(?:italic|bold)\b")
META = re.compile(r"(?:citation_|dc\.|og:)?(title|author|creator|keyword|doi|arxiv_id|url|(?:publication_)?date)s?")
MARKUP = re.compile(r"""(</?[A-Za-z][\w:-]*+(?:\s(?:[^<>"$]++|"[^"]{0,9999}+")*+)?/?>|<!--|<[!?][A-Za-z][^<>]*+>)|<""")
# Stands in for a "<" that opens no tag, as in "$a<b$". It is of the same length, and a noncharacter.
LESS = "\ufdd0"


class Element(NamedTuple):
    tag: str
    start: int
    role: str


class PageParser(HTMLParser):
    def __init__(self, text: str, file: str) -> None:
        super().__init__()
        self.file = file
        self.line_starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
        self.tex = Scanner(COMMANDS, is_file=False)
        self.tex.macros.allow_for(text)
        self.metadata: dict[str, list[str]] = {}
        self.open: list[Element] = []
        self.open_tags: Counter[str] = Counter()
        self.roles: Counter[str] = Counter()
        self.captured: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.open and tag in ENDED_BY.get(self.open[-1].tag, ()):
            self.handle_endtag(self.open[-1].tag)
        attributes = {name: value or "" for name, value in attrs}
        role = "hidden" if self.roles["hidden"] else _role(tag, attributes)
        self._note(tag, attributes)
        if role in ("formula", "display", "title", "tex"):
            self.captured = []
        if role in ("formula", "display") and attributes.get("alttext"):
            self._formula(attributes["alttext"], role)
            role = "hidden"
        elif role == "reference":
            self.tex.write(REFERENCE, self._cursor(""), 0)
            role = "hidden"
        elif tag in ("br", "img"):
            self.tex.prose.space()
        elif role != "hidden":
            self._part(tag)
        if tag not in VOID:
            self.open.append(Element(tag, self.tex.prose.length, role))
            self.open_tags[tag] += 1
            self.roles[role] += 1

    def handle_endtag(self, tag: str) -> None:
        """It also ends the elements within it whose end tags were left out."""
        while self.open_tags[tag]:
            element = self.open.pop()
            self.open_tags[element.tag] -= 1
            self.roles[element.role] -= 1
            self._finish(element)
            if element.tag == tag:
                break

    def handle_data(self, data: str) -> None:
        text = data.replace(LESS, "<")
        if self.roles["hidden"]:
            return
        if self._is_capturing():
            self.captured.append(text)
        else:
            self.tex.scan(self._cursor(text.replace("\n", " ").replace("\xa0", " ")))

    def _is_capturing(self) -> bool:
        return bool(self.roles["formula"] or self.roles["display"] or self.roles["title"])

    def _finish(self, element: Element) -> None:
        tag, start, role = element
        marks: dict[str, MarkKind] = {"emphasis": "emphasis", "link": "link", "definition": "definition"}
        if role in ("formula", "display"):
            self._formula("".join(self.captured), role)
        elif role == "title":
            self.metadata.setdefault("page title", []).append("".join(self.captured))
        elif role == "heading":
            self.tex.prose.heading(start, int(tag[1]))
        elif role in marks:
            self.tex.prose.mark(marks[role], start)
        if role != "hidden":
            self._part(tag)

    def _part(self, tag: str) -> None:
        if tag not in INLINE and tag not in EMPHATIC and tag not in ("math", "script") and not self._is_capturing():
            self.tex.end_paragraph()

    def _formula(self, tex: str, role: str) -> None:
        self.tex.formula(tex, self._cursor(""), 0, display=role == "display")

    def _cursor(self, text: str) -> Cursor:
        line, column = self.getpos()
        return Cursor(text, self.file, self.line_starts[line - 1] + column)

    def _note(self, tag: str, attributes: dict[str, str]) -> None:
        name = (attributes.get("name") or attributes.get("property", "")).lower()
        if tag == "meta" and (match := META.fullmatch(name)):
            self.metadata.setdefault(match[1], []).append(attributes.get("content", ""))
        elif tag == "link" and attributes.get("rel") == "canonical":
            self.metadata["id"] = [attributes.get("href", "")]


def _role(tag: str, attributes: dict[str, str]) -> str:
    names = "" if tag in ("html", "body", "main") else f"{attributes.get('class', '')} {attributes.get('id', '')}"
    if tag == "math" or (tag == "script" and attributes.get("type", "").startswith("math/tex")):
        return (
            "display" if attributes.get("display") == "block" or "display" in attributes.get("type", "") else "formula"
        )
    if tag == "annotation" and "tex" in attributes.get("encoding", "").lower():
        return "tex"
    if tag in HIDDEN or attributes.get("role") == "navigation" or any(map(HIDDEN_CLASS.fullmatch, names.split())):
        return "hidden"
    if tag == "cite" or any(map(REFERENCE_CLASS.fullmatch, names.split())):
        return "reference"
    if re.fullmatch("h[1-6]", tag):
        return "heading"
    if tag in EMPHATIC or EMPHATIC_CLASS.search(names):
        return "emphasis"
    if tag not in INLINE and DEFINITION_CLASS.search(attributes.get("class", "")):
        return "definition"
    return {"a": "link" if "href" in attributes else "", "title": "title"}.get(tag, "")


def read_html(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    text = file.text_in_lines()
    closed = text.rfind("-->") + 1
    text = MARKUP.sub(lambda match: match[1] or LESS, text[:closed] + text[closed:].replace("<!--", "    "))
    parser = PageParser(text, file.name)
    parser.feed(text)
    parser.close()
    while parser.open:
        parser.handle_endtag(parser.open[0].tag)
    record = {name: values if len(values) > 1 else values[0] for name, values in parser.metadata.items()}
    record["title"] = parser.metadata.get("title", [""])[0]
    work, body = with_opening_title(about(record, file.name), parser.tex.prose.finish())
    if not work.title:
        work = about({**record, "title": parser.metadata.get("page title", [""])[0]}, file.name)
    yield from documents(work, body)
