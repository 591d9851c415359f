"""From a PDF's lines to prose with paragraphs, headings, emphasis and formulas."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import pypdfium2

from extractors.errors import MathkgError
from kg.model.document import Document, Lines, Problem
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions
from kg.sources.pdf import spelling
from kg.sources.pdf.blocks import END_OF_PROOF, STATEMENT, Label, key, label_of
from kg.sources.pdf.layout import CHAPTER_SIZE, Line, Word, read_pages, usual_size, without_running_heads
from kg.sources.pdf.writer import Writer
from kg.sources.prose import Prose
from kg.sources.records import about
from kg.sources.sections import BACK_MATTER, documents, with_opening_title

# Against the usual size of type. LaTeX's \large is 1.2.
HEADING_SIZE = 1.1
# In sizes of type: lines lie 1.2 to 1.3 apart, and a paragraph is indented by 1 or more.
PARAGRAPH_GAP = 1.6
INDENT = 0.8
MAX_HEADING_WORDS = 14
NUMBER = re.compile(r"[A-Z]?[\d.]++|[A-Z]\.")
BROKEN = re.compile(f"(?:[a-z]-|{spelling.BREAK})$")
# What stands before a chapter's title, on a line of its own.
CHAPTER = re.compile(
    r"(?i:chapter|appendix|part)(?: (?P<number>\d++|[A-Z]|[IVX]++))?(?!\S)|(?P<bare>[A-Z]?[\d.]++|[A-Z]\.)(?!\S)"
)
GOES_ON = re.compile(r"[•∙–a-z]|\(?(?:\d{1,2}|[ivx]{1,4}|[a-z])[.)]$")


class Group(NamedTuple):
    """A heading with its level, or paragraphs, which are a block if they have a label."""

    level: int | None
    label: Label | None
    paragraphs: list[list[Word]]


def read_pdf(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    try:
        pdf = pypdfium2.PdfDocument(file.content())
        try:
            (pages, starts), metadata = read_pages(pdf), pdf.get_metadata_dict()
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
    blocks = [
        (level, [word._replace(text=spelling.rejoin(word.text, known)) for word in words]) for level, words in blocks
    ]
    body = (
        _prose(_statements(blocks), file.name).finish()._replace(lines=(Lines(file.name, tuple(starts), paged=True),))
    )
    work = about({name: metadata.get(name, "") for name in ("Title", "Author", "Keywords")}, file.name)
    yield from documents(*with_opening_title(work, body))


def _prose(groups: Sequence[Group], file: str) -> Prose:
    numbers = {at: _numbered(group.paragraphs[0]) for at, group in enumerate(groups) if group.level is not None}
    displays = (word for group in groups for words in group.paragraphs for word in words if word.ends_display)
    known = {key(group.label.word, group.label.number) for group in groups if group.label}
    known.update(key("equation", word.text[1:-1]) for word in displays)
    writer = Writer(file, known | {key("section", number) for number, _ in numbers.values()})
    has_chapters = any(number and groups[at].level == 0 for at, (number, _) in numbers.items())
    for at, (level, label, paragraphs) in enumerate(groups):
        if level is None:
            writer.paragraphs(paragraphs, label)
        else:
            number, title = numbers[at]
            writer.heading(title, level + max(number.count(".") - has_chapters, 0) * bool(level), number)
    return writer.prose


def _numbered(words: Sequence[Word]) -> tuple[str, Sequence[Word]]:
    """A heading's number, and the words of its title."""
    match = CHAPTER.match(" ".join(word.text for word in words[:2]))
    if not match or len(match[0].split()) >= len(words):
        return "", words
    return (match["number"] or match["bare"] or "").rstrip("."), words[len(match[0].split()) :]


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


def _statements(blocks: Sequence[tuple[int | None, list[Word]]]) -> list[Group]:
    """A paragraph with the lists and displays that go on with it; a proof with all up to its closing square."""
    groups: list[Group] = []
    among_exercises, latest = False, 0
    for level, words in blocks:
        if level is not None or len(words) == 1:
            among_exercises = words[-1].text.lower() in ("exercise", "exercises") or (among_exercises and level is None)
        label = label_of(words, among_exercises=among_exercises) if level is None else None
        follows = level is None and groups and groups[-1].level is None and not label
        if follows and (groups[-1].paragraphs[-1][-1].text.endswith(":") or GOES_ON.match(words[0].text)):
            groups[-1].paragraphs.append(words)
        else:
            latest = len(groups) if label or level is not None else latest
            groups.append(Group(level, label, [words]))
        if words[-1].text in END_OF_PROOF and (opened := groups[latest].label) and opened.kind == "proof":
            groups[latest].paragraphs.extend(
                paragraph for group in groups[latest + 1 :] for paragraph in group.paragraphs
            )
            del groups[latest + 1 :]
    return groups


def _heading_level(line: Line, size: float) -> int | None:
    words, text = line.words, line.text
    if line.size >= size * CHAPTER_SIZE and re.fullmatch(r"\d{1,2}", text):
        return 0
    if len(words) > MAX_HEADING_WORDS or not re.search("[A-Za-z]{4}", text):
        return None
    if line.size >= size * HEADING_SIZE:
        return 0 if line.size >= size * CHAPTER_SIZE else 1
    is_bold = all(word.font == "bold" for word in words) and not STATEMENT.match(text) and text[-1].isalpha()
    return (
        1 if (is_bold and NUMBER.fullmatch(words[0].text)) or (text.istitle() and BACK_MATTER.fullmatch(text)) else None
    )


def _starts_paragraph(line: Line, previous: Line, size: float) -> bool:
    is_label = line.words[0].font and label_of(line.words, among_exercises=previous.text.endswith((".", "?", ")", "s")))
    if is_label or previous.words[-1].text in END_OF_PROOF or re.match(r"(?i)key ?words", line.text):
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
