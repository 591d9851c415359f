"""Labelled candidates, from corpora of many sizes, each seen with a rich and with a poor background."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.definitions import find_definitions
from extractors.protocol import Mention
from extractors.tally import Tally, tally
from extractors.termhood.background import Background
from extractors.termhood.candidates import find_mentions
from extractors.termhood.features import feature_matrix
from extractors.termhood.markup import STANDS_FOR
from extractors.text import Analysis
from training.termhood.background import MATHEMATICS, background, source_tally
from training.termhood.corpora import LABELS, cached, corpus, data_folder, keys_of, lines

# For each corpus, how many random parts of how many documents to learn from besides the whole.
PARTS = {
    "tac-2021": {1: 40, 4: 12, 16: 4, 48: 2},
    "tac-2021-bodies": {1: 20},
    "experts": {20: 5},
    "nlab-sample": {5: 20},
    "other-fields": {1: 20, 8: 3},
    "planetmath": {1: 40, 10: 6},
    "planetmath-bodies": {1: 40, 10: 6, 80: 2},
    "planetmath-plain": {},
    "inspec": {1: 40, 16: 4, 96: 2, 400: 1},
}
CONCEPT_LISTS = {
    "tac-2021": "tac-2021.txt",
    "tac-2021-bodies": "tac-2021.txt",
    "other-fields": "other-fields.txt",
    "nlab-sample": "nlab-sample.txt",
}
# Large corpora in which single candidates were judged: `+` or `-` and a key on each line.
JUDGED = ("arxiv", "nlab", "stacks-held-out", "planetmath")
UNKNOWN = -1


class Examples(NamedTuple):
    """The candidates of one corpus. A label is 1, 0 or `UNKNOWN`; `wanted` counts each tier's attested terms."""

    source: str
    texts: int
    whole: bool
    covered: bool
    keys: list[str]
    features: NDArray[np.float32]
    concept: NDArray[np.int8]
    key: NDArray[np.int8]
    wanted: tuple[int, int]


def all_examples(cache: Path) -> list[Examples]:
    return cached(cache / "examples.pickle", lambda: list(_examples(cache)))


def _examples(cache: Path) -> Iterator[Examples]:
    backgrounds = {True: background(cache), False: background(cache, ["stacks"])}
    for source, parts in PARTS.items():
        yield from _listed(source, parts, cache, backgrounds)
    verdicts = {line[2:]: int(line[0] == "+") for line in lines(LABELS / "judged.txt") if line[0] in "+-"}
    for source in JUDGED:
        counts = source_tally(source, cache)
        rows = [row for row, key in enumerate(counts.keys) if key in verdicts]
        keys = [counts.keys[row] for row in rows]
        labels = np.array([verdicts[key] for key in keys], np.int8)
        others = [name for name in MATHEMATICS if not source.startswith(name)]
        for covered, tables in ((True, backgrounds[True]), (False, background(cache, others))):
            features = feature_matrix(counts, tables)[rows]
            unknown = np.full_like(labels, UNKNOWN)
            yield Examples(
                f"judged {source}", counts.texts, True, covered, keys, features, labels, unknown, (int(labels.sum()), 0)
            )


def _listed(source: str, parts: dict[int, int], cache: Path, backgrounds: dict[bool, Background]) -> Iterator[Examples]:
    documents = corpus(source.replace("-plain", "-bodies"), cache)
    analyses = [_without_markup(each) if source.endswith("-plain") else each for each, _ in documents]
    found = [find_mentions(analysis) for analysis in analyses]
    listed = data_folder() / "experts/human.txt" if source == "experts" else LABELS / CONCEPT_LISTS.get(source, "")
    concepts = keys_of(lines(listed)) if listed.is_file() else frozenset()
    everything = list(range(len(documents)))
    chooser = random.Random(source)
    samples = [
        (chooser.sample(everything, size), n % 3 > 0) for size, times in parts.items() for n in range(1, times + 1)
    ]
    for chosen, covered in [(everything, True), (everything, False), *samples]:
        counts = _tally([found[at] for at in chosen], [analyses[at] for at in chosen])
        if not counts.keys:
            continue
        keywords = frozenset().union(*(documents[at].keywords for at in chosen))
        rows = [row for row, key in enumerate(counts.keys) if STANDS_FOR not in key]
        keys = [counts.keys[row] for row in rows]
        prose = f" {' '.join(key for at in chosen for key in analyses[at].tokens.keys if key)} "
        candidates = set(keys) if chosen is everything else set()
        wanted = [
            sum(k in candidates or f" {k} " in prose for k in terms) if candidates else 0
            for terms in (concepts, keywords)
        ]
        yield Examples(
            source,
            len(chosen),
            chosen is everything,
            covered,
            keys,
            feature_matrix(counts, backgrounds[covered])[rows],
            _labels(keys, concepts),
            _labels(keys, keywords),
            (wanted[0], wanted[1]),
        )


def _without_markup(analysis: Analysis) -> Analysis:
    text = replace(analysis.text, marks=())
    return Analysis(text, analysis.tokens, find_definitions(text, analysis.tokens))


def _tally(found: Sequence[Sequence[Mention]], analyses: Sequence[Analysis]) -> Tally:
    return tally(found, sum(len(analysis.tokens.words) for analysis in analyses))


def _labels(keys: Sequence[str], terms: frozenset[str]) -> NDArray[np.int8]:
    return np.array([key in terms if terms else UNKNOWN for key in keys], np.int8)
