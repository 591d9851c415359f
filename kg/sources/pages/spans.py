"""The markup that HTML and Markdown share: tags, comments, formulas and TeX's commands."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kg.sources.latex.kinds import kind_of
from kg.sources.mathml import tex_of
from kg.sources.pages.tree import Excerpt, Tree, attributes_in

MONEY = "＄"  # It stands for a dollar sign that opens no formula.
NEWLINE = r"\n(?![ \t>]*+\n)"
_FLAT = rf"[^{{}}\\\n]++|\\.|{NEWLINE}"
GROUP = rf"\{{(?:{_FLAT}|\{{(?:{_FLAT}|\{{(?:{_FLAT}|\{{(?:{_FLAT})*+\}})*+\}})*+\}})*+\}}"
_OPTION = r"\[[^\[\]\n]{0,200}+\](?![(\]])"
# What follows a display and gives its label: in MyST, and in Pandoc and Quarto.
_LABEL = r"(?:[ \t]*+(?:\((?P<myst_label>[^()\s]++)\)(?=[ \t]*+$)|\{#(?P<pandoc_label>[^{}\s]++)[^{}\n]*+\}))?"
DEFINER = r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def|let)(?![A-Za-z])"
SHARED = (
    r"(?P<comment><!--)",
    r"(?P<raw><(?P<raw_tag>(?i:script|style|svg|pre|textarea|(?:\w+:)?math))(?P<raw_attributes>\s[^<>]*+)?>)",
    r"""(?P<tag><(?P<end>/?)(?P<name>[A-Za-z][\w:-]*+)(?P<attributes>(?:\s(?:[^<>"'$]++|"[^"]{0,99999}+"|'[^'<]*+'|')*+)?/?)>)""",
    r"(?P<declaration><[!?][A-Za-z\[][^<>]*+>)",
    rf"(?P<display>\$\$(?P<display_tex>(?:[^$\\]++|\\[\s\S]|\$(?!\$)){{1,5000}}+)\$\${_LABEL})",
    r"(?P<bracketed>\\\\?\[(?P<bracketed_tex>(?:[^\\]++|\\\\(?!\])|\\[^\[\]\\]){1,5000}+)\\\\?\])",
    rf"(?P<round>\\\\?\((?P<round_tex>(?:[^\\\n]++|\\\\(?!\))|\\[^()\\]|{NEWLINE}){{1,2000}}+)\\\\?\))",
    rf"(?P<inline>\$(?P<inline_tex>(?:[^$\\\n]++|\\(?:text|mbox)\{{[^{{}}\n]*+\}}|\\.|{NEWLINE})++)\$)",
    r"(?P<stray>\$\$)",
    r"(?P<dollar>\\?\$)",
    rf"(?P<environment>\\(?P<edge>begin|end) ?\{{(?P<environment_name>[\w*@-]++)\}}(?P<option>{_OPTION})?)",
    r"(?P<label>\\label\{(?P<label_name>[^{}\n]++)\})",
    r"(?P<ref>\\(?P<ref_command>@?ref|eqref|[cC]ref|autoref)[{(](?P<ref_label>[^{}()\n]++)[})])",
    rf"(?P<macro>{DEFINER}\*?\s*+(?:{GROUP}|\\[A-Za-z]++)(?:[#\d= ]|{_OPTION})*+(?:{GROUP}|\\[A-Za-z]++))",
    rf"""(?P<command>\\(?:[A-Za-z]++\*?(?:{_OPTION}){{0,2}}+(?:{GROUP})*+|(?:["^~]|'(?=[eE{{]))(?:{GROUP}|[A-Za-z])))""",
)
BOXED = re.compile(rf"\\(?:text\w*+|[mh]box|operatorname|math\w++) ?{GROUP}")
PROSE = re.compile(
    r"(?<![\\\w{])[A-Za-z]{2,}+[,.;:]?\s+(?:[Aa]\s+)?[a-z]{2,}+(?![\w({^])|(?<![\\\w{])[a-z]{3,}+[.,]\s+[A-Z]"
)
PRICE = re.compile(r"\d[^\\^_=<>+]*[A-Za-z,.;]\s+")
REF_STYLES = {"eqref": "bracketed", "ref": "number", "@ref": "number"}
# Environments that hold prose, and so Markdown. Any other is TeX's from end to end.
TRANSPARENT = frozenset({"document", "center", "centre", "quote", "quotation", "abstract", "itemize", "enumerate"})
FORMULA_LABEL = re.compile(r"\\label\{([^{}]++)\}|\(\\#([\w:-]++)\)")
FORMULA_TAG = re.compile(r"\\tag\*?\{([^{}]++)\}")
MACRO = re.compile(rf"\s*+{SHARED[-2]}")


class Span(NamedTuple):
    """`end` may lie past the end of the match, where something runs on to a closing sign."""

    start: int
    end: int
    kind: str
    match: re.Match[str]


def is_formula(kind: str, match: re.Match[str]) -> bool:
    """Whether a pair of signs holds a formula, and not the prose between two prices or after a stray sign."""
    tex = match[f"{kind}_tex"]
    if "</" in tex or ("`" in tex and kind == "inline" and not tex.startswith("`")):
        return False
    if kind == "display":  # A wiki's displays may hold blank lines, unlike TeX's.
        return not re.search(r"\n[\s>]*\n", tex.strip("\n >")) or ("\\" in tex and not _has_prose(tex))
    if kind != "inline":  # Markdown's escaped brackets look the same.
        return "\\" in tex or not (
            _has_prose(tex) or (kind == "bracketed" and re.fullmatch(r"[\w ,.]+", tex) and tex == tex.strip())
        )
    if tex[0].isdigit() and (match.string[match.end() : match.end() + 1].isdigit() or PRICE.fullmatch(tex)):
        return False
    return not (tex[0].isdigit() or tex[0].isspace() or tex[-1].isspace() or tex[-1] in "(“") or not _has_prose(tex)


def _has_prose(tex: str) -> bool:
    return bool(PROSE.search(BOXED.sub("", tex)))


@dataclass(slots=True)
class Finder:
    """Finds the spans of one text. `missing` are the closing signs that it is known not to have any more."""

    pattern: re.Pattern[str]
    text: str
    missing: set[str] = field(default_factory=set)

    def spans(self, skipped: Sequence[tuple[int, int]] = ()) -> Iterator[Span]:
        """In order. None starts within the ranges that are `skipped`."""
        at = 0
        for stop, resume in (*skipped, (len(self.text), len(self.text))):
            while at < stop and (match := self.pattern.search(self.text, at, stop)):
                if span := self.span(match.lastgroup or "", match):
                    yield span
                at = span.end if span else self.resumption(match)
            at = max(at, resume)

    def resumption(self, match: re.Match[str]) -> int:
        """Where to go on after a match that is no span."""
        return match.start() + 1

    def span(self, kind: str, match: re.Match[str]) -> Span | None:
        start, end = match.span()
        if kind in ("display", "inline") and not is_formula(kind, match):
            return Span(start, start + 1 + (kind == "display"), "dollar" if kind == "inline" else "stray", match)
        if kind in ("bracketed", "round") and not is_formula(kind, match):
            return None
        if kind == "comment":
            end = self.past("-->", start + 2) or len(self.text)
        elif kind == "raw" and not match[0].endswith("/>"):
            end = self.past(f"</{match['raw_tag']}>", end) or (end if "math" in match["raw_tag"] else len(self.text))
        elif kind == "environment" and match["edge"] == "begin" and not _holds_prose(name := match["environment_name"]):
            end = self.past(f"\\end{{{name}}}", end) or end
        return Span(start, end, kind, match)

    def past(self, closing: str, at: int) -> int:
        """Just after the next closing sign, or 0."""
        if closing not in self.missing:
            if found := re.compile(re.escape(closing), re.IGNORECASE).search(self.text, at):
                return found.end()
            self.missing.add(closing)
        return 0


def _holds_prose(environment: str) -> bool:
    return environment in TRANSPARENT or bool(kind_of(environment))


def add_span(tree: Tree, span: Span, source: Excerpt, *, is_html: bool = False) -> None:
    """Put one of the shared kinds into the tree."""
    start, end, kind, match = span
    offset = source.offset(start)
    if kind == "tag":
        tree.tag(match["name"].lower(), match["attributes"], offset, is_end=bool(match["end"]))
    elif kind == "raw":
        _add_raw(tree, match, source.text[start:end], offset)
    elif kind in ("display", "bracketed", "round", "inline"):
        tex = _cleaned(match[f"{kind}_tex"], source.text, start, is_html).strip("`")
        label = match["myst_label"] or match["pandoc_label"] or ""
        add_formula(tree, tex.removeprefix("latex "), offset, display=kind in ("display", "bracketed"), label=label)
    elif kind == "dollar":
        tree.words(MONEY, offset)
    elif kind == "environment":
        _add_environment(tree, match, _cleaned(source.text[start:end], source.text, start, is_html), offset)
    elif kind == "label":
        tree.leaf("#label", offset, id=match["label_name"])
    elif kind == "ref":
        tree.leaf("#ref", offset, label=match["ref_label"], style=REF_STYLES.get(match["ref_command"], "heading"))
    elif kind in ("macro", "command"):
        tree.leaf("#macros" if kind == "macro" else "#tex", offset, tex=_cleaned(match[0], source.text, start, is_html))


def _cleaned(tex: str, text: str, start: int, is_html: bool) -> str:
    """TeX without the line breaks and entities of HTML, or the margin of a quotation."""
    if is_html:
        return html.unescape(re.sub(r"<br ?/?>", " ", tex)) if "&" in tex or "<br" in tex else tex
    if "\n" in tex and (margin := re.match(r"[ \t>]*>", text[text.rfind("\n", 0, start) + 1 : start])):
        return re.sub(rf"\n(?:[ \t]*+>){{1,{margin[0].count('>')}}}", "\n", tex)
    return tex


def add_formula(tree: Tree, tex: str, offset: int, *, display: bool, label: str = "") -> None:
    """Definitions of macros at its start, and its label and tag, are taken out."""
    if "\\" not in tex:
        tree.leaf("#math", offset, tex=tex, display="block" * display, id=label)
        return
    tex = re.sub(r"(\\.)|%.*+(?=\n)", r"\1", tex) if "%" in tex else tex
    while macro := MACRO.match(tex):
        tree.leaf("#macros", offset, tex=macro[0])
        tex = tex[macro.end() :]
    tex = re.sub(r"\\(?:begin|end)\{equation\*?\}", "", tex) if "{equation" in tex else tex
    labels, tags = FORMULA_LABEL.findall(tex), FORMULA_TAG.findall(tex)
    if labels or tags:
        tex = FORMULA_TAG.sub("", FORMULA_LABEL.sub("", tex))
    label = label or "".join(labels[0] if labels else ())
    if tex.strip() or label:  # The nLab numbers a picture by an empty display.
        tree.leaf("#math", offset, tex=tex, display="block" * display, id=label, number="".join(tags[:1]).strip("$"))


def _add_raw(tree: Tree, match: re.Match[str], whole: str, offset: int) -> None:
    tag, attributes = match["raw_tag"].lower(), attributes_in(match["raw_attributes"] or "")
    inner, kind = whole[len(match[0]) :].rpartition("</")[0], attributes.get("type", "")
    if tag.endswith("math"):
        add_formula(tree, tex_of(whole), offset, display=attributes.get("display") == "block")
    elif tag == "script" and kind.startswith("math/tex"):
        add_formula(tree, inner, offset, display="display" in kind)
    elif tag == "style" and attributes.get("media") != "print":
        tree.leaf("#style", offset, css=inner)
    elif tag == "pre":
        tree.leaf("#code", offset)


def _add_environment(tree: Tree, match: re.Match[str], whole: str, offset: int) -> None:
    name = match["environment_name"]
    inner = whole.partition("}")[2].removesuffix(f"\\end{{{name}}}")
    if kind_of(name) and match["edge"] == "end":
        tree.close(tree.innermost("div", opener=name))
    elif kind_of(name):
        numbered = "" if name.endswith("*") else "yes"
        title = (match["option"] or "")[1:-1]
        tree.start("div", offset, {"class": name.rstrip("*"), "opener": name, "title": title, "numbered": numbered})
    elif name in ("equation", "equation*", "displaymath"):
        add_formula(tree, inner, offset, display=True)
    elif name == "xymatrix":  # The nLab's.
        rows = re.sub(r"^\s*+(?:\[[^\]]*+\]|(?:@[A-Z=!+][^\s@]*+\s*+)++)", "", inner)
        add_formula(tree, f"\\xymatrix{{{rows}}}", offset, display=True)
    elif name in ("imagefromfile", "document", "center", "centre"):
        tree.leaf("#break", offset)
    else:
        tree.leaf("#tex", offset, tex=whole)
