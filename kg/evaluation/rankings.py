"""Each run's terms in its own order. Terms with equal scores enter together, so no order is made up for them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, chain
from typing import Any, NamedTuple

from kg.model.vocabulary import COMBINED
from kg.querying.reader import Reader


class Step(NamedTuple):
    """How many terms have some score or a higher one, and how many of those are right."""

    taken: int
    right: int


class Rankings:
    """The runs' scores. The tier "key" goes by key scores, where the run has them."""

    def __init__(self, graph: Reader) -> None:
        # By fact and the name of its run or list: the terms, with any scores.
        self._facts: defaultdict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        rows: Any = graph.ask("evaluation/rankings").rows
        for fact, name, term, score in rows:
            self._facts[fact.value, name.value if name else ""][term.value] = float(score.value) if score else 0
        listed = [terms for (fact, _), terms in self._facts.items() if fact == "list"]
        self._facts["list", COMBINED] = dict.fromkeys(chain.from_iterable(listed), 0)

    def is_ranked(self, run: str) -> bool:
        return not self._facts["unranked", run]

    def steps(self, run: str, tier: str, reference: str, *, filtered: bool = False, whole: bool = False) -> list[Step]:
        """The totals as the cut-off falls. With `whole`, the tier "key" goes on past the key terms."""
        scores = (tier == "key" and self._facts["key score", run]) or self._facts["score", run]
        terms = self._facts["score", run].keys() & scores.keys() if self.is_ranked(run) else set()
        if tier == "key" and not whole:
            terms &= self._facts["key", run].keys()
        if filtered:
            terms -= self._facts["flag", ""].keys()
        taken = Counter(map(scores.__getitem__, terms))
        right = Counter(map(scores.__getitem__, terms & self._facts["list", reference].keys()))
        order = sorted(taken, reverse=True)
        return list(map(Step, *(accumulate(map(counts.__getitem__, order)) for counts in (taken, right))))


def average_precision(totals: Iterable[Step], listed: int) -> float:
    """The mean, over the listed terms, of the precision where each is reached; 0 for one that never is.

    >>> average_precision([Step(1, 1), Step(2, 1), Step(4, 2)], listed=3)
    0.5
    """
    total, before = 0.0, 0
    for taken, right in totals:
        total, before = total + (right - before) * right / taken, right
    return total / listed if listed else 0.0


def precision_at(totals: Iterable[Step], k: int) -> float:
    """The share of the first `k` places that hold a right term. A tie across the last place counts in proportion.

    >>> precision_at([Step(1, 1), Step(5, 3)], k=2), precision_at([Step(1, 1)], k=4)
    (0.75, 0.25)
    """
    before = Step(0, 0)
    for step in totals:
        if step.taken > k:
            return (before.right + (step.right - before.right) * (k - before.taken) / (step.taken - before.taken)) / k
        before = step
    return before.right / k
