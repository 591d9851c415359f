"""One LaTeX work: its main file with the files that it includes. What it gives depends on those files alone."""

import gc
import posixpath
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from kg.model.document import Document, Problem
from kg.sources.authors import split_authors
from kg.sources.files import SourceFile
from kg.sources.identifiers import url_of
from kg.sources.latex.inputs import Files
from kg.sources.options import ReadOptions
from kg.sources.pointers import Lookup, resolved
from kg.sources.prose import Prose
from kg.sources.sections import KEYWORDS, documents, keywords_in
from kg.sources.values import iso_date

OPENING_PIECES = 60


class Facts(NamedTuple):
    """What a work shows of its folder.

    `companions` are the prefix of their labels and the name, without its suffix, of each work that it refers to.
    `files` are the names of all that it used, `inputs` those whose text it has, and `pictures` the names of its
    pictures, without their suffixes. `opening` is its first prose.
    """

    companions: tuple[tuple[str, str], ...]
    files: frozenset[str]
    inputs: frozenset[str]
    pictures: frozenset[str]
    opening: str


class Reading(NamedTuple):
    """A work before its references are resolved."""

    about: Document
    prose: Prose
    facts: Facts
    problems: tuple[Problem, ...]

    def documents(self, elsewhere: Lookup | None) -> Iterator[Document | Problem]:
        with _without_collections():
            found = list(documents(self.about, self.prose.finish(elsewhere)))
        return chain(self.problems, found)


@contextmanager
def _without_collections() -> Iterator[None]:
    """A book makes millions of small records, and searching them for garbage would be an eighth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collections()
def read_work(root: SourceFile, counted: Collection[str] = ()) -> Reading:
    """`counted` are the names of the files whose text another work has given already."""
    files = Files(root, counted)
    scanner = files.scanner()
    files.read(root, scanner)
    scanner.ended = False
    scanner.close_groups(0)
    scanner.end_paragraph()
    files.name_citations(scanner)
    complaints = [Problem((root.find(file) or root).place, cause) for file, cause in scanner.complaints]
    about = _about(root, scanner.metadata)
    if about.abstract:
        about = replace(about, abstract=resolved(about.abstract, scanner.prose.anchors().get))
    pictures = frozenset(posixpath.splitext(name)[0] for name in scanner.pictures)
    opening = scanner.prose.opening(OPENING_PIECES)
    facts = Facts(tuple(files.companions), frozenset(files.used), frozenset(files.inputs), pictures, opening)
    return Reading(about, scanner.prose, facts, (*files.problems, *complaints))


def read_latex(file: SourceFile, options: ReadOptions) -> Iterator[Document | Problem]:
    yield from read_work(file).documents(None)


def _about(file: SourceFile, metadata: dict[str, list[str]]) -> Document:
    title, date, entry, abstract = (metadata.get(name, [""])[0] for name in ("title", "date", "planetmath", "abstract"))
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
