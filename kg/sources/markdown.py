"""Markdown with mathematics, wiki links, and the blocks of Pandoc and the nLab.

Markdown libraries give no offsets within a paragraph, so this scanner finds the markup and leaves TeX to LaTeX's.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kg.model.document import Document, Problem
from kg.sources.files import SourceFile
from kg.sources.latex.commands import COMMANDS
from kg.sources.latex.cursor import NEWLINE, Cursor
from kg.sources.latex.environments import DEFINITION
from kg.sources.latex.formulas import without_stray_dollars
from kg.sources.latex.scanner import Group, Scanner
from kg.sources.options import ReadOptions
from kg.sources.prose import DIAGRAM, REFERENCE, Body
from kg.sources.records import about
from kg.sources.sections import documents, with_opening_title

_IN_FORMULA = rf"[^$\\\n]++|\\(?:text|mbox)\{{[^{{}}\n]*+\}}|\\.|{NEWLINE}"
_EMPHASISED = rf"(?>\$[^$\n]{{1,200}}+\$|\\.|[^\n]|{NEWLINE}){{1,200}}?"
_TARGET = r"\((?:[^()\n]++|\([^()\n]*+\))*+\)|\[[\w .-]*+\]"
_TAGS = (
    "a|b|i|p|u|br|hr|em|strong|span|div|img|su[bp]|center|font|small|table|t[rdh]|tbody|thead|[uod]l|li|h[1-6]"
    "|blockquote|details|summary|figure|figcaption|nowiki|code|pre"
)
BLOCK = re.compile(
    r"[ \t]*+(?:(?P<fence>```|~~~)[`~]*+(?P<language>[^\n`]*+)\n(?P<code>(?s:.*?))^[ \t]*+(?P=fence)[`~]*+"
    r"|(?:\+--|:::++(?=[ \t]*+\S))(?P<opening>.*+)|(?P<closing>=--|:::++)"
    r"|(?P<hashes>#{1,6}+)(?P<heading>.*+)"
    r"|(?P<underlined>[^\s$\\].*+)\n(?P<line>={3,}+|-{3,}+)[ \t]*+$"
    r"|(?P<noise>[-*_=|:][-*_=|: ]{2,}+$|\[[^\^\[\]\n]++\]: \S++.*+|[*-] .*+\n[ \t]*+\{: ?toc\})"
    r"|(?P<item>[-*+][ \t]|\d{1,3}[.)][ \t]|\[\^[^\[\]\s]++\]:|(?=\|))"
    r"|(?P<quote>>[> ]*+))",
    re.MULTILINE,
)
INLINE = re.compile(
    r"(?P<run>(?:[^\\$*_`\[<&{}|!\n]++|(?<=[^\W_])_(?=[^\W_]))++)|(?P<blank>\n(?:[ \t>]*+\n)++)"
    r"|\$\$(?P<display>(?:[^$\\]|\\[\s\S]|\$(?!\$)){1,5000}+)\$\$"
    rf"|\$(?!\d[^$]*+(?<=\s)\$\d)(?P<formula>(?:{_IN_FORMULA})++)\$"
    r"|\\(?P<command>[A-Za-z]++|[(\[]|[\"`^~](?=[A-Za-z{])|'(?=[eE{]))|\\(?P<escaped>.)"
    r"|\[\[(?P<wiki>[^\[\]]{1,500}+)\]\]"
    rf"|(?P<dropped>!\[[^\[\]]*+\](?:{_TARGET})|\[\^[^\[\]\s]++\]|\{{[:#][^{{}}\n]*+\}})"
    r"|(?P<citation>\[[^\[\]@\n]{0,40}+@[^\[\]\n]++\](?!\()|<https?:[^<>\s]++>)"
    rf"|\[(?P<link>(?:[^\[\]\n]++|{NEWLINE})++)\](?:{_TARGET})"
    rf"|(?<![\w*])(?P<sign>\*{{1,3}}+|_{{1,3}}+)(?=[^\s-])(?P<emphasis>{_EMPHASISED})(?<=[^\s*_])(?P=sign)(?![*_])"
    r"|(?P<ticks>`{1,2}+)(?P<literal>[^`\n]++)(?P=ticks)"
    rf"|(?P<hidden><!--|<(?:svg|script|style)\b)|</?(?P<tag>{_TAGS})(?:\s[^<>]*+)?/?>|(?P<entity>&#?\w{{2,8}};)"
    r"|(?P<other>[\s\S])"
)
DISPLAY = re.compile(r"\$\$(?:[^$]|\$(?!\$)){1,5000}+\$\$")
WORD = re.compile(r"\\text\{[^{}]*+\}|\s([A-Za-z][a-z]{2,}+)(?=[\s.,])")
BLANK_LINES = re.compile(r"\n\s*\n")
FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
SIDEBAR = re.compile(r"\.(?:rightHandSide|toc|hide|query)\b")
HEADING_END = re.compile(r"\{[:#][^{}]*+\}")
INLINE_TAGS = frozenset({"a", "b", "i", "u", "em", "strong", "span", "sub", "sup", "font", "small", "code", "nowiki"})


@dataclass
class MarkdownScanner:
    """`blocks` holds where each open block starts, and whether it is a definition."""

    tex: Scanner = field(default_factory=lambda: Scanner(COMMANDS, is_file=False))
    blocks: list[tuple[int, bool]] = field(default_factory=list)
    missing_ends: set[str] = field(default_factory=set)
    in_table: bool = False

    def scan(self, cursor: Cursor, *, blocks: bool = False) -> None:
        text = cursor.text
        while (start := cursor.at) < len(text):
            if blocks and (not start or text[start - 1] == "\n"):
                while match := BLOCK.match(text, cursor.at):
                    cursor.at = match.end()
                    self._block(match, cursor)
                    if not match["quote"]:
                        break
            if match := INLINE.match(text, cursor.at):
                cursor.at = match.end()
                self._inline(match, cursor)

    def _block(self, match: re.Match[str], cursor: Cursor) -> None:
        prose = self.tex.prose
        if match["quote"]:
            return
        if (match["language"] or "").strip(" {}") == "math":
            self.tex.formula(match["code"], cursor, match.start(), display=True)
            return
        prose.paragraph()
        self.in_table = match["item"] == ""
        if match["opening"] is not None:
            self._open(match["opening"], cursor)
        elif match["closing"] and self.blocks:
            start, is_definition = self.blocks.pop()
            if is_definition:
                prose.mark("definition", start)
        elif match["hashes"]:
            self._heading(len(match["hashes"]), cursor, *match.span("heading"))
        elif match["line"]:
            self._heading(1 if match["line"][0] == "=" else 2, cursor, *match.span("underlined"))

    def _open(self, attributes: str, cursor: Cursor) -> None:
        if SIDEBAR.search(attributes):
            depth = 1
            for edge in re.compile(r"(?m)^[ \t]*+(?:(\+--)|=--)").finditer(cursor.text, cursor.at):
                cursor.at, depth = edge.end(), depth + (1 if edge[1] else -1)
                if not depth:
                    break
            return
        kind = re.search(r"(?:num_|un_|#)?([A-Za-z]+)", attributes)
        self.blocks.append((self.tex.prose.length, bool(kind and DEFINITION.fullmatch(kind[1]))))

    def _heading(self, level: int, cursor: Cursor, start: int, end: int) -> None:
        title = HEADING_END.sub("", cursor.text[start:end]).rstrip("# \t")
        # "###### Theorem" only labels an nLab block, and the list under "Contents" is made by the wiki.
        if (self.blocks and level == 6) or title.strip().lower() == "contents":
            return
        length = self.tex.prose.length
        self.scan(cursor.part(start, start + len(title)))
        self.tex.prose.heading(length, level)

    def _inline(self, match: re.Match[str], cursor: Cursor) -> None:
        tex, kind, at = self.tex, match.lastgroup or "", match.start()
        text, start = match[kind], tex.prose.length
        if kind == "run":
            tex.write(text, cursor, at)
        elif kind == "blank":
            tex.end_paragraph()
            self.in_table = False
        elif kind in ("display", "formula"):
            tex.formula(text, cursor, at, display=kind == "display")
        elif kind == "command":
            cursor.command_at = at
            tex.command(text, cursor)
        elif kind in ("emphasis", "link"):
            self.scan(cursor.part(*match.span(kind)))
            tex.prose.mark("link" if kind == "link" else "emphasis", start)
        elif kind == "wiki":
            self._wiki_link(text, cursor, match.start(kind))
        elif kind == "hidden":
            self._skip(text, cursor)
        elif kind == "tag":
            if text == "br":
                tex.prose.space()
            elif text not in INLINE_TAGS:
                tex.prose.paragraph()
        elif kind == "dropped":
            tex.prose.part_words()
        elif kind == "other":
            self._character(text, cursor, at)
        else:
            tex.write(_shown(match), cursor, at)

    def _character(self, character: str, cursor: Cursor, at: int) -> None:
        if character == "}" and self.tex.groups:
            self.tex.close_group(cursor)
        elif character == "{" and (self.tex.groups or cursor.text.startswith("\\", at + 1)):
            self.tex.groups.append(Group())
        elif character == "|" and self.in_table:
            self.tex.prose.paragraph()
        else:
            self.tex.write({"$": r"\$", "\\": " "}.get(character, character), cursor, at)

    def _wiki_link(self, link: str, cursor: Cursor, at: int) -> None:
        target, bar, _ = link.partition("|")
        if link.startswith("!") or target.endswith((":file", ":pic")):
            self.tex.prose.part_words()
            return
        page = target.partition("#")[0] or target
        other_wiki = re.match(r"\w+:(?=\S)", page)
        shown = (len(target) + 1, len(link)) if bar else (other_wiki.end() if other_wiki else 0, len(page))
        start = self.tex.prose.length
        self.scan(cursor.part(at + shown[0], at + shown[1]))
        if plural := cursor.take(re.compile("[a-z]+"), after_space=False):  # [[functor]]s
            self.tex.write(plural[0], cursor, plural.start())
        self.tex.prose.mark("link", start, "" if other_wiki else " ".join(page.split()))

    def _skip(self, opening: str, cursor: Cursor) -> None:
        closing = "-->" if opening == "<!--" else f"</{opening[1:]}>"
        if closing in self.missing_ends or (end := cursor.text.find(closing, cursor.at)) < 0:
            self.missing_ends.add(closing)
            return
        self.tex.write(f" $${DIAGRAM}$$ " if opening == "<svg" else " ", cursor, cursor.at)
        cursor.at = end + len(closing)


def _shown(match: re.Match[str]) -> str:
    if match["entity"]:
        return html.unescape(match[0]).replace("$", r"\$")
    if match["escaped"]:
        return {"$": r"\$", "\\": " ", ",": " ", ";": " "}.get(match["escaped"], match["escaped"])
    return match["literal"] if match["literal"] and re.fullmatch(r"[^\W_][\w -]*", match["literal"]) else REFERENCE


def _in_one_paragraph(display: re.Match[str]) -> str:
    """A wiki's displays may hold blank lines, unlike TeX's. One that holds words was never closed."""
    is_formula = "\\" in display[0] and sum(map(bool, WORD.findall(display[0]))) < 2
    return BLANK_LINES.sub(lambda blank: " " * len(blank[0]), display[0]) if is_formula else display[0]


def markdown_body(text: str, file: str, start: int = 0) -> Body:
    cursor = Cursor(without_stray_dollars(DISPLAY.sub(_in_one_paragraph, text), comments=False), file)
    cursor.at = start
    scanner = MarkdownScanner()
    scanner.tex.macros.allow_for(text)
    scanner.scan(cursor, blocks=True)
    scanner.tex.end_paragraph()
    return scanner.tex.prose.finish()


def read_markdown(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    text, work, start = file.text_in_lines(), Document(file.name, ""), 0
    if front := FRONT_MATTER.match(text):
        import yaml

        start = front.end()
        try:
            metadata = yaml.load(front[1], yaml.BaseLoader)  # Strings, lists and tables only.
        except (yaml.YAMLError, RecursionError):
            metadata = None
        if isinstance(metadata, dict):
            work = about(metadata, file.name)
        else:
            yield Problem(f"{file.place}:1", "the metadata between the lines of --- is not valid YAML")
    yield from documents(*with_opening_title(work, markdown_body(text, file.name, start)))
