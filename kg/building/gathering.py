"""A document's definitions, second names and statements, each with its place in the corpus."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from functools import cache

from extractors.definitions import is_aside
from extractors.statements import Statement
from extractors.text import Definition
from kg.building.definition_text import definition_text
from kg.model.document import Document
from kg.model.findings import Findings
from kg.model.said import Cited, Defined, Said, SecondName, Stated
from kg.sources.packing import Packed

# A mention's start and its row.
Span = tuple[int, int]
# "A choice of basis" needs the basis, and no theory of choices.
_LIGHT_PHRASES = ("choice of", "kind of", "sort of", "notion of", "concept of", "collection of", "pair of")


class Gatherer:
    """Takes some documents in the corpus's order. `row_of` maps keys to the inventory's rows."""

    def __init__(self, row_of: Mapping[str, int]) -> None:
        self._row_of = row_of
        self._definitions: list[Defined] = []
        self._second_names: list[SecondName] = []
        self._statements: list[Stated] = []

    def add(self, number: int, packed: Packed, findings: Findings, spans: list[Span]) -> None:
        """`spans` are the mentions that lie in no longer one."""
        document = cache(packed.unpack)

        def cited(at: int) -> Cited:
            return Cited(number, _sentence_at(findings, at))

        for found in findings.definitions:
            if (row := self._row_of.get(found.key)) is not None:
                uses = tuple(sorted(set(self._uses(document(), findings, found, spans))))
                signs = tuple(found.evidence.split(", "))
                judged = cited(found.at), signs, found.confidence, found.genus, found.adjective, found.setting
                self._definitions.append(Defined(row, definition_text(document(), found), *judged, uses))
        self._second_names += (SecondName(key, other, cited(at), not at) for key, other, at, _ in findings.synonyms)
        self._statements += (
            Stated(each, cited(each.at), _quote(document(), findings, each) if each.context else "")
            for each in findings.statements
        )

    def said(self) -> Said:
        return Said((), self._definitions, self._second_names, self._statements)

    def _uses(self, document: Document, findings: Findings, found: Definition, spans: list[Span]) -> Iterator[int]:
        """The terms in a definition, but for those that it introduces and those in its asides."""
        beside = [each for each in findings.definitions if each is found or found.start <= each.at < found.end]
        introduced = {self._row_of.get(key) for each in beside for key in (each.key, each.adjective)}
        places, shift = {each.at for each in beside}, document.body_start
        for start, row in spans[bisect_left(spans, (found.start,)) : bisect_left(spans, (found.end,))]:
            first, stop = findings.sentences[_sentence_at(findings, start)]
            in_aside = is_aside(document.body[first - shift : stop - shift]) and not first <= found.at < stop
            is_light = document.body.startswith(_LIGHT_PHRASES, start - shift)
            if not (row in introduced or start in places or in_aside or is_light):
                yield row


def _quote(document: Document, findings: Findings, statement: Statement) -> str:
    """An ellipsis stands for the sentences between."""
    numbers = sorted({_sentence_at(findings, at) for at in (statement.at, *statement.context)})
    if len(numbers) < 2:
        return ""
    words, shift = [], document.body_start
    for number in numbers:
        start, end = findings.sentences[number]
        words += ["…"] * (number > numbers[0] and number - 1 not in numbers)
        words += document.body[max(start - shift, 0) : max(end - shift, 0)].split()
    return " ".join(words)


def _sentence_at(findings: Findings, at: int) -> int:
    return max(bisect_right(findings.sentences, at, key=lambda span: span[0]) - 1, 0)
