"""Which row a mention counts for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Assignment:
    """A row goes to another `everywhere`, or `in_document` by (row, document). Any other stays."""

    everywhere: Mapping[int, int] = field(default_factory=dict)
    in_document: Mapping[tuple[int, int], int] = field(default_factory=dict)

    def row(self, row: int, document: int) -> int:
        return self.in_document.get((row, document), self.everywhere.get(row, row))

    def rows(self, rows: NDArray[np.intc], documents: NDArray[np.intc]) -> NDArray[np.intc]:
        """The same for many mentions at once."""
        table = np.arange(max(rows.max(initial=0), *self.everywhere, 0) + 1, dtype=np.intc)
        table[list(self.everywhere)] = list(self.everywhere.values())
        result = table[rows]
        if self.in_document:
            places = np.array([(row << 32 | own, to) for (row, own), to in sorted(self.in_document.items())])
            touched = np.flatnonzero(np.isin(np.arange(len(table)), places[:, 0] >> 32)[rows])
            wanted = rows[touched].astype(np.int64) << 32 | documents[touched]
            found = np.searchsorted(places[:, 0], wanted) % len(places)
            hits = places[found, 0] == wanted
            result[touched[hits]] = places[found[hits], 1]
        return result
