"""The files that a work reads: what it includes, its classes and packages, and its bibliographies."""

import posixpath
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial

from kg.model.document import Problem
from kg.sources.files import READ_ERRORS, SourceFile, cause_of, escapes
from kg.sources.latex.bibliographies import bibliography_items, bibtex_entries, name_entries
from kg.sources.latex.dollars import without_stray_dollars
from kg.sources.latex.expander import Expander, Primitive
from kg.sources.latex.language import language
from kg.sources.latex.letters import with_internal_names
from kg.sources.latex.packages import load_known, read_definitions
from kg.sources.latex.scanner import Handler, Scanner
from kg.sources.latex.source import WRITTEN, Snippet

# What a preamble reads from the TeX installation with \input.
PLAIN_PACKAGES = frozenset(
    {"xy", "xypic", "diagxy", "diagrams", "amssym", "amstex", "epsf", "pstricks", "tikz", "glyphtounicode", "pictex"}
)
BARE_NAME = re.compile(r"[^\s{}\\%]++")
DOCUMENT_EDGE = re.compile(r"\\(begin|end) ?\{document\}|\\[\\%]|%[^\n]*+")


@dataclass
class Files:
    """The reading of one work's files. The text of those that are `counted` already is dropped."""

    root: SourceFile
    counted: Collection[str]
    reading: list[str] = field(default_factory=list)
    scanned: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    inputs: set[str] = field(default_factory=set)
    folders: list[str] = field(default_factory=list)
    bibliographies: list[SourceFile] = field(default_factory=list)
    companions: list[tuple[str, str]] = field(default_factory=list)
    only: list[str] | None = None
    problems: list[Problem] = field(default_factory=list)

    def load(self, file: SourceFile, tex: Expander, *, is_package: bool = False) -> Snippet:
        text = file.text_in_lines()
        tex.allow_for(text)
        self.used.add(file.name)
        self.scanned.add(file.name)
        if isinstance(tex, Scanner) and not is_package:
            tex.prose.source(file.name, text)
        text = with_internal_names(text if is_package else without_stray_dollars(text), is_package=is_package)
        return Snippet(text, ((0, file.name, 0, WRITTEN),))

    def read(self, file: SourceFile, scanner: Scanner) -> None:
        snippet = self.load(file, scanner)
        if scanner.documents:  # A file that can also be typeset on its own.
            snippet = _body(snippet)
        self.reading.append(file.name)
        checkpoint = scanner.prose.checkpoint()
        try:
            scanner.scan(snippet)
        finally:
            self.reading.pop()
        self.inputs.add(file.name)
        if file.name in self.counted:
            scanner.prose.take_back(checkpoint)

    def find(self, name: str, tex: Expander) -> SourceFile | None:
        return find_included(name, self.root, tex.here()[1], *self.folders[-1:])

    def include(self, tex: Expander, *, kind: str = "input") -> None:
        tex.star()
        folder = tex.read_name() if kind == "import" else ""
        bare = None if tex.comes(("{", "\\")) else tex.take(BARE_NAME)
        name = posixpath.join(folder, bare[0] if bare else tex.read_name().strip('"'))
        written = tex.declared.files.pop(name.removesuffix(".tex"), None) if isinstance(tex, Scanner) else None
        if isinstance(tex, Scanner) and written is not None:
            for snippet in written:
                tex.scan(snippet)
        elif kind != "include" or self.only is None or name.removesuffix(".tex") in self.only:
            self._include(name, tex, kind)

    def _include(self, name: str, tex: Expander, kind: str) -> None:
        file = self.find(name, tex)
        if not file:
            if escapes(posixpath.join(posixpath.dirname(self.root.name), name)):
                tex.complain(f"\\input{{{name}}} is outside the source's folder; give the folder above instead")
            elif name.partition(".")[0] not in PLAIN_PACKAGES and not tex.in_package:
                tex.complain(f"\\input{{{name}}} is not in the source's folder")
        elif file.name in self.reading:
            tex.complain(f"\\input{{{name}}} makes a cycle: {' > '.join([*self.reading, file.name])}")
        elif file.name not in self.scanned:
            self.folders.append(
                posixpath.dirname(file.name) if kind in ("import", "subfile") else "".join(self.folders[-1:])
            )
            try:
                if isinstance(tex, Scanner) and not tex.in_math:
                    self._apart(kind, tex)
                    self.read(file, tex)
                    self._apart(kind, tex)
                else:
                    tex.push(_body(self.load(file, tex)))
            except OSError as error:
                self.problems.append(Problem(file.place, cause_of(error)))
            finally:
                self.folders.pop()

    @staticmethod
    def _apart(kind: str, scanner: Scanner) -> None:
        if kind == "include":
            scanner.end_paragraph()

    def if_exists(self, tex: Expander, *, then_read: bool = False) -> None:
        name, found, missing = tex.arguments("m m m")
        exists = self.find(tex.name(name), tex) is not None
        if exists and then_read:
            tex.push(f"\\input{{{name.text}}}")
        tex.decisions += 1
        tex.push(found if exists else missing)

    def include_only(self, scanner: Scanner) -> None:
        self.only = [name.strip().removesuffix(".tex") for name in scanner.read_name().split(",")]

    def use(self, suffix: str, scanner: Scanner) -> None:
        """A class or some packages: what we know of each, or else its file, if the work has that."""
        given, names, _ = (scanner.name(each) for each in scanner.arguments("O{} m O{}"))
        options = [option.strip() for option in given.split(",")]
        if suffix == ".cls":
            scanner.packages.setdefault("", options)
        for name in filter(None, map(str.strip, names.split(","))):
            file = self.find(name + suffix, scanner)
            if file:
                self.used.add(file.name)
            if name in scanner.packages:
                continue
            scanner.packages[name] = scanner.packages[" "] = options
            if name == "subfiles" and suffix == ".cls":
                file = self.find(given, scanner)
            if not load_known(scanner, name) and file and file.name not in self.scanned:
                self._read_package(file, scanner)

    def _read_package(self, file: SourceFile, scanner: Scanner) -> None:
        allowance = scanner.allowance
        try:
            snippet = self.load(file, scanner, is_package=file.suffix in (".sty", ".cls"))
            if beginning := _edge("begin", snippet.text) if file.suffix == ".tex" else None:
                self.used.discard(file.name)
                snippet = snippet.part(0, beginning.start())
            read_definitions(scanner, snippet)
        except READ_ERRORS as error:
            scanner.allowance = allowance
            self.problems.append(Problem(file.place, cause_of(error)))

    def bibliography(self, scanner: Scanner) -> None:
        for name in map(str.strip, scanner.name(scanner.arguments("o m")[1]).split(",")):
            if file := self.find(name.removesuffix(".bib") + ".bib", scanner):
                self.used.add(file.name)
                self.bibliographies.append(file)
        scanner.prose.part_words()

    def companion(self, scanner: Scanner) -> None:
        prefix, _, name, _ = scanner.option(), scanner.option(), scanner.read_name(), scanner.option()
        self.companions.append((prefix.text.strip() if prefix else "", posixpath.normpath(self.root.name_beside(name))))

    def name_citations(self, scanner: Scanner) -> None:
        """By authors and year where the `.bib` is there, and otherwise as the `.bbl` that BibTeX made has them."""
        made = self.root.find(posixpath.splitext(self.root.name)[0] + ".bbl")
        cited = scanner.metadata.get("cited", ())
        for file in (*self.bibliographies, *filter(None, [made])):
            self.used.add(file.name)
            try:
                text = file.text() if cited else ""
                scanner.allow_for(text)
                name_entries(scanner, bibliography_items(text) if file is made else bibtex_entries(text, cited))
            except READ_ERRORS as error:
                self.problems.append(Problem(file.place, cause_of(error)))

    def scanner(self) -> Scanner:
        known = language()
        commands: dict[str, Handler] = {
            **known.commands,
            **dict.fromkeys(("usepackage", "RequirePackage"), partial(self.use, ".sty")),
            **dict.fromkeys(
                ("documentclass", "documentstyle", "LoadClass", "LoadClassWithOptions"), partial(self.use, ".cls")
            ),
            **dict.fromkeys(("bibliography", "addbibresource"), self.bibliography),
            "externaldocument": self.companion,
            "includeonly": self.include_only,
        }
        reading: dict[str, Primitive] = {
            **{kind: partial(self.include, kind=kind) for kind in ("input", "include", "subfile")},
            **dict.fromkeys(("import", "subimport", "inputfrom", "subinputfrom"), partial(self.include, kind="import")),
            "IfFileExists": self.if_exists,
            "InputIfFileExists": partial(self.if_exists, then_read=True),
        }
        vocabulary = known.vocabulary._replace(
            actions={**known.vocabulary.actions, **reading}, primitives=known.vocabulary.primitives.union(reading)
        )
        return Scanner(known._replace(commands=commands, vocabulary=vocabulary))


def _body(file: Snippet) -> Snippet:
    beginning, ending = _edge("begin", file.text), _edge("end", file.text)
    return file.part(beginning.end(), ending.start() if ending else len(file.text)) if beginning else file


def _edge(which: str, text: str) -> re.Match[str] | None:
    edges = DOCUMENT_EDGE.finditer(text) if "{document}" in text else ()
    return next((edge for edge in edges if edge[1] == which), None)


def find_included(name: str, root: SourceFile, includer: str, *others: str) -> SourceFile | None:
    """TeX looks beside the main file; `\\subfile` and `\\subimport` beside the file that names it."""
    folders = dict.fromkeys((*filter(None, others), *map(posixpath.dirname, (root.name, includer))))
    found = (root.find(posixpath.join(folder, name + suffix)) for folder in folders for suffix in (".tex", ""))
    return next(filter(None, found), None)
