"""TeX formulas as MathML. The converter's tree is rewritten from a list of what is harmless, never passed through."""

import html
import re
import unicodedata
from functools import cache, lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from kg.sources.diagrams import linear

# Longer ones are diagrams or whole derivations, which read as well in TeX.
LONGEST_FORMULA = 2000
_DELIMITED = re.compile(r"(\$\$|\\\[|\$|\\\()(.*)(?:\1|\\[\])])", re.DOTALL)
# Macro definitions can expand without bound, and the converter draws no diagrams.
_UNCONVERTIBLE = re.compile(
    r"\\(?:def|let|(?:re)?new[a-z]+|providecommand|Declare[A-Za-z]+|xy[a-z]*|ar|begin\s*\{(?:tikz[a-z]*|CD|xy))(?![A-Za-z])"
)
_TOKENS = {"mi", "mn", "mo", "mtext"}
_ARITIES = dict.fromkeys(("msub", "msup", "munder", "mover", "mfrac", "mroot"), 2) | {"msubsup": 3, "munderover": 3}
_TAGS = {*_TOKENS, *_ARITIES, "mrow", "msqrt", "mspace", "mstyle", "mphantom", "mtable", "mtr", "mtd"}
_SWITCHES = ("stretchy", "fence", "largeop", "movablelimits", "accent", "accentunder", "displaystyle")
_ATTRIBUTES = {
    **dict.fromkeys(_SWITCHES, re.compile("true|false")),
    # Small lengths only, so that no formula covers the page.
    **dict.fromkeys(("width", "minsize", "maxsize", "linethickness"), re.compile(r"0|[0-3]?(?:\.[0-9]+)?e[mx]")),
    "form": re.compile("prefix|infix|postfix"),
    "scriptlevel": re.compile("[012]"),
    "mathvariant": re.compile("normal"),
}
# Symbols that TeX sets without the space of an operator.
_ORDINARY = frozenset("∞∅∂∇⊤/′")
_OVERLINE = "&#x02015;"
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]{1,6};")
_UNKNOWN_COMMAND = re.compile(r"\\([A-Za-z]+)")


@lru_cache(maxsize=4096)
def formula(delimited: str) -> Markup:
    """A formula with its delimiters as MathML or, if it cannot be converted, as its source."""
    source = Markup('<code class="tex">{}</code>').format(delimited)
    delimited = linear(delimited) if len(delimited) <= LONGEST_FORMULA else delimited
    parts = _DELIMITED.fullmatch(delimited)
    if not parts or len(delimited) > LONGEST_FORMULA or _UNCONVERTIBLE.search(delimited):
        return source
    display = "block" if parts[1] in ("$$", r"\[") else "inline"
    try:
        content = "".join(map(_written, convert_to_element(parts[2], display=display)))
    except Exception:  # The converter's own errors share no root, and bad TeX also gets built-in ones from it.
        return source
    return Markup('<math display="{}" alttext="{}">{}</math>').format(display, parts[2], Markup(content))


def _written(element: Element) -> str:
    tag = element.tag if element.tag in _TAGS else "mrow"
    if len(element) != _ARITIES.get(tag, len(element)):
        raise ValueError(f"{tag} lacks an argument")
    if tag == "mover" and element[1].text == _OVERLINE:  # Browsers do not stretch this character over its base.
        return f'<mrow class="overline">{_written(element[0])}</mrow>'
    kept = {
        name: value for name, value in element.items() if name in _ATTRIBUTES and _ATTRIBUTES[name].fullmatch(value)
    }
    text = _REFERENCE.sub(lambda reference: html.unescape(reference[0]), element.text or "")
    if macro := _UNKNOWN_COMMAND.fullmatch(text):  # An author's own, such as \Set: its name is the best guess.
        text = macro[1]
    elif tag == "mi" and len(text) == 1 and unicodedata.category(text) in ("Sm", "Po"):
        tag = "mo"
    if tag == "mo" and text == "*":  # The text asterisk is raised already, and would be raised twice in C^*.
        text = "∗"
    elif tag == "mo" and text in _ORDINARY:
        tag = "mi"
    if variant := element.get("mathvariant"):
        text = "".join(_styled(character, variant) for character in text)
    attributes = "".join(f' {name}="{value}"' for name, value in kept.items())
    return f"<{tag}{attributes}>{escape(text)}{''.join(map(_written, element))}</{tag}>"


def _styled(character: str, variant: str) -> str:
    """Browsers ignore `mathvariant`: a style is had by using Unicode's mathematical letters."""
    return _styled_ascii(character, variant) if character.isascii() and character.isalnum() else character


@cache
def _styled_ascii(character: str, variant: str) -> str:
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    letter = unicodedata.name(character).replace("LATIN ", "").replace("LETTER ", "")
    # A few letters, such as ℝ and ℭ, were in Unicode before the rest and have older names.
    for name in (f"MATHEMATICAL {style} {letter}", f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {letter}"):
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return character
