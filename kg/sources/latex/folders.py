"""The LaTeX of a folder: each work, with references between them, and one line on the files that are passed over."""

import pickle
import posixpath
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kg.model.display import counted
from kg.model.document import Document, Problem
from kg.sources.files import READ_ERRORS, SourceFile, cause_of
from kg.sources.latex.projects import BY_PRODUCT, MAIN_NAME, Choice, choose, has_aside_word, nearest, stem
from kg.sources.latex.works import Reading, read_work
from kg.sources.pointers import Anchor

NAMES_SHOWN = 5
# A PDF is a work's own if its first pages have this share of the phrases that the work opens with.
MIN_SHARED_PHRASES = 0.4
OPENING_PIECES = 60

Results = tuple[SourceFile, Iterator[Document | Problem]]


@dataclass
class Folder:
    """Read the results of `works`, and then call `others` and `report`. Files `named` by the user are all read."""

    files: Sequence[SourceFile]
    named: bool
    used: set[str] = field(default_factory=set)
    passed_over: list[SourceFile] = field(default_factory=list)
    pictures: set[str] = field(default_factory=set)
    openings: list[set[tuple[str, ...]]] = field(default_factory=list)
    # For each folder with works: whether each is a project, and not a lone file among others.
    homes: dict[str, list[bool]] = field(default_factory=dict)
    mains: list[SourceFile] = field(default_factory=list)

    @cached_property
    def has_pdfs(self) -> bool:
        return not self.named and any(file.suffix == ".pdf" for file in self.files)

    def works(self, tex: Sequence[SourceFile]) -> Iterator[Results]:
        """Works that refer to others wait on disk, until the labels of all are known."""
        choice = choose(tex, all_wanted=self.named)
        tables: dict[str, dict[str, Anchor]] = {}
        waiting: list[SourceFile] = []
        with tempfile.TemporaryFile() as spool:
            for file, reading in self._readings(choice):
                if isinstance(reading, Problem):
                    yield file, iter([reading])
                    continue
                if choice.has_companions:
                    tables[posixpath.splitext(file.name)[0]] = reading.labels()
                if reading.companions:
                    pickle.dump(reading, spool)
                    waiting.append(file)
                else:
                    yield file, _results(reading, {})
            spool.seek(0)
            for file in waiting:
                yield file, _results(pickle.load(spool), tables)

    def _readings(self, choice: Choice) -> Iterator[tuple[SourceFile, Reading | Problem]]:
        for work in choice.works:
            if work.file.identity not in self.used:
                yield work.file, (reading := self._read(work.file))
                has_parts = isinstance(reading, Reading) and (len(reading.files) > 1 or bool(reading.pictures))
                self.homes.setdefault(work.folder, []).append(has_parts or bool(MAIN_NAME.fullmatch(stem(work.file))))
                self.mains.append(work.file)
        self.passed_over += [file for file in choice.set_aside if file.identity not in self.used]
        for file in self.passed_over:
            if (home := nearest(file.name, self.homes)) is not None and len(self.homes[home]) == 1:
                self.homes[home] = [True]
        for file in choice.fragments:
            if file.identity in self.used or stem(file) in self.pictures:
                self.used.add(file.identity)
            elif not self.named and self.mains and (any(self._home(file)) or has_aside_word(file.name)):
                self.passed_over.append(file)
            else:
                yield file, self._read(file)

    def _read(self, file: SourceFile) -> Reading | Problem:
        try:
            reading = read_work(file, self.used)
        except READ_ERRORS as error:
            self.used.add(file.identity)
            return Problem(file.place, cause_of(error))
        self.used |= reading.files
        self.pictures |= reading.pictures
        if self.has_pdfs:
            self.openings.append(_phrases(reading.prose.opening(OPENING_PIECES)))
        return reading

    def _home(self, file: SourceFile) -> list[bool]:
        home = nearest(file.name, self.homes)
        return [] if home is None else self.homes[home]

    def others(self, tex: Sequence[SourceFile]) -> list[SourceFile]:
        """The files to read besides the LaTeX."""
        names, stems = {file.name for file in tex}, {posixpath.splitext(file.name)[0] for file in tex}
        wanted = []
        for file in (file for file in self.files if file.name not in names):
            is_pdf = file.suffix == ".pdf"
            if self.named:
                wanted.append(file)
            elif file.identity in self.used or (stem(file) in self.pictures and file.suffix in _PICTURES):
                continue
            elif self._is_beside(file) or (is_pdf and (file.name[:-4] in stems or self._is_compiled(file))):
                self.passed_over.append(file)
            else:
                wanted.append(file)
        return wanted

    def _is_beside(self, file: SourceFile) -> bool:
        is_aside = 0 < len(self.mains) <= 3 and has_aside_word(file.name)
        return self._home(file) == [True] or is_aside or BY_PRODUCT.fullmatch(file.name) is not None

    def _is_compiled(self, file: SourceFile) -> bool:
        from kg.sources.pdf.layout import opening_text

        try:
            printed = _phrases(opening_text(file.content()))
        except READ_ERRORS:
            return False
        return any(len(opening & printed) > MIN_SHARED_PHRASES * len(opening) for opening in self.openings)

    def report(self) -> Iterator[Problem]:
        """One line on all that was passed over, if anything was."""
        if not self.passed_over:
            return
        files = sorted(
            self.passed_over, key=lambda file: (bool(BY_PRODUCT.fullmatch(file.name)), file.name.count("/"), file.name)
        )
        more = f" and {len(files) - NAMES_SHOWN:,} more" * (len(files) > NAMES_SHOWN)
        work = self.mains[0].name if len(self.mains) == 1 else "the LaTeX works there"
        yield Problem(
            files[0].place.removesuffix(files[0].name).rstrip("/") or posixpath.dirname(files[0].place) or ".",
            f"passed over {counted(len(files), 'file')} that {'is' if len(files) == 1 else 'are'} no part of {work}: "
            f"{', '.join(file.name for file in files[:NAMES_SHOWN])}{more}. To read one, name it as a source",
        )


_PICTURES = (".pdf", ".png", ".jpg", ".jpeg", ".eps", ".svg")


def _results(reading: Reading, tables: dict[str, dict[str, Anchor]]) -> Iterator[Document | Problem]:
    yield from reading.problems
    yield from reading.documents(tables)


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z]{2,}", re.sub(r"\$[^$]*+\$", " ", text).lower())
    return set(zip(words, words[1:], words[2:], strict=False))
