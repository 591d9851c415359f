"""TeX's input: a stack of texts, and the reading of tokens and arguments from it.

Texts stay strings, so that a run of words costs one match. Each knows where its characters came from.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from extractors.errors import MathkgError
from kg.sources.latex.letters import BLANK_LINE, JOINT, LETTER, NEWLINE

# Files within files and arguments within arguments, counted together.
MAX_NESTING = 60
# Reading may add up to this many characters, and so many more for each character of source. Real books use under 2.
FREE_EXPANSION = 1_000_000
EXPANSION_PER_CHARACTER = 10
# Text stands in its file, or was made by a macro that was called there, or by a program for the typesetter.
WRITTEN, MADE, CODE = range(3)

SPACE = re.compile(rf"(?:[ \t{JOINT}]++|{NEWLINE}|%[^\n]*+)*+")
TOKEN = re.compile(rf"\\[{LETTER}]++|\\.|.", re.DOTALL)
_BLANK = f" \t\n%{JOINT}"
_FLAT = r"[^{}\\%]++|\\.|%[^\n]*+"
BRACED = rf"\{{(?:{_FLAT})*+\}}"
for _ in range(5):
    BRACED = rf"\{{(?:{_FLAT}|{BRACED})*+\}}"
_GROUP = re.compile(BRACED, re.DOTALL)
_BRACE = re.compile(r"\\.|%[^\n]*+|[{}]", re.DOTALL)
_UNCLOSED = re.compile(r"\{([^\s{}$]*+)")
_BARE_ARGUMENT = re.compile(rf"\\[{LETTER}]++|\\.|[^\s}}$]", re.DOTALL)
_NAME_AT_END = re.compile(rf"\\[{LETTER}]++\Z")
_GOES_ON = re.compile(rf"[{LETTER}\s]")

# From the character `[0]` on, a text is of the file `[1]` at the offset `[2]`, in the manner `[3]`.
Spot = tuple[int, str, int, int]


class Snippet(NamedTuple):
    """Some TeX. Without spots it counts as made where it is used."""

    text: str
    spots: tuple[Spot, ...] = ()

    def part(self, start: int, end: int) -> "Snippet":
        return _part(self.text, self.spots, start, end)


class Frame:
    """A text that is being read, from `at` on.

    An expansion knows the author's `macro` that it came from, the `arguments` of the call, how many expansions led to
    it, and which macros were `active` in those since the latest of the expander's `decisions`.
    """

    __slots__ = ("active", "arguments", "at", "decisions", "depth", "ends", "macro", "spots", "text")

    def __init__(self, text: str, spots: tuple[Spot, ...], depth: int = 0, macro: str = "") -> None:
        self.text, self.spots, self.depth, self.macro = text, spots, depth, macro
        self.at = self.decisions = 0
        self.arguments = ""
        self.active: tuple[str, ...] = ()
        self.ends: dict[int, int] | None = None

    def part(self, start: int, end: int) -> Snippet:
        return _part(self.text, self.spots, start, end)

    def spot(self, at: int) -> Spot:
        return _spot(self.spots, at)

    def group_end(self, start: int) -> int:
        """Where the group that opens at `start` ends, or 0. Searching from each brace would be quadratic."""
        if match := _GROUP.match(self.text, start):
            return match.end()
        if self.ends is None:
            self.ends, opened = {}, []
            for brace in _BRACE.finditer(self.text):
                if brace[0] == "{":
                    opened.append(brace.start())
                elif brace[0] == "}" and opened:
                    self.ends[opened.pop()] = brace.end()
        return self.ends.get(start, 0)


class Input:
    """Nothing is read from below the frame at `floor`. The command being run starts at `called_at` of `caller`."""

    def __init__(self) -> None:
        self.caller = Frame("", ((0, "", 0, WRITTEN),))
        self.called_at = 0
        self.frames = [self.caller]
        self.floor = 0
        self.nesting = 0
        self.allowance = FREE_EXPANSION

    def allow_for(self, source: str) -> None:
        self.allowance += EXPANSION_PER_CHARACTER * len(source)

    def charge(self, characters: int) -> None:
        self.allowance -= characters
        if self.allowance < 0:
            raise MathkgError(f"its macros expand to more than the limit of {EXPANSION_PER_CHARACTER} times its size")

    def here(self) -> Spot:
        """The spot for text that the current command makes."""
        _, file, offset, manner = self.caller.spot(self.called_at)
        return 0, file, offset, manner or MADE

    def push(self, snippet: Snippet | str) -> Frame:
        """Put text before the rest of the input."""
        text, spots = (snippet, ()) if isinstance(snippet, str) else snippet
        caller = self.caller
        frame = Frame(text, spots or (self.here(),), caller.depth, caller.macro)
        frame.active, frame.arguments, frame.decisions = caller.active, caller.arguments, caller.decisions
        self.top()
        self.frames.append(frame)
        return frame

    def enter(self, snippet: Snippet | str) -> tuple[int, Frame, int]:
        """Read nothing but this text, until `leave` is called with the result."""
        if self.nesting >= MAX_NESTING:
            raise MathkgError(f"arguments or files are nested deeper than the limit of {MAX_NESTING}")
        before = self.floor, self.caller, self.called_at
        self.push(snippet)
        self.floor = len(self.frames) - 1
        self.nesting += 1
        return before

    def leave(self, before: tuple[int, Frame, int]) -> None:
        del self.frames[self.floor :]
        self.floor, self.caller, self.called_at = before
        self.nesting -= 1

    def snapshot(self) -> list[tuple[Frame, int]]:
        return [(frame, frame.at) for frame in self.frames[self.floor :]]

    def rewind(self, snapshot: list[tuple[Frame, int]]) -> None:
        self.frames[self.floor :] = [frame for frame, _ in snapshot]
        for frame, at in snapshot:
            frame.at = at

    def top(self) -> Frame:
        """The frame that holds the next character, if any does."""
        frames = self.frames
        while (frame := frames[-1]).at >= len(frame.text) and len(frames) > self.floor + 1:
            frames.pop()
        return frame

    def _visible(self) -> tuple[int, int]:
        """The number of the frame with the next character that is no space, and its place there."""
        number = len(self.frames) - 1
        while True:
            frame = self.frames[number]
            if frame.text[frame.at : frame.at + 1] not in _BLANK:
                return number, frame.at
            at = SPACE.match(frame.text, frame.at).end()  # type: ignore[union-attr]
            if at < len(frame.text) or number <= self.floor:
                return number, at
            number -= 1

    def skip_space(self) -> Frame:
        number, at = self._visible()
        del self.frames[number + 1 :]
        frame = self.frames[number]
        frame.at = at
        return frame

    def comes(self, start: str | tuple[str, ...]) -> bool:
        number, at = self._visible()
        return self.frames[number].text.startswith(start, at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past `pattern`, and any space before it, if it comes next."""
        number, at = self._visible()
        frame = self.frames[number]
        if match := pattern.match(frame.text, at):
            del self.frames[number + 1 :]
            frame.at = match.end()
        return match

    def take_adjacent(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        frame = self.top()
        if match := pattern.match(frame.text, frame.at):
            frame.at = match.end()
        return match

    def token(self) -> str:
        """The next command or character, or nothing at the end. The space after a command's name goes with it."""
        while (frame := self.top()).at < len(frame.text):
            text, start = frame.text, frame.at
            if text[start] in _BLANK:
                frame.at = max(SPACE.match(text, start).end(), start + 1)  # type: ignore[union-attr]
                if text[start] in f"%{JOINT}":
                    continue
                return " "
            token = TOKEN.match(text, start)[0]  # type: ignore[index]
            frame.at += len(token)
            self.caller, self.called_at = frame, start
            if _NAME_AT_END.match(token):
                frame.at = SPACE.match(text, frame.at).end()  # type: ignore[union-attr]
            return token
        return ""

    def argument(self, *, long: bool = True) -> Snippet:
        """An argument that is never closed, or not within its paragraph unless it is `long`, is one word."""
        frame = self.frames[-1]
        if not frame.text.startswith("{", frame.at):
            frame = self.skip_space()
        text, start = frame.text, frame.at
        if text.startswith("{", start):
            if (end := frame.group_end(start)) and (long or not BLANK_LINE.search(text, start, end)):
                frame.at = end
                return frame.part(start + 1, end - 1)
            if not end and len(self.frames) > self.floor + 1:  # \expandafter has parted the brace from its content.
                frame.at += 1
                if (across := self.until("}")) is not None:
                    return across
                frame.at = start
        if match := _UNCLOSED.match(text, start) or _BARE_ARGUMENT.match(text, start):
            frame.at = match.end()
            return frame.part(*match.span(match.lastindex or 0))
        return Snippet("")

    def word(self) -> str:
        """An argument that is a name."""
        return self.argument(long=False).text.strip()

    def option(self, opening: str = "[", closing: str = "]") -> Snippet | None:
        """The next `[argument]`, if there is one."""
        frame = self.frames[-1]
        if frame.text[frame.at : frame.at + 1] not in _BLANK + opening[0] or not self.comes(opening):
            return None
        match = self.take(_delimited(opening, closing))
        return self.frames[-1].part(*match.span(1)) if match else None

    def star(self, token: str = "*") -> bool:
        return self.take(_literal(token)) is not None

    def until(self, delimiter: str) -> Snippet | None:
        """All up to a delimiter outside braces. If there is none, or a sign's paragraph has none, nothing is read."""
        pieces, depth, pattern = [], 0, _scanning_for(delimiter)
        for number in range(len(self.frames) - 1, self.floor - 1, -1):
            frame = self.frames[number]
            for match in pattern.finditer(frame.text, frame.at):
                if match["end"] is not None and not depth:
                    pieces.append(frame.part(frame.at, match.start()))
                    del self.frames[number + 1 :]
                    frame.at = match.end()
                    return joined(pieces)
                depth += (match[0] == "{") - (match[0] == "}")
                if depth < 0 or (match["blank"] and not depth and not delimiter.startswith("\\")):
                    self.charge(match.end() - frame.at)
                    return None
            pieces.append(frame.part(frame.at, len(frame.text)))
            self.charge(len(frame.text) - frame.at)
        return None

    def environment(self, name: str, *, verbatim: bool = False) -> Snippet:
        """All up to the `\\end` of an environment that has begun, and that is left unread; without one, to the end."""
        pieces: list[Snippet] = []
        depth = 0
        for frame, match in self.matches(_boundaries(name, verbatim), pieces):
            if match[1] == "end" and not depth:
                pieces.append(frame.part(frame.at, match.start()))
                frame.at = match.start()
                break
            depth += (match[1] == "begin") - (match[1] == "end")
        return joined(pieces)

    def matches(self, pattern: re.Pattern[str], passed: list[Snippet]) -> Iterator[tuple[Frame, re.Match[str]]]:
        """The matches in the rest of the input. Each frame that is gone through is read, and added to `passed`."""
        while (frame := self.top()).at < len(frame.text):
            for match in pattern.finditer(frame.text, frame.at):
                yield frame, match
            passed.append(frame.part(frame.at, len(frame.text)))
            frame.at = len(frame.text)


def joined(snippets: Iterable[Snippet], made: Spot | None = None) -> Snippet:
    """One after another, without letting a command's name run on. `made` is the spot of those that have none."""
    texts: list[str] = []
    spots: list[Spot] = []
    length = 0
    for text, own in snippets:
        if text:
            if texts and _GOES_ON.match(text) and _NAME_AT_END.search(texts[-1][-60:]):
                texts.append(JOINT)
                length += 1
            if own or made:
                spots += [(at + length, file, offset, manner) for at, file, offset, manner in own or (made,)]  # type: ignore[misc]
            texts.append(text)
            length += len(text)
    return Snippet("".join(texts), tuple(spots))


def _spot(spots: tuple[Spot, ...], at: int) -> Spot:
    number = max(bisect_right(spots, at, key=itemgetter(0)) - 1, 0) if len(spots) > 1 else 0
    start, file, offset, manner = spots[number]
    return 0, file, offset if manner else offset + at - start, manner


def _part(text: str, spots: tuple[Spot, ...], start: int, end: int) -> Snippet:
    if len(spots) < 2:
        return Snippet(text[start:end], spots and (_spot(spots, start),))
    later = spots[bisect_right(spots, start, key=itemgetter(0)) : bisect_right(spots, end - 1, key=itemgetter(0))]
    return Snippet(text[start:end], (_spot(spots, start), *((at - start, *rest) for at, *rest in later)))  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def _delimited(opening: str, closing: str) -> re.Pattern[str]:
    a, z = re.escape(opening), re.escape(closing)
    flat = rf"[^{a}{z}{{}}\\%\n]++|\\.|%[^\n]*+|{NEWLINE}|{BRACED}"
    return re.compile(rf"{a}((?:{flat}|{a}(?:{flat})*+{z})*+){z}", re.DOTALL)


@lru_cache(maxsize=256)
def _literal(tokens: str) -> re.Pattern[str]:
    """Tokens as a pattern: any space stands for a space, and a command's name ends where it should."""
    parts = re.findall(rf"(\\[{LETTER}]++)\s*+|(\s++)|(\\?.)", tokens.replace(JOINT, ""), re.DOTALL)
    ending = rf"(?![{LETTER}])[ {JOINT}]*+"
    return re.compile("".join(re.escape(a) + ending if a else r"\s++" if b else re.escape(c) for a, b, c in parts))


@lru_cache(maxsize=256)
def _scanning_for(delimiter: str) -> re.Pattern[str]:
    end = {"{": r"(?=\{)", "\\par": rf"\\par\b|{BLANK_LINE.pattern}"}.get(delimiter) or _literal(delimiter).pattern
    return re.compile(rf"(?P<end>{end})|(?P<blank>{BLANK_LINE.pattern})|{_BRACE.pattern}", re.DOTALL)


@lru_cache(maxsize=256)
def _boundaries(name: str, verbatim: bool) -> re.Pattern[str]:
    if verbatim:
        return re.compile(rf"\\(end) ?\{{{re.escape(name)}\}}")
    return re.compile(rf"\\(begin|end) ?\{{{re.escape(name)}\}}|\\[\\%]|%[^\n]*+")
