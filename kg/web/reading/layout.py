"""Sentences as paragraphs, within their lists and blocks."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import count

from markupsafe import Markup

from kg.web.addresses import anchor
from kg.web.reading.passages import Block, Sentence
from kg.web.typesetting.prose import typeset

# What holds a paragraph: a name that tells it from its like, and its two tags.
_Holder = tuple[object, str, str]
_BULLETS = ("•", "–", "∗", "·", "-", "*")


def laid_out(
    sentences: Sequence[Sentence], set_: Callable[[Sentence], str], after: Callable[[Block], str] = lambda _: ""
) -> Markup:
    """`set_` gives a sentence's HTML, and `after` any that ends a block."""
    pieces: list[str] = []
    held: list[_Holder] = []
    items: list[_Holder] = []
    serials, head, introduced = count(), "", set[Block]()
    for paragraph in _paragraphs(sentences):
        first, content = paragraph[0], " ".join(map(set_, paragraph))
        items = _items(first, items, next(serials))
        wanted = [*(_frame(block, after) for block in first.blocks), *items]
        same = next((at for at, pair in enumerate(zip(held, wanted, strict=False)) if pair[0][0] != pair[1][0]), None)
        same = min(len(held), len(wanted)) if same is None else same
        pieces += [_paragraph(head)] * bool(head and same < len(held))
        head = "" if same < len(held) else head
        pieces += [closing for _, _, closing in reversed(held[same:])]
        for name, opening, _ in wanted[same:]:
            pieces += [_paragraph(head) if head else "", opening]
            head = ""
            if isinstance(name, Block) and name not in introduced:
                introduced.add(name)
                is_named = name is first.blocks[-1] and name.name == " ".join(each.text for each in paragraph)
                head = _head(name, content if is_named else typeset(name.name), name.start == first.iri)
                content = "" if is_named else content
        held = wanted
        if first.heading:
            number = f'<span class="number">{escape(first.heading.number)}</span> ' * bool(first.heading.number)
            pieces.append(f'<h2 class="section" id="{escape(anchor(first.heading.iri))}">{number}{content}</h2>')
        elif content:
            pieces.append(_paragraph(f"{head} {content}".lstrip()))
            head = ""
    return Markup("".join([*pieces, head and _paragraph(head), *(closing for _, _, closing in reversed(held))]))


def _paragraphs(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    paragraph: list[Sentence] = []
    for sentence in sentences:
        if paragraph and (sentence.opens or sentence.blocks != paragraph[0].blocks):
            yield paragraph
            paragraph = []
        paragraph.append(sentence)
    if paragraph:
        yield paragraph


def _paragraph(content: str) -> str:
    """A picture's fold cannot stand within a `p`."""
    return f'<div class="paragraph">{content}</div>' if "<details" in content else f"<p>{content}</p>"


def _items(first: Sentence, before: list[_Holder], serial: int) -> list[_Holder]:
    """A list and an item for each level. A paragraph without a marker goes on with the item before."""
    items = before[: 2 * first.depth - bool(first.marker)] if first.depth else []
    while len(items) < 2 * first.depth:
        if len(items) % 2:
            marker = first.marker if len(items) == 2 * first.depth - 1 else ""
            hidden = ' aria-hidden="true"' * (marker in _BULLETS)
            shown = f'<span class="marker"{hidden}>{typeset(marker)}</span>'
            items.append(((serial, len(items)), f"<li>{shown}<div>", "</div></li>"))
        else:
            items.append(((serial, len(items)), '<ul class="items">', "</ul>"))
    return items


def _frame(block: Block, after: Callable[[Block], str]) -> _Holder:
    return block, f'<div class="block {escape(block.kind)}" id="{escape(anchor(block.iri))}">', f"{after(block)}</div>"


def _head(block: Block, name: str, starts_here: bool) -> str:
    said = f'<a class="head" href="#{escape(anchor(block.iri))}">{typeset(block.label)}</a>'
    notes = ", ".join(filter(None, (name, "" if starts_here else "continued")))
    return f"{said} ({notes})." if notes else f"{said}."
