"""Markdown as a tree. A CommonMark parser reads a copy in which the dialects' additions are masked.

The copy is ASCII and as long as the text, so the parser's byte ranges count the text's characters.
"""

import html
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

from pyromark import Markdown, Options

from extractors.errors import MathkgError
from kg.sources.pages.dialects import add_extension, add_fence
from kg.sources.pages.extensions import MARKUP, MYST, MarkdownFinder
from kg.sources.pages.spans import Span
from kg.sources.pages.tree import INLINE, Element, Excerpt, Tree

PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_DEFINITION_LIST
)
TAGS = {
    **{"Emphasis": "em", "Strong": "strong", "Strikethrough": "del", "Image": "img", "Link": "a", "Item": "li"},
    **{"BlockQuote": "blockquote", "TableCell": "td", "FootnoteDefinition": "#footnote"},
    **{"DefinitionListTitle": "dt", "DefinitionListDefinition": "dd"},
}
# A "<" that is left opens no tag, a single "~" strikes nothing out, and a C*-algebra has no emphasis.
CONFUSING = re.compile(r"[^\x01-\x7f]|(?<!\]\()(?<!\]: )<|(?<!~)~(?!~)|\*(?=-\w)(?:(?<![^\s(]\*)|(?<=[\s(][A-Z]\*))")
# On a line of their own these are masked as a rule, which ends a paragraph and any list's lazy continuation.
BLOCKS = frozenset({"directive", "admonition", "closing", "opening", "callout", "target", "noise", "heading"})
BLOCKS_IF_ALONE = frozenset({"tag", "raw", "comment", "environment", "shortcode"})
REST_OF_LINE = re.compile(r"[ \t]*+$", re.MULTILINE)
# Authors indent prose by mistake, and to go on with a list's item.
LIKE_PROSE = re.compile(r"\$[^$\n]++\$|\[\[|\\begin|<\w+>|(?:\b[A-Za-z]++,? ){5}\w+")
LIKE_CODE = re.compile(r"(?m)^\s*+(?:def|import|from|class|return|>>>|#|//|--) |[;{]$|\w\(\w*\)$| :?= .*\w\(")
DASH = re.compile(r"(?<![-<])---?(?![->])")
MAX_NESTING = 12
PLAIN = re.compile(r"[\w ,.'’-]*+")


class Reader:
    """Reads Markdown into `tree`, and also the Markdown within it."""

    def __init__(self, whole: str, *, is_myst: bool = False, is_nlab: bool = False) -> None:
        self.tree, self.depth = Tree(), 0
        self.is_myst, self.is_nlab = is_myst or bool(MYST.search(whole)), is_nlab

    def blocks(self, source: Excerpt) -> None:
        self._read(source, lead="")

    def inline(self, source: Excerpt) -> None:
        """A title, or a link's text. After a word, nothing in it can start a list or a heading."""
        if PLAIN.fullmatch(source.text) and "_" not in source.text:
            self.tree.words(source.text, source.offset(0))
        else:
            self._read(source, lead="x ")

    def _read(self, source: Excerpt, lead: str) -> None:
        if self.depth == MAX_NESTING:
            raise MathkgError(f"directives are nested deeper than the limit of {MAX_NESTING}: is one never closed?")
        self.depth += 1
        _Pass(self, source, lead).run()
        self.depth -= 1


class _Pass:
    def __init__(self, reader: Reader, source: Excerpt, lead: str) -> None:
        self.reader, self.tree, self.lead = reader, reader.tree, len(lead)
        self.source = Excerpt.joined([Excerpt(lead), source]) if lead else source
        text = self.source.text
        self.finder = MarkdownFinder(MARKUP, text, is_myst=reader.is_myst, is_nlab=reader.is_nlab)
        self.spans = list(self.finder.spans(_fences(text)))
        self.starts = [span.start for span in self.spans]
        self.masked = _masked(text, self.spans)
        self.opened: list[Element | None] = []

    def run(self) -> None:
        events: Iterator[Any] = PARSER.events_with_range(self.masked)
        for event, place in events:
            start, end = place["start"], place["end"]
            kind, value = _tagged(event)
            if kind == "Text":
                self._text(max(start, self.lead), end)
            elif kind == "Start":
                self._start(*_tagged(value), start, end, events)
            elif kind == "End":
                self.tree.close(self.opened.pop())
                if value == "Paragraph":
                    self._break(end)
            elif kind in ("SoftBreak", "HardBreak"):
                self.tree.words(" ", self.source.offset(start))
            elif kind == "Code":
                code = self.tree.start("code", self.source.offset(start))
                written = self.source.text[start:end].lstrip("`")
                self.tree.words(written.rstrip("`"), self.source.offset(end - len(written)))
                self.tree.close(code)
            elif kind == "FootnoteReference":
                self.tree.leaf("#noted", self.source.offset(start), name=value.lower())
            elif kind in ("Rule", "Html", "InlineHtml"):
                self._rule(start, end)

    def _break(self, at: int) -> None:
        """A paragraph is no element, since a block may start or end within one. Inline tags do not outlast it."""
        if not self.lead:
            while self.tree.open[-1].tag in INLINE and not self.tree.open[-1].attributes:
                self.tree.close(self.tree.open[-1])
            self.tree.leaf("#break", self.source.offset(at))

    def _within(self, start: int, end: int) -> Sequence[Span]:
        return self.spans[bisect_left(self.starts, start) : bisect_left(self.starts, end)]

    def _text(self, start: int, end: int) -> None:
        for span in self._within(start, end):
            self._words(start, span.start)
            add_extension(self.reader, span, self.source, self.finder)
            start = span.end
        self._words(start, end)

    def _words(self, start: int, end: int) -> None:
        words = self.source.text[start:end]
        if "--" in words:
            for dash in DASH.finditer(self.source.text, start, end):
                self.tree.words(
                    self.source.text[start : dash.start()] + "–—"[len(dash[0]) - 2], self.source.offset(start)
                )
                start = dash.end()
            words = self.source.text[start:end]
        self.tree.words(html.unescape(words) if words[-1:] == ";" else words, self.source.offset(start))

    def _rule(self, start: int, end: int) -> None:
        for span in (spans := self._within(start, end)):
            add_extension(self.reader, span, self.source, self.finder)
        if not spans:
            self.tree.leaf("hr", self.source.offset(start))

    def _start(self, kind: str, value: Any, start: int, end: int, events: Iterator[Any]) -> None:
        offset, element = self.source.offset(start), None
        if kind == "CodeBlock":
            self._code(value, start, events)
            return
        if kind == "Paragraph":
            self._break(start)
        elif kind == "Heading":
            element = self.tree.start(value["level"].lower(), offset)
        elif kind == "List":
            element = self.tree.start("ul" if value is None else "ol", offset, {"start": str(value)})
        elif kind == "Link":
            found = self.masked.rfind(address := value["dest_url"], start, end)
            address = self.source.text[found : found + len(address)] if found >= 0 else address
            element = self.tree.start("a", offset, {"href": address})
        elif kind in TAGS:
            element = self.tree.start(TAGS[kind], offset, {"name": value.lower()} if type(value) is str else None)
        self.opened.append(element)

    def _code(self, kind: Any, start: int, events: Iterator[Any]) -> None:
        lines = []
        for event, place in events:
            if "End" in event:
                break
            # The spaces that are left of a tab have no range.
            lines.append(self.source.part(place["start"], place["end"]))
        code, offset = Excerpt.joined(lines), self.source.offset(start)
        if kind != "Indented":
            stop = self.source.text.find("\n", start)
            add_fence(self.reader, self.source.part(start, stop if stop >= 0 else None), code)
        elif LIKE_PROSE.search(code.text) and not LIKE_CODE.search(code.text):
            inner = self.tree.start("#indented", offset)
            self.reader.blocks(code.unindented(re.compile(r"[ \t]++")))
            self.tree.close(inner)
        else:
            self.tree.leaf("#code", offset)


def _tagged(event: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a name with its value."""
    return (event, None) if type(event) is str else next(iter(event.items()))


def _ascii(text: str) -> str:
    return CONFUSING.sub(lambda match: "x" if match[0].isalnum() else " " if match[0].isspace() else "?", text)


def _fences(text: str) -> list[tuple[int, int]]:
    """The ranges of fenced code, in which nothing is markup."""
    if "```" not in text and "~~~" not in text:
        return []
    events: Iterator[Any] = PARSER.events_with_range(_ascii(text))
    starts = ((event.get("Start"), place) for event, place in events if type(event) is dict)
    blocks = ((tag.get("CodeBlock"), place) for tag, place in starts if type(tag) is dict)
    return [(place["start"], place["end"]) for block, place in blocks if type(block) is dict]


def _masked(text: str, spans: Sequence[Span]) -> str:
    """A span becomes one word, even if it has several lines."""
    pieces, at = [], 0
    for span in spans:
        length = span.end - span.start
        pieces += [text[at : span.start], ("_" if length > 2 and _is_block(span, text) else "x") * length]
        at = span.end
    return _ascii("".join(pieces) + text[at:])


def _is_block(span: Span, text: str) -> bool:
    if span.kind not in BLOCKS and span.kind not in BLOCKS_IF_ALONE:
        return False
    if not REST_OF_LINE.match(text, span.end) or (span.kind == "tag" and span.match["name"].lower() in INLINE):
        return False
    if span.kind == "environment" and span.end > span.match.end():  # A display is part of its sentence.
        return False
    return not text[text.rfind("\n", 0, span.start) + 1 : span.start].strip(" \t>")
