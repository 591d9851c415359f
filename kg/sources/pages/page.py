"""A page that has been parsed, and not yet written as prose."""

import posixpath
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from kg.sources.pages.tree import Element


class Page(NamedTuple):
    """`name` is its file's, and `source` that file's text. `faults` are what could not be read.

    Its title is that of its `metadata`, or else its opening heading, or else `fallback_title`.
    """

    name: str
    source: str
    root: Element
    metadata: Mapping[str, object]
    fallback_title: str = ""
    faults: tuple[str, ...] = ()


@lru_cache(maxsize=256)
def stem(file: str) -> str:
    """How links name a page: its path without the suffix, which differs between a source and its site."""
    path, suffix = posixpath.splitext(posixpath.normpath(file))
    return (
        path
        if suffix[1:].lower() in ("md", "markdown", "qmd", "rmd", "mdx", "ipynb", "html", "htm", "xhtml")
        else path + suffix
    )
