"""Derive the shipped indexes from a data folder. Run it again when term keys change.

MATHKG_DATA=DATA python -m training.links.index
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import log
from pathlib import Path

from ahocorasick_rs import AhoCorasick

from extractors.grounding.catalogue import Catalogue
from extractors.grounding.names import stems
from extractors.identity import term_key
from kg.sources.datafolder import data_folder
from kg.sources.indexes import NLAB, NLAB_WORDS, WIKIDATA, load_indexes
from kg.sources.indexes.nlab import Pages
from kg.sources.indexes.packing import pack

MOST_WORDS = 24
LEAST_SENTENCES = 2
LEAST_LIFT = 3  # times as common beside the name as on the nLab at large


def derive(data: Path) -> tuple[Pages, Catalogue]:
    """The data folder's indexes, without descriptions or the names of people's pages."""
    indexes = load_indexes(data)
    if len(indexes.fetched) < 2:
        raise SystemExit(f"{data} lacks an index. Get both with: mathkg fetch nlab wikidata")
    items = {qid: item._replace(description="") for qid, item in indexes.catalogue.items.items()}
    pages = Pages(indexes.nlab_names, indexes.nlab_rivals, indexes.nlab_merged)
    return pages, replace(indexes.catalogue, items=items, other_pages=())


def page_words(names: Mapping[str, str], sentences: Iterable[str]) -> dict[str, str]:
    """For each page, the stems that most mark the sentences that have its name, in alphabetical order."""
    keys = list(names)
    spotter = AhoCorasick([f" {key} " for key in keys])
    everywhere: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    beside: defaultdict[str, Counter[str]] = defaultdict(Counter)
    distinct = set(map(term_key, sentences))  # Sidebars repeat theirs on many pages.
    for sentence in distinct:
        everywhere.update(found := stems(sentence))
        for key in {keys[match[0]] for match in spotter.find_matches_as_indexes(f" {sentence} ", overlapping=True)}:
            uses[key] += 1
            beside[key].update(found - stems(key))

    def marking(key: str) -> list[str]:
        lifts = ((n * len(distinct) / uses[key] / everywhere[stem], n, stem) for stem, n in beside[key].items())
        ranked = sorted(
            (-n * log(lift), stem) for lift, n, stem in lifts if n >= LEAST_SENTENCES and lift >= LEAST_LIFT
        )
        return sorted(stem for _, stem in ranked[:MOST_WORDS])

    return {names[key]: " ".join(words) for key in keys if (words := marking(key))}


def main() -> None:
    data = data_folder()
    pages, catalogue = derive(data)
    words = page_words(pages.names, (data / "nlab/nlab_examples.csv").read_text(encoding="utf-8").splitlines())
    for path, index in ((NLAB, pages), (NLAB_WORDS, words), (WIKIDATA, catalogue)):
        print(f"{path.name}: {path.write_bytes(pack(index)):,} bytes")


if __name__ == "__main__":
    main()
