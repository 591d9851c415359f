"""The nLab's concept pages, by term key."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from extractors.errors import FileError
from extractors.grounding.catalogue import unqualified
from extractors.identity import term_key
from kg.sources.nlab import is_clone, page_index

# Archives and figures ("x > history"), sidebars and chapters ("x - contents"), and the wiki's own business.
_META = re.compile(
    r" > | -{1,3} |contents$|^empty ?(?:\d+|page)$|[Ss]andbox|\bSVG\b|nLab|HowTo|\d{4}|\?$"
    r"|(?:^| )(?:bibliography|references|[Ss]eminar|[Ww]orkshop|[Cc]onference|[Ll]ectures)\b|^(?:list of|books) "
    r"|\((?:disambiguation|discussion)\)$|^(?:redirect|special characters|copyright)$"
    r"|^(?:(?:Dev)?Test\d*|HomePage|[SE]GA ?\d*|FGA|FAC)$|\bFAQ$|\bthe$"
)
_MERGED = " > history"
_SURNAME = re.compile(r"(?:[A-Z]\.|(?:von|van|de) )[A-Z][a-z]+")
_WORD_BREAK = re.compile(r"[\s-]")
# The names of categories are made of clipped words: Top, FinSet, DistLat. Longer words are people and products.
_CATEGORY_NAME = re.compile(r"[a-z]{0,2}(?:[A-Z][a-z]{1,3})+")
_PLAIN_NAME = re.compile(r"[A-Z]{2,}|[A-Z]\w+(?:ian|satz)")  # TQFT, Grassmannian, Nullstellensatz


class Pages(NamedTuple):
    """By term key: the page of a name, its further pages, and the old names of pages that were merged into others."""

    names: Mapping[str, str]
    rivals: Mapping[str, Sequence[str]]
    merged: Mapping[str, str]


def nlab_source(folder: Path) -> Path | None:
    """The pages of a clone if the folder has one, else its list of page names."""
    clones = (clone / "pages" for clone in (folder / "nlab-content", folder) if is_clone(clone))
    return next(clones, folder / "page_names.txt" if (folder / "page_names.txt").exists() else None)


def read_pages(source: Path) -> Pages:
    """The index of an `nlab_source`."""
    if source.name == "pages":
        return concept_pages(dict(sorted(page_index(source.parent))))
    try:
        return concept_pages(dict.fromkeys(map(str.strip, source.read_text(encoding="utf-8-sig").splitlines()), ()))
    except (OSError, UnicodeError) as error:
        raise FileError(f"cannot read {source}: {error}; `mathkg fetch nlab` gets a new copy", source) from error


def concept_pages(redirects: Mapping[str, Iterable[str]]) -> Pages:
    """The index of the pages that have these names, each with its redirects.

    A page's own name outranks a redirect, and of two names with one key the plainer wins. `Set` is filed under the
    key of `$Set$`, apart from `set`.
    """
    every = set(redirects)
    old = {page.removesuffix(_MERGED) for page in every if page.endswith(_MERGED)} - every
    concepts = {page for page in (every | old) - _people_and_works(every | old) if page and not _META.search(page)}
    keys = {page: key for page in sorted(concepts - old, key=_plainness) if (key := _key(page, every))}
    names: dict[str, str] = {}
    rivals: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for page, key in keys.items():
        names.setdefault(key, page)
        if unqualified(page) != page:
            rivals[term_key(unqualified(page))][page] = None
    for page in keys:
        for key in (_key(name, every) for name in redirects[page] if not _is_proper_name(name)):
            if key and names.setdefault(key, page) != page:
                rivals[key][page] = None
    # Users' pages and tests were put away too. Their words are in no concept's name.
    words = {word for key in names for word in key.split()}
    merged = {key: name for name in sorted(concepts & old) if (key := _key(name, every)) and words >= {*key.split()}}
    return Pages(
        names,
        {key: [page for page in pages if page != names.get(key)] for key, pages in rivals.items()},
        {key: name for key, name in merged.items() if key not in names},
    )


def _people_and_works(pages: set[str]) -> set[str]:
    """Proper names, and what users leave of their own: a given name alone or with an initial, or a surname."""
    given = _given_names(pages)
    initialled = {page for page in pages if page[-2:-1] == " " and given[page[:-2]] > 1}
    named = {page for page in pages if _is_proper_name(page) or _SURNAME.fullmatch(page)}
    return named | initialled | given.keys() - _twins(pages)


def _given_names(pages: set[str]) -> Counter[str]:
    return Counter(page.partition(" ")[0] for page in pages if page.count(" ") == 1 and _is_proper_name(page))


def _is_proper_name(name: str) -> bool:
    """People, books and institutions end in a capitalised word, as "Lie algebra" and "System F" do not."""
    if " " not in name or name[0].islower():
        return False
    last = _WORD_BREAK.split(unqualified(name))[-1]
    return len(last) > 1 and last.removeprefix("d'")[:1].isupper() and name[0].isalpha()


def _twins(pages: set[str]) -> set[str]:
    return {page for page in pages if page.istitle() and page.lower() in pages}


def _key(name: str, pages: set[str]) -> str:
    if not (name.isalpha() and name != name.lower()) or _PLAIN_NAME.fullmatch(name):
        return term_key(name)
    return term_key(f"${name}$") if _CATEGORY_NAME.fullmatch(name) or name.lower() in pages else ""


def _plainness(name: str) -> tuple[bool, int, str]:
    return name != name.lower(), len(name), name
