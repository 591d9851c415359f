"""Plain text: one text a file, or one a line."""

from collections.abc import Iterator, Sequence
from itertools import islice

from extractors.errors import MathkgError
from kg.model.document import Document, Lines, Problem
from kg.sources.fields import clean_field
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions
from kg.sources.sections import documents
from kg.sources.tidying import fingerprint

# Hard-wrapped prose ends about a fifth of its lines with a full stop; a list of texts nearly all of them.
MIN_WHOLE_LINES = 0.6
MAX_BLANK_LINES = 0.05
# A file with fewer lines may as well be one text with a paragraph a line.
SAMPLE_LINES = 100


def read_text(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    sample = list(islice(file.lines(), SAMPLE_LINES))
    if len(sample) == SAMPLE_LINES and are_whole_texts(sample):
        yield from read_lines(file, options)
    elif (text := file.text()).strip():
        lines = (Lines.of(file.name, text),)
        yield from documents(Document(file.name, ""), clean_field(text, file.name)._replace(lines=lines))


def read_lines(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    offset = 0
    for number, line in enumerate(file.lines(), 1):
        if text := line.rstrip():
            try:
                body = clean_field(text, file.name, offset)._replace(lines=(Lines(file.name, (offset,), number),))
                yield from documents(Document(f"{file.name}#{fingerprint(text)}", ""), body)
            except MathkgError as error:
                yield Problem(f"{file.place}:{number}", str(error))
        offset += len(line)


def are_whole_texts(lines: Sequence[str]) -> bool:
    """Whether each line seems to be a text of its own."""
    ends = [line.strip().rstrip("$\"”')")[-1:] for line in lines]
    whole = sum(end in (".", "?", "!") for end in ends)
    return whole >= MIN_WHOLE_LINES * len(ends) and ends.count("") <= MAX_BLANK_LINES * len(ends)
