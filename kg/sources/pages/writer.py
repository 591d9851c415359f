"""From a page's tree to prose, with its marks, sections, blocks and references."""

import re
from collections.abc import Callable
from typing import cast

from kg.sources.latex.embedded import Tex
from kg.sources.outline import Division
from kg.sources.pages.heads import AFTER_HEAD, Head, bare_name, declared_kind, parse_head, take_head
from kg.sources.pages.labels import address, link_address, note_address
from kg.sources.pages.numbering import Numbering
from kg.sources.pages.page import Page
from kg.sources.pages.spans import MONEY
from kg.sources.pages.tree import EMPHATIC, HEADINGS, INLINE, Element, Words
from kg.sources.pointers import Anchor, Style
from kg.sources.prose import Prose

# "2.1 Sheaves", "Chapter 3: Sites"; not "3 manifolds".
NUMBERED = re.compile(
    r"(?:(?:Chapter|Section|Appendix|§) ?)?((?:[A-Z]\.)?\d{1,2}(?:\.\d{1,2})*+)(?:[.:]\s+|\s+(?=[A-Z$]))(?=\S)"
)
# A link's text that says only where it leads: "Lemma 2", "below", "Doe & Roe (2013), p. 5".
POINTING = re.compile(
    r"(?:[A-Za-z]++\.? ){0,4}[(\[]?[A-Z]?\d[\w.,-]*+[)\]]?|above|below|here|there|this|earlier|later"
    r"|[A-Z][^$]{0,80}?[ (]'?\d\d(?:\d\d)?[a-z]?(?:[,)].{0,40})?"
)
CITATION_CLASSES = frozenset({"reference", "citation", "ltx_cite"})
EQUATION_CLASSES = frozenset({"ltx_equation", "maruku-equation", "math", "equation", "displaymath"})
EQUATION_NUMBERS = frozenset({"eqno", "ltx_tag_equation", "maruku-eq-number", "equation_label"})
RUN = re.compile(r"\s++|\S++(?:\s\S++)*+")
SPACE = re.compile(r"\s")
WORDLIKE = re.compile(r"[^\W_][\w -]*")
END_OF_PROOF = re.compile(r"∎|□|◻|■|Q\.?E\.?D\b|\\(?:blacksquare|square|Box|qed)\b")
# The only comments that are kept are those that speak to `mathkg check`.
FOR_MATHKG = re.compile(r"(?:<!--|%) *+(mathkg\b[^\n%>]*+)")
# What stands where the last character would, after a display.
DISPLAY = "$$"


class Writer:
    """Writes one page. In a book, `shift` turns the rank of a heading into its level."""

    def __init__(self, page: Page, prose: Prose, numbering: Numbering, shift: int = 0) -> None:
        self.page, self.prose, self.numbering, self.shift = page, prose, numbering, shift
        self.tex = Tex(page.source, page.name, prose)
        self.last = "."
        # A paragraph has ended, unless a display follows its unfinished sentence or that sentence goes on after one.
        self.at_break = True
        self.targets: list[str] = []
        self.addresses: list[tuple[str, Division]] = []
        self.asides: list[Element] = []
        self.noted: set[str] = set()
        # A block that only a bold head announces, and whose end nothing marks.
        self.run_in: Division | None = None
        self.ends_proofs = bool(END_OF_PROOF.search(page.source))
        self.depth_of_lists = 0

    def write(self) -> None:
        self.prose.source(self.page.name, self.page.source)
        for comment in FOR_MATHKG.finditer(self.page.source):
            self.prose.comment(comment[1], self.page.name, comment.start())
        self._children(self.page.root)
        self._end_run_in()
        self._paragraph()
        while self.prose.outline.open:
            self.prose.close_block()
        for label, division in self.addresses:
            anchor = Anchor(
                division.number,
                division.word,
                division.name,
                division.target if division.has_text else None,
                division.equation,
            )
            self.prose.outline.places.setdefault(label, anchor)

    def _children(self, parent: Element) -> None:
        for place, child in enumerate(children := parent.children):
            if isinstance(child, Words):
                self._words(child.text, child.offset)
            elif handler := LEAVES.get(child.tag):
                handler(self, child)
            elif not (child.tag in EMPHATIC and self.at_break and self._open_run_in(child, children, place)):
                self._element(child)

    def _words(self, text: str, offset: int) -> None:
        if words := text.strip():
            self._go_on(is_continued=self.last == DISPLAY and (words[0].islower() or words[0] in ",.;"))
            self.last = words[-1]
        if "  " in text or not text.isprintable():  # A browser shows one space for many.
            for run in RUN.finditer(text):
                self.prose.add(SPACE.sub(" ", run[0]), self.page.name, offset + run.start())
        else:
            self.prose.add(text, self.page.name, offset)
        if self.run_in and self.run_in.kind == "proof" and END_OF_PROOF.search(words[-7:]):
            self._end_run_in()

    def _go_on(self, *, is_continued: bool = False) -> None:
        """Call it before anything is added."""
        if self.at_break and is_continued:
            self.prose.space()
        elif self.at_break:
            is_waiting = self.run_in and self.run_in.kind == "proof" and self.ends_proofs
            if (
                self.run_in
                and self.run_in.start < self.prose.length
                and self.last in ".?!$$"
                and not (is_waiting or self.depth_of_lists)
            ):
                self._end_run_in()
            self._paragraph()
        self.at_break = False
        if self.targets:
            self._label(self.prose.outline.current, is_own=False)

    def _paragraph(self) -> None:
        self.tex.end_paragraph()
        self.at_break, self.last = True, "."
        asides, self.asides = self.asides, []
        for aside in asides:
            self.at_break = False
            self._children(aside)
            self._paragraph()

    def _label(self, division: Division | None, *labels: str, is_own: bool = True) -> None:
        """The waiting targets and `labels` stand for a block or a heading, or only lead into it."""
        waiting, self.targets = self.targets, []
        for label in filter(None, (*waiting, *labels)) if division else ():
            assert division
            self.addresses += [(address(self.page.name, label), division)]
            if is_own:
                self.prose.label(label, division)
            else:
                self.addresses.append((label, division))

    def _element(self, element: Element) -> None:
        tag, classes = element.tag, element.classes
        if tag in HEADINGS:
            self._heading(element)
        elif tag in ("ul", "ol"):
            self._list(element)
        elif tag == "cite" or (tag != "a" and tag in INLINE and not CITATION_CLASSES.isdisjoint(classes)):
            self._cite(element.text(), element.offset)
        elif classes and not EQUATION_CLASSES.isdisjoint(classes) and self._equation(element):
            pass
        elif "ltx_note" in classes:
            self.asides.append(element)
        elif tag in INLINE:
            self._inline(element)
        elif head := declared_kind(element):
            self._block(element, head)
        else:
            self._container(element)

    def _inline(self, element: Element) -> None:
        if element.get("id") and not element.children:
            self.targets.append(element.get("id"))
        start, classes = self.prose.length, element.classes
        is_emphatic = element.tag in EMPHATIC or "ltx_font_italic" in classes or "ltx_font_bold" in classes
        if element.get("id").startswith("eq-"):
            self.targets.append(element.get("id"))
        self._children(element)
        if is_emphatic:
            self.prose.mark("emphasis", start)

    def _container(self, element: Element) -> None:
        label, outer = element.get("id"), self.run_in
        if element.tag == "figure" and (label or self.targets):
            word = element.get("word") or "Figure"
            said = re.match(r"(?:Fig(?:\.|ure)|Table) (\d[\d.]*)\b", element.text())
            number = said[1] if said else self.numbering.next(word)
            for name in filter(None, (label, *self.targets)):
                for each in (name, address(self.page.name, name)):
                    self.prose.label_place(each, number, word)
            self.targets = []
        elif label and element.tag in ("section", "div"):
            self.targets += (
                [label] if any(getattr(child, "tag", "") in HEADINGS for child in element.children[:4]) else []
            )
        is_flowing = element.tag in ("p", "div", "center", "#indented") and "title" not in element.classes
        self.at_break = True
        if not is_flowing:
            self._paragraph()
        if element.tag != "#footnote" or element.get("name") in self.noted:
            self._children(element)
        self.at_break = True
        if not is_flowing:
            self._paragraph()
        if element.tag in ("blockquote", "section", "td") and self.run_in is not outer:
            self._end_run_in()

    def _heading(self, element: Element) -> None:
        text = element.text()
        if not text or (self.numbering.is_nlab and text.lower() == "contents"):  # The wiki makes the list under it.
            return
        self._end_run_in()
        self._paragraph()
        level, written = HEADINGS[element.tag] + self.shift, NUMBERED.match(text)
        if written:
            _drop_opening(element, len(written[0].replace(" ", "")))
        is_counted = not (written or "unnumbered" in element.classes or self.prose.outline.open)
        number = self.numbering.section(level) if is_counted else written[1] if written else ""
        targets, self.targets, start, self.at_break = self.targets, [], self.prose.length, False
        self._children(element)
        if section := self.prose.heading(start, level, number):
            self._label(section, *targets, element.get("id"))
            self.addresses.append((address(self.page.name, text), section))
        self._paragraph()

    def _list(self, element: Element) -> None:
        self._paragraph()
        start, first = self.prose.length, element.get("start")
        number = int(first) if first.isdecimal() and len(first) < 10 else 1
        self.depth_of_lists += 1
        for item in element.children:
            if isinstance(item, Element) and item.tag == "li":
                self.prose.item("•" if element.tag == "ul" else _marker(element.get("type"), number))
                number += 1
            self._children(item if isinstance(item, Element) and item.tag == "li" else Element("", children=[item]))
            self._paragraph()
        self.depth_of_lists -= 1
        self.prose.mark("list", start)

    def _block(self, element: Element, head: Head) -> None:
        head, offset = take_head(element, head)
        if element.get("numbered") and not head.number and head.kind != "proof":
            head = head._replace(number=self.numbering.next(head.word))
        self._end_run_in()
        block = self._open(head, offset)
        self._label(block, element.get("id"))
        if element.get("proves"):
            self.prose.proves(element.get("proves"))
        self._children(element)
        self._end_run_in()
        self._close(block)

    def _open(self, head: Head, offset: int) -> Division:
        self._paragraph()
        return self.prose.open_block(head.kind, head.word, head.number, head.name, self.page.name, offset)

    def _close(self, block: Division) -> None:
        self._paragraph()
        while any(each is block for each in self.prose.outline.open):
            self.prose.close_block()

    def _open_run_in(self, element: Element, siblings: list[Element | Words], place: int) -> bool:
        """At a paragraph that starts with "**Theorem 2** (Zorn)." and the like."""
        text = element.text()
        if not (head := parse_head(text)) or not text[0].isupper():
            return False
        following = siblings[place + 1] if place + 1 < len(siblings) else None
        rest = AFTER_HEAD.match(following.text) if isinstance(following, Words) else None
        is_alone = isinstance(following, Element) and following.tag in ("#break", "br")
        if not (head.number or head.name or text[-1] in ".:" or is_alone or (rest and rest[0].strip())):
            return False
        if isinstance(following, Words) and rest:
            if following.text[rest.end() :].lstrip()[:1].islower() and not rest[0].strip() and text[-1] not in ".:":
                return False  # "**Lemma 2** shows that"
            siblings[place + 1] = following.after(rest.end())
            head = head._replace(name=head.name or bare_name(rest[1] or ""))
        self._end_run_in()
        self.run_in = self._open(head, element.offset)
        self._label(self.run_in)
        self.at_break = False
        return True

    def _end_run_in(self) -> None:
        if block := self.run_in:
            self.run_in = None
            self._close(block)

    def _equation(self, element: Element) -> bool:
        """A display that a site has typeset with its number, if it is one."""
        inner = list(element.descendants())
        numbers = [each.text().strip("()# ") for each in inner if not EQUATION_NUMBERS.isdisjoint(each.classes)]
        if element.tag in INLINE or not (tex := " ".join(each.get("tex") for each in inner if each.tag == "#math")):
            return False
        number = next(filter(None, (*numbers, *(each.get("number") for each in inner))), "")
        label = next(filter(None, (each.get("id") for each in inner)), "") if number else ""
        self.at_break = True
        self._formula(Element("#math", {"tex": tex, "display": "block", "id": label, "number": number}, element.offset))
        return True

    def _formula(self, element: Element) -> None:
        tex, is_display = element.get("tex"), bool(element.get("display"))
        if self.run_in and self.run_in.kind == "proof" and END_OF_PROOF.fullmatch(tex.strip()):
            self._end_run_in()
            return
        labels = [*self.targets, element.get("id")] if is_display else []
        self.targets = [] if is_display else self.targets
        self._go_on(is_continued=is_display and self.last not in ".?!")
        start = self.prose.length
        self.tex.formula(tex, element.offset, display=is_display)
        self.last = DISPLAY if is_display else "x"
        if is_display and (any(labels) or element.get("number")):
            self._label(self.prose.equation(start, element.get("number") or self.numbering.next("Equation")), *labels)

    def _link(self, element: Element) -> None:
        note, text = element.get("note"), element.text()
        label = note_address(note, self.page.name) if note else link_address(element.get("href"), self.page.name)
        if "href" not in element.attributes:
            self.targets += filter(None, [element.get("id") or element.get("name")])
            self._children(element)
        elif label and not element.children:
            self._refer(label, "name", "", element.offset)
        elif POINTING.fullmatch(text) and label and not note and "$" not in text:
            self._refer(label, "name", text, element.offset)
        elif re.match(r"https?://|www\.|arXiv:|doi:", text) or (
            not note and not element.get("page") and POINTING.fullmatch(text)
        ):
            self._cite(text.partition("?")[0], element.offset)
        else:
            start = self.prose.length
            self._children(element)
            if label:
                self.prose.link(start, label)
            else:
                self.prose.mark("link", start, element.get("page"))

    def _refer(self, label: str, style: Style, shown: str, offset: int) -> None:
        self._go_on()
        self.prose.refer(label, style, shown, self.page.name, offset)
        self.last = "x"

    def _reference(self, element: Element) -> None:
        self._refer(element.get("label"), cast(Style, element.get("style")), "", element.offset)

    def _cite(self, shown: str, offset: int) -> None:
        self._go_on()
        self.prose.cite(shown.replace("$", MONEY), self.page.name, offset)
        self.last = "x"

    def _code(self, element: Element) -> None:
        """A word in code type is often a symbol or a term."""
        if WORDLIKE.fullmatch(text := element.text()) or any(
            isinstance(each, Element) and each.tag == "#math" for each in element.children
        ):
            self._children(element)
        else:
            self._cite(text, element.offset)

    def _command(self, element: Element) -> None:
        tex = element.get("tex")
        is_display = tex.startswith("\\begin") and "\\end" in tex
        if element.tag != "#macros":
            self._go_on(is_continued=is_display and self.last not in ".?!")
            self.last = DISPLAY if is_display else "x"
        self.tex.read(tex, element.offset)

    def _picture(self, element: Element) -> None:
        """Blogs and Wikipedia keep a formula's TeX as its picture's text."""
        if not {"latex", "tex", "math"}.isdisjoint(element.classes) and element.get("alt"):
            self._formula(Element("#math", {"tex": element.get("alt").strip("$")}, element.offset))
        else:
            self.prose.part_words()

    def _own_label(self, element: Element) -> None:
        """Obsidian's `^label` may stand on a line of its own, after its block."""
        outline, label = self.prose.outline, element.get("id")
        ended = outline.blocks[-1] if outline.blocks and outline.blocks[-1].end == self.prose.length else None
        if block := outline.open[-1] if outline.open else ended if label.startswith("^") else None:
            self._label(block, label)
        else:
            self._label(outline.current, label, is_own=False)

    def _soft_break(self, element: Element) -> None:
        self.at_break = True

    def _hard_break(self, element: Element) -> None:
        if element.tag == "hr":
            self._end_run_in()
        self._paragraph()


def _marker(style: str, number: int) -> str:
    return f"({chr(ord(style) + number - 1)})" if style in ("a", "A") and 0 < number < 27 else f"{number}."


def _drop_opening(element: Element, count: int) -> int:
    """Take the first `count` characters other than spaces out of an element. Returns how many are still to go."""
    for place, child in enumerate(element.children):
        if isinstance(child, Element):
            count = _drop_opening(child, count)
        elif count and (taken := re.match(rf"(?:\s*\S){{0,{count}}}", child.text)):
            element.children[place] = child.after(taken.end())
            count -= len("".join(taken[0].split()))
    return count


LEAVES: dict[str, Callable[[Writer, Element], None]] = {
    "#break": Writer._soft_break,
    **dict.fromkeys(("#code", "hr"), Writer._hard_break),
    **dict.fromkeys(("#tex", "#macros"), Writer._command),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), Writer._code),
    "#math": Writer._formula,
    "#ref": Writer._reference,
    "#label": Writer._own_label,
    "a": Writer._link,
    "img": Writer._picture,
    "br": lambda writer, _: writer.prose.space(),
    "#cite": lambda writer, element: writer._cite(element.get("shown"), element.offset),
    "#index": lambda writer, element: writer.prose.mark("index", writer.prose.length, element.get("entry")),
    "#target": lambda writer, element: writer.targets.append(element.get("id")),
    "#aside": lambda writer, element: writer.asides.append(element),
    "#noted": lambda writer, element: writer.noted.add(element.get("name")),
    "#style": lambda *_: None,
}
