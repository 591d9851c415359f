"""LaTeX files as documents: each work with the files that it includes, and each of those once."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from kg.model.document import Document, Problem
from kg.sources.authors import split_authors
from kg.sources.cutting import without
from kg.sources.files import READ_ERRORS, SourceFile, cause_of, escapes
from kg.sources.identifiers import url_of
from kg.sources.latex.commands import COMMANDS
from kg.sources.latex.cursor import Cursor
from kg.sources.latex.formulas import without_stray_dollars
from kg.sources.latex.scanner import Handler, Scanner
from kg.sources.options import ReadOptions
from kg.sources.prose import REFERENCE
from kg.sources.sections import KEYWORDS, documents, keywords_in
from kg.sources.values import iso_date

INCLUDES = ("input", "include", "subfile")
# What a preamble reads from the TeX installation with \input.
PLAIN_PACKAGES = frozenset({"xy", "xypic", "diagxy", "diagrams", "amssym", "amstex", "epsf", "pstricks", "tikz"})
INCLUSION = re.compile(rf"%.*|\\(?:{'|'.join(INCLUDES)})\b\s*+\{{?([^{{}}\s%]++)|\\.")
NUMBERED_PLACE = re.compile(rf", [A-Z][a-z]++ \(?{re.escape(REFERENCE)}")
# It does not take in the first word of a sentence.
TITLE = re.compile(r"(?<![.\n] )(?<![\w\n-])[A-ZÉ][\w-]++(?:(?: (?:of|on|and|over|the))*+ [A-ZÉ][\w-]++)*+\Z")
BARE_NAME = re.compile(r"[^\s{}\\%]++")


@dataclass
class Work:
    """`used` is shared by the works of one folder: the files whose text has been counted, or that are not prose."""

    root: SourceFile
    used: set[str]
    reading: list[str] = field(default_factory=list)
    scanned: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)

    def read(self, file: SourceFile, scanner: Scanner, depth: int, *, for_macros: bool = False) -> None:
        text = without_stray_dollars(file.text_in_lines())
        scanner.macros.allow_for(text)
        cursor = Cursor(text, file.name, depth=depth)
        is_counted = file.identity in self.used
        self.used.add(file.identity)
        self.scanned.add(file.name)
        self.reading.append(file.name)
        try:
            (scanner.plain if for_macros or is_counted else scanner.scan)(cursor)
        finally:
            self.reading.pop()

    def include(self, scanner: Scanner, cursor: Cursor, *, with_folder: bool = False) -> None:
        folder = cursor.argument() if with_folder else ""
        bare = None if cursor.comes("{") else cursor.take(BARE_NAME)
        name = bare[0] if bare else cursor.argument().strip().strip('"')
        name = posixpath.join(folder, scanner.plain(cursor.inner(name)) if "\\" in name else name)
        file = find_included(name, self.root, cursor.file)
        if not file:
            if escapes(posixpath.join(posixpath.dirname(self.root.name), name)):
                self._report(cursor, f"\\input{{{name}}} is outside the source's folder; give the folder above instead")
            elif name.partition(".")[0] not in PLAIN_PACKAGES:
                self._report(cursor, f"\\input{{{name}}} is not in the source's folder")
        elif file.name in self.reading:
            self._report(cursor, f"\\input{{{name}}} makes a cycle: {' > '.join([*self.reading, file.name])}")
        elif file.name not in self.scanned:
            try:
                self.read(file, scanner, cursor.depth + 1)
            except OSError as error:
                self.problems.append(Problem(file.place, cause_of(error)))

    def use_packages(self, scanner: Scanner, cursor: Cursor) -> None:
        cursor.option()
        for name in cursor.argument().split(","):
            file = find_included(f"{name.strip()}.sty", self.root, cursor.file)
            if file and file.name not in self.scanned:
                try:
                    self.read(file, scanner, cursor.depth + 1, for_macros=True)
                except READ_ERRORS as error:
                    self.problems.append(Problem(file.place, cause_of(error)))
        cursor.option()

    def attach(self, suffix: str, scanner: Scanner, cursor: Cursor) -> None:
        """A work's bibliography and pictures are no documents of their own."""
        cursor.option()
        for name in map(str.strip, cursor.argument().split(",")):
            if file := find_included(name.removesuffix(suffix) + suffix, self.root, cursor.file):
                self.used.add(file.identity)
        scanner.prose.part_words()

    def commands(self) -> dict[str, Handler]:
        return {
            **COMMANDS,
            **dict.fromkeys(INCLUDES, self.include),
            **dict.fromkeys(("import", "subimport"), partial(self.include, with_folder=True)),
            **dict.fromkeys(("usepackage", "RequirePackage"), self.use_packages),
            **dict.fromkeys(("bibliography", "addbibresource"), partial(self.attach, ".bib")),
            "includegraphics": partial(self.attach, ".pdf"),
        }

    def _report(self, cursor: Cursor, cause: str) -> None:
        file = self.root.find(cursor.file) or self.root
        self.problems.append(Problem(file.place, cause))


def find_included(name: str, root: SourceFile, includer: str) -> SourceFile | None:
    """TeX looks beside the main file; `\\subfile` and `\\subimport` beside the file that names it."""
    folders = dict.fromkeys(map(posixpath.dirname, (root.name, includer)))
    found = (root.find(posixpath.join(folder, name + suffix)) for folder in folders for suffix in (".tex", ""))
    return next(filter(None, found), None)


def main_files_first(files: Sequence[SourceFile]) -> list[SourceFile]:
    """Files that another includes come last, so that each is met within its work."""
    included, complete = set(), set()
    for file in files if len(files) > 1 else ():
        try:
            text = file.text()
        except READ_ERRORS:
            continue  # Reported when the file is read.
        if "\\begin{document}" in text:
            complete.add(file.identity)
        lines = re.findall(rf"(?m)^.*?\\(?:{'|'.join(INCLUDES)})\b.*", text)
        for name in filter(None, INCLUSION.findall("\n".join(lines))):
            if found := find_included(name, file, file.name):
                included.add(found.identity)
    return sorted(files, key=lambda file: (file.identity in included, file.identity not in complete))


def read_latex(file: SourceFile, options: ReadOptions, used: set[str] | None = None) -> Iterator[Document | Problem]:
    work = Work(file, set() if used is None else used)
    scanner = Scanner(work.commands())
    work.read(file, scanner, 0)
    scanner.end_paragraph()
    yield from work.problems
    for name in scanner.macros.recursive:
        yield Problem(file.place, f"the macro \\{name} is recursive, and was expanded only once")
    body = scanner.prose.finish()
    about = _about(file, scanner.metadata, scanner.abstract)
    if "companions" in scanner.metadata:
        body = without(body, list(_companion_titles(body.text)), " ")
    yield from documents(about, body)


def _companion_titles(text: str) -> Iterator[tuple[int, int]]:
    """A work that refers to other volumes names them: the "Sheaves on Spaces" of "Sheaves on Spaces, Lemma 3"."""
    for reference in NUMBERED_PLACE.finditer(text):
        if title := TITLE.search(text, max(reference.start() - 80, 0), reference.start()):
            yield title.start(), reference.start() + 1


def _about(file: SourceFile, metadata: dict[str, list[str]], abstract: str) -> Document:
    title, date, entry = (metadata.get(name, [""])[0] for name in ("title", "date", "planetmath"))
    keywords = [keyword for line in metadata.get("keywords", ()) for keyword in keywords_in(line)]
    archive = re.sub(r"(?:\.tar|\.tgz|\.gz|\.zip)+$", "", file.name.split("/")[0])
    return Document(
        id=f"https://planetmath.org/{entry}" if entry else url_of(archive) or file.name,
        body="",
        title=title,
        authors=tuple(name for line in metadata.get("authors", ()) for name in split_authors(line)),
        keywords=(title, *metadata.get("terms", ())) if entry else tuple(keywords),
        abstract=KEYWORDS.sub("", abstract),
        date=iso_date(date),
    )
