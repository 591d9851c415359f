"""The indexes that terms are linked to: the nLab's page names and Wikidata's mathematics."""

from pathlib import Path

from extractors.grounding.catalogue import Catalogue
from kg.model.indexes import Indexes
from kg.sources.datafolder import WIKIDATA_EXTRACT
from kg.sources.indexes.nlab import Pages, nlab_source, read_pages
from kg.sources.indexes.packing import cached, unpack
from kg.sources.indexes.wikidata import read_catalogue

SHIPPED = Path(__file__).parent / "shipped"
NLAB, NLAB_WORDS, WIKIDATA = (SHIPPED / f"{name}.json.gz" for name in ("nlab", "nlab-words", "wikidata"))


def load_indexes(data: Path | None = None) -> Indexes:
    """The shipped indexes, each replaced by the data folder's if it has one.

    Raises `MathkgError` if one is there but cannot be read.
    """
    nlab = data and nlab_source(data / "nlab")
    extract = data / WIKIDATA_EXTRACT if data and (data / WIKIDATA_EXTRACT).exists() else None
    pages = cached(nlab, read_pages, Pages) if nlab else unpack(NLAB.read_bytes(), Pages)
    catalogue = cached(extract, read_catalogue, Catalogue) if extract else unpack(WIKIDATA.read_bytes(), Catalogue)
    others = set(catalogue.other_pages)
    return Indexes(
        {key: page for key, page in pages.names.items() if page not in others},
        catalogue,
        tuple(name for name, source in (("nlab", nlab), ("wikidata", extract)) if source),
        pages.rivals,
        pages.merged,
        unpack(NLAB_WORDS.read_bytes(), dict[str, str]),
    )
