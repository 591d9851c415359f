"""A PDF's lines with their type, and without the pages' furniture."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from kg.sources.pdf.spelling import BREAK

BOLD = re.compile(r"(?i)bold|black|medi|demi|cmbx|sfbx|cmb\d")
ITALIC = re.compile(r"(?i)ital|obli|slant|cmti|sfti|cmsl|-it\b")
MATHEMATICAL = re.compile(r"(?i)math|cmmi|cmsy|cmex|ms[ab]m|eu[fs]|rsfs|[tp]x(?:mi|sy|ex)|xy[a-z]+\d|symbol|bbm")
PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxl]{1,6}")
# A first or last line is a running head if it comes back on this many pages.
MIN_REPEATS = 3
# Against the usual size of type.
CHAPTER_SIZE = 1.5
OPENING_PAGES = 4


class Word(NamedTuple):
    """`font` is "bold", "italic", "math" or "", and `offset` counts the characters of all pages.

    The last word of a line `ends_display` if it is bracketed and set off to the right, as an equation's number is.
    """

    text: str
    font: str
    offset: int
    ends_display: bool = False


class Line(NamedTuple):
    words: Sequence[Word]
    size: float
    left: float
    bottom: float

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def read_pages(pdf: pypdfium2.PdfDocument) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the offset at which it starts."""
    pages, starts, offset = [], [], 0
    for page in pdf:
        characters = page.get_textpage()
        text = characters.get_text_range()
        pages.append(list(_lines(characters, text, offset)))
        starts.append(offset)
        offset += len(text)
        characters.close()
        page.close()
    return pages, starts


def opening_text(content: bytes) -> str:
    """The text of the first pages, or nothing if the file cannot be opened."""
    try:
        with pypdfium2.PdfDocument(content) as pdf:
            numbers = range(min(OPENING_PAGES, len(pdf)))
            return " ".join(pdf[number].get_textpage().get_text_range() for number in numbers)
    except pypdfium2.PdfiumError:
        return ""


def _lines(characters: pypdfium2.PdfTextPage, text: str, offset: int) -> Iterator[Line]:
    name, matrix = ctypes.create_string_buffer(256), pdfium.FS_MATRIX()
    fonts: dict[bytes, str] = {}
    units = at = 0  # PDFium counts UTF-16 units.
    for line in re.finditer(rf"[^\r\n{BREAK}]+{BREAK}?", text):
        words, sizes, places = [], [], []
        for word in re.finditer(r"[^ \t]+", line[0]):
            letter = re.search(r"\w", word[0])
            position = line.start() + word.start() + (letter.start() if letter else 0)
            units, at = units + len(text[at:position].encode("utf-16-le", "replace")) // 2, position
            index = pdfium.FPDFText_GetCharIndexFromTextIndex(characters, units)
            name.value = b""
            pdfium.FPDFText_GetFontInfo(characters, index, name, len(name), None)
            pdfium.FPDFText_GetMatrix(characters, index, matrix)
            if name.value not in fonts:
                fonts[name.value] = _kind(name.value.decode(errors="replace"))
            words.append(Word(word[0], fonts[name.value], offset + line.start() + word.start()))
            sizes.append(pdfium.FPDFText_GetFontSize(characters, index) * abs(matrix.d))
            places.append(index)
        if words:
            x, y = ctypes.c_double(), ctypes.c_double()
            if re.fullmatch(r"\([\w.]{1,9}\)", words[-1].text) and _is_set_off(characters, places[-1], sizes[-1]):
                words[-1] = words[-1]._replace(ends_display=True)
            pdfium.FPDFText_GetCharOrigin(characters, places[0], x, y)
            yield Line(words, round(sorted(sizes)[len(sizes) // 2], 1), x.value, y.value)


def _is_set_off(characters: pypdfium2.PdfTextPage, index: int, size: float) -> bool:
    """Whether the bracket before this character stands well to the right of the word before it."""
    if index < 4:
        return False
    before = next(
        (at for at in range(index - 2, max(index - 6, -1), -1) if characters.get_text_range(at, 1).strip()), 0
    )
    return characters.get_charbox(index - 1)[0] - characters.get_charbox(before)[2] > size


def _kind(font: str) -> str:
    kinds = (("math", MATHEMATICAL), ("bold", BOLD), ("italic", ITALIC))
    return next((kind for kind, pattern in kinds if pattern.search(font)), "")


def usual_size(pages: Sequence[Sequence[Line]]) -> float:
    sizes = Counter(line.size for page in pages for line in page for _ in line.words)
    return max(sizes, key=sizes.__getitem__, default=0)


def without_running_heads(pages: Sequence[Sequence[Line]], size: float) -> list[list[Line]]:
    """A first or last line goes if it comes back on other pages, or starts or ends with its page's number."""
    edges = [(number, line) for number, page in enumerate(pages) for line in (*page[:1], *page[1:][-1:])]
    repeats = Counter(_wording(line) for _, line in edges)
    shifts = Counter(shift for number, line in edges for shift in _number_shifts(line, number))

    def is_furniture(line: Line, number: int) -> bool:
        if PAGE_NUMBER.fullmatch(line.text):
            return line.size < size * CHAPTER_SIZE
        numbered = any(shifts[shift] >= max(2, len(pages) // 4) for shift in _number_shifts(line, number))
        repeated = repeats[_wording(line)] >= min(MIN_REPEATS, max(2, len(pages))) and not line.text.endswith(".")
        return line.size <= size * 1.05 and (numbered or repeated)

    return [
        [line for row, line in enumerate(page) if not (row in (0, len(page) - 1) and is_furniture(line, number))]
        for number, page in enumerate(pages)
    ]


def _wording(line: Line) -> str:
    return " ".join(word.text for word in line.words if not PAGE_NUMBER.fullmatch(word.text))


def _number_shifts(line: Line, page: int) -> set[int]:
    ends = (line.words[0].text, line.words[-1].text)
    return {int(text) - page for text in ends if re.fullmatch("[0-9]{1,4}", text)}
