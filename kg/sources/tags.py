"""HTML, JATS and MathML within an abstract or a title, where "<" may as well be a sign of order."""

import html
import re

from kg.model.document import Origin
from kg.sources.mathml import tex_of
from kg.sources.prose import Body

_PREFIX = r"(?:[a-z][\w-]{1,5}+:)?+"
_ATTRIBUTES = r"(?:\s++[\w:-]++=[^<>]*+)?+\s*+"
_BLOCKS = "p|br|div|li|[uo]l|h[1-6]|sec|title|list|list-item|abstract|abstract-sec|para|simple-para|section-title"
_INLINE = (
    r"(?:jats|ce):[\w-]++|a|i|b|u|em|strong|su[bp]|inf|sc|scp|span|font|tt|img|italic|bold|monospace|roman|sans-serif"
    r"|underline|ext-link|xref|uri|named-content|styled-content|(?:inline-)?graphic"
)


def _element(group: str, names: str) -> str:
    """A whole element. The search for its end stops at the next of its kind, and so takes linear time."""
    inside = rf"(?:[^<]++|<(?!/?{_PREFIX}(?P={group}_name)[\s>]))*+"
    return rf"(?P<{group}><{_PREFIX}(?P<{group}_name>{names})(?:\s[^<>]*+)?>{inside}</{_PREFIX}(?P={group}_name)>)"


_SCRIPT = rf"<{_PREFIX}(?:su[bp]|inf)>(?:[^<>$]|</?{_PREFIX}(?:i|em|italic)>){{1,40}}+</{_PREFIX}(?:su[bp]|inf)>"
_ITALIC = rf"{_PREFIX}(?:i|em|italic)>"
TAG = re.compile(
    "|".join(
        (
            r"(?P<entity>&#?\w{2,8};)",
            _element("formula", "(?:inline-|disp-)?formula|math|tex-math|tex"),
            r"(?P<unseen><!--[^<>]*+-->|<\?[^<>]*+>)",
            rf"(?P<label><{_PREFIX}(?:title|h[1-6])>\s*+(?i:abstract|summary)[.:]?\s*+</[\w:]++>)",
            rf"(?P<scripted>(?:<{_ITALIC}[^\W\d_]</{_ITALIC}|(?<![\w$\\])[^\W_])(?:{_SCRIPT})++)",
            rf"<{_ITALIC}(?P<emphasis>[^\W\d_][^<>{{}}$\\&\n]{{3,80}}+)</{_ITALIC}",
            rf"(?P<block></?{_PREFIX}(?:{_BLOCKS}){_ATTRIBUTES}/?>)",
            rf"</?(?:{_INLINE}){_ATTRIBUTES}/?>",
        )
    )
)
# Tags that went through a second program as text.
ESCAPED_TAG = re.compile(r"&lt;(/?[a-z][\w:-]*+(?:\s(?:[^&<>]|&quot;)*+)?/?)&gt;")


def without_tags(text: str, file: str, offset: int) -> Body:
    """Formulas become TeX, and italics `\\emph`. The text starts at `offset` of `file`."""
    if "&lt;/" in text:  # The offsets then count in the text as it was before.
        text = ESCAPED_TAG.sub(lambda tag: html.unescape(tag[0]), text)
    pieces, origins, at, length = [], [Origin(0, file, offset)], 0, 0
    has_tags = "</" in text or "/>" in text or "<br" in text or "<p>" in text  # "<b>" alone is a subgroup.
    for match in TAG.finditer(text) if has_tags or "&" in text else ():
        if match["entity"] or has_tags:
            shown = _shown(match)
            pieces += [text[at : match.start()], shown]
            length += match.start() - at + len(shown)
            at = match.end()
            origins.append(Origin(length, file, offset + at))
    return Body("".join(pieces) + text[at:], origins=tuple(origins) if file or at else ())


def _shown(match: re.Match[str]) -> str:
    if match["entity"]:
        return html.unescape(match[0])
    if match["formula"] or match["scripted"]:
        tex = tex_of(re.sub(r"<(/?)(?:\w+:)?inf>", r"<\1sub>", match[0]))
        sign = "$$" if match["formula_name"] == "disp-formula" or 'display="block"' in match[0] else "$"
        return f"{sign}{tex}{sign}" if tex else " "
    if match["emphasis"]:
        return f"\\emph{{{match['emphasis']}}}"
    return "\n\n" if match["block"] else ""
