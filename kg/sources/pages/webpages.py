"""HTML, with formulas for MathJax or KaTeX, or in MathML."""

import re
from collections.abc import Iterator
from html import unescape

from kg.sources.files import READ_ERRORS, SourceFile
from kg.sources.pages.page import Page
from kg.sources.pages.spans import SHARED, Finder, add_span
from kg.sources.pages.tree import Element, Excerpt, Tree
from kg.sources.pages.visibility import prune

MARKUP = re.compile(rf"(?=[<$\\&])(?:{'|'.join(SHARED)}|(?P<entity>&#?\w{{2,31}};))", re.MULTILINE)
META = re.compile(r"(?:citation_|dc\.|og:)?(title|author|creator|keyword|doi|arxiv_id|url|(?:publication_)?date)s?")
MAIN_SHARE = 0.7
MOST_MAINS = 5


def html_page(file: SourceFile) -> Page:
    source, tree, at = Excerpt(file.text_in_lines()), Tree(), 0
    for span in Finder(MARKUP, source.text).spans():
        tree.words(source.text[at : span.start], at)
        if span.kind == "entity":
            tree.words(unescape(span.match[0]).replace("$", "＄"), span.start)
        else:
            add_span(tree, span, source, is_html=True)
        at = span.end
    tree.words(source.text[at:], at)
    elements = list(tree.root.descendants())
    title = next((element.text() for element in elements if element.tag == "title"), "")
    prune(tree.root, _stylesheets(elements, file))
    return Page(file.name, source.text, _main_part(tree.root), _metadata(elements), fallback_title=title)


def _main_part(root: Element) -> Element:
    """The innermost element that says it is the content and holds most of the text, under the page's one title."""
    marked = [each for each in root.descendants() if each.tag in ("main", "article") or each.get("role") == "main"]
    least = len(root.text()) * MAIN_SHARE if marked else 0
    main = next((each for each in reversed(marked[:MOST_MAINS]) if len(each.text()) > least), root)
    titles = [each for each in main.descendants() if each.tag == "h1"] or [
        each for each in root.descendants() if each.tag == "h1"
    ]
    if len(titles) != 1:
        return main
    # A banner or a date may stand above it.
    title = Element("h1", titles[0].attributes, titles[0].offset, titles[0].children)
    titles[0].children = []
    return Element("#page", children=[title, main])


def _metadata(elements: list[Element]) -> dict[str, object]:
    found: dict[str, list[str]] = {}
    for element in elements:
        if element.tag == "meta" and (name := META.fullmatch((element.get("name") or element.get("property")).lower())):
            found.setdefault(name[1], []).append(element.get("content"))
        elif element.tag == "link" and element.get("rel") == "canonical":
            found["id"] = [element.get("href")]
    return {name: values if len(values) > 1 and name != "title" else values[0] for name, values in found.items()}


def _stylesheets(elements: list[Element], file: SourceFile) -> Iterator[str]:
    """The page's own, and those that lie beside it."""
    for element in elements:
        if element.tag == "#style":
            yield element.get("css")
        elif element.get("rel") == "stylesheet" and element.get("media") != "print":
            try:
                yield sheet.text() if (sheet := file.beside(element.get("href").partition("?")[0])) else ""
            except READ_ERRORS:
                continue
