"""Which of a folder's LaTeX files are works, and which files only lie beside them.

Authors keep old drafts, cut sections and letters with a paper. Graphs get published, so a file in doubt is passed over.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kg.sources.files import READ_ERRORS, SourceFile
from kg.sources.latex.inputs import find_included
from kg.sources.steps import Perform, Step

# Two files are versions of one work if the smaller shares this much of its long lines with the other.
MIN_SHARED = 0.5
LONG_LINE = 40
# Among more works than this in one folder, "response" or "old" in a name is a word of its subject.
FEW = 3
MAIN_NAME = re.compile(r"(?i)main|ms|master|root|paper|article|manuscript|thesis|book|print|.*[-_]main|main[-_].*")
ASIDE = re.compile(
    r"(?i)old\d*|older|archived?|attic|backups?|bak|copy|conflicted|depr[ei]cated|obsolete|unused|cut|cuts|trash|junk"
    r"|scratch|tmp|temp|drafts?|templates?|samples?|skeleton|snippets?|diff|latexdiff|cover|coverletter|letters?"
    r"|responses?|reply|replies|rebuttal|referees?|reviews?|reviewers?|todo|talks?|slides|poster|orig|prev|previous"
)
ASIDE_CLASSES = frozenset({"letter", "scrlttr2", "lettre", "moderncv", "beamer", "tikzposter", "a0poster"})
PART_CLASSES = frozenset({"subfiles", "standalone"})
BY_PRODUCT = re.compile(
    r"(?i).*\.(?:aux|bbl|blg|bcf|bst|cls|clo|sty|def|log|out|toc|lof|lot|idx|ind|ilg|fls|fdb_latexmk|synctex(?:\.gz)?|dvi"
    r"|nav|snm|run\.xml|eps|ps|png|jpe?g|svg|tikz|bak|tex~)|(?:.*/)?(?:\d*readme|copying|licen[cs]e|makefile|latexmkrc)(?:\.\w+)?"
)
_SUPPORT_SUFFIXES = (".sty", ".cls", ".bib", ".bbl")
_COMMANDS = re.compile(
    r"\\(?:(?:input|include|subfile)\b\s*+\{?(?P<file>[^{}\s%]++)|(?:sub)?import\*?\{(?P<folder>[^{}]*+)\}\{(?P<imported>[^{}]++)\}"
    r"|document(?:class|style)\s*+(?:\[[^\]]*+\])?\s*+\{(?P<class>[^{}]++)\}|(?P<document>begin ?\{document\})"
    r"|(?:usepackage|RequirePackage|bibliography|addbibresource)\s*+(?:\[[^\]]*+\])?\s*+\{(?P<support>[^{}]++)\}"
    r"|(?P<titled>(?:pm)?title)\s*+[\[{])"
)


class Survey(NamedTuple):
    """What a file shows at a glance, outside its comments. `support` are the packages and bibliographies it names."""

    file: SourceFile
    size: int = 0
    includes: tuple[str, ...] = ()
    support: tuple[str, ...] = ()
    document_class: str = ""
    is_complete: bool = False
    is_titled: bool = False
    has_companions: bool = False


class Candidate(NamedTuple):
    """A main file, with all that it includes."""

    file: SourceFile
    parts: tuple[Survey, ...]

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.file.name)

    @property
    def likely(self) -> list[str]:
        """Names that its reading may look for."""
        named = {stem(self.file), *(name for part in self.parts for name in (*part.support, part.document_class))}
        beside = (self.file.name_beside(name + suffix) for name in sorted(named - {""}) for suffix in _SUPPORT_SUFFIXES)
        return [*(part.file.name for part in self.parts), *beside]

    @property
    def is_titled(self) -> bool:
        return any(part.is_titled for part in self.parts)

    @property
    def is_project(self) -> bool:
        return len(self.parts) > 1 or MAIN_NAME.fullmatch(stem(self.file)) is not None


class Choice(NamedTuple):
    """`fragments` are no whole documents, or are included by one; those that others include come last."""

    works: list[Candidate]
    set_aside: list[SourceFile]
    fragments: list[Candidate]
    has_companions: bool = False


def stem(file: SourceFile) -> str:
    return posixpath.splitext(posixpath.basename(file.name))[0]


def has_aside_word(name: str) -> bool:
    return any(map(ASIDE.fullmatch, re.findall(r"[A-Z]?[a-z]+\d*|[A-Z]+", name)))


def choose(files: Sequence[SourceFile], perform: Perform, *, all_wanted: bool) -> Choice:
    """With `all_wanted`, as when the user names the files, none is set aside."""
    glances = zip(files, perform(Step(_glance, file) for file in files), strict=True)
    surveys = {file.identity: Survey(file, *done.value) for file, done in glances}
    gathered = [Candidate(survey.file, tuple(_parts(survey, surveys))) for survey in list(surveys.values())]
    if len(files) == 1 and all_wanted:
        return Choice([], [], gathered)
    included = {part.file.identity for each in gathered for part in each.parts[1:]}
    mains = [
        each
        for each in gathered
        if each.file.identity not in included
        and any(part.is_complete for part in each.parts)
        and each.parts[0].document_class not in PART_CLASSES
    ]
    works = mains if all_wanted else _without_satellites(_without_versions(_without_asides(mains)))
    whole, kept = {each.file.name for each in mains}, {each.file.name for each in works}
    return Choice(
        [each for each in mains if each.file.name in kept],
        [each.file for each in mains if each.file.name not in kept],
        sorted(
            (each for each in gathered if each.file.name not in whole), key=lambda each: each.file.identity in included
        ),
        any(survey.has_companions for survey in surveys.values()),
    )


def _glance(file: SourceFile) -> tuple:
    """The other fields of its `Survey`."""
    try:
        text = file.text()
    except READ_ERRORS:
        return ()  # Reported when the file is read.
    found = [
        match
        for match in _COMMANDS.finditer(text)
        if not re.search(
            r"(?<!\\)%", text[text.rfind("\n", max(match.start() - 999, 0), match.start()) + 1 : match.start()][-999:]
        )
    ]
    return (
        len(text),
        tuple(
            each["file"] or posixpath.join(each["folder"], each["imported"])
            for each in found
            if each["file"] or each["imported"]
        ),
        tuple(
            name.strip().removesuffix(".bib")
            for each in found
            if each["support"]
            for name in each["support"].split(",")
        ),
        next((each["class"] for each in found if each["class"]), ""),
        any(each["document"] for each in found),
        any(each["titled"] for each in found),
        "\\externaldocument" in text,
    )


def _parts(root: Survey, surveys: dict[str, Survey]) -> Iterator[Survey]:
    waiting, seen = [root], {root.file.identity}
    while waiting:
        yield (survey := waiting.pop())
        for name in survey.includes:
            if (file := find_included(name, root.file, survey.file.name)) and (identity := file.identity) not in seen:
                seen.add(identity)
                waiting.append(surveys.get(identity) or surveys.setdefault(identity, Survey(file, *_glance(file))))


def _by_folder(mains: Sequence[Candidate]) -> dict[str, list[Candidate]]:
    folders: dict[str, list[Candidate]] = {}
    for main in mains:
        folders.setdefault(main.folder, []).append(main)
    return folders


def nearest(name: str, folders: Mapping[str, object]) -> str | None:
    """The innermost of these folders that holds a file."""
    while name:
        if (name := posixpath.dirname(name)) in folders:
            return name
    return None


def _without_asides(mains: Sequence[Candidate]) -> list[Candidate]:
    """Letters, talks, templates and what is called old, where they lie with a work that is none of these."""

    def is_aside(main: Candidate) -> bool:
        return main.parts[0].document_class in ASIDE_CLASSES or has_aside_word(main.file.name[len(common) :])

    common = posixpath.commonpath([main.folder for main in mains]) if mains else ""
    proper = [main for main in mains if not is_aside(main)]
    folders, names = _by_folder(proper), {main.file.name for main in proper}

    def is_kept(main: Candidate) -> bool:
        home = nearest(main.file.name, folders)
        if main.file.name in names or not proper:
            return True
        return len(proper) > FEW if home is None else home == main.folder and len(folders[home]) > FEW

    return list(filter(is_kept, mains))


def _without_versions(mains: Sequence[Candidate]) -> list[Candidate]:
    """Of files that are much the same, the one nearest the top, with the plainest name or else the latest number."""

    def family(main: Candidate) -> str:
        """In a large collection only these are compared."""
        return re.sub(r"(?i)[\W_]*(?:v|ver|version|rev|final|new|arxiv)[\W_]*\d*|[\W_]+\d+", "", main.file.name)

    def rank(main: Candidate) -> tuple[object, ...]:
        numbers = [-int(number) for number in re.findall(r"\d{1,12}", main.file.name)]
        size = sum(part.size for part in main.parts[1:]) // 10_000
        is_final = "final" in main.file.name.lower()
        return (
            main.file.name.count("/"),
            not is_final,
            not MAIN_NAME.fullmatch(stem(main.file)),
            -size,
            numbers or [0],
            len(main.file.name),
        )

    families: dict[str, list[Candidate]] = {}
    for main in sorted(mains, key=rank):
        families.setdefault(family(main) if len(mains) > 4 * FEW else "", []).append(main)
    kept: list[Candidate] = []
    for members in families.values():
        seen: list[set[str]] = []
        for main in members:
            lines = _long_lines(main) if 1 < len(members) <= 4 * FEW else set()
            if not any(len(lines & other) > MIN_SHARED * min(len(lines), len(other)) for other in seen):
                kept.append(main)
                seen += [lines] if lines else []
    return kept


def _long_lines(main: Candidate) -> set[str]:
    """Those of prose, which papers that only share a preamble do not share."""
    lines: set[str] = set()
    for part in main.parts:
        try:
            text = part.file.text().split("\\begin{document}")[-1]
        except READ_ERRORS:
            continue
        lines.update(line for line in map(str.strip, text.splitlines()) if len(line) >= LONG_LINE and line[0].isalpha())
    return lines


def _without_satellites(mains: Sequence[Candidate]) -> list[Candidate]:
    """Documents without a title, in or under the folder of one project that has a title or is called "main"."""
    leading = [main for main in mains if main.is_project and (main.is_titled or stem(main.file) == "main")]
    folders = {folder: own for folder, own in _by_folder(leading).items() if len(own) == 1}

    def is_satellite(main: Candidate) -> bool:
        home = nearest(main.file.name, folders)
        return home is not None and folders[home][0] is not main and not main.is_titled

    return [main for main in mains if not is_satellite(main)]
