"""The loop that turns TeX into prose. What each command does is in the tables that `language` gathers."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from extractors.text import BlockKind, MarkKind
from kg.sources.latex import counters
from kg.sources.latex.conditionals import is_unknown_conditional, pass_unknown_conditional
from kg.sources.latex.expander import Expander, Group, Meaning, Vocabulary
from kg.sources.latex.formulas import DISPLAY, DISPLAYS, INLINE, TO_THE_END, Formula, Row, needs_work, read_formula
from kg.sources.latex.letters import AT, COMMAND, JOINT, LETTER, NEWLINE, PERCENT, as_written, spelt
from kg.sources.latex.macros import Macro
from kg.sources.latex.source import CODE, Frame, Snippet
from kg.sources.latex.symbols import LIGATURES, read_symbol
from kg.sources.outline import Division
from kg.sources.pointers import CLOSE, OPEN, pointer
from kg.sources.prose import Prose

_PLAIN = rf"[^\\{{}}$%~&`'\"\n{JOINT}{OPEN}-]++|\n(?![ \t\n])|'(?!')|-(?!-)|{OPEN}[^{CLOSE}]*+"
_SIMPLE_FORMULA = rf"\$(?:[^$\\%\n]++|\\(?!text).|\\text\w*+(?:\{{[^{{}}$\n]*+\}}|(?!\s*\{{))|{NEWLINE})++\$(?!\$)"
# Most of a book is runs of words and simple formulas, and each run takes one turn of the loop.
_TOKEN = re.compile(
    rf"(?P<run>(?:{_PLAIN}|{_SIMPLE_FORMULA})++)"
    r"|\\ref\{(?P<reference>[\w:.-]++)\}"
    rf"|\\(?P<command>[{LETTER}]++)[ \t]*+(?:{NEWLINE}[ \t]*+)?|\\(?P<sign>[\s\S])"
    rf"|(?P<open>\{{)|(?P<close>\}})|(?P<space>{NEWLINE}[ \t]*+)"
    rf"|(?P<paragraph>\n\s*+)|%(?P<comment>[^\n]*+)(?:{NEWLINE}[ \t]*+)?"
    r"|(?P<other>\$\$?|---?|``|''|[\s\S])"
)
_FORMULA_IN_RUN = re.compile(_SIMPLE_FORMULA)
_OPENING = re.compile(r"\{")
_REFERS = re.compile(r"(?i).*(?:cite.*|ref|refs|refrange)")
_SETTING = re.compile(
    r"(?: ?=? ?(?:plus|minus|to)? ?-?[\d.]++ ?(?:true)?(?:pt|em|ex|cm|mm|in|pc|bp|mu|fil+)\b)++| ?= ?-?\d++"
    r"|\*?\[[^\[\]\n]*?(?:=|\d(?:pt|em|ex|cm|mm))[^\[\]\n]*+\]|\*"
)
# An unknown command's argument that is plainly a label, a file or a length.
CODE_ARGUMENT = re.compile(
    r"\{(?:[\w-]*+[:_/=][^\s{}$]++|-?[\d.]++ ?(?:pt|em|ex|cm|mm|in|\\[a-z]++)?|[\w ]++=[^{}$\n]*+)\}"
)
_OVERLAY = re.compile(r"<([\w\s+.,:|()@*-]{1,40}+)>")
_QUOTATION = re.compile(r'("?)([^"]{1,200}+)"\1')
_MARKUP = re.compile(r"[\\{}$~`]|--")
BRACE = "{"

Handler = Callable[["Scanner"], object]


class Language(NamedTuple):
    """The commands and environments that print something, and the state before any document."""

    vocabulary: Vocabulary
    commands: Mapping[str, Handler]
    meanings: Mapping[str, Meaning]
    resets: Mapping[str, list[str]]


class Theorem(NamedTuple):
    """A declared environment. `title` is TeX. `label` is the prefix of its labels, if they are an argument."""

    kind: BlockKind
    title: str
    counter: str = ""
    label: str | None = None


@dataclass(slots=True)
class Numbered:
    """What a `\\label` would now refer to, while `group` is open. `number` is TeX, and is printed when it is needed."""

    group: Group | None
    number: str
    word: str
    division: Division | None = None
    name: str = ""


@dataclass(slots=True)
class OpenList:
    """`marker` and `reference` are TeX. A list without a marker only sets its text off."""

    counter: str
    marker: str
    reference: str = ""


@dataclass(slots=True)
class Declarations:
    """What a work has declared, besides macros."""

    theorems: dict[str, Theorem] = field(default_factory=dict)
    # The current \theoremstyle, by which ntheorem leaves numbers out.
    style: str = ""
    # The options of lists by their environment and level, and the standard list that each own one is like.
    list_options: dict[tuple[str, int], str] = field(default_factory=dict)
    lists: dict[str, str] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    restatable: dict[str, Division] = field(default_factory=dict)
    # Text that is written to a file, to be read back later.
    files: dict[str, list[Snippet]] = field(default_factory=dict)


class Scanner(Expander):
    """One work's state. In a record's field, unlike a file, `&` is an ordinary character and macros may be missing."""

    def __init__(self, language: Language, prose: Prose | None = None, *, is_file: bool = True) -> None:
        super().__init__(language.vocabulary, language.meanings)
        self.resets = {name: list(inner) for name, inner in language.resets.items()}
        self.commands = language.commands
        self.is_file = is_file
        self.prose = prose or Prose()
        self.beginning = self.prose.checkpoint()
        self.declared = Declarations()
        self.metadata: dict[str, list[str]] = {}
        self.footnotes: list[Snippet] = []
        self.numbered: list[Numbered] = []
        self.lists: list[OpenList] = []
        self.tables = self.documents = 0
        self.ended = self.spaced = self.in_name = False
        self._formulas: dict[str, str] = {}
        self._formulas_at = 0

    def scan(self, snippet: Snippet | str) -> None:
        before = self.enter(snippet)
        try:
            while not self.ended and self.step():
                pass
        finally:
            self.leave(before)

    def step(self) -> bool:
        """Read one token, or a run of words. Says whether there was any."""
        frame = self.frames[-1]
        match = _TOKEN.match(frame.text, start := frame.at)
        if not match:
            return len(self.frames) > self.floor + 1 and bool(self.frames.pop())
        frame.at, kind = match.end(), match.lastgroup
        self.caller, self.called_at = frame, start
        if kind == "run":
            self._run(frame, start, match[0])
        elif kind in ("command", "sign"):
            self.spaced = match.end(kind) < frame.at
            self.command(match[kind])
        elif kind == "reference":
            self.write(pointer(match[kind]))
        elif kind == "paragraph":
            self.end_paragraph()
        elif kind == "space":
            self.prose.space()
        elif kind == "open":
            self.groups.append(Group(BRACE))
        elif kind == "close":
            self.close_brace()
        elif kind == "comment":
            if match[kind].strip("% \t-=") and not self.in_package:
                self.prose.comment(as_written(match[kind]).strip(), *self.here()[1:3])
        else:
            self._other(match[0])
        return True

    def write(self, text: str) -> None:
        """Add text that the current command makes."""
        _, file, offset, manner = self.caller.spot(self.called_at)
        if manner != CODE:
            self.prose.add(text, file, offset)

    def plain(self, snippet: Snippet | str) -> str:
        """The text of an argument that is not part of the body. References in it are still pointers."""
        checkpoint, footnotes, depth = self.prose.checkpoint(), self.footnotes, len(self.groups)
        self.footnotes = []
        self.open_group("")
        try:
            self.scan(snippet)
        finally:
            self.close_groups(depth)
            self.footnotes = footnotes
        return self.prose.take_back(checkpoint)

    def number(self, format_: str) -> str:
        """How a format such as `\\thetheorem` prints now."""
        text = counters.printed(self, format_)
        return self.plain(text) if _MARKUP.search(text) else text.strip()

    def step_counter(self, counter: str, word: str = "") -> Numbered:
        counters.step(self, counter)
        return self.make_current(self.number(f"\\the{spelt(counter)}"), self.declared.words.get(counter, word))

    def make_current(self, number: str, word: str) -> Numbered:
        group = self.groups[-1] if self.groups else None
        if (current := self.current()) and current.group is group:
            self.numbered.pop()
        self.numbered.append(Numbered(group, number, word))
        return self.numbered[-1]

    def current(self) -> Numbered | None:
        while self.numbered and (group := self.numbered[-1].group) and not group.is_open:
            self.numbered.pop()
        return self.numbered[-1] if self.numbered else None

    def adopt_labels(self, division: Division | None, known: int) -> None:
        """Give a block or a heading the labels that came while its title was read, when there were `known` others."""
        if (current := self.current()) and division:
            current.division = division
            for label in list(self.prose.outline.places)[known:] if len(self.prose.outline.places) > known else ():
                self.prose.label(label, division)

    def open_argument(self, on_close: Callable[[], object] | None) -> bool:
        """Read on into the next argument, so that one that is never closed loses nothing."""
        if opened := bool(self.take(_OPENING)):
            self.open_group(BRACE, on_close)
        return opened

    def marking(self, kind: MarkKind) -> Callable[[], None]:
        """What marks the text from here to where it is called, if that is within the paragraph."""
        start, paragraph = self.prose.length, self.prose.paragraphs
        return lambda: self.prose.mark(kind, start) if paragraph == self.prose.paragraphs else None

    def close_brace(self) -> None:
        if self.groups and self.groups[-1].name == BRACE:
            self.close_group()

    def end_paragraph(self) -> None:
        """Footnotes come after their paragraph, so that they break no sentence."""
        self.prose.paragraph()
        while self.footnotes:
            footnotes, self.footnotes = self.footnotes, []
            for footnote in footnotes:
                self.charge(len(footnote.text))
                depth = len(self.groups)
                self.open_group("")
                self.step_counter("footnote", "Footnote")
                self.scan(footnote)
                self.close_groups(depth)
                self.prose.paragraph()

    def is_shown(self) -> bool:
        """Read one of beamer's overlay specifications, if one comes. Only `<0>` shows on no slide."""
        if "beamer" not in self.packages:
            return True
        overlay = self.take(_OVERLAY)
        return not overlay or not re.search(r"(?:^|\|\s*|(?:beamer|presentation|all):)0\s*(?:$|\|)", overlay[1])

    def formula(self, closing: str, opening: str = "", *, environment: str = "") -> bool:
        """Read and add the formula that has begun. Says whether it ended."""
        if formula := read_formula(self, closing, opening):
            self.add_formula(formula, display=closing not in (INLINE, r"\)", "math"), environment=environment)
        else:
            self.prose.space()
        return formula is not None

    def whole_formula(self, tex: Snippet | str, *, display: bool = False) -> None:
        text = tex if isinstance(tex, str) else tex.text
        if self._formulas_at != self.definitions:
            self._formulas, self._formulas_at = {}, self.definitions
        if not display and (known := self._formulas.get(text)):
            self.charge(len(known))
            self.prose.add(known, *self.here()[1:3])
            return
        before = self.enter(tex)
        try:
            formula = read_formula(self, TO_THE_END)
        finally:
            self.leave(before)
        if formula:
            if formula.is_pure and formula.text and not display:
                self._formulas[text] = f"${formula.text}$"
            self.add_formula(
                formula, display=display, environment="equation" * (display and bool(formula.rows[0].labels))
            )

    def add_formula(self, formula: Formula, *, display: bool, environment: str = "") -> None:
        text, start, lines = formula.text, self.prose.length, DISPLAYS.get(environment.rstrip("*"))
        numbered = (
            environment in DISPLAYS and not environment.endswith(("displaymath", "math"))
        ) or environment == "dmath"
        if text and lines:
            text = f"\\begin{{{lines}}}{text} \\end{{{lines}}}"
        self.prose.add((f" $${text}$$ " if display else f"${text}$") if text else " ", *self.here()[1:3])
        self.footnotes += formula.footnotes
        rows = formula.rows
        if len(rows) > 1 and (not lines or environment.startswith("multline")):
            tag = next((row.tag for row in rows if row.tag), None)
            rows = [Row([label for row in rows for label in row.labels], tag, all(row.is_numbered for row in rows))]
        waiting: list[str] = []
        for row in rows:
            waiting += row.labels
            if row.tag is not None or (numbered and row.is_numbered):
                if row.tag is None:
                    counters.step(self, "equation")
                equation = self.prose.equation(start, self.number(row.tag.text if row.tag else r"\theequation"))
                while waiting:
                    self.prose.label(waiting.pop(0), equation)
        for label in waiting:
            self.label(label)

    def label(self, label: str) -> None:
        current = self.current()
        if current and current.division:
            self.prose.label(label, current.division)
        else:
            number, word, name = (self.number(current.number), current.word, current.name) if current else ("", "", "")
            self.prose.label_place(label, number, word, name)

    def _run(self, frame: Frame, start: int, run: str) -> None:
        (_, file, offset, manner), end = frame.spots[0], frame.at
        has_seams = len(frame.spots) > 1 or manner == CODE
        is_busy = "\\" in run and needs_work(self, COMMAND.findall(run))
        if self.is_file and not (has_seams or is_busy or manner):
            self.prose.add(run.replace("\n", " "), file, offset + start)
            return
        if "$" in run and (has_seams or is_busy):
            for match in _FORMULA_IN_RUN.finditer(frame.text, start, end):
                tex = match[0]
                if has_seams or ("\\" in tex and needs_work(self, COMMAND.findall(tex))):
                    self._words(frame, start, match.start())
                    self.called_at, start = match.span()
                    if tex.count("{") > tex.count("}"):  # Its last dollar sign is within an argument.
                        frame.at = match.start() + 1
                        self._dollar(INLINE)
                        return
                    self.whole_formula(tex[1:-1])
        self._words(frame, start, end)

    def _words(self, frame: Frame, start: int, end: int) -> None:
        text, spots = frame.part(start, end)
        text = text.replace("\n", " ") if self.is_file else text.replace("\n", " ").replace(PERCENT, "%")
        for number, (at, file, offset, manner) in enumerate(spots, 1):
            if manner != CODE:
                self.prose.add(text[at : spots[number][0] if number < len(spots) else None], file, offset)
            else:
                self.prose.part_words()

    def command(self, name: str) -> None:
        meaning = self.meanings.get(name)
        if isinstance(meaning, Macro):
            # TeX would set the formula against the next word, which no author means.
            if self.spaced and not meaning.parameters and (not self.is_file or meaning.body.endswith("$")):
                self.push(" ")
            if meaning.standing != "own":
                self.is_shown()
            self.call(name, meaning)
            return
        if meaning is not None:
            if not meaning.startswith("\\"):
                self.push(meaning)
                return
            name = meaning[1:]
        if handler := self.commands.get(name):
            handler(self)
        elif primitive := self.vocabulary.expandable.get(name) or self.vocabulary.actions.get(name):
            primitive(self)
        elif (symbol := read_symbol(name, self)) is not None:
            self.write(symbol)
        elif f"\\{name}" in self.counters or name.startswith(f"c{AT}"):
            counters.assign(self, f"\\{name}")
        elif _REFERS.fullmatch(name) and self.comes(("{", "[", "*")):
            self.push("\\cite" if "cite" in name.lower() else "\\ref")
        elif not (is_unknown_conditional(name) and pass_unknown_conditional(self)):
            self._unknown(name)

    def _unknown(self, name: str) -> None:
        """It parts the words around it, and its arguments stay as text."""
        frame = self.top()
        is_symbol = not self.is_file or (frame.text.startswith("-", frame.at) and not self.spaced)
        if is_symbol and name.isalpha() and not self.comes("{"):  # It is from a preamble that we do not have.
            self.write(f"$\\{as_written(name)}$" + " " * self.spaced)
            return
        if self.spaced:
            self.prose.space()
        self.is_shown()
        while self.take_adjacent(_SETTING):
            pass
        self._pass_unknown()

    def _pass_unknown(self) -> None:
        """On to an unknown command's next argument, if it has one."""
        self.prose.part_words()
        while self.take_adjacent(CODE_ARGUMENT):
            pass
        frame = self.top()
        if frame.text.startswith("{", frame.at):
            self.open_argument(self._pass_unknown)

    def _dollar(self, sign: str) -> None:
        if not self.formula(sign):
            self.write(" " if self.is_file else r"\$" * len(sign))

    def _other(self, token: str) -> None:
        if token in (INLINE, DISPLAY):
            self._dollar(token)
        elif token == "&" and self.tables:
            self.write(" | ")
        elif token == '"' and "quotation" in self.packages.get("knowledge", ()) and self.take_adjacent(_QUOTATION):
            frame = self.frames[-1]
            quoted = frame.part(self.called_at + 1, frame.at - 1)
            notion = quoted.part(1, len(quoted.text) - 1) if quoted.text.startswith('"') else quoted
            mark = self.marking("link" if notion is quoted else "emphasis")
            self.scan(notion.part(0, len(notion.text.partition("@")[0])))
            mark()
        elif token != JOINT:
            self.write(" " if token == "\\" else LIGATURES.get(token, token))
