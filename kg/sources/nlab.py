"""The pages of a clone of ncatlab/nlab-content: folders under `pages/` with the files `name` and `content.md`."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from extractors.errors import MathkgError
from kg.model.document import Document, Problem
from kg.model.vocabulary import nlab_url
from kg.sources.files import READ_ERRORS, SourceFile, cause_of, list_files
from kg.sources.options import ReadOptions

NAME, CONTENT = "name", "content.md"
REDIRECT = re.compile(r"\[\[!redirects\s([^\[\]]++)\]\]")
CATEGORIES = re.compile(r"^category:(.*)", re.MULTILINE)
OTHER_CATEGORIES = frozenset(
    {"people", "person", "reference", "references", "meta", "empty", "svg", "software", "disambiguation", "redirect"}
)
# What is left of merged pages, and sidebars, tables and figures that other pages include.
OTHER_NAMES = re.compile(
    r" > |^empty ?(?:\d+|page)\b|-{1,3} ?(?:contents|references|table|section)$|\bSVG\b|[Ss]andbox|^HomePage$"
)
# Pages whose text is read, but whose name is no concept's: books, chapters, questions, lists and people.
WORKS_AND_LISTS = re.compile(r"^[A-Z].* [A-Z][a-z]++$| -{1,3} |\b\d{4}\b|\?$|^(?:list of|books|timeline) |(?:\S+ ){9}")


def is_clone(path: Path) -> bool:
    return any(path.glob(f"pages/*/*/*/*/*/{CONTENT}")) or any(path.glob(f"pages/*/{CONTENT}"))


def page_index(clone: Path) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each concept page's name and its redirects. Raises `MathkgError` for a page that cannot be read."""
    for file in list_files(clone / "pages"):
        if isinstance(file, SourceFile) and is_page(file):
            try:
                name, content = _name(file), file.text()
            except READ_ERRORS as error:
                raise MathkgError(f"{file.place}: {cause_of(error)}") from error
            if not _other_kind(name, content):
                yield name, _redirects(name, content)


def is_page(file: SourceFile) -> bool:
    return posixpath.basename(file.name) == CONTENT and file.beside(NAME) is not None


def is_page_name(file: SourceFile) -> bool:
    return posixpath.basename(file.name) == NAME and file.beside(CONTENT) is not None


def read_page(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    from kg.sources.pages.wiki import read_wiki_page

    name, content = _name(file), file.text_in_lines()
    if kind := _other_kind(name, content):
        yield Problem(file.place, f"the nLab page “{name}” is not about a concept ({kind})")
        return
    is_category = "category" in _categories(content)
    is_entry = is_category or not WORKS_AND_LISTS.search(name)
    page = Document(nlab_url(name), "", name, aliases=_redirects(name, content), is_entry=is_entry)
    yield from read_wiki_page(page, content, file.name, is_category=is_category)


def _name(page: SourceFile) -> str:
    file = page.beside(NAME)
    return " ".join(file.text().split()) if file else posixpath.splitext(posixpath.basename(page.name))[0]


def _redirects(name: str, content: str) -> tuple[str, ...]:
    aliases = dict.fromkeys(" ".join(alias.split()) for alias in REDIRECT.findall(content))
    return tuple(alias for alias in aliases if alias and alias != name)


def _categories(content: str) -> set[str]:
    return {category.strip().lower() for line in CATEGORIES.findall(content) for category in line.split(",")}


def _other_kind(name: str, content: str) -> str:
    """Why a page is no concept's, or nothing if it is one."""
    if others := sorted(_categories(content) & OTHER_CATEGORIES):
        return f"category: {others[0]}"
    return "a sidebar, figure or old version" if not name or OTHER_NAMES.search(name) else ""
