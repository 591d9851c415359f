"""The indexes that terms are linked to: the nLab's page names and an extract of Wikidata."""

from pathlib import Path

from extractors.errors import FileError
from extractors.grounding.catalogue import Catalogue
from kg.model.indexes import Indexes
from kg.sources.indexes.nlab import concept_names
from kg.sources.indexes.wikidata import read_items
from kg.sources.nlab import is_clone, page_index

STARTER = Path(__file__).parents[2] / "sample"
_PAGE_NAMES = Path("nlab", "page_names.txt")
_EXTRACT = Path("wikidata", "extract.nt")


def load_indexes(data: Path) -> Indexes:
    """The indexes of a data folder, with the starter index in place of any that it lacks.

    Raises `MathkgError` if one is there but cannot be read.
    """
    nlab, has_extract = _nlab_pages(data), (data / _EXTRACT).exists()
    items = read_items((data if has_extract else STARTER) / _EXTRACT)
    catalogue = Catalogue.from_items(items)
    others = [page for item in items if item.qid not in catalogue.items for page in item.nlab]
    pages, redirects = nlab or (_page_names(STARTER / _PAGE_NAMES), {})
    starter = tuple(name for name, found in (("nlab", nlab), ("wikidata", has_extract)) if not found)
    return Indexes(concept_names(pages, redirects, others), catalogue, starter)


def _nlab_pages(data: Path) -> tuple[list[str], dict[str, str]] | None:
    """The pages' names and the redirects, from a clone if there is one."""
    for folder in (data / "nlab" / "nlab-content", data / "nlab"):
        if is_clone(folder):
            pages = sorted(page_index(folder))
            return [name for name, _ in pages], {alias: name for name, aliases in pages for alias in aliases}
    return (_page_names(data / _PAGE_NAMES), {}) if (data / _PAGE_NAMES).exists() else None


def _page_names(path: Path) -> list[str]:
    try:
        return [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except (OSError, UnicodeError) as error:
        raise FileError(f"cannot read {path}: {error}; `mathkg fetch nlab` gets a new copy", path) from error
