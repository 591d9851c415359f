"""What LaTeX's own commands, and those of common packages, do to the prose."""

import re
from functools import partial

from kg.sources.latex import environments
from kg.sources.latex.cursor import Cursor
from kg.sources.latex.macros import DEFINERS, STAR
from kg.sources.latex.scanner import Group, Handler, Scanner
from kg.sources.prose import DIAGRAM, REFERENCE

HEADINGS = {"part": 0, "chapter": 0, "section": 1, "subsection": 2, "subsubsection": 3, "paragraph": 4}
EMPHASES = "emph textit textbf textsl underline uline alert"
EMPHATIC_FONTS = "em it bf sl itshape bfseries slshape"
# These leave no trace, not even a space: "{\sc a}lgebra" is one word.
INVISIBLE = """text textrm textsf texttt textsc textup textnormal textmd mbox hbox rm sf tt sc cal normalfont upshape
    scshape rmfamily sffamily ttfamily mathrm mathbf mathsf mathit mathcal mathbb mathscr mathfrak operatorname
    protect relax xspace nobreak nobreakdash unskip ignorespaces MakeUppercase uppercase PMlinkescapetext"""
PARAGRAPHS = "par newpage clearpage cleardoublepage bigskip medskip smallskip maketitle hline centerline"
# How many arguments are not prose. Any after them, as the second of \textcolor, are read on.
DROPPED_ARGUMENTS = {
    1: """label nocite vspace hspace pagestyle thispagestyle pagenumbering bibliographystyle color textcolor colorbox
        scalebox rotatebox raisebox parbox hyperlink hypertarget hyphenation theoremstyle graphicspath hypersetup
        usetikzlibrary tikzset newcounter stepcounter refstepcounter newlength newif phantom hphantom vphantom cline
        address curraddr email affiliation affil institute thanks subjclass amsclass MSC dedicatory copyrightyear
        urladdr markright marginpar todo includeonly glossary documentclass documentstyle geometry IfFileExists
        selectlanguage foreignlanguage psset epsfig epsfbox newsavebox eaddress titlerunning authorrunning
        arabic roman alph Alph Roman value pmtype pmcomment pmrelated pmkeywords pmprivacy
        pmmodified PMlinkescapeword PMlinkescapephrase inst orcid ead""",
    2: """setlength addtolength setcounter addtocounter numberwithin addtocontents markboth rule resizebox multicolumn
        multirow fontsize settowidth nomenclature pmowner pmmodifier pmrecord pmclassification""",
    3: "addcontentsline definecolor crefname Crefname",
    4: "DeclareMathSymbol",
}
METADATA = {
    "title": "title pmtitle",
    "keywords": "keywords keyword bookkeywords",
    "terms": "pmdefines",
    "date": "date pmcreated",
    "planetmath": "pmcanonicalname",
    "companions": "externaldocument",
}
AUTHOR_SEPARATOR = re.compile(r"\\(?:and|And|AND|quad|qquad)\b")
CONDITIONAL = re.compile(r"\\(if(?!f\b|thenelse)[A-Za-z@]*+|fi\b|else\b)|\\.|%[^\n]*+")
VERBATIM = re.compile(r"\*?([^\sA-Za-z])[^\n]{0,200}?\1")
ADDRESS = re.compile(r"\{[^{}\n]*+\}")
XY_OPTIONS = re.compile(r"@[^{\n]{0,80}+")
ENUMERATOR = re.compile(r"\W*+(?:\w{0,3}|\$[^$]*+\$)\W*+")


def drop(count: int, scanner: Scanner, cursor: Cursor) -> None:
    for _ in range(count):
        scanner.skip_options(cursor)
        cursor.argument()
    scanner.prose.part_words()


def emphasise(scanner: Scanner, cursor: Cursor) -> None:
    scanner.open_argument(cursor, Group("emphasis", scanner.prose.length, scanner.prose.paragraphs))


def switch_font(scanner: Scanner, cursor: Cursor) -> None:
    ignore(scanner, cursor)
    if scanner.groups and not (group := scanner.groups[-1]).kind:
        group.kind, group.start, group.paragraph = "emphasis", scanner.prose.length, scanner.prose.paragraphs


def ignore(scanner: Scanner, cursor: Cursor) -> None:
    """The space after `{\\it` is not part of the text: "co{\\it limit}" is one word."""
    if cursor.text.endswith("{", 0, cursor.command_at):
        cursor.at = cursor.next_visible()


def heading(level: int, scanner: Scanner, cursor: Cursor) -> None:
    cursor.take(STAR)
    cursor.option()
    title = cursor.argument_cursor()
    scanner.end_paragraph()
    start = scanner.prose.length
    scanner.scan(title)
    scanner.prose.heading(start, level)


def item(scanner: Scanner, cursor: Cursor) -> None:
    """A number or a bullet is only marked, since it is no part of the item's first sentence."""
    scanner.prose.paragraph()
    text = scanner.plain(cursor.inner(label)) if (label := cursor.option()) else ""
    if ENUMERATOR.fullmatch(text):
        scanner.prose.mark("item", scanner.prose.length, text or _next_marker(scanner.lists))
    else:
        start = scanner.prose.length
        scanner.write(text.rstrip(":."), cursor, cursor.command_at)
        scanner.prose.mark("emphasis", start)
        scanner.prose.add(": ")


def _next_marker(lists: list[int | None]) -> str:
    if not lists or lists[-1] is None:
        return "•"
    lists[-1] += 1
    return f"({'.'.join(str(count) for count in lists if count)})"


def line_break(scanner: Scanner, cursor: Cursor) -> None:
    cursor.take(re.compile(r"\*?(?:\[[^\[\]\n]{0,30}\])?"), after_space=False)
    if scanner.tables:
        scanner.prose.paragraph()
    scanner.prose.space()


def index(scanner: Scanner, cursor: Cursor) -> None:
    """The entry as a phrase, without sort keys and page formats: `category!comma` is "comma category"."""
    cursor.option()
    entry = re.split(r'(?<!["\\])\|', cursor.argument())[0]
    levels = [scanner.plain(cursor.inner(level.rpartition("@")[2])) for level in re.split(r'(?<!["\\])!', entry)]
    if value := " ".join(filter(None, reversed(levels))):
        scanner.prose.mark("index", scanner.prose.length, value)


def link(scanner: Scanner, cursor: Cursor) -> None:
    """PlanetMath's `{text}{target}`. The target names a file, and is no use as a term."""
    start = scanner.prose.length
    scanner.scan(cursor.argument_cursor())
    cursor.take(ADDRESS)
    scanner.prose.mark("link", start)


def first_of_two(scanner: Scanner, cursor: Cursor) -> None:
    scanner.scan(cursor.argument_cursor())
    if not cursor.take(ADDRESS):
        cursor.argument()


def replace(pattern: re.Pattern[str], text: str, scanner: Scanner, cursor: Cursor) -> None:
    cursor.take(pattern)
    scanner.write(text, cursor, cursor.command_at)


def footnote(scanner: Scanner, cursor: Cursor) -> None:
    cursor.option()
    scanner.footnotes.append(cursor.argument_cursor(long=True))


def caption(scanner: Scanner, cursor: Cursor) -> None:
    cursor.option()
    scanner.prose.paragraph()
    scanner.scan(cursor.argument_cursor())
    scanner.prose.paragraph()


def draw(scanner: Scanner, cursor: Cursor) -> None:
    cursor.take(STAR)
    cursor.take(XY_OPTIONS)
    cursor.option()
    cursor.argument(long=True)
    scanner.write(f" $${DIAGRAM}$$ ", cursor, cursor.command_at)


def draw_matrix(scanner: Scanner, cursor: Cursor) -> None:
    cursor.take(XY_OPTIONS)
    scanner.formula(f"\\xymatrix{{{cursor.argument(long=True)}}}", cursor, cursor.command_at, display=True)


def note(field: str, scanner: Scanner, cursor: Cursor, *, rest: int = 0) -> None:
    cursor.option()
    scanner.metadata.setdefault(field, []).append(scanner.plain(cursor.argument_cursor()))
    for _ in range(rest):
        cursor.argument()


def authors(scanner: Scanner, cursor: Cursor) -> None:
    """What follows an author's first line is an address."""
    cursor.option()
    for author in AUTHOR_SEPARATOR.split(cursor.argument(long=True)):
        names = scanner.plain(cursor.inner(author.split("\\\\")[0]))
        scanner.metadata.setdefault("authors", []).append(re.sub(r"\$[^$]*\$", "", names))


def abstract(scanner: Scanner, cursor: Cursor) -> None:
    if cursor.comes("{"):
        text = cursor.argument_cursor(long=True)
        environments.begin_abstract(scanner)
        scanner.scan(text)
        environments.end_abstract(scanner)


def skip_false_branch(scanner: Scanner, cursor: Cursor) -> None:
    depth = 0
    for match in CONDITIONAL.finditer(cursor.text, cursor.at) if cursor.has_endings else ():
        if match[1] in ("fi", "else") and not depth:
            cursor.at = match.end()
            return
        depth += -1 if match[1] == "fi" else match[1] not in (None, "else")
    cursor.has_endings = False


def end_input(scanner: Scanner, cursor: Cursor) -> None:
    """Within a line it is a package's guard against being read twice, which we cannot evaluate."""
    if cursor.text.endswith("\n", 0, cursor.command_at):
        cursor.at = len(cursor.text)


def define(definer: str, scanner: Scanner, cursor: Cursor) -> None:
    """A new look for `\\section` or `\\emph` does not change what it means."""
    name, macro = DEFINERS[definer](cursor, scanner.macros)
    is_taken = name in STRUCTURAL or (definer == "providecommand" and name in scanner.macros.table)
    if name and not is_taken:
        scanner.macros.define(name, macro)


def _each(names: str, handler: Handler) -> dict[str, Handler]:
    return dict.fromkeys(names.split(), handler)


COMMANDS: dict[str, Handler] = {
    **{name: partial(drop, count) for count, names in DROPPED_ARGUMENTS.items() for name in names.split()},
    **{name: partial(heading, level) for name, level in HEADINGS.items()},
    **{name: partial(note, field) for field, names in METADATA.items() for name in names.split()},
    **{name: partial(define, name) for name in DEFINERS},
    **_each(EMPHASES, emphasise),
    **_each(EMPHATIC_FONTS, switch_font),
    **_each(INVISIBLE, ignore),
    **_each(PARAGRAPHS, lambda scanner, cursor: scanner.prose.paragraph()),
    **_each("\\ newline linebreak", line_break),
    **_each("hyperref makebox framebox", Scanner.skip_options),
    **_each("footnote footnotetext", footnote),
    **_each("abstract bookabstract", abstract),
    **_each("xygraph tikz tikzfig", draw),
    **_each("PMlinkname PMlinkid", link),
    **_each("texorpdfstring PMlinkexternal htmladdnormallink", first_of_two),
    **_each("url path doi nolinkurl", partial(replace, ADDRESS, REFERENCE)),
    **_each("verb lstinline", partial(replace, VERBATIM, REFERENCE)),
    **_each("ref eqref cite bibitem", Scanner.refer),
    **environments.COMMANDS,
    "href": partial(replace, ADDRESS, ""),
    "includegraphics": partial(drop, 1),
    "ensuremath": lambda scanner, cursor: scanner.formula(cursor.argument(), cursor, cursor.command_at),
    "pmsynonym": partial(note, "terms", rest=1),
    "pmauthor": partial(note, "authors", rest=1),
    "sep": lambda scanner, cursor: scanner.prose.add("; "),
    "author": authors,
    "caption": caption,
    "xymatrix": draw_matrix,
    "item": item,
    "index": index,
    "xy": partial(replace, re.compile(r"(?s).{0,5000}?\\endxy"), f" $${DIAGRAM}$$ "),
    "iffalse": skip_false_branch,
    "endinput": end_input,
}
STRUCTURAL = frozenset(
    {*HEADINGS, *DEFINERS, *environments.COMMANDS, "emph", "em", "item", "index", "label", "ref", "eqref", "cite"}
    | {"footnote", "caption", "title", "author", "abstract", "keywords", "maketitle", "input", "include", "url"}
)
