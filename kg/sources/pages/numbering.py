"""The numbers that a site gives its sections, blocks, equations and figures."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(slots=True)
class Numbering:
    """Each kind counts on its own, within its chapter if that has a number. The nLab's count together, by section.

    Headings of the level `top` get a number of one part. With no `top` they get none.
    """

    top: int | None = None
    is_nlab: bool = False
    sections: list[int] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def section(self, level: int) -> str:
        if self.top is None or not 0 <= (depth := level - self.top) <= len(self.sections):
            return ""
        self.sections[depth:] = [self.sections[depth] + 1 if depth < len(self.sections) else 1]
        if not depth and self.is_nlab:
            self.counts["block"] = 0
        elif not depth and not self.top:
            self.counts.clear()
        return "" if self.is_nlab and depth else ".".join(map(str, self.sections))

    def next(self, word: str) -> str:
        if self.is_nlab and word != "Equation":
            word = "block"
        self.counts[word] += 1
        is_within = self.sections and (word == "block" or self.top == 0)
        return f"{self.sections[0]}.{self.counts[word]}" if is_within else str(self.counts[word])
