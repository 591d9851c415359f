"""Each term's best definition, and the terms that a reader must know before it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from extractors.definitions import is_aside
from extractors.text import Definition
from kg.model.document import Document
from kg.model.findings import Findings

# A mention's start, its end negated (so that the longest sorts first), and its row.
Span = tuple[int, int, int]
# "A choice of basis" needs the basis, and no theory of choices.
_LIGHT_PHRASES = ("choice of", "kind of", "sort of", "notion of", "concept of", "collection of", "pair of")


class Place(NamedTuple):
    """Where in a work, by the number of its document and the characters there."""

    work: str
    document: int
    start: int
    end: int

    def precedes(self, other: "Place") -> bool:
        return self.work == other.work and (self.document, self.end) <= (other.document, other.start)


class Defined(NamedTuple):
    """A term's definition, where it stands, and the rows of the terms that it uses."""

    text: str
    document: str
    sentence: int
    evidence: str
    confidence: float
    genus: str
    uses: tuple[int, ...]
    place: Place


class BestDefinitions:
    """Takes the documents in the corpus's order. `row_of` maps keys to the inventory's rows."""

    def __init__(self, row_of: dict[str, int]) -> None:
        self._row_of = row_of
        self._documents = 0
        self._best: dict[int, Defined] = {}
        self._first: dict[int, Place] = {}
        self._phrases: defaultdict[int, set[int]] = defaultdict(set)

    def add(self, document: Document, findings: Findings, spans: list[Span]) -> None:
        self._documents += 1
        for found in findings.definitions:
            if (row := self._row_of.get(found.key)) is None:
                continue
            place = Place(document.part_of or document.id, self._documents, found.start, found.end)
            self._first.setdefault(row, place)
            if found.adjective != found.key and found.adjective in self._row_of:
                self._phrases[self._row_of[found.adjective]].add(row)
            if row not in self._best or self._best[row].confidence < found.confidence:
                sentence = bisect_right(findings.sentences, found.at, key=lambda span: span[0]) - 1
                uses = tuple(sorted(set(self._uses(document, findings, found, spans))))
                judgement = found.evidence, found.confidence, found.genus
                self._best[row] = Defined(_text(document, found), document.id, sentence, *judgement, uses, place)

    def chosen(self) -> dict[int, Defined]:
        """An adjective that qualifies only one defined term shares its definition: "faithful", "faithful functor"."""
        shared = {row: min(of) for row, of in self._phrases.items() if len(of) == 1 and row not in self._best}
        best = {}
        for row, defined in self._best.items():
            uses = {shared.get(used, used) for used in defined.uses} - {row}
            # What a work defines only later, it does not count on here.
            later = {used for used in uses if used in self._first and defined.place.precedes(self._first[used])}
            best[row] = defined._replace(uses=tuple(sorted(uses - later)))
        return best | {row: best[phrase]._replace(genus="") for row, phrase in shared.items()}

    def _uses(self, document: Document, findings: Findings, found: Definition, spans: list[Span]) -> Iterator[int]:
        """The terms in a definition, but for those that it introduces and those in its asides."""
        beside = [each for each in findings.definitions if each is found or found.start <= each.at < found.end]
        introduced = {self._row_of.get(key) for each in beside for key in (each.key, each.adjective)}
        places, shift = {each.at for each in beside}, document.body_start
        for start, _, row in spans[bisect_left(spans, (found.start,)) : bisect_left(spans, (found.end,))]:
            first, stop = findings.sentences[bisect_right(findings.sentences, start, key=lambda span: span[0]) - 1]
            in_aside = is_aside(document.body[first - shift : stop - shift]) and not first <= found.at < stop
            is_light = document.body.startswith(_LIGHT_PHRASES, start - shift)
            if not (row in introduced or start in places or in_aside or is_light):
                yield row


def _text(document: Document, found: Definition) -> str:
    """The definition on one line, with the markers of its list."""
    start, end = max(found.start - document.body_start, 0), found.end - document.body_start
    if end <= 0:
        return " ".join(document.title.split())
    items = {mark.start: mark.value for mark in document.marks if mark.kind == "item" and start < mark.start < end}
    pieces = (f"{items.get(a, '')} {document.body[a:z]}" for a, z in pairwise([start, *sorted(items), end]))
    return " ".join(" ".join(pieces).split())
