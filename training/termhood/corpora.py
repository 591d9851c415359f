"""The corpora that termhood learns from, analysed once and kept in a cache folder.

The 755 TAC abstracts and their keywords, planetmath/20, Leinster's book and the first 40 Inspec abstracts are tests:
nothing here reads them.
"""

import gzip
import json
import os
import pickle
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from extractors.analysis import analyse
from extractors.identity import expand, term_key
from extractors.language import load
from extractors.text import Analysis
from kg.model.document import Document
from kg.sources import read
from training.held_out import INSPEC_TESTS

NLAB_BLOCK = 12  # the file marks no pages, so neighbouring sentences stand in for a document
NLAB_SAMPLE = 420
# Chapters on many subjects, about a quarter of the whole. The rest repeats their vocabulary.
STACKS_BACKGROUND = """algebra brauer categories chow curves derived dga etale-cohomology fields introduction morphisms
    sets sheaves simplicial varieties"""
STACKS_HELD_OUT = "topology schemes divisors groupoids pione"
LABELS = Path(__file__).with_name("labels")
_WIKIDATA_LABEL = re.compile(r'rdf-schema#label> "(.*)"@en')
_PLANETMATH_LABEL = re.compile(r"^\\pm(?:title|defines|synonym)\{((?:[^{}]|\{[^{}]*\})*)\}", re.MULTILINE)

Value = TypeVar("Value")


class Labelled(NamedTuple):
    """An analysed document, and the keys of the terms that its author or indexer gave."""

    analysis: Analysis
    keywords: frozenset[str]


def data_folder() -> Path:
    return Path(os.environ["MATHKG_DATA"])


def keys_of(terms: Sequence[str]) -> frozenset[str]:
    return frozenset(term_key(each) for term in terms for each in [term, *expand(term)]) - {""}


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def index_names() -> list[str]:
    """nLab's page names and Wikidata's labels."""
    labels = _WIKIDATA_LABEL.findall((data_folder() / "wikidata/extract.nt").read_text(encoding="utf-8"))
    return [*lines(data_folder() / "nlab/page_names.txt"), *labels]


def documents(path: Path) -> list[Document]:
    return list(read([path], data=data_folder(), on_problem=lambda problem: None))


def planetmath(folder: Path) -> list[Document]:
    """Entries with their titles, synonyms and defined terms as keywords."""
    return [
        replace(entry, keywords=tuple(_PLANETMATH_LABEL.findall(path.read_text("utf-8", "replace"))))
        for path in sorted(folder.glob("*.tex"))
        for entry in documents(path)[:1]
    ]


def bodies(entries: Sequence[Document]) -> list[Document]:
    return [replace(entry, title="", aliases=()) for entry in entries]


def _nlab_lines() -> tuple[list[str], list[str]]:
    """The model-labelled sample of short sentences, and all the other sentences."""
    sentences = (data_folder() / "nlab/nlab_examples.csv").read_text(encoding="utf-8").splitlines()
    short = [line for line in sentences if 8 <= len(line.split()) <= 28 and line.count("$") <= 4 and line.endswith(".")]
    random.Random(0).shuffle(short)
    sample = set(short[:NLAB_SAMPLE])
    return short[:NLAB_SAMPLE], [line for line in sentences if line not in sample]


def _nlab() -> list[Document]:
    rest = _nlab_lines()[1]
    return _plain(["\n\n".join(rest[at : at + NLAB_BLOCK]) for at in range(0, len(rest), NLAB_BLOCK)])


def _arxiv() -> list[Document]:
    with gzip.open(data_folder() / "arxiv-definitions/definitions-CT-all.txt.gz", "rt", encoding="utf-8") as file:
        return _plain([line.strip() for line in file])


def _inspec() -> list[Document]:
    records = map(json.loads, lines(data_folder() / "background/inspec.jsonl")[INSPEC_TESTS:])
    parts = ((re.sub(r"\r?\n\t", " ", record["text"]).partition("\n"), record["keywords"]) for record in records)
    return [Document("", body.strip(), title.strip(), keywords=tuple(words)) for (title, _, body), words in parts]


def _stacks(chapters: str) -> list[Document]:
    wanted = re.compile(rf"(?:^|/)(?:{'|'.join(chapters.split())})(?:\.tex|#|$)")
    return [section for section in documents(data_folder() / "stacks.tar.xz") if wanted.search(section.id)]


def _plain(texts: Sequence[str]) -> list[Document]:
    return [Document("", text) for text in texts]


SOURCES: dict[str, Callable[[], list[Document]]] = {
    "arxiv": _arxiv,
    "experts": lambda: documents(data_folder() / "experts/sentences.jsonl"),
    "inspec": _inspec,
    "nlab": _nlab,
    "nlab-sample": lambda: _plain(_nlab_lines()[0]),
    "other-fields": lambda: documents(LABELS / "other-fields.jsonl"),
    "planetmath": lambda: planetmath(data_folder() / "planetmath/18"),
    "planetmath-bodies": lambda: bodies(planetmath(data_folder() / "planetmath/18")),
    "stacks": lambda: _stacks(STACKS_BACKGROUND),
    "stacks-held-out": lambda: _stacks(STACKS_HELD_OUT),
    "tac-2021": lambda: documents(data_folder() / "tac-2021/abstracts.jsonl"),
    "tac-2021-bodies": lambda: bodies(SOURCES["tac-2021"]()),
}


def corpus(name: str, cache: Path) -> list[Labelled]:
    """One of `SOURCES`."""

    def analysed() -> list[Labelled]:
        found = SOURCES[name]()
        analyses = analyse([document.text() for document in found], load())
        return [Labelled(each, keys_of(document.keywords)) for each, document in zip(analyses, found, strict=True)]

    return cached(cache / f"{name}.pickle", analysed)


def cached(path: Path, compute: Callable[[], Value]) -> Value:
    """Nothing notices a change of code or labels: empty the cache after one."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(compute()))
    return pickle.loads(path.read_bytes())
