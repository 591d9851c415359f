"""How pages announce a definition, a theorem or a proof: by a class, and by a head such as "Theorem 2.1 (Zorn)"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extractors.text import BlockKind
from kg.sources.latex.kinds import kind_of
from kg.sources.pages.tree import EMPHATIC, HEADINGS, Element, Words

# Around the kind in the classes of LaTeXML, the nLab, Quarto and plasTeX.
AROUND_KIND = re.compile(r"^(?:ltx_theorem_|ltx_|num_|un_|callout-|prf:)|_(?:thm)?wrapper$")
# Short names of Quarto's labels and of notes' files, which LaTeX's environments do not have.
SHORT_NAMES = {"prp": "prop", "pps": "prop", "cnj": "conj", "exr": "exercise", "ep": "example", "ex": "example"}
CONTAINERS = frozenset({"div", "section", "p", "blockquote", "aside", "details", "article", "dl"})
TITLE_CLASS = re.compile(
    r"(?:admonition|theorem|proof|callout)-title|title|ltx_title|theorem_label|\w+_(?:thm)?heading"
)
AFTER_HEAD = re.compile(r"\s*+(\((?:[^()]|\([^()]*+\))*+\))?\s*+[.:]?")
NUMBER = r"(?:[A-Z]\.?)?\d++(?:[.-]\d++)*+[a-z]?|[A-Z]\b(?![ '’-]\w)"
HEAD = re.compile(
    rf"(?:(?P<first>\d++(?:\.\d++)*+)\.? )?(?:(?i:sketch of (?:the )?))?(?P<word>[A-Za-z]++)(?i: sketch)?"
    rf"(?: ?(?P<number>{NUMBER}))?(?P<rest>(?: ?[.:(—–]| - | of | to (?=[A-Z])).*|)"
)


class Head(NamedTuple):
    kind: BlockKind
    word: str
    number: str = ""
    name: str = ""


def named_kind(name: str) -> Head | None:
    found = kind_of(SHORT_NAMES.get(name, name)) if len(name) < 30 else None
    return Head(*found) if found else None


def parse_head(text: str) -> Head | None:
    """None unless the text starts with a kind's word, which no other word follows."""
    if not (match := HEAD.fullmatch(text)) or not (head := named_kind(match["word"].lower())):
        return None
    name = bare_name(match["rest"])
    if name.startswith(("of ", "to ")) and head.kind == "proof":
        name = f"{head.word} of {re.sub(r' [(].*', '', name[3:])}"
    elif name.startswith(("of ", "to ")):  # "Definition of a sheaf", "Theorem of Bézout"
        name = re.sub("^of (?:an? |the )?", "", name) if head.kind == "definition" else text.rstrip(".: ")
    return head._replace(number=match["number"] or match["first"] or "", name=name)


def bare_name(text: str) -> str:
    name = text.strip(" .:—–-")
    return name[1:-1].strip(" .") if re.fullmatch(r"\((?:[^()]|\([^()]*+\))*+\)", name) else name


def declared_kind(element: Element) -> Head | None:
    """Sphinx calls every block a "proof" as well, and Quarto and LaTeXML a "theorem"."""
    if element.tag not in CONTAINERS:
        return named_kind(element.tag) if len(element.tag) > 4 and element.tag[0] != "#" else None
    names = [*element.classes, element.get("data-callout")] if element.attributes else ()
    kinds = [head for name in names if (head := named_kind(AROUND_KIND.sub("", name).lower()))]
    return max(kinds, key=lambda head: (head.word != "Proof", head.word != "Theorem"), default=None)


def take_head(block: Element, head: Head) -> tuple[Head, int]:
    """The head with what the block's opening says, which leaves the tree, and the offset of its name."""
    offset, titles = block.offset, [block.get("title") or block.get("name") or block.get("data-title")]
    for _ in range(2):  # The nLab has "Definition" as a heading, and then the name in bold.
        parent, first = next(_openings(block), (block, None))
        if isinstance(first, Element) and _is_title(first, has_title=any(titles)):
            titles.append(first.text())
            parent.children.remove(first)
            offset = first.offset
            titles.append(_take_rest(parent, is_bare=first.tag in EMPHATIC))
    for title in filter(None, titles):
        said = parse_head(title)
        if said and (said.kind == head.kind or "proof" not in (said.kind, head.kind) or head.kind == "remark"):
            head = said._replace(number=said.number or head.number, name=said.name or head.name)
        else:
            head = head._replace(name=bare_name(title))
    return head, offset


def _openings(parent: Element) -> Iterator[tuple[Element, Element | Words]]:
    """What may stand first in an element, each with its parent."""
    for child in parent.children:
        if isinstance(child, Words):
            if child.text.strip():
                yield parent, child
        elif child.tag in ("p", "div", "span", "header") and not _has_title_class(child) and not declared_kind(child):
            yield from _openings(child)
        elif child.tag not in ("#break", "#label", "#target", "#macros", "a") or child.children:
            yield parent, child


def _has_title_class(element: Element) -> bool:
    return element.tag == "summary" or any(map(TITLE_CLASS.fullmatch, element.classes))


def _is_title(element: Element, *, has_title: bool) -> bool:
    if element.tag in HEADINGS or _has_title_class(element):
        return not has_title or element.tag not in HEADINGS
    text = element.text() if element.tag in EMPHATIC else ""
    return bool(text) and (bool(parse_head(text)) or (text[0] == "(" and text.rstrip(".:")[-1] == ")"))


def _take_rest(parent: Element, *, is_bare: bool) -> str:
    """Take out the full stop after a head and, after one in bold, a name in brackets before that stop."""
    for place, child in enumerate(parent.children):
        if isinstance(child, Words) and (rest := AFTER_HEAD.match(child.text)):
            is_closed = rest[0].endswith((".", ":")) and (is_bare or not rest[1])
            if is_closed:
                parent.children[place] = child.after(rest.end())
                return rest[1] or ""
        if child.text.strip() if isinstance(child, Words) else child.tag != "#break":
            break
    return ""
