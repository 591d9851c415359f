"""A page as a tree of HTML's elements, and of a few of our own, whose tags start with "#"."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extractors.errors import MathkgError
from extractors.identity.english import word_set

MAX_DEPTH = 150
VOID = word_set("area base br col embed hr img input link meta param source track wbr")
EMPHATIC = frozenset({"em", "i", "b", "strong", "dfn"})
INLINE = EMPHATIC.union(
    re.findall(
        r"\w+", "a abbr big cite code del font ins kbd label mark nowiki q s samp small span strike sub sup time"
    ),
    ("tt", "u", "var", "wbr", "br", "img", "nobr", "bdi", "mjx-container", "mjx-assistive-mml"),
)
HEADINGS = {f"h{level}": level for level in range(1, 7)}
# Elements whose end tag may be left out, with the tags that end them. Any that is not inline ends a paragraph.
ENDED_BY = {
    "li": {"li"},
    "head": {"body", "p", "div", "h1"},
    "tr": {"tr"},
    **dict.fromkeys(("dt", "dd"), frozenset({"dt", "dd"})),
    **dict.fromkeys(("td", "th"), frozenset({"td", "th", "tr"})),
}
STYLING = ("hidden", "style")
ATTRIBUTE = re.compile(r"""([^\s=/"'<>]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++)))?""")


class Excerpt(NamedTuple):
    """Text that may come from several places of a file: from each of `starts` on, it stands at one of `offsets`."""

    text: str
    starts: Sequence[int] = (0,)
    offsets: Sequence[int] = (0,)

    @classmethod
    def joined(cls, pieces: Iterable["Excerpt"]) -> "Excerpt":
        texts, starts, offsets, length = [], [0], [0], 0
        for piece in pieces:
            texts.append(piece.text)
            starts += [length + start for start in piece.starts]
            offsets += piece.offsets
            length += len(piece.text)
        return cls("".join(texts), starts, offsets)

    def offset(self, at: int) -> int:
        row = bisect_right(self.starts, at) - 1
        return self.offsets[row] + at - self.starts[row]

    def part(self, start: int, end: int | None = None) -> "Excerpt":
        text = self.text[start:end]
        rows = slice(bisect_right(self.starts, start), bisect_right(self.starts, start + len(text)))
        return Excerpt(text, [0, *(at - start for at in self.starts[rows])], [self.offset(start), *self.offsets[rows]])

    def unindented(self, margin: re.Pattern[str]) -> "Excerpt":
        """Without what `margin` matches at the start of each line."""
        lines = re.finditer(rf"(?m)^(?:{margin.pattern})?(.*+\n?)", self.text)
        return Excerpt.joined(self.part(*line.span(1)) for line in lines)


class Words(NamedTuple):
    text: str
    offset: int

    def after(self, characters: int) -> "Words":
        return Words(self.text[characters:], self.offset + characters)


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    offset: int = 0
    children: "list[Element | Words]" = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def descendants(self) -> "Iterator[Element]":
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += [child for child in reversed(element.children) if isinstance(child, Element)]

    def text(self) -> str:
        """Its words and formulas on one line."""
        return " ".join("".join(self._pieces()).split())

    def _pieces(self) -> Iterator[str]:
        if self.tag == "#math":
            yield f"${self.get('tex').strip()}$"
        for child in self.children:
            yield from (child.text,) if isinstance(child, Words) else child._pieces()


class Tree:
    """Grows at the end of its innermost open element. An element that ends also ends those within it."""

    def __init__(self) -> None:
        self.root = Element("#page")
        self.open = [self.root]

    def words(self, text: str, offset: int) -> None:
        if text:
            self.open[-1].children.append(Words(text, offset))

    def leaf(self, tag: str, offset: int, /, **attributes: str) -> Element:
        self.open[-1].children.append(element := Element(tag, attributes, offset))
        return element

    def start(self, tag: str, offset: int, attributes: dict[str, str] | None = None) -> Element:
        if len(self.open) > MAX_DEPTH:
            raise MathkgError(f"elements are nested deeper than the limit of {MAX_DEPTH}")
        self.open.append(element := self.leaf(tag, offset, **(attributes or {})))
        return element

    def close(self, element: Element | None) -> None:
        if element in self.open[1:]:
            del self.open[self.open.index(element) :]

    def innermost(self, tag: str, **attributes: str) -> Element | None:
        wanted = attributes.items()
        return next(
            (each for each in reversed(self.open) if each.tag == tag and wanted <= each.attributes.items()), None
        )

    def tag(self, tag: str, attributes: str, offset: int, *, is_end: bool) -> None:
        """A tag of HTML, with its attributes as written."""
        if is_end:
            self.close(self.innermost(tag))
            return
        if tag in ("a", "font") and self.open[-1].tag == tag and self.open[-1].attributes.keys().isdisjoint(STYLING):
            self.open.pop()  # Old pages leave them open by the hundred.
        while tag not in INLINE:
            block = next(each for each in reversed(self.open) if each.tag not in INLINE)
            if block.tag != "p" and tag not in ENDED_BY.get(block.tag, ()):
                break
            self.close(block)
        element = self.start(tag, offset, attributes_in(attributes))
        if tag in VOID or (attributes.endswith("/") and element.attributes.keys().isdisjoint(STYLING)):
            self.close(element)


def attributes_in(written: str) -> dict[str, str]:
    found = ATTRIBUTE.findall(written) if written else ()
    return {name.lower(): html.unescape("".join(values)) for name, *values in reversed(found)}
