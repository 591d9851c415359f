"""What a build reports: its progress, and at the end its result."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kg.model.document import Problem
from kg.model.terms import TermRecord

# Called with the stage, and how many documents it has got through (0 for a corpus-wide stage).
OnProgress = Callable[[str, int], None]


@dataclass(frozen=True, slots=True)
class Counts:
    """`reused` documents came from the cache. Links and definitions are those of concepts; `best` is a label."""

    documents: int
    reused: int
    sentences: int
    concepts: int
    key_terms: int
    flagged: int
    nlab: int
    wikidata: int
    definitions: int
    best: str


def count(listing: list[TermRecord], documents: int, reused: int, sentences: int) -> Counts:
    concepts = [term for term in listing if not term.flagged]
    return Counts(
        documents=documents,
        reused=reused,
        sentences=sentences,
        concepts=len(concepts),
        key_terms=sum(term.key for term in concepts),
        flagged=len(listing) - len(concepts),
        nlab=sum(term.nlab is not None for term in concepts),
        wikidata=sum(term.wikidata is not None for term in concepts),
        definitions=sum(term.definition is not None for term in concepts),
        best=concepts[0].label if concepts else "",
    )


class Changes(NamedTuple):
    """How a graph differs from the one that it replaced: documents by id, concepts by name, and claims as sentences."""

    added: tuple[str, ...]
    edited: tuple[str, ...]
    removed: tuple[str, ...]
    concepts_gained: tuple[str, ...]
    concepts_lost: tuple[str, ...]
    claims_gained: tuple[str, ...]
    claims_lost: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    """Curation rows are `curated` or else `unmatched`.

    If a graph was replaced, `left_behind` are those of its sources and options that this build had not, as typed.
    """

    counts: Counts
    triples: int
    left_out: tuple[Problem, ...]
    curated: int
    unmatched: tuple[Problem, ...]
    seconds: dict[str, float]
    sources: tuple[Path, ...]
    changes: Changes | None
    left_behind: tuple[str, ...]


class Stages:
    """Announces each stage, and times it until the next."""

    def __init__(self, on_progress: OnProgress | None) -> None:
        self._on_progress = on_progress or (lambda stage, documents: None)
        self._starts: dict[str, float] = {}

    def start(self, stage: str) -> None:
        self._starts[stage] = time.perf_counter()
        self.reach(0)

    def reach(self, documents: int) -> None:
        self._on_progress(next(reversed(self._starts)), documents)

    def seconds(self) -> dict[str, float]:
        ends = [*self._starts.values(), time.perf_counter()][1:]
        return {stage: end - start for (stage, start), end in zip(self._starts.items(), ends, strict=True)}
