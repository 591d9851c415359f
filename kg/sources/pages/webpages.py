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
    return Page(file.name, source.text, tree.root, _metadata(elements), fallback_title=title)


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
