"""TeX within another format: an abstract, Markdown or a web page."""

from kg.sources.latex.commands import COMMANDS
from kg.sources.latex.cursor import COMMAND, Cursor
from kg.sources.latex.scanner import Scanner
from kg.sources.prose import Prose


class Tex:
    """Reads pieces of one work into `prose`. Macros, counters and open environments last from one to the next.

    `%` and `&` are ordinary characters. `source` is the whole text, whose size bounds the expansion of macros.
    """

    def __init__(self, source: str, file: str = "", prose: Prose | None = None) -> None:
        self.prose = prose or Prose()
        self._file = file
        self._scanner = Scanner(COMMANDS, is_file=False, prose=self.prose)
        self._scanner.macros.allow_for(source)

    def read(self, text: str, offset: int) -> None:
        """Prose with formulas and commands in it, which starts at `offset` of the file."""
        self._scanner.scan(Cursor(text, self._file, offset))

    def formula(self, tex: str, offset: int, *, display: bool = False) -> None:
        """A formula without its delimiters."""
        self._scanner.formula(tex, Cursor("", self._file, offset), 0, display=display)

    def command(self, text: str, at: int, offset: int = 0) -> int:
        """Read the command whose backslash is `text[at]`, and say where its arguments end. `text` is at `offset`.

        An environment that holds a formula, a picture or code is read to its end; any other is only opened.
        """
        cursor, groups = Cursor(text, self._file, offset), len(self._scanner.groups)
        if not (match := COMMAND.match(text, at)):
            return at + 1
        cursor.command_at, cursor.at = match.span()
        self._scanner.command(match[1], cursor)
        while len(self._scanner.groups) > groups and text[cursor.at - 1] == "{":
            cursor.at -= 1
            self._scanner.scan(cursor.argument_cursor())
            self._scanner.close_group(cursor)
        return cursor.at

    def end_paragraph(self) -> None:
        """Use this for `prose.paragraph()`, and at the end: footnotes wait for it."""
        self._scanner.end_paragraph()
