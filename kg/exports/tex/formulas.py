"""A formula, parsed and written anew."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from kg.exports.tex import commands
from kg.sources.diagrams import diagrams_in, linear

_TOKEN = re.compile(r"\\operatorname\*|\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_NAME = re.compile(r"\s*\{([A-Za-z]+\*?)\}(?:\[[tbc]\])?")
_COLUMNS = re.compile(rf"\s*\{{((?:[lcr|\s]|[@p]{_GROUP})+)\}}")
_LENGTH = r"-?(?:\d{1,2}\.?\d*|\.\d+) ?(?:em|ex|pt|mm)"
_SPACE = re.compile(rf"\*?\{{({_LENGTH})\}}")
_ROW_SPACE = re.compile(rf"\*?(?:\[{_LENGTH}\])?")
_FRACTION = re.compile(r"\{[(\[|]?\}\{[)\]|]?\}\{(?:0pt)?\}\{[0-3]?\}")
_IN_TEXT = {"$": r"\$", "#": r"\#", "%": r"\%", "&": r"\&", "_": r"\_", "^": r"\(\wedge\)", "~": " "}
_IN_TEXT |= {sign: rf"\({sign}\)" for sign in "<>|"}
_IN_MATH = {"#": r"\#", "%": r"\%", "&": "", "~": r"\ ", "`": "'"}
_CLOSING = r"\)"
_ENDS_IN_A_COMMAND = re.compile(r"\\[A-Za-z]+$")
_DEEPEST = 40
_ROWS_END = frozenset({"&", r"\\", r"\cr", r"\end"})


class MalformedError(Exception):
    """TeX would stop at the formula."""


@dataclass(frozen=True, slots=True)
class Dialect:
    """How to write a `character` beyond ASCII, given whether it is in a formula; and a `diagram`, given a stand-in."""

    character: Callable[[str, bool], str]
    diagram: Callable[[str, str], str]


def rewritten(tex: str, dialect: Dialect) -> str:
    """Raises `MalformedError`. An unknown command is shown as its name, as most authors' macros would have it."""
    return _stripped(_Parser(tex, dialect).math(frozenset({""})))


class _Parser:
    def __init__(self, tex: str, dialect: Dialect) -> None:
        self._tex, self._dialect, self._at, self._depth = tex, dialect, 0, 0
        self._diagrams = {diagram.start: diagram.end for diagram in diagrams_in(tex)}

    def math(self, ends: frozenset[str]) -> str:
        """Up to one of the `ends`, which is left to be taken. The empty one is the end of all."""
        self._descend(1)
        written: list[str] = []
        scripts, operator, infixes = "", False, 0
        while (token := self._next()) not in ends:
            name = token[1:] if token.startswith("\\") else ""
            if token in ("^", "_", "'"):
                self._take()
                # TeX takes one script of each kind, and primes only before the superscript.
                is_repeated = "^" in scripts if token == "'" else token in scripts
                is_repeated |= token in "^'" and "'" in scripts and written[-1] != "'"
                scripts = token if is_repeated else scripts + token
                written.append("{}" * is_repeated + token + ("" if token == "'" else self._argument()))
            elif token.isspace() or name in ("limits", "nolimits"):
                self._take()
                written += [" "] if token.isspace() and not scripts else [f"{token} "] * (operator and bool(name))
            elif name in commands.OLD_FONTS:
                self._take()
                written.append(f"\\{commands.OLD_FONTS[name]}{{{self.math(ends)}}}")
            elif name in commands.INFIXES and not infixes:
                written.append(f"{self._take()} ")
                scripts, infixes = "", 1
            elif atom := self._atom():
                written.append(atom)
                scripts, operator = "", name in commands.TAKE_LIMITS
        self._descend(-1)
        return _joined(written)

    def _atom(self) -> str:
        if end := self._diagrams.get(self._at):
            tex, self._at = self._tex[self._at : end], end
            listed = linear(tex)
            is_listed = not any(diagrams_in(listed))
            return self._dialect.diagram(tex, rewritten(listed, self._dialect) if is_listed else r"\text{[diagram]}")
        token = self._take()
        if token in ("", "}", "$", r"\right", r"\end"):
            raise MalformedError
        if token == "{":
            return f"{{{self._until('}')}}}"
        if token.startswith("\\"):
            return self._command(commands.RENAMED.get(token[1:], token[1:]))
        return _IN_MATH.get(token, token) if " " <= token <= "~" else self._dialect.character(token, True)

    def _command(self, name: str) -> str:
        if name in commands.DROPPED:
            for _ in range(commands.DROPPED[name]):
                self._argument()
            return ""
        if name == "substack":
            if not self._took("{"):
                raise MalformedError
            return f"\\substack{{{self._rows(1, frozenset('}'))}{self._take()}"
        if name in commands.ARGUMENTS:
            option = f"[{{{self._until(']')}}}]" if name in commands.WITH_OPTION and self._took("[") else ""
            return f"\\{name}{option}" + "".join(self._argument() for _ in range(commands.ARGUMENTS[name]))
        if name in commands.TEXTS:
            return f"\\{name}{self._text_argument()}"
        if name == "left":
            opening, inside = self._delimiter(), self._until(r"\right")
            return _joined([rf"\left{opening}", inside, rf"\right{self._delimiter()}"])
        if commands.SIZES.fullmatch(name):
            return f"\\{name}{self._take()}" if self._skip() in commands.DELIMITERS else ""
        if name == "begin":
            return self._environment()
        if name == "hspace" and (space := self._match(_SPACE)):
            return rf"\hspace{{{space[1]}}}"
        if name == "genfrac" and (shape := self._match(_FRACTION)):
            return rf"\genfrac{shape[0]}{self._argument()}{self._argument()}"
        if name in commands.symbols():
            return f"\\{name}"
        if name.isalpha() and name.isascii():
            return rf"\mathrm{{{name}}}"
        return name if name in ("<", ">") else r"\ "

    def _argument(self) -> str:
        """Always in braces."""
        if self._skip() in ("^", "_", *_ROWS_END):
            raise MalformedError
        self._descend(1)
        is_braced, atom = self._next() == "{", self._atom()
        self._descend(-1)
        return atom if is_braced else f"{{{atom}}}"

    def _delimiter(self) -> str:
        if self._skip() in commands.DELIMITERS:
            return self._take()
        return _joined([".", self._atom()])

    def _environment(self) -> str:
        written = found[1] if (found := self._match(_NAME)) else ""
        name = commands.RENAMED_ENVIRONMENTS.get(written, written)
        if name not in commands.ENVIRONMENTS:
            raise MalformedError
        columns = ""
        if name == "array" and (found := self._match(_COLUMNS)):
            columns = re.sub(rf"\s|@{_GROUP}", "", re.sub(rf"p{_GROUP}", "l", found[1]))
        rows = self._rows(commands.ENVIRONMENTS[name] or len(columns.replace("|", "")), frozenset({r"\end"}))
        self._take()
        if not (found := self._match(_NAME)) or found[1] != written:
            raise MalformedError
        return rf"\begin{{{name}}}{columns and f'{{{columns}}}'}{rows}\end{{{name}}}"

    def _rows(self, columns: int, ends: frozenset[str]) -> str:
        written, column = [], 1
        while column <= columns:
            rule = r"\hline " * self._took(r"\hline") if column == 1 else ""
            cell = _stripped(self.math(_ROWS_END | ends))
            # After a line break TeX would take a bracket or a star for its option.
            written.append(rule + "{}" * (column == 1 and cell.startswith(("[", "*"))) + cell)
            if self._next() in ends:
                return " ".join(written)
            if (token := self._take()) == r"\end":
                break
            column = column + 1 if token == "&" else 1
            written.append("&" if token == "&" else r"\\")
            if token != "&":
                self._match(_ROW_SPACE)
        raise MalformedError

    def _text_argument(self) -> str:
        if not self._took("{"):
            return f"{{{self._in_text(self._take())}}}"
        self._descend(1)
        written = []
        while (token := self._next()) != "}":
            written.append(self._text_argument() if token == "{" else self._in_text(self._take()))
        self._descend(-1)
        return f"{{{''.join(written)}{self._take()}"

    def _in_text(self, token: str) -> str:
        name = commands.RENAMED.get(token[1:], token[1:])
        if token in ("", "}"):
            raise MalformedError
        if token in ("$", r"\("):
            return rf"\({self._until('$' if token == '$' else _CLOSING)}\)"
        if not token.startswith("\\"):
            return " " if token.isspace() else _IN_TEXT.get(token) or self._character(token)
        if name in commands.TEXTS:
            return f"\\{name}{self._text_argument()}"
        if name in commands.SPACES or name == "\\":
            return " "
        if name in commands.symbols() and name != "not":
            return rf"\(\{name}\)"
        is_silent = name in commands.OLD_FONTS or name in commands.DROPPED or name in commands.ARGUMENTS
        return name if name.isalpha() and name.isascii() and not is_silent else ""

    def _character(self, character: str) -> str:
        return character if " " <= character <= "~" else self._dialect.character(character, False)

    def _until(self, end: str) -> str:
        inside = self.math(frozenset({end}))
        self._take()
        return inside

    def _descend(self, levels: int) -> None:
        self._depth += levels
        if self._depth > _DEEPEST:
            raise MalformedError

    def _next(self) -> str:
        return token[0] if (token := _TOKEN.match(self._tex, self._at)) else ""

    def _take(self) -> str:
        token = self._next()
        self._at += len(token)
        return token

    def _skip(self) -> str:
        """The next token that is no space."""
        if self._next().isspace():
            self._take()
        return self._next()

    def _took(self, token: str) -> bool:
        return self._skip() == token and bool(self._take())

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._tex, self._at):
            self._at = found.end()
        return found


def _stripped(tex: str) -> str:
    """A final space may be a command's name."""
    bare = tex.strip()
    return f"{bare} " if bare.endswith("\\") else bare


def _joined(pieces: list[str]) -> str:
    """A command and the letters after it must never become another command."""
    written = ""
    for piece in pieces:
        written += " " * bool(piece[:1].isalpha() and _ENDS_IN_A_COMMAND.search(written[-40:])) + piece
    return written
