"""TeX within another format: an abstract, Markdown or a web page."""

import re

from kg.sources.latex.language import language
from kg.sources.latex.letters import PERCENT
from kg.sources.latex.scanner import Scanner
from kg.sources.latex.source import WRITTEN, Snippet
from kg.sources.prose import Prose

_PERCENT = re.compile(r"(?<!\\)%")


class Tex:
    """Reads pieces of one work into `prose`. Macros, counters and open environments last from one to the next.

    `%` and `&` are ordinary characters. `source` is the whole text, whose size bounds the expansion of macros.
    """

    def __init__(self, source: str, file: str = "", prose: Prose | None = None) -> None:
        self._file = file
        self._scanner = Scanner(language(), prose, is_file=False)
        self._scanner.allow_for(source)
        self.prose = self._scanner.prose

    def read(self, text: str, offset: int) -> None:
        """Prose with formulas and commands in it, which starts at `offset` of the file."""
        self._scanner.scan(self._snippet(text, offset))

    def formula(self, tex: str, offset: int, *, display: bool = False) -> None:
        """A formula without its delimiters. A display that has a `\\label` or a `\\tag` is a numbered equation."""
        scanner = self._scanner
        before = scanner.enter(self._snippet("", offset))
        scanner.caller, scanner.called_at = scanner.frames[-1], 0
        try:
            scanner.whole_formula(self._snippet(tex, offset), display=display)
        finally:
            scanner.leave(before)

    def end_paragraph(self) -> None:
        """Use this for `prose.paragraph()`, and at the end: footnotes wait for it."""
        self._scanner.end_paragraph()

    def _snippet(self, text: str, offset: int) -> Snippet:
        return Snippet(_PERCENT.sub(PERCENT, text), ((0, self._file, offset, WRITTEN),))
