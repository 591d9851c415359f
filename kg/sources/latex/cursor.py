"""A place in some TeX, and the reading of arguments from there."""

import re
from functools import cached_property

from extractors.errors import MathkgError

# Files within files, macros within macros and arguments within arguments, all counted together.
MAX_DEPTH = 60
BLANK_LINE = re.compile(r"\n[ \t]*+\n")
NEWLINE = r"\n(?![ \t]*+\n)"
COMMAND = re.compile(r"\\([A-Za-z]++|.)", re.DOTALL)
SPACE = re.compile(rf"(?:[ \t]++|{NEWLINE}|%[^\n]*+)*+")
_FLAT = r"[^{}\\%]++|\\."
SHALLOW_GROUP = re.compile(rf"\{{(?:{_FLAT}|\{{(?:{_FLAT})*+\}})*+\}}", re.DOTALL)
OPTION = re.compile(
    rf"\[((?:[^\[\]{{}}\\\n]++|\\.|{NEWLINE}|\[[^\[\]\n]*+\]|\{{(?:{_FLAT}|{SHALLOW_GROUP.pattern})*+\}})*+)\]"
)
BRACE = re.compile(r"\\.|%[^\n]*+|[{}]", re.DOTALL)
BOUNDARY = re.compile(r"\\(begin|end) ?\{([^{}\n]++)\}|\\.|%[^\n]*+")
TOKEN = re.compile(r"\\[A-Za-z@]++|\\.|[^\s}$]", re.DOTALL)
UNCLOSED = re.compile(r"\{([^\s{}$]*+)")
# How far past its last find an expansion's text is looked for in the source.
LOOK_AHEAD = 200


class Cursor:
    """Reads `text`, which starts at `offset` of `file`.

    A macro's expansion has a `caller`, from which it takes the arguments that it lacks; `active` are the macros
    that it came through.
    """

    def __init__(self, text: str, file: str = "", offset: int = 0, depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise MathkgError(f"macros, arguments or files are nested deeper than the limit of {MAX_DEPTH}")
        self.text, self.file, self.offset, self.depth = text, file, offset, depth
        self.at = 0
        self.command_at = 0
        self.caller: Cursor | None = None
        self.active: frozenset[str] = frozenset()
        self.has_endings = True

    def expansion(self, text: str, active: frozenset[str]) -> "Cursor":
        cursor = Cursor(text, self.file, self.offset, self.depth + 1)
        cursor.caller, cursor.active = self, active
        return cursor

    def part(self, start: int, end: int) -> "Cursor":
        if self.caller:
            return self.expansion(self.text[start:end] + "{}", self.active)
        return Cursor(self.text[start:end], self.file, self.offset + start, self.depth + 1)

    def inner(self, text: str) -> "Cursor":
        """A cursor for text that was read here, when its place does not matter."""
        cursor = Cursor(text, self.file, depth=self.depth + 1)
        cursor.active = self.active
        return cursor

    def source_offset(self, text: str, at: int) -> int:
        """Where text read at `at` stands in the file: for an expansion, in the macro's arguments or at its call."""
        if not self.caller:
            return self.offset + at
        source = self.caller
        while source.caller:
            source = source.caller
        found = source.text.find(text, source.command_at, min(source.at, source.command_at + len(text) + LOOK_AHEAD))
        source.command_at = max(found, source.command_at)
        return source.offset + source.command_at

    def reader(self) -> "Cursor":
        """The cursor that holds the next character."""
        cursor = self
        while cursor.caller and cursor.at >= len(cursor.text):
            cursor = cursor.caller
        return cursor

    def take(self, pattern: re.Pattern[str], *, after_space: bool = True) -> re.Match[str] | None:
        """Move past `pattern` if it comes next."""
        cursor = self.reader()
        match = pattern.match(cursor.text, cursor.next_visible() if after_space else cursor.at)
        if match:
            cursor.at = match.end()
        return match

    def next_visible(self) -> int:
        space = SPACE.match(self.text, self.at)
        return space.end() if space else self.at

    def comes(self, start: str) -> bool:
        cursor = self.reader()
        return cursor.text.startswith(start, cursor.next_visible())

    def option(self) -> str | None:
        """The next `[argument]`, if there is one."""
        return match[1] if (match := self.take(OPTION)) else None

    def argument(self, *, long: bool = False) -> str:
        cursor = self.reader()
        start, end = cursor._argument_span(long)
        return cursor.text[start:end]

    def argument_cursor(self, *, long: bool = False) -> "Cursor":
        cursor = self.reader()
        return cursor.part(*cursor._argument_span(long))

    def _argument_span(self, long: bool) -> tuple[int, int]:
        """An argument that is never closed, or not within its paragraph unless it is `long`, is one word."""
        start = self.next_visible()
        if self.text.startswith("{", start):
            shallow = SHALLOW_GROUP.match(self.text, start)
            end, has_blank = (
                (shallow.end(), bool(BLANK_LINE.search(shallow[0]))) if shallow else self._groups.get(start, (0, True))
            )
            if end and (long or not has_blank):
                self.at = end
                return start + 1, end - 1
        if match := UNCLOSED.match(self.text, start) or TOKEN.match(self.text, start):
            self.at = match.end()
            return match.span(match.lastindex or 0)
        return self.at, self.at

    @cached_property
    def _groups(self) -> dict[int, tuple[int, bool]]:
        """Each group's end, and whether it holds a blank line. Searching from each brace would be quadratic."""
        groups, opened, blank = {}, [], -1
        for match in re.finditer(f"{BRACE.pattern}|{BLANK_LINE.pattern}", self.text):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0][0] == "\n":
                blank = match.start()
            elif match[0] == "}" and opened:
                start = opened.pop()
                groups[start] = match.end(), blank > start
        return groups

    @cached_property
    def environments(self) -> dict[int, tuple[int, int]]:
        """From where each `\\begin{…}` ends to the range of its `\\end{…}`."""
        ends: dict[int, tuple[int, int]] = {}
        opened: dict[str, list[int]] = {}
        for match in BOUNDARY.finditer(self.text):
            if match[1] == "begin":
                opened.setdefault(match[2], []).append(match.end())
            elif match[1] and opened.get(match[2]):
                ends[opened[match[2]].pop()] = match.span()
        return ends
