"""Plain text: one text a file, or one a line."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from extractors.errors import MathkgError
from kg.model.document import Document, Lines, Problem
from kg.sources.fields import clean_field
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions
from kg.sources.sections import documents
from kg.sources.steps import Unread, unread
from kg.sources.tidying import fingerprint

# Hard-wrapped prose ends about a fifth of its lines with a full stop; a list of texts nearly all of them.
MIN_WHOLE_LINES = 0.6
MAX_BLANK_LINES = 0.05
# A file with fewer lines may as well be one text with a paragraph a line.
SAMPLE_LINES = 100


def read_text(file: SourceFile, options: ReadOptions) -> Iterator[Unread | Problem]:
    sample = list(islice(file.lines(), SAMPLE_LINES))
    if len(sample) == SAMPLE_LINES and are_whole_texts(sample):
        yield from read_lines(file, options)
    else:
        yield unread(file.place, partial(_text, file.text(), file.name))


def _text(text: str, file: str) -> list[Document]:
    body = clean_field(text, file)._replace(lines=(Lines.of(file, text),))
    if not (found := list(documents(Document(file, ""), body))):
        raise MathkgError("holds no text")
    return found


def read_lines(file: SourceFile, options: ReadOptions) -> Iterator[Unread | Problem]:
    offset = 0
    for number, line in enumerate(file.lines(), 1):
        if text := line.rstrip():
            yield unread(f"{file.place}:{number}", partial(_line, text, file.name, offset, number))
        offset += len(line)


def _line(text: str, file: str, offset: int, number: int) -> Iterator[Document]:
    body = clean_field(text, file, offset)._replace(lines=(Lines(file, (offset,), number),))
    return documents(Document(f"{file}#{fingerprint(text)}", ""), body)


def are_whole_texts(lines: Sequence[str]) -> bool:
    """Whether each line seems to be a text of its own."""
    ends = [line.strip().rstrip("$\"”')")[-1:] for line in lines]
    whole = sum(end in (".", "?", "!") for end in ends)
    return whole >= MIN_WHOLE_LINES * len(ends) and ends.count("") <= MAX_BLANK_LINES * len(ends)
