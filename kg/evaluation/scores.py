"""The scores, as records and gathered into one table for each reference list."""

from itertools import groupby
from typing import Literal, NamedTuple

import pyoxigraph as ox

from extractors.errors import MathkgError
from kg.evaluation.rankings import Rankings, average_precision, precision_at
from kg.model.vocabulary import COMBINED
from kg.querying.reader import Reader

DEFAULT_K = 100
COMBINED_NOTE = "The union of the lists, with the noise of each."
DEPENDENT_NOTE = "Not independent: the extractor or the flag drew on this list or part of it."


class Score(NamedTuple):
    """One tier of an extractor's terms against one list. If `filtered`, the flagged terms are left out.

    `average_precision` and `precision_at_k` judge the terms' order, and are None for an unranked list.
    """

    extractor: str
    tier: Literal["key", "all"]
    filtered: bool
    reference: str
    independent: bool
    tp: int
    fp: int
    fn: int
    precision: float
    recall: float
    f1: float
    average_precision: float | None = None
    k: int = DEFAULT_K
    precision_at_k: float | None = None


class Row(NamedTuple):
    """An extractor's tier before and after the flag."""

    label: str
    before: Score
    after: Score


class Table(NamedTuple):
    reference: str
    note: str
    size: int
    rows: list[Row]


def evaluate(graph: Reader, k: int = DEFAULT_K) -> list[Score]:
    """Every run against every list and then their union, the run that supplied the concepts first."""
    if type(k) is not int or k < 1:
        raise MathkgError(f"k must be a whole number of at least 1, not {k!r}.")
    runs = [row["name"] for row in graph.ask("evaluation/runs")]
    if not runs:
        raise MathkgError("The store holds no mathkg graph. Put one there with `mathkg load`.")
    lists = [row["name"] for row in graph.ask("evaluation/lists")]
    answers = (
        Score(reference=name, **row)
        for name in (*lists, COMBINED)
        for row in graph.ask("scores", reference=ox.Literal(name))
    )
    rankings = Rankings(graph)
    scores = [
        _ranked(s._replace(filtered=bool(s.filtered), independent=bool(s.independent)), rankings, k) for s in answers
    ]
    if not any(score.tp + score.fn for score in scores):
        raise MathkgError(
            "The graph has no reference list with a term of its corpus. Build it with: --reference NAME=FILE"
        )
    return sorted(
        scores, key=lambda s: (s.reference == COMBINED, s.reference, runs.index(s.extractor), s.tier, s.filtered)
    )


def _ranked(score: Score, rankings: Rankings, k: int) -> Score:
    if not rankings.is_ranked(score.extractor):
        return score._replace(k=k)
    totals = rankings.steps(score.extractor, score.tier, score.reference, filtered=score.filtered)
    precision = average_precision(totals, score.tp + score.fn)
    return score._replace(average_precision=precision, k=k, precision_at_k=precision_at(totals, k))


def tables(graph: Reader, scores: list[Score]) -> list[Table]:
    """The graph's scores, in the order of `evaluate`, under each list's note."""
    notes = {row["name"]: row["note"] for row in graph.ask("evaluation/lists")} | {COMBINED: COMBINED_NOTE}
    found = []
    for reference, group in groupby(scores, key=lambda score: score.reference):
        cells = list(group)
        pairs = zip(cells[::2], cells[1::2], strict=True)
        rows = [Row(tier_label(before.extractor, before.tier), before, after) for before, after in pairs]
        found.append(Table(reference, notes[reference], cells[0].tp + cells[0].fn, rows))
    return found


def tier_label(extractor: str, tier: str) -> str:
    return f"{extractor} (key)" if tier == "key" else extractor
