"""The nLab's concept pages, by term key."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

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
_SURNAME = re.compile(r"(?:[A-Z]\.|(?:von|van|de) )[A-Z][a-z]+")
_WORD_BREAK = re.compile(r"[\s-]")
# The names of categories are made of clipped words: Top, FinSet, DistLat. Longer words are people and products.
_CATEGORY_NAME = re.compile(r"[a-z]{0,2}(?:[A-Z][a-z]{1,3})+")
_PLAIN_NAME = re.compile(r"[A-Z]{2,}|[A-Z]\w+(?:ian|satz)")  # TQFT, Grassmannian, Nullstellensatz


def nlab_source(folder: Path) -> Path | None:
    """The pages of a clone if the folder has one, else its list of page names."""
    clones = (clone / "pages" for clone in (folder / "nlab-content", folder) if is_clone(clone))
    return next(clones, folder / "page_names.txt" if (folder / "page_names.txt").exists() else None)


def read_names(source: Path) -> dict[str, str]:
    """The `concept_names` of an `nlab_source`."""
    if source.name == "pages":
        pages = sorted(page_index(source.parent))
        redirects = {alias: name for name, aliases in pages for alias in aliases}
        return concept_names((name for name, _ in pages), redirects)
    try:
        return concept_names(map(str.strip, source.read_text(encoding="utf-8-sig").splitlines()), {})
    except (OSError, UnicodeError) as error:
        raise FileError(f"cannot read {source}: {error}; `mathkg fetch nlab` gets a new copy", source) from error


def concept_names(pages: Iterable[str], redirects: Mapping[str, str]) -> dict[str, str]:
    """Map the key of each concept page's name, and of each redirect to one, to that page.

    A page's own name outranks a redirect, and of two names with one key the plainer wins. `Set` is filed under the
    key of `$Set$`, apart from `set`.
    """
    every = set(pages)
    concepts = {page for page in every - _people_and_works(every) if page and not _META.search(page)}
    keys = {page: key for page in sorted(concepts, key=_plainness) if (key := _key(page, every))}
    names: dict[str, str] = {}
    for page, key in keys.items():
        names.setdefault(key, page)
    for name in sorted(redirects, key=_plainness):
        if redirects[name] in keys and not _is_proper_name(name) and (key := _key(name, every)):
            names.setdefault(key, redirects[name])
    return names


def _people_and_works(pages: set[str]) -> set[str]:
    """Proper names, and what users leave of their own: a given name alone or with an initial, or a surname."""
    titles = {page for page in pages if _is_proper_name(page)}
    given = Counter(title.partition(" ")[0] for title in titles if title.count(" ") == 1)
    initialled = {page for page in pages if page[-2:-1] == " " and given[page[:-2]] > 1}
    return titles | initialled | set(filter(_SURNAME.fullmatch, pages)) | given.keys() - _twins(pages)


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
