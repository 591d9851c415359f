"""What the report's plots show, from the queries' counts."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from kg.evaluation.rankings import Rankings, Step
from kg.evaluation.scores import Score, Table
from kg.store.results import Result

# Six lists already have 63 regions, and most are slivers.
MOST_REGIONS = 15
# Precision among fewer terms than this jumps about too much to be worth drawing.
LEAST_RANKED = 20
# Points closer than this are about a pixel apart.
LEAST_STEP = 0.004
F1_LEVELS = (0.2, 0.4, 0.6, 0.8)
_CONTOUR_POINTS = 30


class Region(NamedTuple):
    """The terms that are in all these lists and in no other."""

    lists: frozenset[str]
    terms: int


class Point(NamedTuple):
    recall: float
    precision: float


class Curve(NamedTuple):
    """`colour` is the same for one extractor's tier in every plot. `score` is where its own cut-off puts it."""

    label: str
    colour: int
    points: list[Point]
    score: Score


def regions(overlap: Result) -> list[Region]:
    """Largest first. SPARQL leaves the order of concatenated names open, so they are read as a set."""
    sizes: Counter[tuple[str, ...]] = Counter()
    for row in overlap:
        sizes[tuple(sorted(row["lists"].split()))] += row["terms"]
    return [Region(frozenset(names), sizes[names]) for names in sorted(sizes, key=lambda names: (-sizes[names], names))]


def curves(tables: Sequence[Table], rankings: Rankings) -> dict[str, list[Curve]]:
    """For each list that has terms, the curve of each row of its table, flagged terms included."""

    def trace(score: Score) -> list[Point]:
        totals = rankings.steps(score.extractor, score.tier, score.reference, whole=True)
        return _trace(totals, score.tp + score.fn)

    return {
        table.reference: [Curve(row.label, n, trace(row.before), row.before) for n, row in enumerate(table.rows)]
        for table in tables
        if table.size
    }


def _trace(totals: Sequence[Step], listed: int) -> list[Point]:
    points: list[Point] = []
    for step in totals:
        point = Point(step.right / listed, step.right / step.taken)
        is_new = step.taken >= LEAST_RANKED and (not points or dist(point, points[-1]) >= LEAST_STEP)
        if is_new or step == totals[-1]:
            points.append(point)
    return points


def contour(f1: float) -> list[Point]:
    """The points of equal F1, from precision 1 to recall 1."""
    least = f1 / (2 - f1)
    # Evenly spaced in the ratio of recall to precision, since the bend is sharp.
    ratios = (least ** (1 - 2 * step / _CONTOUR_POINTS) for step in range(_CONTOUR_POINTS + 1))
    return [Point(f1 * (1 + ratio) / 2, f1 * (1 + 1 / ratio) / 2) for ratio in ratios]
