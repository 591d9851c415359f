"""The TeX of a formula in MathML or JATS: the author's own where it was kept, or else a translation."""

import html
import re
from dataclasses import dataclass, field

TOKEN = re.compile(r"<(/?)(?:[\w.-]++:)?([\w-]++)([^<>]*+)>|([^<]++)")
ATTRIBUTE = re.compile(r"""([\w-]++)=(?:"([^"]*+)"|'([^']*+)')""")
KEPT_TEX = re.compile(
    r"""<(?:\w+:)?(?:tex-math|tex|annotation[^<>]*?encoding=["'][^"'<>]*?tex[^"'<>]*+["'])(?:\s[^<>]*+)?>"""
    r"(.*?)</(?:\w+:)?(?:tex|annotation)",
    re.DOTALL | re.IGNORECASE,
)
# Springer wraps each formula in a whole document.
WRAPPING = re.compile(r"<!\[CDATA\[|\]\]>|\\documentclass.*?\\begin\{document\}|\\end\{document\}", re.DOTALL)
DELIMITED = re.compile(r"\$\$?(.*?)\$\$?|\\[(\[](.*)\\[)\]]", re.DOTALL)
LAYOUTS = {
    **dict.fromkeys(("msub", "munder"), "{0}_{{{1}}}"),
    **dict.fromkeys(("msubsup", "munderover"), "{0}_{{{1}}}^{{{2}}}"),
    "msup": "{0}^{{{1}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
}
ROWS = {"msqrt": (r"\sqrt{", "", "}"), "mtable": (r"\begin{matrix}", r" \\ ", r"\end{matrix}"), "mtr": ("", " & ", "")}
ACCENTS = {"¯": "overline", "‾": "overline", "^": "hat", "ˆ": "hat", "~": "tilde", "˜": "tilde", "→": "vec", "˙": "dot"}
FONTS = {
    "double-struck": "mathbb",
    "script": "mathcal",
    "fraktur": "mathfrak",
    "bold": "mathbf",
    "sans-serif": "mathsf",
}
UNSEEN = frozenset({"annotation", "annotation-xml", "mphantom", "label"})
ESCAPES = {
    **{ord(sign): f"\\{sign}" for sign in "{}%#&$_"},
    **dict.fromkeys(range(0x2061, 0x2065), ""),  # Invisible operators.
    ord("\\"): r"\backslash ",
    ord("−"): "-",
}
MAX_DEPTH = 100


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    children: list[str] = field(default_factory=list)


def tex_of(markup: str) -> str:
    """The formula without delimiters. Markup that is not well formed gives what it can."""
    if kept := KEPT_TEX.search(markup):
        tex = html.unescape(WRAPPING.sub("", kept[1])).strip()
        return (bare[1] or bare[2] or "").strip() if (bare := DELIMITED.fullmatch(tex)) else tex
    opened = [_Element("", {})]
    for closing, tag, rest, text in TOKEN.findall(markup):
        if text.strip():
            opened[-1].children.append(html.unescape(text.strip()).translate(ESCAPES))
        elif tag and not closing and len(opened) < MAX_DEPTH:
            opened.append(_Element(tag.lower(), {name: a or b for name, a, b in ATTRIBUTE.findall(rest)}))
        if (closing or rest.endswith("/")) and len(opened) > 1:
            _close(opened)
    while len(opened) > 1:
        _close(opened)
    return " ".join("".join(opened[0].children).split())


def _close(opened: list[_Element]) -> None:
    element = opened.pop()
    opened[-1].children.append(_written(element.tag, element.attributes, element.children))


def _written(tag: str, attributes: dict[str, str], children: list[str]) -> str:
    text = "".join(children)
    if tag in UNSEEN or "alttext" in attributes:
        return html.unescape(attributes.get("alttext", ""))
    if tag == "mover" and children[1:] and children[1] in ACCENTS:
        return f"\\{ACCENTS[children[1]]}{{{children[0]}}}"
    if tag in LAYOUTS:
        return LAYOUTS[tag].format(*(child or "{}" for child in children), "", "", "")
    if tag in ("sub", "sup"):
        return f"{'_' if tag == 'sub' else '^'}{{{text}}}"
    if tag in ROWS:
        opening, separator, closing = ROWS[tag]
        return opening + separator.join(children) + closing
    if tag == "mfenced":
        opening, closing = (html.unescape(attributes.get(*end)) for end in (("open", "("), ("close", ")")))
        return (
            opening.translate(ESCAPES)
            + attributes.get("separators", ",")[:1].join(children)
            + closing.translate(ESCAPES)
        )
    font = FONTS.get(attributes.get("mathvariant", ""))
    font = font or (
        "text" if tag == "mtext" else "mathrm" if text[1:] and text.isalpha() and tag in ("mi", "mo") else ""
    )
    return f"\\{font}{{{text}}}" if font and text else text
