"""A draft as the checks see it: its sentences in order, each with its block, its headings and its place in a file."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from extractors.identity import term_key
from extractors.language.spotting import spaced
from extractors.text import Mark, MarkKind
from kg.building.study import Study
from kg.drafts.reading import Part
from kg.model.document import Document, Place
from kg.model.structure import Block, Section, Target
from kg.querying.spotting import spot

_BLANK_LINE = re.compile(r"\n\s*\n")
_PREDICATE = re.compile(
    r"\b(?:is|are|be|being)(?: not| also| again| both| then| always)*+ (?!an? |the )(?=((?:[\w-]+ ){0,2}?[\w-]+)"
    r"(?:,? (?:and|or) ([\w-]+))?\s*"
    r"(?:$|[^\w\s$-]|(?:and|or|but|if|iff|when|whenever|since|because|as|then|too|for|in)\b))"
)


class Spot(NamedTuple):
    """The characters `start:end` of the draft's sentence of that number. Spots sort in the order of reading."""

    sentence: int
    start: int
    end: int


class Use(NamedTuple):
    """A phrase that may be a term, with termhood's cues."""

    spot: Spot
    form: str
    cues: int


@dataclass(frozen=True, slots=True)
class Sentence:
    """It starts at `at` in its document's text. `headings` are those that it stands under, the outermost first."""

    number: int
    document: int
    at: int
    text: str
    key: str
    paragraph: int
    block: Block | None
    headings: tuple[Section, ...]
    is_heading: bool
    is_abstract: bool


class Draft:
    def __init__(self, parts: Sequence[Part], study: Study) -> None:
        self.parts, self.study = parts, study
        self.sentences: list[Sentence] = []
        self._firsts: list[int] = []
        self._marks = [part.document.text().marks for part in parts]
        headings: list[Section] = []
        for number, part in enumerate(parts):
            self._firsts.append(len(self.sentences))
            headings = headings if part.document.part_of else []
            self.sentences += self._sentences_of(number, headings)

    def document(self, sentence: int) -> Document:
        return self.parts[self.sentences[sentence].document].document

    def series(self, sentence: int) -> int:
        """Sentences of one series are read in their order."""
        return self.parts[self.sentences[sentence].document].series

    def spot_at(self, document: int, start: int, end: int) -> Spot:
        """From offsets in a document's text."""
        place = max(bisect_right(self.study.findings[document].sentences, start, key=lambda span: span[0]) - 1, 0)
        sentence = self.sentences[self._firsts[document] + place]
        return Spot(sentence.number, max(start - sentence.at, 0), end - sentence.at)

    def place(self, spot: Spot) -> Place:
        """With the file's path as the user would type it."""
        sentence, document = self.sentences[spot.sentence], self.document(spot.sentence)
        place = document.place(max(sentence.at + spot.start - document.body_start, 0))
        return place._replace(file=self.parts[sentence.document].path_of(place.file))

    def written(self, spot: Spot) -> str:
        return " ".join(self.sentences[spot.sentence].text[spot.start : spot.end].split())

    def paragraph(self, sentence: int) -> list[Sentence]:
        own = self.sentences[sentence].paragraph
        first, stop = (
            find(self.sentences, own, key=lambda each: each.paragraph) for find in (bisect_left, bisect_right)
        )
        return self.sentences[first:stop]

    def holding(self, key: str) -> list[int]:
        """The sentences in which a name's words stand together, as a term or not."""
        wanted = spaced(key)
        rarest = min((self.by_word.get(word, ()) for word in wanted.split()), key=len, default=())
        return [number for number in rarest if wanted in self.sentences[number].key]

    def spots(self, key: str, before: int) -> Iterator[Spot]:
        """Where a name's words stand together, before some sentence."""
        for number in takewhile(before.__gt__, self.holding(key)):
            yield from (Spot(number, start, end) for start, end, _ in spot(self.sentences[number].text, {key}))

    def marked(self, *kinds: MarkKind) -> Iterator[tuple[Spot, Mark]]:
        for number, marks in enumerate(self._marks):
            own = (mark for mark in marks if mark.kind in kinds and self.study.findings[number].sentences)
            yield from ((self.spot_at(number, mark.start, mark.end), mark) for mark in own)

    def target(self, sentence: int) -> tuple[str, int] | None:
        """The same for the sentences of one block, and None outside any."""
        block = self.sentences[sentence].block
        return (self.document(sentence).work, block.serial) if block else None

    def start_of(self, sentence: int) -> int:
        """The first sentence of a sentence's block, or outside any the sentence itself."""
        target = self.target(sentence)
        while target and sentence and self.target(sentence - 1) == target:
            sentence -= 1
        return sentence

    def next_heading(self, sentence: int) -> Section | None:
        """Within the sentence's work."""
        place = bisect_right(self._headed, sentence)
        if place == len(self._headed) or self.document(self._headed[place]).work != self.document(sentence).work:
            return None
        return self.sentences[self._headed[place]].headings[-1]

    @cached_property
    def _headed(self) -> list[int]:
        """The sentences at which a heading starts."""
        return [
            each.number
            for before, each in pairwise(self.sentences)
            if each.headings[-1:] not in ((), before.headings[-1:])
        ]

    @cached_property
    def by_word(self) -> dict[str, list[int]]:
        """The sentences that hold each word of a key."""
        found = defaultdict(list)
        for sentence in self.sentences:
            for word in dict.fromkeys(sentence.key.split()):
                found[word].append(sentence.number)
        return dict(found)

    @cached_property
    def uses(self) -> dict[str, list[Use]]:
        """Termhood's candidates by key, chosen or not."""
        found = defaultdict(list)
        for number, findings in enumerate(self.study.findings):
            for key, form, start, end, cues, _ in findings.mentions[0]:
                found[key].append(Use(self.spot_at(number, start, end), form, cues))
        return {key: sorted(uses) for key, uses in found.items()}

    @cached_property
    def predicates(self) -> dict[str, list[Spot]]:
        """By key, what stands alone after "is". Taggers do not know new words, so the words around them decide."""
        found: defaultdict[str, list[Spot]] = defaultdict(list)
        for sentence in self.sentences:
            for said in _PREDICATE.finditer(sentence.text):
                for group in filter(said.group, (1, 2)):
                    found[term_key(said[group])].append(Spot(sentence.number, *said.span(group)))
        return {key: spots for key, spots in found.items() if key}

    @cached_property
    def references(self) -> dict[int, list[int]]:
        """By sentence: the sentences at which the blocks and sections that it refers to start."""
        starts: dict[tuple[str, str, int], int] = {}
        cited: list[tuple[int, str, Target]] = []
        for number, (document, *_) in enumerate(self.parts):
            if not self.study.findings[number].sentences:
                continue
            sections, blocks, references, *_ = document.structure
            for kind, records in (("section", sections), ("block", blocks)):
                for each in records:
                    starts.setdefault((document.work, kind, each.serial), self._sentence_at(number, each.start))
            pointers = [(each.start, each.target) for each in references if each.target]
            pointers += [(each.start, target) for each in blocks for target in each.uses]
            cited += [(self._sentence_at(number, at), document.work, target) for at, target in pointers]
        found = defaultdict(list)
        for sentence, work, (kind, serial, other) in cited:
            if (start := starts.get((other or work, kind, serial))) is not None:
                found[sentence].append(start)
        return dict(found)

    def _sentence_at(self, document: int, in_body: int) -> int:
        at = max(in_body + self.parts[document].document.body_start, 0) if in_body >= 0 else 0
        return self.spot_at(document, at, at).sentence

    def _sentences_of(self, number: int, headings: list[Section]) -> list[Sentence]:
        """`headings` are those in force, and are kept up to date."""
        document, findings = self.parts[number].document, self.study.findings[number]
        content, shift = document.text().content, document.body_start
        titles, abstracts = (
            [range(mark.start, mark.end) for mark in self._marks[number] if mark.kind in kinds]
            for kinds in (("title", "heading"), ("abstract",))
        )
        names = {block.name for block in document.structure.blocks}
        waiting = list(reversed(document.structure.sections))
        paragraph, previous = self.sentences[-1].paragraph + 1 if self.sentences else 0, 0
        sentences: list[Sentence] = []
        for (start, end), key in zip(findings.sentences, findings.sentence_keys, strict=True):
            while waiting and (waiting[-1].start < 0 or waiting[-1].start + shift < end):
                section = waiting.pop()
                headings[:] = [*(each for each in headings if each.level < section.level), section]
            paragraph += bool(_BLANK_LINE.search(content, previous, start))
            previous = end
            sentences.append(
                Sentence(
                    number=len(self.sentences) + len(sentences),
                    document=number,
                    at=start,
                    text=content[start:end],
                    key=key,
                    paragraph=paragraph,
                    block=document.structure.block_at(end - 1 - shift) if start >= shift else None,
                    headings=tuple(headings),
                    is_heading=content[start:end] in names or any(start in each for each in titles),
                    is_abstract=any(start in each for each in abstracts),
                )
            )
        return sentences
