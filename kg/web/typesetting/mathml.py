"""TeX as MathML, with its size. The converter's tree is rewritten from a list of what is harmless, never passed on."""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol

from kg.web.typesetting.dialect import plainer

Role = Literal["", "relation", "operation", "comma", "opening", "closing", "name", "words", "gap", "drawing"]


class Box(NamedTuple):
    """Some markup. Its size is in em, and an estimate: the reader's font is not known.

    A row that may be broken between lines has its `parts`.
    """

    html: str
    width: float
    height: float = 1.0
    role: Role = ""
    parts: Sequence["Box"] = ()


SCRIPT = 0.72
_TOKENS = {"mi", "mn", "mo", "mtext"}
_ARITIES = dict.fromkeys(("msub", "msup", "munder", "mover", "mfrac", "mroot"), 2) | {"msubsup": 3, "munderover": 3}
_SWITCHES = ("stretchy", "fence", "largeop", "movablelimits", "accent", "accentunder", "displaystyle")
# Small lengths only, so that no formula covers the page.
_LENGTH = re.compile(r"0|[0-3]?(?:\.[0-9]+)?e[mx]")
_ATTRIBUTES = {
    **dict.fromkeys(_SWITCHES, re.compile("true|false")),
    **dict.fromkeys(("minsize", "maxsize", "linethickness"), _LENGTH),
    "form": re.compile("prefix|infix|postfix"),
    "scriptlevel": re.compile("[012]"),
    "mathvariant": re.compile("normal"),
    "columnalign": re.compile("left|right"),
}
# Symbols that TeX sets without the space of an operator.
_ORDINARY = frozenset("∞∅∂∇⊤⊥/′″‴∀∃¬♯♭…⋯.!□◻#|‖")
_OPERATIONS = frozenset("+−×⋅·∘∗⊗⊕⊙⊠∧∨∩∪⊔⊓∖±◁▷⋉⋊⨿⨾⋆÷")
_LARGE = frozenset("∑∏∐∫⋂⋃⋀⋁⨁⨂⨆⨀")
_ACCENTS = frozenset("¯^~˙¨ˇ˘´`→˚")
_RULES = {"mover": "overline", "munder": "underline"}
_LIMITS = {"msub": "munder", "msup": "mover", "msubsup": "munderover"}
_FIXED = ' stretchy="false" lspace="0" rspace="0"'
_COLON, _RULE = "꞉", "&#x02015;"
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]{1,6};")
_PRIMES = re.compile(r"(?:<mrow>|</mrow>|<mi>[′″‴]+</mi>)+")
_DESCENDING = re.compile("<mi>[gjpqyβγζημξρφϕχψ]</mi>")


def converted(tex: str, *, display: bool = False, drawings: Mapping[str, Box] | None = None) -> Box | None:
    """None if it cannot be converted. `drawings` stand in for the characters that are their keys."""
    try:
        tree = convert_to_element(plainer(tex), display="block" if display else "inline")
        return _Writer(drawings or {}, display).row(tree)
    except Exception:  # The converter's own errors share no root, and bad TeX also gets built-in ones from it.
        return None


def joined(boxes: Sequence[Box]) -> Box:
    if len(boxes) == 1:
        return boxes[0]
    width, height = sum(box.width for box in boxes), max((box.height for box in boxes), default=0)
    return Box(f"<mrow>{''.join(map(in_formula, boxes))}</mrow>", width, height, "", boxes)


def in_formula(box: Box) -> str:
    """A table of one cell is the one thing that every browser centres on the formula's axis."""
    return f"<mtable><mtr><mtd><mtext>{box.html}</mtext></mtd></mtr></mtable>" if box.role == "drawing" else box.html


class _Writer:
    def __init__(self, drawings: Mapping[str, Box], is_display: bool) -> None:
        self._drawings, self._is_display = drawings, is_display

    def row(self, element: Element) -> Box:
        children = list(element)
        if len(children) > 2 and children[0].get("form") == "prefix" and children[-1].get("form") == "postfix":
            inner = self._spaced(children[1:-1])
            if all(box.height < 1.45 for box in inner):  # Brackets that need not grow let a line break within them.
                return joined([_token(children[0], fixed=True), *inner, _token(children[-1], fixed=True)])
        boxes = self._spaced(children)
        can_break = not any(child.get("fence") == "true" and not child.get("minsize") for child in children)
        return joined(boxes) if can_break else joined([*boxes, Box("", 0, 0)])._replace(parts=())

    def _spaced(self, elements: Sequence[Element]) -> list[Box]:
        """An operator's name keeps a thin space from a letter, and a sign that follows no operand takes none."""
        boxes: list[Box] = []
        for box in filter(lambda box: box.width or box.height, map(self.box, elements)):
            before = boxes[-1].role if boxes else "opening"
            if "name" in (before, box.role) and {before, box.role} <= {"name", ""}:
                boxes.append(Box('<mspace width=".17em"></mspace>', 0.17, 0))
            elif box.role == "operation" and before not in ("", "closing", "name") and box.html.startswith("<mo>"):
                box = Box(box.html.replace("<mo>", '<mo lspace="0" rspace="0">', 1), box.width - 0.44)
            boxes.append(box)
        return boxes

    def box(self, element: Element) -> Box:
        tag = element.tag
        if tag in _TOKENS and not len(element):
            return self._drawings.get(element.text or "") or _token(element)
        if tag == "mo":  # \mathbin, \mathrel and their kin
            inner, space = self.row(element), '<mspace width=".22em"></mspace>'
            is_spaced = inner.role in ("relation", "operation") or element.get("lspace", "").rstrip("em") in ("", "0")
            return inner if is_spaced else Box(f"<mrow>{space}{in_formula(inner)}{space}</mrow>", inner.width + 0.44)
        if tag in _ARITIES:
            return self._scripted(element)
        if tag == "mtable":
            return self._table(element)
        if tag == "mspace":
            return _space(element)
        inner = self.row(element)
        if tag == "mpadded" and element.get("width") == "0" and "⧸" in inner.html:  # \not
            return Box(f'<mpadded width="0" lspace=".35em">{inner.html}</mpadded>', 0)
        if tag == "menclose":
            kind = "boxed" if element.get("notation") == "box" else "struck"
            return Box(f'<mrow class="{kind}">{in_formula(inner)}</mrow>', inner.width + 0.6, inner.height + 0.6)
        if tag in ("msqrt", "mstyle", "mphantom") and inner.role != "drawing":
            return Box(
                f"<{tag}{_attributes(element)}>{inner.html}</{tag}>", inner.width + (tag == "msqrt"), *inner[2:4]
            )
        return inner

    def _scripted(self, element: Element) -> Box:
        tag, attributes = element.tag, _attributes(element)
        if len(element) != _ARITIES[tag]:
            raise ValueError(f"{tag} lacks an argument")
        base, *scripts = (self.box(child) for child in element)
        mark = html.unescape(element[1].text or "")
        if self._is_display and html.unescape(element[0].text or "") in _LARGE - {"∫"}:
            tag = _LIMITS.get(tag, tag)  # The converter forgets the display within \left and \right.
        if tag in _RULES and (element[1].text == _RULE or mark == "¯"):
            # Browsers do not stretch these characters over their base, and Chromium may hide one in it.
            return Box(f'<mrow class="{_RULES[tag]}">{in_formula(base)}</mrow>', base.width, base.height + 0.2)
        if tag == "mover" and mark in _ACCENTS and element[1].tag == "mo" and base.role != "relation":
            accent = f'<mo class="accent" stretchy="{str(base.width > 1).lower()}">{mark}</mo>'
            return Box(f"<mover>{in_formula(base)}{accent}</mover>", base.width, base.height + 0.15)
        if tag in ("msup", "msubsup") and _PRIMES.fullmatch(scripts[-1].html):  # Their glyphs are raised already.
            primes = scripts.pop()
            base, tag = Box(f"<mrow>{in_formula(base)}{primes.html}</mrow>", base.width + 0.3, *base[2:4]), "msub"
            if not scripts:
                return base
        if tag != "mfrac":
            scripts = list(map(_tight, scripts))
        written, widest = in_formula(base), max(script.width for script in scripts)
        if tag == "msub" and _DESCENDING.fullmatch(written):  # TeX does not hang a subscript from a letter's tail.
            written = f'<mpadded depth="0">{written}</mpadded>'
        if "minsize" in element[0].attrib:
            # A bracket with a script is stretched by its row, and Chromium then sinks it. In a row of its own it stays.
            written = f"<mrow>{written}<mi></mi></mrow>"
        if tag == "mfrac":
            width, height = max(base.width, widest) + 0.2, base.height + scripts[0].height
        elif tag in ("msub", "msup", "msubsup", "mroot"):
            width, height = base.width + SCRIPT * widest + 0.05, base.height + 0.2 * len(scripts)
        else:
            width, height = max(base.width, SCRIPT * widest + 0.6), base.height + 0.6 * len(scripts)
            if base.role == "relation":  # Room for the arrow to grow past its label.
                pad = '<mspace width=".4em"></mspace>'
                scripts = [Box(f"<mrow>{pad}{in_formula(script)}{pad}</mrow>", 0) for script in scripts]
        content = written + "".join(map(in_formula, scripts))
        role = "" if tag in ("mfrac", "mroot") or base.role == "drawing" else base.role
        return Box(f"<{tag}{attributes}>{content}</{tag}>", width, height, role)

    def _table(self, element: Element) -> Box:
        rows = [[(cell, self.row(cell)) for cell in row] for row in element]
        is_alignment = any(row[0][0].get("columnalign") == "right" for row in rows if row)
        if len(rows) == 1 and (is_alignment or [box.role for _, box in rows[0]] == ["drawing"]):
            return joined([box for _, box in rows[0]])  # One row has nothing to align with, and a table cannot break.
        below, beside = (element.get(name, "").split() for name in ("rowlines", "columnlines"))

        def written() -> Iterator[str]:
            for number, row in enumerate(rows):
                yield '<mtr class="ruled">' if below[number : number + 1] == ["solid"] else "<mtr>"
                for column, (cell, box) in enumerate(row):
                    ruled = ' class="ruled"' * (beside[column : column + 1] == ["solid"])
                    # After "&" a relation is the first of its row, and would lose its left space.
                    lead = "<mi></mi>" * bool(column and box.parts and box.parts[0].role in ("relation", "operation"))
                    content = lead + "".join(map(in_formula, box.parts)) if lead else in_formula(box)
                    yield f"<mtd{_attributes(cell)}{ruled}>{content}</mtd>"
                yield "</mtr>"

        columns = range(max(map(len, rows), default=0))
        width = sum(max(row[column][1].width for row in rows if column < len(row)) + 0.6 for column in columns)
        height = sum(max((box.height for _, box in row), default=1) + 0.4 for row in rows)
        style = ' displaystyle="true"' if is_alignment else _attributes(element)
        return Box(f"<mtable{style}>{''.join(written())}</mtable>", width, height)


def _tight(script: Box) -> Box:
    """In a script TeX puts no space round a sign."""
    signs = script.html.count("<mo>")
    return Box(script.html.replace("<mo>", '<mo lspace="0" rspace="0">'), script.width - 0.3 * signs, *script[2:4])


def _token(element: Element, *, fixed: bool = False) -> Box:
    text, tag = _REFERENCE.sub(lambda reference: html.unescape(reference[0]), element.text or ""), element.tag
    attributes, size = "" if fixed else _attributes(element), element.get("minsize", "")
    if tag != "mtext" and text.startswith("\\") and len(text) > 1:
        # An author's own macro, such as \Set: its name is the best guess.
        text = chr(int(code, 16)) if (code := convert_symbol(text)) else text[1:]
    text = {"*": "∗", "％": "%"}.get(text, text)  # The text asterisk is raised already, and would be twice in C^*.
    if text == _COLON:
        return Box('<mo lspace=".11em" rspace=".33em">:</mo>', 0.72, 1, "comma")
    role = "" if tag == "mtext" else _role(text)
    if variant := element.get("mathvariant"):
        text = "".join(_styled(character, variant) for character in text)
    width, height = sum(map(_width, text)), float(size[:-2]) if _LENGTH.fullmatch(size) and size[:-2] else 1.0
    if tag == "mtext":
        return _words(text.replace("％", "%"))
    if size:
        attributes = f'{_attributes(element, but="stretchy")} stretchy="true" symmetric="true" lspace="0" rspace="0"'
        tag, width = "mo", width + 0.15 * height
    elif role in ("opening", "closing") or (tag == "mo" and element.get("fence") == "true"):
        tag, attributes = "mo", attributes if element.get("fence") == "true" and not fixed else _FIXED
    elif role == "name" or text in _ORDINARY or not text:
        is_limit = tag == "mo" and (element.get("movablelimits") or text in ("lim", "sup", "inf", "max", "min"))
        tag, attributes = ("mo", ' movablelimits="true" lspace="0" rspace="0"') if is_limit else ("mi", "")
    elif role or text in _LARGE:
        tag, attributes = "mo", ' stretchy="false"' * (text in "↑↓⇑⇓∣∥") or _attributes(element, but="mathvariant")
        width += {"relation": 0.56, "operation": 0.44}.get(role, 0.17)
    elif tag == "mi" and "Α" <= text <= "Ω":
        attributes = ' mathvariant="normal"'
    return Box(f"<{tag}{attributes}>{html.escape(text)}</{tag}>", width, height if text else 0, role)


def _words(text: str) -> Box:
    """A line may break after any of its spaces."""
    parts = list(map(_words, words)) if len(words := re.findall(r"\s*\S+\s*", text)) > 1 else []
    role: Role = "words" if text[-1:].isspace() else ""
    return Box(f"<mtext>{html.escape(text)}</mtext>", sum(map(_width, text)), 1 if text.strip() else 0, role, parts)


@cache
def _role_of_sign(sign: str) -> Role:
    category = unicodedata.category(sign)
    if sign in _ORDINARY or sign in _LARGE:
        return ""
    if sign in _OPERATIONS or sign in ",;":
        return "operation" if sign in _OPERATIONS else "comma"
    roles: dict[str, Role] = {"Ps": "opening", "Pe": "closing", "Sm": "relation"}
    return "relation" if sign == ":" or "←" <= sign <= "⇿" else roles.get(category, "")


def _role(text: str) -> Role:
    return _role_of_sign(text) if len(text) == 1 else "name" if text[:2].isalpha() else ""


def _space(element: Element) -> Box:
    named = {"thinmathspace": ".17em", "thickmathspace": ".28em"}
    length = named.get(element.get("width", ""), element.get("width", ""))
    if element.get("linebreak"):
        length = "2em"
    if not _LENGTH.fullmatch(length) or not length[:-2]:
        return Box("", 0, 0)
    width = float(length[:-2]) * (1 if length.endswith("em") else 0.45)
    return Box(f'<mspace width="{length}"></mspace>', width, 0, "gap" if width >= 1 else "comma")


def _attributes(element: Element, but: str = "") -> str:
    kept = (item for item in element.items() if item[0] in _ATTRIBUTES and _ATTRIBUTES[item[0]].fullmatch(item[1]))
    return "".join(f' {name}="{value}"' for name, value in kept if name != but)


@cache
def _width(character: str) -> float:
    """Near to Latin Modern's."""
    plain = unicodedata.normalize("NFKC", character)[:1]
    if plain in "ijlt()[]|,.;:!′ ":
        return 0.36
    if plain in "mwMW" or plain in _LARGE or "←" <= plain <= "⇿":
        return 1.0
    return 1.45 if "⟵" <= plain <= "⟿" else 0.53 if plain.islower() or plain.isdigit() else 0.8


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
