"""The indexes that terms are linked to: the nLab's page names and Wikidata's mathematics."""

from pathlib import Path

from extractors.grounding.catalogue import Catalogue
from kg.model.indexes import Indexes
from kg.sources.indexes.nlab import nlab_source, read_names
from kg.sources.indexes.packing import cached, unpack
from kg.sources.indexes.wikidata import read_catalogue

SHIPPED_NLAB = Path(__file__).parent / "shipped" / "nlab.json.gz"
SHIPPED_WIKIDATA = SHIPPED_NLAB.with_name("wikidata.json.gz")


def load_indexes(data: Path | None = None) -> Indexes:
    """The shipped indexes, each replaced by the data folder's if it has one.

    Raises `MathkgError` if one is there but cannot be read.
    """
    pages = data and nlab_source(data / "nlab")
    extract = data / "wikidata" / "extract.nt" if data and (data / "wikidata" / "extract.nt").exists() else None
    names = cached(pages, read_names, dict[str, str]) if pages else unpack(SHIPPED_NLAB.read_bytes(), dict[str, str])
    catalogue = (
        cached(extract, read_catalogue, Catalogue) if extract else unpack(SHIPPED_WIKIDATA.read_bytes(), Catalogue)
    )
    others = set(catalogue.other_pages)
    fetched = tuple(name for name, source in (("nlab", pages), ("wikidata", extract)) if source)
    return Indexes({key: page for key, page in names.items() if page not in others}, catalogue, fetched)
