"""A page of the nLab as documents."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kg.model.document import Document
from kg.sources.pages.dialects import CATEGORY_NAME
from kg.sources.pages.markdown import Reader
from kg.sources.pages.numbering import Numbering
from kg.sources.pages.page import Page
from kg.sources.pages.tree import EMPHATIC, Element, Excerpt, Words
from kg.sources.pages.visibility import prune
from kg.sources.pages.writer import Writer
from kg.sources.prose import Prose
from kg.sources.sections import documents


def read_wiki_page(about: Document, content: str, file: str, *, is_category: bool) -> Iterator[Document]:
    """The page `Ring` is about the category of rings, so its name is a symbol and not the word "ring"."""
    reader, prose = Reader(content, is_nlab=True), Prose()
    reader.blocks(Excerpt(content))
    prune(root := reader.tree.root)
    if CATEGORY_NAME.fullmatch(about.title) or (is_category and _is_symbol(about.title)):
        names = [name for name in (about.title, *about.aliases) if _is_symbol(name)]
        _as_symbols(root, "|".join(map(re.escape, names)))
        aliases = tuple(f"${alias}$" if _is_symbol(alias) else alias for alias in about.aliases)
        about = replace(about, title=f"${about.title}$", aliases=aliases)
    Writer(Page(file, content, root, {}), prose, Numbering(top=2, is_nlab=True)).write()
    return documents(about, prose.finish())


def _is_symbol(name: str) -> bool:
    return name.isalpha() and not name.islower()


def _as_symbols(root: Element, names: str) -> None:
    """A capital at the start of a sentence says nothing, unless a verb follows."""
    within = re.compile(rf"(?:(?<=[a-z,] )(?:{names})\b(?!-)|\b(?:{names})(?= (?:is|has|denotes)\b))")
    for element in list(root.descendants()):
        pattern = re.compile(rf"\A(?:{names})\Z|{within.pattern}") if element.tag in EMPHATIC else within
        element.children = [
            piece
            for child in element.children
            for piece in (_split(child, pattern) if isinstance(child, Words) else [child])
        ]


def _split(words: Words, symbol: re.Pattern[str]) -> Iterator[Element | Words]:
    at = 0
    for match in symbol.finditer(words.text):
        yield Words(words.text[at : match.start()], words.offset + at)
        yield Element("#math", {"tex": match[0]}, words.offset + match.start())
        at = match.end()
    yield words.after(at)
