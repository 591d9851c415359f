"""From a PDF's lines to prose with paragraphs, headings, emphasis and formulas."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

import pypdfium2

from extractors.errors import MathkgError
from extractors.text import MarkKind
from kg.model.document import Document, Problem
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions
from kg.sources.pdf import spelling
from kg.sources.pdf.layout import Line, Word, read_pages, usual_size, without_running_heads
from kg.sources.prose import Prose
from kg.sources.records import about
from kg.sources.sections import BACK_MATTER, documents, with_opening_title

# Against the usual size of type. LaTeX's \large is 1.2, and chapters are set in 1.4 or more.
HEADING_SIZE = 1.1
CHAPTER_SIZE = 1.5
# In sizes of type: lines lie 1.2 to 1.3 apart, and a paragraph is indented by 1 or more.
PARAGRAPH_GAP = 1.6
INDENT = 0.8
MAX_HEADING_WORDS = 14
# Longer stretches of italics are theorems, not terms.
MAX_EMPHASIS_WORDS = 6
NUMBER = re.compile(r"[A-Z]?[\d.]++|[A-Z]\.")
BROKEN = re.compile(f"(?:[a-z]-|{spelling.BREAK})$")
STATEMENT = re.compile(
    r"(?:[\d.]++ )?(Definition|Theorem|Lemma|Proposition|Corollary|Example|Remark|Proof|Exercise|Notation|Abstract)s?"
    r"(?: [A-Z]?[\d.]++|\.|$)",
    re.IGNORECASE,
)
# In bold, any word with such a number is a label: "Construction 1.3.6".
NUMBERED = re.compile(r"([A-Z][A-Za-z]++) [A-Z\d]++(?:\.\d++)++\.?(?!\S)")
MARKED: dict[str, MarkKind] = {
    "definition": "definition",
    **dict.fromkeys(("theorem", "lemma", "proposition", "corollary"), "theorem"),
}
TITLE = re.compile(r"\(([A-Z][^()]{2,80})\)\.?(?!\S)")
GOES_ON = re.compile(r"[•∙–a-z]|\(?(?:\d{1,2}|[ivx]{1,4}|[a-z])[.)]$")


def read_pdf(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    try:
        pdf = pypdfium2.PdfDocument(file.content())
        try:
            pages, metadata = read_pages(pdf), pdf.get_metadata_dict()
        finally:
            pdf.close()
    except pypdfium2.PdfiumError as error:
        raise MathkgError(f"not a PDF that can be opened: {error}") from error
    if not any(pages):
        raise MathkgError("a PDF without text, perhaps a scan; put it through OCR first")
    size = usual_size(pages)
    lines = [line for page in without_running_heads(pages, size) for line in page]
    blocks = [(level, _words(block)) for level, block in _blocks(lines, size)]
    known = spelling.vocabulary(word.text for _, block in blocks for word in block)
    prose = Prose()
    for level, group in _statements(blocks):
        paragraphs = [[word._replace(text=spelling.rejoin(word.text, known)) for word in block] for block in group]
        if level is None:
            _write_statement(paragraphs, prose, file.name)
        else:
            _write_heading(paragraphs[0], prose, file.name, level)
    work = about({name: metadata.get(name, "") for name in ("Title", "Author", "Keywords")}, file.name)
    yield from documents(*with_opening_title(work, prose.finish()))


def _blocks(lines: Sequence[Line], size: float) -> Iterator[tuple[int | None, list[Line]]]:
    """Headings with their levels, and paragraphs with none."""
    for level, group in groupby(lines, lambda line: _heading_level(line, size)):
        block: list[Line] = []
        for line in group:
            if block and (
                _starts_paragraph(line, block[-1], size) if level is None else NUMBER.fullmatch(line.words[0].text)
            ):
                yield level, block
                block = []
            block.append(line)
        yield level, block


def _statements(blocks: Sequence[tuple[int | None, list[Word]]]) -> list[tuple[int | None, list[list[Word]]]]:
    """The blocks in groups: a paragraph with the lists and displays that go on with it."""
    groups: list[tuple[int | None, list[list[Word]]]] = []
    for level, words in blocks:
        follows = level is None and groups and groups[-1][0] is None and not _label(words)
        if follows and (groups[-1][1][-1][-1].text.endswith(":") or GOES_ON.match(words[0].text)):
            groups[-1][1].append(words)
        else:
            groups.append((level, [words]))
    return groups


def _label(words: Sequence[Word]) -> re.Match[str] | None:
    opening = " ".join(word.text for word in words[:3])
    return STATEMENT.match(opening) or (NUMBERED.match(opening) if words[0].font == "bold" else None)


def _heading_level(line: Line, size: float) -> int | None:
    words, text = line.words, line.text
    if len(words) > MAX_HEADING_WORDS or not re.search("[A-Za-z]{4}", text):
        return None
    if line.size >= size * HEADING_SIZE:
        return 0 if line.size >= size * CHAPTER_SIZE else 1
    is_bold = all(word.font == "bold" for word in words) and not STATEMENT.match(text) and text[-1].isalpha()
    return (
        1 if (is_bold and NUMBER.fullmatch(words[0].text)) or (text.istitle() and BACK_MATTER.fullmatch(text)) else None
    )


def _starts_paragraph(line: Line, previous: Line, size: float) -> bool:
    if (line.words[0].font and _label(line.words)) or re.match(r"(?i)key ?words", line.text):
        return True
    drop = previous.bottom - line.bottom
    # Going up, to a new page or column, hides a gap.
    is_set_off = abs(drop) > PARAGRAPH_GAP * size or line.left - previous.left > INDENT * size
    has_ended = previous.text.endswith((".", "?", "!", ".)", ":"))
    return (is_set_off and has_ended) or (drop > PARAGRAPH_GAP * size and re.match("[A-Z][a-z]", line.text) is not None)


def _words(lines: Sequence[Line]) -> list[Word]:
    """The words in their usual spelling, each broken one in one piece with its break in it."""
    joined: list[Word] = []
    for word in chain.from_iterable(line.words for line in lines):
        text = spelling.respell(word.text)
        if joined and BROKEN.search(joined[-1].text[-2:]) and text not in ("and", "or", "to"):
            joined[-1] = joined[-1]._replace(text=joined[-1].text[:-1] + spelling.BREAK + text)
        else:
            joined.append(word._replace(text=text))
    return joined


def _write_heading(words: Sequence[Word], prose: Prose, file: str, level: int) -> None:
    start = prose.length
    _write([word._replace(font="") for word in words[bool(NUMBER.fullmatch(words[0].text)) :]], prose, file)
    prose.heading(start, level)


def _write_statement(paragraphs: Sequence[Sequence[Word]], prose: Prose, file: str) -> None:
    """As from LaTeX, the label of a theorem is left out and its title becomes a paragraph."""
    words, kind, name = paragraphs[0], None, ""
    if label := _label(words):
        words, kind = words[len(label[0].split()) :], MARKED.get(label[1].lower())
    if kind == "theorem" and (title := TITLE.match(" ".join(word.text for word in words[:MAX_HEADING_WORDS]))):
        name = title[1]
        prose.add(name, file, words[0].offset + 1)
        prose.paragraph()
        words = words[len(title[0].split()) :]
    start = prose.length
    for paragraph in (words, *paragraphs[1:]):
        _write(paragraph, prose, file)
        prose.paragraph()
    if kind:
        prose.mark(kind, start, name)


def _write(words: Sequence[Word], prose: Prose, file: str) -> None:
    fonts = map(_font, words, [*words[1:], None])
    for font, group in groupby(zip(words, fonts, strict=True), lambda pair: pair[1]):
        run = [(word, *spelling.split_edges(word.text)) for word, _ in group]
        (first, opening, _, _), closing = run[0], run[-1][3]
        texts = [a + (core if font == "symbol" else spelling.with_formula(core, font)) + z for _, a, core, z in run]
        text = " ".join(texts).removeprefix(opening).removesuffix(closing)
        prose.add(" " + opening, file, first.offset - 1)
        start = prose.length
        prose.add(spelling.formula([text]) if font == "symbol" else text, file, first.offset + len(opening))
        if font in ("bold", "italic") and len(run) <= MAX_EMPHASIS_WORDS and re.search("[a-z]{3}", text):
            prose.mark("emphasis", start)
        prose.add(closing + " ")


def _font(word: Word, following: Word | None) -> str:
    """The word's font, or "symbol". Before an italic word, an italic "a" is the article."""
    is_article = (
        word.text in ("a", "A") and following and following.font == "italic" and re.match("[a-z]{3}", following.text)
    )
    return "symbol" if not is_article and spelling.is_symbol(word.text, word.font) else word.font
