"""What LaTeX's own commands, and those of common packages, do to the prose."""

import re
from functools import partial

from kg.sources.latex import counters
from kg.sources.latex.formulas import DISPLAY, DRAWINGS, PARENTHESES
from kg.sources.latex.letters import AT, as_written, internal
from kg.sources.latex.macros import NO_VALUE
from kg.sources.latex.scanner import BRACE, Handler, Scanner
from kg.sources.latex.source import BRACED, Snippet, joined
from kg.sources.pointers import POINTER, pointer

LEVELS = {
    "part": -1,
    "chapter": 0,
    "section": 1,
    "subsection": 2,
    "subsubsection": 3,
    "paragraph": 4,
    "subparagraph": 5,
}
EMPHASES = "emph textit textbf textsl underline uline alert"
EMPHATIC_FONTS = "em it bf sl itshape bfseries slshape"
# These leave no trace, not even a space: "{\sc a}lgebra" is one word.
INVISIBLE = """text textrm textsf texttt textsc textup textnormal textmd mbox rm sf tt sc cal normalfont upshape scshape
    mdseries rmfamily sffamily ttfamily mathrm mathbf mathsf mathit mathcal mathbb mathscr mathfrak operatorname fbox
    protect relax nobreak nobreakdash MakeUppercase MakeLowercase uppercase lowercase PMlinkescapetext noexpand
    unexpanded long outer protected immediate leavevmode noindent indent makeatletter makeatother phantomsection
    selectfont boldmath strut null endcsname allowbreak ignorespacesafterend"""
PARAGRAPHS = "par newpage clearpage cleardoublepage bigskip medskip smallskip maketitle hline centerline"
# Out of dollars, as abstracts have them, these would lose their meaning.
MATHEMATICAL = {
    "m": "overline bar hat widehat tilde widetilde vec check dot ddot overrightarrow",
    "m m": "frac tfrac dfrac binom",
    "o m": "sqrt",
}
# The arguments that are not prose, in xparse's letters. Any after them, as the last of \parbox, are read on.
DROPPED = {
    "o": "pagebreak nopagebreak nolinebreak footnotemark printindex printbibliography printglossary toprule midrule"
    " bottomrule makeindex addlinespace",
    "s": "tableofcontents listoffigures listoftables",
    "s o m": """nocite vspace hspace pagestyle thispagestyle pagenumbering bibliographystyle color colorbox rotatebox
        hyphenation hypersetup usetikzlibrary tikzset tikzcdset newlength phantom hphantom vphantom cline
        address curraddr email affiliation affil institute thanks subjclass amsclass MSC dedicatory copyrightyear
        urladdr markright glossary geometry selectlanguage foreignlanguage psset newsavebox eaddress titlerunning
        authorrunning value inst orcid orcidID ead hypertarget enlargethispage captionsetup lstset rowcolor cellcolor
        typeout message linespread addvspace lstinputlisting verbatiminput adjustbox newgeometry tcbset bibitem ccsdesc
        funding""",
    "o m m": """setlength addtolength addtocontents markboth rule multicolumn fontsize settowidth nomenclature fcolorbox
        colorlet inputminted PackageWarning PackageInfo ClassWarning write sbox""",
    "s m m": "resizebox",
    "m o": "scalebox",
    "m o o": "raisebox",
    "o o o m": "parbox",
    "d() o o": "makebox framebox",
    "o d() m": "cmidrule",
    "o m o m": "multirow",
    "o m m m": "addcontentsline definecolor PackageError ClassError",
    "m m m m": "DeclareMathSymbol usefont",
}
LENGTHS = "vskip hskip kern raise lower moveleft moveright"
METADATA = {"title": "title", "keywords": "keywords keyword bookkeywords", "date": "date", "abstract": "bookabstract"}
AUTHOR_SEPARATOR = re.compile(r"\\(?:and|And|AND|quad|qquad)\b")
VERBATIM = re.compile(r"\*?(?:\[[^\[\]\n]*+\])?(?:\{([^{}\n]*+)\}|([^\sA-Za-z])([^\n]{0,200}?)\2)")
ADDRESS = re.compile(r"\{([^{}\n]*+)\}")
BREAK_OPTIONS = re.compile(r"\*?(?:\[[^\[\]\n]{0,30}\])?")
BOX_SIZE = re.compile(rf"(?:to|spread){counters.LENGTH.pattern}")
RULE = re.compile(rf"(?:\s*+(?:width|height|depth){counters.LENGTH.pattern})++")
SET_BOX = re.compile(rf"(?:\d++|\\[^\s\\=]++)\s*+=?\s*+\\[hv](?:box|top)\s*+(?:{BOX_SIZE.pattern})?")
PUNCTUATION = (*",.'/?;:!~-)}", "\\ ", "\\/", "\\footnote")
# "induction principle!for integers" reads on from its main entry; "category!comma" is turned round.
READS_ON = re.compile(r"(?:of|for|in|on|at|as|by|to|with|from|over|under|between|and|versus|vs\.?|is|are) ")


def drop(specification: str, scanner: Scanner) -> None:
    scanner.is_shown()
    for letter in specification.split():
        scanner.argument(long=False) if letter == "m" else scanner.arguments(letter)
    scanner.prose.part_words()


def skip_length(scanner: Scanner) -> None:
    scanner.take(counters.LENGTH)
    scanner.prose.part_words()


def emphasise(scanner: Scanner) -> None:
    scanner.is_shown()
    scanner.open_argument(scanner.marking("emphasis"))


def switch_font(scanner: Scanner) -> None:
    _keep_space(scanner)
    if scanner.groups and (group := scanner.groups[-1]).name == BRACE and not group.on_close:
        group.on_close = scanner.marking("emphasis")


def _keep_space(scanner: Scanner) -> None:
    """TeX drops the space after a name: "co{\\it limit}" is one word. Those who write abstracts do not count on it."""
    if scanner.spaced and not scanner.is_file and not scanner.caller.text.endswith("{", 0, scanner.called_at):
        scanner.prose.space()


def heading(name: str, scanner: Scanner) -> None:
    level, prose = LEVELS[name], scanner.prose
    scanner.is_shown()
    starred, _ = scanner.star(), scanner.arguments("o o")
    title = scanner.argument(long=False)
    scanner.end_paragraph()
    if level == 0 and "chapters" not in scanner.packages:  # A class that we do not know has them.
        scanner.scan(f"\\load{AT}{{chapters}}")
    while level <= 1 and prose.outline.open and not scanner.groups:
        prose.close_block()
    is_matter = level != 0 or not scanner.counters.get("matter")
    word = "Appendix" if level == scanner.counters.get("appendix", 9) else scanner.declared.words.get(name, "")
    numbered = not starred and is_matter and level <= scanner.counters.get("secnumdepth", 3)
    before = scanner.current()
    number = scanner.step_counter(name).number if numbered else scanner.make_current("", "").number
    start, known, depth = prose.length, len(prose.outline.places), len(scanner.groups)
    scanner.open_group("")
    scanner.scan(title)
    scanner.close_groups(depth)
    scanner.adopt_labels(section := prose.heading(start, level, number, word), known)
    if not numbered and before and before.division and before.division.number and not before.division.kind and section:
        section.cited_as = before.division.number


def appendix(scanner: Scanner) -> None:
    top = "chapter" if "chapters" in scanner.packages else "section"
    scanner.counters |= {top: 0, "section": 0, "subsection": 0, "appendix": LEVELS[top]}
    scanner.push(f"\\gdef\\the{top}{{\\Alph{{{top}}}}}")


def line_break(scanner: Scanner) -> None:
    scanner.take_adjacent(BREAK_OPTIONS)
    if scanner.tables:
        scanner.prose.paragraph()
    scanner.prose.space()


def index(scanner: Scanner) -> None:
    """The entry as a phrase, without sort keys and page formats: `category!comma` is "comma category"."""
    scanner.option()
    entry = re.split(r'(?<!["\\])\|', scanner.argument(long=False).text)[0]
    phrase = ""
    for level in re.split(r'(?<!["\\])!', entry):
        words = scanner.plain(level.rpartition("@")[2])
        phrase = f"{phrase} {words}" if READS_ON.match(words) else f"{words} {phrase}".strip()
    if phrase := phrase.strip():
        scanner.prose.mark("index", scanner.prose.length, phrase)


def link(scanner: Scanner) -> None:
    scanner.open_argument(scanner.marking("link"))


def hyperlink(scanner: Scanner) -> None:
    """In a block's name it is a way round the PDF, such as "Solution here", and no name."""
    scanner.arguments("m m" if scanner.in_name else "m")


def verbatim(pattern: re.Pattern[str], scanner: Scanner) -> None:
    if (match := scanner.take(pattern)) and (text := as_written(match[match.lastindex or 0]).strip()):
        scanner.write(pointer("", "citation", re.sub(r"\\(?=[%#_&])|\$", "", text)))


def footnote(scanner: Scanner) -> None:
    scanner.is_shown()
    scanner.footnotes.append(scanner.arguments("o m")[1])


def caption(scanner: Scanner, *, of: bool = False) -> None:
    floats = (group.name.rstrip("*") for group in reversed(scanner.groups[-9:]))
    starred = scanner.star()
    counter = scanner.word() if of else next((name for name in floats if name.endswith(("figure", "table"))), "figure")
    text = scanner.arguments("o m")[1]
    if not starred:
        counter = counter.removeprefix("wrap").removeprefix("long").removeprefix("sideways")
        scanner.step_counter(counter, "Table" if "table" in counter else "Figure")
    scanner.prose.paragraph()
    scanner.scan(text)
    scanner.prose.paragraph()


def draw(name: str, scanner: Scanner) -> None:
    """A diagram or a picture, out of any formula."""
    settings = scanner.take(re.compile(r"\*?(?:@[^{@\n]{0,30}+\s*+)*+"))
    ending = {"xy": "\\endxy", "bfig": "\\efig"}.get(name)
    options = None if ending else scanner.option()
    if name != "tikz" and not ending and not scanner.comes("{"):
        return
    if ending or (name == "tikz" and not scanner.comes("{")):
        body = f" {(scanner.until(ending or ';') or Snippet('')).text}{ending or ';'}"
    else:
        body = f"{{{scanner.argument().text}}}"
    head = f"\\{name}{settings[0] if settings else ''}{f'[{options.text}]' if options else ''}"
    scanner.whole_formula(head + body, display=True)


def mathematical(name: str, specification: str, scanner: Scanner) -> None:
    if not scanner.comes(("{", "[", "\\")) and not scanner.spaced:
        return
    arguments = zip(specification.split(), scanner.arguments(specification), strict=True)
    written = (f"{{{a.text}}}" if kind == "m" else f"[{a.text}]" * (a.text != NO_VALUE) for kind, a in arguments)
    scanner.whole_formula(f"\\{name}{''.join(written)}")


def note(field: str, scanner: Scanner) -> None:
    text = POINTER.sub("", scanner.plain(scanner.arguments("o m")[1])).replace("[]", "")
    scanner.metadata.setdefault(field, []).append(" ".join(text.split()))


def authors(scanner: Scanner) -> None:
    """What follows an author's first line is an address."""
    text = re.sub(rf"\\(?:thanks|footnote|inst)\s*+{BRACED}", "", scanner.arguments("o m")[1].text, flags=re.DOTALL)
    for author in AUTHOR_SEPARATOR.split(text):
        names = POINTER.sub("", scanner.plain(author.split("\\\\")[0]))
        scanner.metadata.setdefault("authors", []).append(re.sub(r"\$[^$]*\$", "", names))
    if "lipics" in scanner.packages:
        scanner.arguments("m m m m")


def abstract(scanner: Scanner) -> None:
    if scanner.comes("{"):
        scanner.push(
            joined([Snippet(r"\begin{abstract}"), scanner.argument(), Snippet(r"\end{abstract}")], scanner.here())
        )


def set_box(scanner: Scanner) -> None:
    """A box that is only measured or thrown away shows nothing. One that is used later we cannot place."""
    if scanner.take(SET_BOX):
        if scanner.comes("{"):
            scanner.argument()
        elif scanner.star(r"\bgroup") and scanner.groups and scanner.groups[-1].name not in (BRACE, ""):
            ending = scanner.meanings.get(f"end{scanner.groups[-1].name}")
            if not re.search(r"\\(?:use|un[hv])?(?:box|copy)\b", getattr(ending, "body", "")):
                scanner.environment(scanner.groups[-1].name)


def end_proof(scanner: Scanner) -> None:
    """Those who start a proof with `\\proof` may end it with `\\qed`."""
    if scanner.groups and scanner.groups[-1].name == "proof" and not scanner.comes("\\end"):
        scanner.close_group()


def end_input(scanner: Scanner) -> None:
    frame = scanner.frames[scanner.floor]
    line_end = frame.text.find("\n", frame.at) if frame.text[frame.at - 1 : frame.at] not in " \n" else frame.at
    frame.text = frame.text[: line_end if line_end >= 0 else None]


def _each(names: str, handler: Handler) -> dict[str, Handler]:
    return dict.fromkeys(map(internal, names.split()), handler)


COMMANDS: dict[str, Handler] = {
    **{name: partial(drop, letters) for letters, names in DROPPED.items() for name in names.split()},
    **{name: partial(mathematical, name, letters) for letters, names in MATHEMATICAL.items() for name in names.split()},
    **{name: partial(heading, name) for name in LEVELS},
    **{name: partial(note, field) for field, names in METADATA.items() for name in names.split()},
    **{name: partial(draw, name) for name in (*DRAWINGS, "xymatrix")},
    **_each(EMPHASES, emphasise),
    **_each(EMPHATIC_FONTS, switch_font),
    **_each(INVISIBLE, _keep_space),
    **_each(PARAGRAPHS, lambda scanner: scanner.prose.paragraph()),
    **_each(LENGTHS, skip_length),
    **_each("\\ newline linebreak tabularnewline", line_break),
    **_each("hbox vbox vtop vcenter", lambda scanner: scanner.take(BOX_SIZE)),
    **_each("hrule vrule", lambda scanner: scanner.take(RULE)),
    **_each("footnote footnotetext tablefootnote", footnote),
    "abstract": abstract,
    **_each("url path doi nolinkurl", partial(verbatim, ADDRESS)),
    **_each("verb lstinline", partial(verbatim, VERBATIM)),
    **_each("caption subcaption", caption),
    **_each("begingroup", lambda scanner: scanner.open_group(BRACE)),
    **_each("endgroup", Scanner.close_brace),
    **_each("link@", link),
    **_each("address@", lambda scanner: scanner.take(ADDRESS) or scanner.argument()),
    **_each(
        "notion@", lambda scanner: scanner.push((text := scanner.argument()).part(0, len(text.text.partition("@")[0])))
    ),
    **_each("qed@", end_proof),
    **_each("metadata@", lambda scanner: note(scanner.word(), scanner)),
    "[": lambda scanner: scanner.formula(DISPLAY),
    "(": lambda scanner: scanner.formula(PARENTHESES),
    "ensuremath": lambda scanner: scanner.whole_formula(scanner.argument()),
    "href": lambda scanner: (scanner.option(), scanner.take(ADDRESS)),
    "xspace": lambda scanner: None if scanner.comes(PUNCTUATION) else scanner.prose.space(),
    "unskip": lambda scanner: scanner.prose.unskip(),
    "ignorespaces": Scanner.skip_space,
    "penalty": counters.read_number,
    "sep": lambda scanner: scanner.prose.add("; "),
    "captionof": partial(caption, of=True),
    "appendix": appendix,
    "author": authors,
    "hyperlink": hyperlink,
    "index": index,
    "setbox": set_box,
    "endinput": end_input,
}
