"""A concept's use over the years. Shares are plotted, since a corpus that grows makes every count rise."""

import math
from collections.abc import Mapping
from typing import NamedTuple

HEIGHT, TOP, LEFT, BOTTOM = 170, 18, 40, 22
# More years than this are taken five or ten at a time. A bar narrower than this has no room for its count.
MOST_BARS, NARROWEST_COUNTED = 45, 17
YEAR_LABEL_WIDTH = 44


class Bar(NamedTuple):
    """`documents` of the `total` of these `years` use the concept."""

    years: str
    documents: int
    total: int
    x: float
    y: float
    is_labelled: bool


class Timeline(NamedTuple):
    """`ticks` are percentages, each with its height."""

    width: int
    height: int
    baseline: int
    left: int
    pitch: float
    has_counts: bool
    bars: list[Bar]
    ticks: list[tuple[int, float]]


def timeline(used: Mapping[str, int], totals: Mapping[str, int], width: int) -> Timeline:
    """Both count documents by their year."""
    first, last = int(min(totals)), int(max(totals))
    span = next((span for span in (1, 5, 10, 50) if (last - first) / span < MOST_BARS), 500)
    periods = [range(start, start + span) for start in range(first - first % span, last + 1, span)]
    counts = [[sum(table.get(f"{year:04}", 0) for year in years) for table in (used, totals)] for years in periods]
    highest = max(100 * documents / total for documents, total in counts if total)
    step = next(step for step in (1, 2, 5, 10, 25, 50) if highest <= 3 * step)
    ceiling, pitch = step * max(math.ceil(highest / step), 1), min((width - LEFT) / len(periods), 60)
    every = next((every for every in (1, 2, 5) if every * pitch >= YEAR_LABEL_WIDTH), 10) * span

    def height(percent: float) -> float:
        return HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * percent / ceiling

    bars = [
        Bar(
            f"{years[0]}–{years[-1]}" if span > 1 else str(years[0]),
            documents,
            total,
            LEFT + pitch * number,
            height(100 * documents / (total or 1)),
            years[0] % every == 0,
        )
        for number, (years, (documents, total)) in enumerate(zip(periods, counts, strict=True))
    ]
    ticks = [(percent, height(percent)) for percent in range(0, ceiling + 1, step)]
    return Timeline(width, HEIGHT, HEIGHT - BOTTOM, LEFT, pitch, pitch >= NARROWEST_COUNTED, bars, ticks)
