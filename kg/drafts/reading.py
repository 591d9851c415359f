"""A draft's documents, with the paths by which an editor finds their files, and the order in which they are read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kg.model.document import Document, Problem
from kg.sources import read
from kg.sources.corpora import find_source
from kg.sources.datafolder import data_folder

# "ch2.tex", "03-limits.md"
_NUMBERED = re.compile(r"(?P<stem>(?:.*/)?[^\d/]*)(?P<number>\d{1,3})(?!\d)[^/]*")


class Part(NamedTuple):
    """A document from one of the `sources`. A reader takes the parts of a `series` in their order."""

    document: Document
    sources: Sequence[Path]
    series: int

    def path_of(self, name: str) -> str:
        """Documents know a file only by its name within the source. A record of a table knows none."""
        if not name:
            return str(self.sources[0])
        named = (source for source in self.sources if source.name == name and not source.is_dir())
        within = [(source if source.is_dir() else source.parent) / name for source in self.sources]
        return str(next(named, None) or next(filter(Path.exists, within), within[0]))


def read_parts(sources: Sequence[str | Path], left_out: list[Problem]) -> list[Part]:
    """Each work is a series. So are works in numbered files, such as chapters that no main file joins."""
    data = data_folder(None)
    works: list[tuple[list[Path], list[Document]]] = []
    for group in _groups([find_source(source, data) for source in sources]):
        for document in read(group, data=data, on_problem=left_out.append):
            if not document.part_of:
                works.append((group, []))
            works[-1][1].append(document)
    numbers = [_number(group[0], documents) for group, documents in works]
    # Where two files have one number it is a subject's code or a year, and no order.
    unordered = {number[0] for number, times in Counter(numbers).items() if number and times > 1}
    series: dict[object, int] = {}
    ordered = []
    for place, number in enumerate(numbers):
        stem, position = number if number and number[0] not in unordered else (place, 0)
        ordered.append((series.setdefault(stem, len(series)), position, place))
    return [Part(each, works[place][0], own) for own, _, place in sorted(ordered) for each in works[place][1]]


def _number(source: Path, documents: list[Document]) -> tuple[tuple[Path, str], int] | None:
    """What comes before the number in the name of a work's file, and that number."""
    numbered = _NUMBERED.fullmatch(next((each.place(0).file for each in documents if each.origins), ""))
    return ((source, numbered["stem"]), int(numbered["number"])) if numbered else None


def _groups(paths: Sequence[Path]) -> Iterator[list[Path]]:
    """Files that are named together are read together, since one may include another, unless they share a name."""
    files: list[Path] = []
    for path in dict.fromkeys(paths):
        if files and (path.is_dir() or any(path.name == each.name for each in files)):
            yield files
            files = []
        if path.is_dir():
            yield [path]
        else:
            files.append(path)
    if files:
        yield files
