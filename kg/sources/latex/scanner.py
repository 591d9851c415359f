"""The loop that turns TeX into prose. What each command does is in `commands` and `environments`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from extractors.text import MarkKind
from kg.sources.latex.cursor import COMMAND, NEWLINE, Cursor
from kg.sources.latex.formulas import NEEDS_WORK, clean_formula
from kg.sources.latex.macros import STAR, Macros
from kg.sources.latex.symbols import LIGATURES, read_symbol
from kg.sources.prose import REFERENCE, Prose

_PLAIN = rf"[^\\{{}}$%~&`'\n-]++|{NEWLINE}|'(?!')|-(?!-)"
_SIMPLE_FORMULA = rf"\$(?:[^$\\%\n]++|\\(?!text|[mh]box).|\\text\w*+\{{[^{{}}$\n]*+\}}|{NEWLINE})++\$(?!\$)"
_BOX = r"\\(?:text\w*+|[mh]box)\{(?:[^{}\n]++|\{[^{}\n]*+\})*+\}"
_IN_FORMULA = rf"[^$\\%\n]++|{_BOX}|\\[\s\S]|{NEWLINE}"


def _tokens(comment: str) -> re.Pattern[str]:
    # Most of a book is runs of words and simple formulas, and each run takes one turn of the loop.
    return re.compile(
        rf"(?P<run>(?:{_PLAIN}|{_SIMPLE_FORMULA})++)"
        r"|\\(?P<command>[A-Za-z]++|[\s\S])"
        r"|(?P<open>\{)|(?P<close>\})|(?P<paragraph>\n\s*+)"
        rf"|\$\$(?P<display>(?:{_IN_FORMULA}|{comment}|\$(?!\$))*+)\$\$"
        rf"|\$(?P<inline>(?:{_IN_FORMULA}|{comment})++)\$"
        r"|(?P<other>---?|``|''|[\s\S])"
    )


FILE_TOKEN = _tokens(r"%[^\n]*+")
FIELD_TOKEN = _tokens("%")
FORMULA_IN_RUN = re.compile(f"({_SIMPLE_FORMULA})")
COMMENT = re.compile(rf"%[^\n]*+(?:{NEWLINE}[ \t]*+)?")
OPENING = re.compile(r"\{")
REFERS = re.compile(r"(?i).*(?:cite.*|ref|refs|refrange)")
SETTING = re.compile(
    r"(?: ?=? ?(?:plus|minus|to)? ?-?[\d.]++ ?(?:true)?(?:pt|em|ex|cm|mm|in|pc|bp|mu|fil+)\b)++| ?= ?-?\d++"
    r"|\*?\[[^\[\]\n]*?(?:=|\d(?:pt|em|ex|cm|mm))[^\[\]\n]*+\]|\*"
)
# An unknown command's argument that is plainly a label, a file or a length.
CODE_ARGUMENT = re.compile(r"\{(?:[\w-]*+[:_/=][^\s{}$]++|-?[\d.]++ ?(?:pt|em|ex|cm|mm|in)?)\}")

Handler = Callable[["Scanner", Cursor], None]


@dataclass(slots=True)
class Group:
    """An open brace: the mark that its end completes, and whether a space follows it."""

    kind: MarkKind | None = None
    start: int = 0
    paragraph: int = 0
    spaced: bool = False


@dataclass(slots=True)
class Scanner:
    """One work's state. In a record's field, unlike a file, `%` and `&` are ordinary characters."""

    commands: Mapping[str, Handler]
    is_file: bool = True
    prose: Prose = field(default_factory=Prose)
    macros: Macros = field(default_factory=Macros)
    groups: list[Group] = field(default_factory=list)
    footnotes: list[Cursor] = field(default_factory=list)
    metadata: dict[str, list[str]] = field(default_factory=dict)
    # Environments that the author declares, by what they are: "definition", "theorem", "formula" and so on.
    declared: dict[str, str] = field(default_factory=dict)
    # The open definitions and theorems, each with its start and its title.
    statements: list[tuple[int, str]] = field(default_factory=list)
    # For each open list, how many items it has had; None if they are not numbered.
    lists: list[int | None] = field(default_factory=list)
    abstract_start: int = 0
    abstract: str = ""
    tables: int = 0
    documents: int = 0
    ended: bool = False

    def scan(self, cursor: Cursor) -> None:
        text, token = cursor.text, (FILE_TOKEN if self.is_file else FIELD_TOKEN).match
        while not self.ended and (match := token(text, start := cursor.at)):
            cursor.at, kind = match.end(), match.lastgroup
            if kind == "run":
                self._run(match[0], cursor, start)
            elif kind == "command":
                cursor.command_at = start
                self.command(match[kind], cursor)
            elif kind == "open":
                self.groups.append(Group())
            elif kind == "close":
                self.close_group(cursor)
            elif kind == "paragraph":
                self.end_paragraph()
            elif kind in ("display", "inline"):
                self.formula(match[kind], cursor, start, display=kind == "display")
            else:
                self._other(match[0], cursor, start)

    def write(self, text: str, cursor: Cursor, at: int) -> None:
        self.prose.add(text.replace("\n", " "), cursor.file, cursor.source_offset(text, at))

    def formula(self, tex: str, cursor: Cursor, at: int, *, display: bool = False) -> None:
        content = clean_formula(tex, self.macros, comments=self.is_file)
        if display:
            self.prose.space()
        self.write(f"$${content}$$ " if content and display else f"${content}$" if content else " ", cursor, at)

    def plain(self, cursor: Cursor) -> str:
        """The text of an argument that is not part of the body."""
        kept = self.prose, self.groups, self.footnotes, self.statements
        self.prose, self.groups, self.footnotes, self.statements = Prose(), [], [], []
        try:
            self.scan(cursor)
            text = self.prose.finish().text
        finally:
            self.prose, self.groups, self.footnotes, self.statements = kept
        return " ".join(text.replace(REFERENCE, " ").split())

    def open_argument(self, cursor: Cursor, group: Group) -> bool:
        """Read on into the next argument, so that one that is never closed loses nothing."""
        if opened := bool(cursor.take(OPENING)):
            self.groups.append(group)
        return opened

    def end_paragraph(self) -> None:
        """Footnotes come after their paragraph, so that they break no sentence."""
        footnotes, self.footnotes = self.footnotes, []
        self.prose.paragraph()
        for footnote in footnotes:
            self.scan(footnote)
            self.end_paragraph()

    def skip_options(self, cursor: Cursor) -> None:
        cursor.take(STAR, after_space=False)
        while cursor.option() is not None:
            pass

    def refer(self, cursor: Cursor) -> None:
        self.skip_options(cursor)
        if cursor.comes("{"):
            cursor.argument()
        self.write(REFERENCE, cursor, cursor.command_at)

    def _run(self, run: str, cursor: Cursor, at: int) -> None:
        if "\\" not in run or not self._needs_work(run):
            self.write(run, cursor, at)
            return
        for number, piece in enumerate(FORMULA_IN_RUN.split(run)):
            if number % 2 and "\\" in piece:
                self.formula(piece[1:-1], cursor, at)
            else:
                self.write(piece, cursor, at)
            at += len(piece)

    def _needs_work(self, tex: str) -> bool:
        names = COMMAND.findall(tex)
        return not (NEEDS_WORK.isdisjoint(names) and self.macros.table.keys().isdisjoint(names))

    def command(self, name: str, cursor: Cursor) -> None:
        macro = self.macros.table.get(name)
        if macro and not macro.primitive:
            self.scan(self.macros.expand(name, cursor))
            return
        name = macro.body[1:] if macro else name
        if handler := self.commands.get(name):
            handler(self, cursor)
        elif (symbol := read_symbol(name, cursor)) is not None:
            self.write(symbol, cursor, cursor.command_at)
        elif REFERS.fullmatch(name):
            self.refer(cursor)
        else:
            self._unknown(name, cursor)

    def _unknown(self, name: str, cursor: Cursor) -> None:
        """It parts the words around it, and its arguments stay as text."""
        if name.isalpha() and not cursor.comes("{") and (not self.is_file or cursor.text.startswith("-", cursor.at)):
            self.write(f"$\\{name}$", cursor, cursor.command_at)  # A symbol from a preamble that we do not have.
        else:
            while cursor.take(SETTING, after_space=False):
                pass
            self._pass_unknown(cursor)

    def _pass_unknown(self, cursor: Cursor) -> None:
        """On to an unknown command's next argument, if it has one."""
        self.prose.part_words()
        while cursor.take(CODE_ARGUMENT, after_space=False):
            pass
        self.open_argument(cursor, Group(spaced=True))

    def close_group(self, cursor: Cursor) -> None:
        if self.groups:
            group = self.groups.pop()
            if group.kind and group.paragraph == self.prose.paragraphs:
                self.prose.mark(group.kind, group.start)
            if group.spaced:
                self._pass_unknown(cursor)

    def _other(self, token: str, cursor: Cursor, at: int) -> None:
        if token == "%" and self.is_file:
            cursor.at = at
            cursor.take(COMMENT, after_space=False)
        elif token == "&" and self.tables:
            self.prose.add(" | ")
        elif token == "\\" or (token == "$" and self.is_file):
            self.prose.space()
        else:
            self.write(r"\$" if token == "$" else LIGATURES.get(token, token), cursor, at)
