"""Derive the shipped indexes from a data folder. Run it again when term keys change.

MATHKG_DATA=DATA python -m training.links.index
"""

from dataclasses import replace
from pathlib import Path

from extractors.grounding.catalogue import Catalogue
from kg.sources.datafolder import data_folder
from kg.sources.indexes import SHIPPED_NLAB, SHIPPED_WIKIDATA, load_indexes
from kg.sources.indexes.packing import pack


def derive(data: Path) -> tuple[dict[str, str], Catalogue]:
    """The data folder's indexes, without descriptions or the names of people's pages."""
    indexes = load_indexes(data)
    if len(indexes.fetched) < 2:
        raise SystemExit(f"{data} lacks an index. Get both with: mathkg fetch nlab wikidata")
    items = {qid: item._replace(description="") for qid, item in indexes.catalogue.items.items()}
    return dict(indexes.nlab_names), replace(indexes.catalogue, items=items, other_pages=())


def main() -> None:
    for path, index in zip((SHIPPED_NLAB, SHIPPED_WIKIDATA), derive(data_folder()), strict=True):
        print(f"{path.name}: {path.write_bytes(pack(index)):,} bytes")


if __name__ == "__main__":
    main()
