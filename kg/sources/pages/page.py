"""A page that has been parsed, and not yet written as prose."""

import posixpath
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from kg.sources.pages.tree import Element

ALIAS = re.compile(r"[:,\[{-]\s*+\*[\w-]++\s*?[,\]}\n]")
# Aliases of aliases grow exponentially.
MAX_ALIASES = 24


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


def load_yaml(text: str) -> Any:
    """Strings, lists and tables only. Raises `ValueError`."""
    import yaml

    if len(ALIAS.findall(text)) > MAX_ALIASES and "&" in text:
        raise ValueError(f"it has more aliases than the limit of {MAX_ALIASES}")
    try:
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(" ".join(str(error).split())) from error
