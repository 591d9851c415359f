"""The hierarchy as it grows. It takes no edge that closes a circle, or that leads anywhere it must not."""

from collections import defaultdict
from collections.abc import Iterable, Mapping


class Order:
    def __init__(self, barred: Iterable[tuple[int, int]] = ()) -> None:
        """No path may lead from the first of a `barred` pair to the second."""
        self.parents: defaultdict[int, set[int]] = defaultdict(set)
        self._children: defaultdict[int, set[int]] = defaultdict(set)
        # What a row must not come under, for its own sake or for that of any row below it.
        self._barred: defaultdict[int, set[int]] = defaultdict(set)
        for below, above in barred:
            self._barred[below].add(above)

    def add(self, below: int, above: int) -> bool:
        """Whether the edge was taken."""
        lineage, barred = self.ancestors(above) | {above}, self._barred.get(below)
        if below in lineage or (barred and not barred.isdisjoint(lineage)):
            return False
        self.parents[below].add(above)
        self._children[above].add(below)
        for row in lineage if barred else ():
            self._barred[row] |= barred or set()
        return True

    def ancestors(self, row: int) -> set[int]:
        return set(reached(self.parents, row))

    def lineage(self, row: int) -> list[int]:
        """The row and its ancestors, the nearest first."""
        return [row, *reached(self.parents, row)]

    def descendants(self, row: int) -> set[int]:
        return set(reached(self._children, row))

    def is_implied(self, below: int, above: int) -> bool:
        """Whether a path of other edges joins the two."""
        return any(above in self.ancestors(parent) for parent in self.parents.get(below, ()) if parent != above)


def reached(steps: Mapping[int, set[int]], start: int) -> list[int]:
    found, seen = [start], {start}
    for row in found:
        if new := steps.get(row):
            found += sorted(new - seen)
            seen |= new
    return found[1:]
