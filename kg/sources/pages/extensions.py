"""Finds what Markdown's dialects add to CommonMark: MyST, Obsidian, Pandoc, Quarto, the nLab and site generators."""

import re
from dataclasses import dataclass, field

from kg.sources.pages.spans import NEWLINE, SHARED, Finder, Span
from kg.sources.pages.tree import INLINE, VOID

_END = r"[ \t]*+$"
# At the start of a line, after the margin of any quotation.
LINES = (
    r"(?P<directive>(?P<colons>:{3,}+)\{(?P<directive_name>[\w:-]++)\}(?P<argument>.*+))",
    r"(?P<admonition>(?:!!!|\?\?\?\+?) (?P<admonition_name>[\w-]++)(?P<admonition_title>.*+))",
    rf"(?P<closing>(?::{{3,}}+|=--){_END})",
    r"(?P<opening>(?::{3,}+|\+--)(?P<opening_attributes>.*+))",
    r"(?P<callout>\[!(?P<callout_name>[\w-]++)(?:\|[^\]\n]*+)?\][+-]?(?P<callout_title>.*+))",
    rf"(?P<target>\((?P<target_name>[^()\s][^()\n]*+)\)={_END})",
    r"(?P<noise>\+\+\+(?: .*+)?$|[*-] .*+\n[ \t]*+\{: ?toc\}|\[(?:TOC|\[_TOC_\])\]|[\w-]++:: .*+|category: .*+)",
    r"(?P<percent>%(?!%).*+)",
    r"(?P<heading>(?P<hashes>#{1,6}+)(?P<heading_text>[^\s#].*+))",
)
_ATTRIBUTES = r"""\{(?::(?!:)|[#.=][A-Za-z]|-\}|[a-z-]++=["\w])(?:[^{}\n]*+(?:\n[^{}\n]*+)?\})?(?<=\})"""
WITHIN_LINES = (
    r"(?P<role>\{(?P<role_name>[a-z][\w:-]*+)\}(?P<role_ticks>`++)(?P<role_text>[^`]{1,500}+)(?P=role_ticks))",
    # Left to the parser: code, escapes, and where a link leads.
    rf"(?P<kept>(?P<ticks>`++)(?:[^`\n]++|(?!(?P=ticks)(?!`))`++|{NEWLINE}){{1,200}}+(?P=ticks)|`++"
    r"|\\[!-#%&*-/:-?\]_`{-}]|(?<=\])\((?:[^()\s{<$]++|\([^()\s]*+\))*+\))",
    r"(?P<private>%%|\{>>|\{--(?!-?\})|<%|\{/\*|\{::comment\}|\{%-? comment -?%\})",
    r"(?P<changed>\{~~[^{}]*?~>|~~\}|\{\+\+|\+\+\}|\{==|==\})",
    r"(?P<address><(?:https?://|mailto:)[^<>\s]++>|(?<!\]: )(?<![\w(<])https?://[^\s<>]*[^\s<>.,;:!?)\]*_\"'])",
    r"(?P<wiki>(?P<embed>!?)\[\[(?P<wiki_text>(?:[^\[\]]++|\[[^\[\]]*+\]){1,50}+)\]\](?P<plural>[a-z]*+))",
    r"(?P<shortcode>\{(?:\{[<%#]?|%)-?\s*+(?P<shortcode_end>/|end)?(?P<shortcode_name>[A-Za-z][\w./:-]*+)"
    r"(?P<arguments>[^{}]{0,500}?)[>%]?\}\}?)",
    rf"(?P<spanned>\[(?P<spanned_text>[^\[\]]{{1,2000}}+)\](?P<spanned_attributes>{_ATTRIBUTES}))",
    rf"(?P<braced>{_ATTRIBUTES})",
    r"(?P<citation>\[[^\[\]@\n]{0,40}+(?<!\w)@[^\[\]]{1,300}+\](?!\()|(?<![\w/@\\])@[A-Za-z][\w:-]*(?:\w\d|-\w)[\w-]*+)",
    r"(?P<note>\^\[(?P<note_text>(?:[^\[\]]++|\[[^\[\]]*+\])++)\])",
    rf"(?P<block_id>(?<!\S)\^(?P<block_name>[A-Za-z\d][A-Za-z\d-]++){_END})",
    r"(?P<highlight>(?<![\w=])==(?=[^\s=>])|(?<=[^\s=<])==(?![\w=>]))",
    r"(?P<hashtag>(?<!\S)#[a-z][\w/-]{2,}+(?!#))",
    r"(?P<equation_ref>\((?P<equation_label>eq:[\w:-]++)\))",
)
MARKUP = re.compile(
    rf"^[ \t>]*+(?:{'|'.join(LINES)})|(?=[<$\\{{`(%~+=h\[!@^#])(?:{'|'.join((*WITHIN_LINES, *SHARED))})", re.MULTILINE
)
WITHIN_PARAGRAPH = frozenset({"role", "changed", "wiki", "shortcode", "spanned", "citation", "note", "tag"})
BLANK_LINE = re.compile(r"\n[ \t>]*+\n")
PRIVATE_ENDS = {"%%": "%%", "{>>": "<<}", "{--": "--}", "<%": "%>", "{/*": "*/}", "{::comment}": "{:/"}
# Shortcodes whose content is no prose.
OPAQUE = frozenset({"comment", "highlight", "mermaid", "code", "codeblock", "tikz", "katex", "math", "capture"})
KNOWN_TAGS = INLINE.union(VOID, ("p", "div", "center", "li", "ul", "ol", "td", "tr", "table", "details", "summary"))
MYST = re.compile(r"(?m)^(?:jupytext:|(?:```+|:::+)\{[a-z][\w:-]+\}|\([\w:-]+\)=$)|\{[a-z:]+\}`")
INDENTED = re.compile(r"(?:\n[ \t]*+$|\n(?: {4}|\t).*+)*+", re.MULTILINE)


@dataclass(slots=True)
class MarkdownFinder(Finder):
    is_myst: bool = False
    is_nlab: bool = False
    closed: dict[str, bool] = field(default_factory=dict)

    def resumption(self, match: re.Match[str]) -> int:
        return match.end() if match["kept"] else match.start(match.lastgroup or 0) + 1

    def span(self, kind: str, match: re.Match[str]) -> Span | None:
        start, end = match.span(kind)
        if not self._is_markup(kind, match, start):
            return None
        if kind == "private":
            end = self._private_end(match)
        elif kind == "directive":
            closing = re.compile(rf"(?m)^[ \t>]*+{match['colons']}:*+{_END}").search(self.text, end)
            end = closing.end() if closing else len(self.text)
        elif kind == "admonition":
            end += len(indented[0].rstrip()) if (indented := INDENTED.match(self.text, end)) else 0
        elif kind == "shortcode" and match["shortcode_name"] in OPAQUE and self.is_paired(match):
            closing = _closing_shortcode(match["shortcode_name"]).search(self.text, end)
            end = closing.end() if closing else end
        elif start == match.start():
            return Finder.span(self, kind, match)
        return Span(start, end, kind, match) if end else None

    def _is_markup(self, kind: str, match: re.Match[str], start: int) -> bool:
        if kind in WITHIN_PARAGRAPH and BLANK_LINE.search(match[kind]):
            return False
        if kind == "tag":  # "<x>" is a subgroup.
            name = match["name"]
            is_known = name.lower() in KNOWN_TAGS and (len(name) > 1 or name == "p")
            return bool(is_known or match["end"] or "=" in match["attributes"] or self._has(re.escape(f"</{name}>")))
        if kind == "comment":  # One that is never closed hides the rest only if it starts a line.
            return self._has("-->") or self.text[start - 1 : start] in "\n"
        if kind == "percent":
            return self.is_myst or not self.text[max(start - 2, 0) : start].strip()
        if kind == "heading":  # CommonMark wants a space after the hashes.
            return self.is_nlab or len(match["hashes"]) > 1 or match["heading_text"].rstrip().endswith("#")
        if kind == "noise":
            return self.is_nlab or not match[kind].startswith("category: ")
        return kind != "kept" and (kind != "equation_ref" or self.is_nlab)

    def _private_end(self, match: re.Match[str]) -> int:
        """In Obsidian a comment that is never closed runs to the end of the note."""
        if match[0].startswith("{%"):
            return (
                closing.end()
                if (closing := _closing_shortcode("comment").search(self.text, match.end()))
                else len(self.text)
            )
        end = self.past(PRIVATE_ENDS[match[0]], match.end())
        if match[0] == "{::comment}" and end:
            return self.past("}", end)
        return end or (
            len(self.text) if match[0] == "%%" and not self.text[match.start() - 1 : match.start()].strip() else 0
        )

    def is_paired(self, shortcode: re.Match[str]) -> bool:
        return not shortcode["shortcode_end"] and self._has(_closing_shortcode(shortcode["shortcode_name"]).pattern)

    def _has(self, pattern: str) -> bool:
        if pattern not in self.closed:
            self.closed[pattern] = bool(re.search(pattern, self.text))
        return self.closed[pattern]


def _closing_shortcode(name: str) -> re.Pattern[str]:
    return re.compile(rf"\{{(?:\{{[<%]\s*/\s*|%-?\s*end){re.escape(name)}\s*-?[>%]\}}\}}?")


def attributes_of(braced: str) -> dict[str, str]:
    """Pandoc's and kramdown's `{#id .class name="value"}`. A bare word is a class too."""
    found: dict[str, str] = {}
    for sign, word, quoted, bare in re.findall(r"""([#.]?)([\w:.+-]*[\w-])(?:=(?:"([^"]*)"|([^\s"}]+)))?""", braced):
        if sign == "#" or quoted or bare:
            found["id" if sign else word] = word if sign else quoted or bare
        else:
            found["class"] = f"{found.get('class', '')} {'unnumbered' if word == '-' else word}"
    return found
