"""The LaTeX of a folder: each work, with references between them, and one line on the files that are passed over."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from kg.model.display import counted
from kg.model.document import Problem
from kg.sources.files import READ_ERRORS, SourceFile
from kg.sources.latex.projects import BY_PRODUCT, MAIN_NAME, Candidate, Choice, choose, has_aside_word, nearest, stem
from kg.sources.latex.works import read_work
from kg.sources.open_works import Opened, Outlook, open_all, opening
from kg.sources.options import ReadOptions
from kg.sources.pointers import Anchor, Lookup
from kg.sources.steps import Perform, Step
from kg.store.shelf import Shelf

NAMES_SHOWN = 5
# A PDF is a work's own if its first pages have this share of the phrases that the work opens with.
MIN_SHARED_PHRASES = 0.4


@dataclass
class Folder:
    """Take the steps of `works`, and then call `others` and `report`. Files `named` by the user are all read."""

    files: Sequence[SourceFile]
    named: bool
    options: ReadOptions
    perform: Perform
    shelve: Shelf
    used: set[str] = field(default_factory=set)
    passed_over: list[SourceFile] = field(default_factory=list)
    pictures: set[str] = field(default_factory=set)
    openings: list[set[tuple[str, ...]]] = field(default_factory=list)
    # For each folder with works: whether each is a project, and not a lone file among others.
    homes: dict[str, list[bool]] = field(default_factory=dict)
    mains: list[SourceFile] = field(default_factory=list)
    # The files that the works under way will probably have used.
    foreseen: set[str] = field(default_factory=set)

    @cached_property
    def has_pdfs(self) -> bool:
        return not self.named and any(file.suffix == ".pdf" for file in self.files)

    def works(self, tex: Sequence[SourceFile]) -> Iterator[Step | Problem]:
        """Works that refer to others wait until the labels of all are known."""
        choice = choose(tex, self.perform, all_wanted=self.named)
        outlooks: dict[str, Outlook] = {}
        elsewhere, waiting = partial(_in_companions, outlooks), []
        for work in self._opened(choice):
            if isinstance(work.outlook, Outlook) and choice.has_companions:
                outlooks[posixpath.splitext(work.file.name)[0]] = work.outlook
            if isinstance(work.outlook, Outlook) and work.outlook.facts.companions:
                waiting.append(work)
            else:
                yield work.finishing(elsewhere, self.options)
        yield from (work.finishing(elsewhere, self.options) for work in waiting)

    def _opened(self, choice: Choice) -> Iterator[Opened]:
        for work in self._open(choice.works, lambda file: file.identity not in self.used):
            yield work
            facts = work.outlook.facts if isinstance(work.outlook, Outlook) else None
            is_project = bool(facts and (len(facts.files) > 1 or facts.pictures)) or MAIN_NAME.fullmatch(
                stem(work.file)
            )
            self.homes.setdefault(posixpath.dirname(work.file.name), []).append(bool(is_project))
            self.mains.append(work.file)
        self.passed_over += [file for file in choice.set_aside if file.identity not in self.used]
        for file in self.passed_over:
            if (home := nearest(file.name, self.homes)) is not None and len(self.homes[home]) == 1:
                self.homes[home] = [True]
        yield from self._open(choice.fragments, lambda file: not (self._is_part(file) or self._is_stray(file)))
        self.passed_over += [each.file for each in choice.fragments if not self._is_part(each.file)]

    def _is_part(self, file: SourceFile) -> bool:
        return file.identity in self.used or stem(file) in self.pictures

    def _is_stray(self, file: SourceFile) -> bool:
        return not self.named and bool(self.mains) and (any(self._home(file)) or has_aside_word(file.name))

    def _open(self, candidates: Iterable[Candidate], is_wanted: Callable[[SourceFile], bool]) -> Iterator[Opened]:
        """Each depends on which files the earlier ones used. So that none need wait, that is foreseen and checked."""
        openings = (self._opening(each) for each in candidates if is_wanted(each.file))
        for work in open_all(openings, self.perform, self.shelve):
            if is_wanted(work.file):
                yield self._checked(work) if isinstance(work.outlook, Outlook) else work
                self.used.add(work.file.identity)

    def _opening(self, work: Candidate) -> Step:
        parts = {part.file.name: part.file.identity for part in work.parts[1:]}
        given = sorted(name for name, identity in parts.items() if identity in self.foreseen)
        self.foreseen.update([work.file.identity, *parts.values()])
        return opening(read_work, work.file, given, likely=work.likely)

    def _checked(self, work: Opened) -> Opened:
        assert isinstance(work.outlook, Outlook)
        facts, (_, (foreseen,)) = work.outlook.facts, work.step.arguments
        identities = {name: file.identity for name in facts.files if (file := work.file.find(name))}
        given = sorted(name for name in facts.inputs if identities.get(name) in self.used)
        if set(given) != facts.inputs.intersection(foreseen):
            again = opening(read_work, work.file, given, likely=sorted(facts.files))
            (work,) = open_all([again], self.perform, self.shelve)
        self.used.update(identities.values())
        self.pictures |= facts.pictures
        if self.has_pdfs:
            self.openings.append(_phrases(facts.opening))
        return work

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


def _in_companions(outlooks: Mapping[str, Outlook], own: Outlook) -> Lookup:
    """`outlooks` are by the names of the works' main files. The longest prefix that fits a label is tried first."""
    by_prefix: dict[str, list[Outlook]] = {}
    for prefix, name in own.facts.companions:
        if name in outlooks:
            by_prefix.setdefault(prefix, []).append(outlooks[name])
    lengths = sorted(set(map(len, by_prefix)), reverse=True)

    def find(label: str) -> Anchor | None:
        for length in lengths:
            for other in by_prefix.get(label[:length], ()):
                if (bare := label[length:]) in other.anchors:
                    return other.anchors[bare] if other.id == own.id else other.exported(bare)
        return None

    return find


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z]{2,}", re.sub(r"\$[^$]*+\$", " ", text).lower())
    return set(zip(words, words[1:], words[2:], strict=False))
