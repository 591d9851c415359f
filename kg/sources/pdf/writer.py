"""From a PDF's paragraphs of words to prose with its emphasis, formulas, blocks and references."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from kg.sources.outline import Division
from kg.sources.pdf import spelling
from kg.sources.pdf.blocks import END_OF_PROOF, EQUATION_NUMBER, Label, key, references
from kg.sources.pdf.layout import Word
from kg.sources.prose import Prose

# Longer stretches of italics are theorems, not terms.
MAX_EMPHASIS_WORDS = 6
MARKER = re.compile(r"[•∙]|\((?:\d{1,2}|[ivx]{1,4}|[a-z])\)")


@dataclass
class Writer:
    """`known` are the keys of all that can be referred to."""

    file: str
    known: set[str]
    prose: Prose = field(default_factory=Prose)

    def heading(self, words: Sequence[Word], level: int, number: str) -> None:
        start = self.prose.length
        self._write([word._replace(font="") for word in words])
        self._anchor(self.prose.heading(start, level, number), "section")

    def paragraphs(self, paragraphs: Sequence[Sequence[Word]], label: Label | None) -> None:
        """As from LaTeX, a block's heading and its items' markers are left out."""
        prose, opening = self.prose, paragraphs[0]
        start, list_start = prose.length, None
        if label and label.kind:
            at = opening[min(label.length, len(opening)) - len(label.name.split()) - 1].offset
            self._anchor(prose.open_block(label.kind, label.word, label.number, label.name, self.file, at), label.word)
        for words in (opening[label.length if label else 0 :], *paragraphs[1:]):
            if len(words) > 1 and MARKER.fullmatch(words[0].text):
                list_start = prose.length if list_start is None else list_start
                prose.item(words[0].text.replace("∙", "•"))
                words = words[1:]
            self._paragraph([word for word in words if word.text not in END_OF_PROOF])
            prose.paragraph()
        if list_start is not None:
            prose.mark("list", list_start)
        if label:
            prose.close_block() if label.kind else prose.mark("abstract", start)

    def _anchor(self, division: Division | None, word: str) -> None:
        if division and division.number:
            self.prose.alias(key(word, division.number), division)

    def _paragraph(self, words: Sequence[Word]) -> None:
        cited = {at: found for at, *found in references(words, self.known)}
        done = 0
        for at, word in enumerate(words):
            if at in cited:
                self._write(words[done:at])
                label, shown, rest = cited[at]
                self.prose.refer(label, "number", shown, self.file, word.offset)
                self.prose.add(f"{rest} ")
                done = at + 1
            elif word.ends_display and (number := EQUATION_NUMBER.fullmatch(word.text)):
                first = next((n for n in range(at, done, -1) if _is_word(words[n - 1])), done)
                self._write(words[done:first])
                start, done = self.prose.length, at + 1
                self._write(words[first:done])
                self._anchor(self.prose.equation(start, number[1]), "equation")
        self._write(words[done:])

    def _write(self, words: Sequence[Word]) -> None:
        prose, fonts = self.prose, map(_font, words, [*words[1:], None])
        for font, group in groupby(zip(words, fonts, strict=True), lambda pair: pair[1]):
            run = [(word, *spelling.split_edges(word.text)) for word, _ in group]
            (first, opening, _, _), closing = run[0], run[-1][3]
            texts = [a + (core if font == "symbol" else spelling.with_formula(core, font)) + z for _, a, core, z in run]
            text = " ".join(texts).removeprefix(opening).removesuffix(closing)
            prose.add(" " + opening, self.file, first.offset - 1)
            start = prose.length
            prose.add(spelling.formula([text]) if font == "symbol" else text, self.file, first.offset + len(opening))
            if font in ("bold", "italic") and len(run) <= MAX_EMPHASIS_WORDS and re.search("[a-z]{3}", text):
                prose.mark("emphasis", start)
            prose.add(closing + " ")


def _is_word(word: Word) -> bool:
    return word.font != "math" and re.fullmatch(r"[a-z]{2,}[,:]?", word.text) is not None


def _font(word: Word, following: Word | None) -> str:
    """The word's font, or "symbol". Before an italic word, an italic "a" is the article."""
    is_article = (
        word.text in ("a", "A") and following and following.font == "italic" and re.match("[a-z]{3}", following.text)
    )
    return "symbol" if not is_article and spelling.is_symbol(word.text, word.font) else word.font
