"""An author's own macros: reading their definitions, and expanding them one step."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from extractors.errors import MathkgError
from kg.sources.latex.cursor import Cursor

# Expansions may add up to this many characters, and so many more for each character of source. Real books use under 2.
FREE_EXPANSION = 1_000_000
EXPANSION_PER_CHARACTER = 10
EXPANSION_COST = 10
STAR = re.compile(r"\*")
NAME = re.compile(r"\\([A-Za-z@]++|.)")
PARAMETERS = re.compile(r"([^{}\n%]{0,80}+)(?=\s*+[{%])")
EQUALS = re.compile("=")
PARAMETER = re.compile(r"#([1-9#])")
INTERNAL = re.compile(r"\\(?!xymatrix|ar@)[A-Za-z]*+@[A-Za-z]")
CONTROL_WORD_END = re.compile(r"\\[A-Za-z]++\Z")


class Macro(NamedTuple):
    """`defaults` has an entry for each parameter: None if it is required. A `primitive` is not expanded further.

    `delimiters` is the text before the first parameter of a `\\def` and after each, if any is not empty.
    """

    body: str
    defaults: tuple[str | None, ...] = ()
    primitive: bool = False
    delimiters: tuple[str, ...] = ()


class Macros:
    def __init__(self) -> None:
        self.table: dict[str, Macro] = {}
        self.recursive: dict[str, None] = {}
        self.formulas: dict[str, str] = {}
        self.allowance = FREE_EXPANSION

    def define(self, name: str, macro: Macro) -> None:
        # Macros with `@` in them are programs for the typesetter, and would leave scraps of code in the prose.
        self.table[name] = macro._replace(body=_arguments_only(macro)) if INTERNAL.search(macro.body) else macro
        self.formulas.clear()

    def allow_for(self, source: str) -> None:
        self.allowance += EXPANSION_PER_CHARACTER * len(source)

    def charge(self, text: str) -> None:
        self.allowance -= len(text) + EXPANSION_COST
        if self.allowance < 0:
            raise MathkgError(f"its macros expand to more than the limit of {EXPANSION_PER_CHARACTER} times its size")

    def expand(self, name: str, cursor: Cursor) -> Cursor:
        """The body of the macro that was just read, with its arguments put in. A recursive call gives nothing."""
        macro = self.table[name]
        if name in cursor.active:
            self.recursive[name] = None
            return cursor.expansion("", cursor.active)
        arguments = _read_arguments(macro, cursor)
        pieces = PARAMETER.split(macro.body)
        pieces[1::2] = ["#" if n == "#" else "".join(arguments[int(n) - 1 : int(n)]) for n in pieces[1::2]]
        for piece in pieces:
            self.charge(piece)
        # A macro that comes back by way of its argument is not recursive; the limit on depth catches one that is.
        has_commands = any("\\" in argument for argument in arguments)
        return cursor.expansion(join_tex(pieces), frozenset() if has_commands else cursor.active | {name})


def _arguments_only(macro: Macro) -> str:
    arguments = " ".join(f"#{number}" for number, default in enumerate(macro.defaults, 1) if default is None)
    return f"\\emph{{{arguments}}}" if re.search(r"\\(?:emph|textit|textbf)\{#", macro.body) else arguments


def _read_arguments(macro: Macro, cursor: Cursor) -> list[str]:
    if macro.delimiters:
        cursor.take(re.compile(re.escape(macro.delimiters[0])))
        delimited = (re.compile(rf"([^\n]{{0,200}}?){re.escape(end)}") if end else None for end in macro.delimiters[1:])
        return [match[1] if end and (match := cursor.take(end)) else cursor.argument() for end in delimited]
    return [
        cursor.argument(long=True) if default is None else default if (given := cursor.option()) is None else given
        for default in macro.defaults
    ]


def join_tex(pieces: Iterable[str]) -> str:
    """Join without letting a command's name run into the letters after it."""
    joined: list[str] = []
    for piece in filter(None, pieces):
        if joined and piece[0].isalpha() and joined[-1][-1].isalpha() and CONTROL_WORD_END.search(joined[-1][-40:]):
            joined.append(" ")
        joined.append(piece)
    return "".join(joined)


def read_name(cursor: Cursor) -> str:
    cursor.take(STAR)
    return cursor.argument().strip().removeprefix("\\")


def read_signature(cursor: Cursor) -> tuple[str | None, ...]:
    """The `[2][default]` of `\\newcommand` and `\\newenvironment`."""
    count = (cursor.option() or "").strip()
    default = cursor.option()
    return (default, *[None] * 8)[: int(count)] if re.fullmatch("[0-9]", count) else ()


def read_newcommand(cursor: Cursor, macros: Macros) -> tuple[str, Macro]:
    name, defaults = read_name(cursor), read_signature(cursor)
    return name, Macro(cursor.argument(long=True), defaults)


def read_document_command(cursor: Cursor, macros: Macros) -> tuple[str, Macro]:
    name, kinds = read_name(cursor), re.findall(r"([A-Za-z])(?:\{([^{}]*)\})?", cursor.argument())
    return name, Macro(cursor.argument(long=True), tuple(None if kind == "m" else default for kind, default in kinds))


def read_def(cursor: Cursor, macros: Macros) -> tuple[str, Macro]:
    name, parameters = cursor.take(NAME), cursor.take(PARAMETERS)
    if not name or not parameters:
        return "", Macro("")
    delimiters = tuple(part.strip() for part in re.split(r"#\d", parameters[1]))
    defaults = (None,) * (len(delimiters) - 1)
    return name[1], Macro(cursor.argument(long=True), defaults, delimiters=delimiters if any(delimiters) else ())


def read_let(cursor: Cursor, macros: Macros) -> tuple[str, Macro]:
    name = read_name(cursor)
    cursor.take(EQUALS)
    meaning = cursor.argument()
    return name, macros.table.get(meaning[1:]) or Macro(meaning, primitive=True)


def read_operator(cursor: Cursor, macros: Macros) -> tuple[str, Macro]:
    return read_name(cursor), Macro(f"\\operatorname{{{cursor.argument()}}}")


def read_delimiters(cursor: Cursor, macros: Macros) -> tuple[str, Macro]:
    return read_name(cursor), Macro(f"{cursor.argument()}#1{cursor.argument()}", (None,))


DEFINERS = {
    **dict.fromkeys(("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"), read_newcommand),
    **dict.fromkeys(("NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand"), read_document_command),
    **dict.fromkeys(("def", "gdef", "edef", "xdef"), read_def),
    "let": read_let,
    "DeclareMathOperator": read_operator,
    "DeclarePairedDelimiter": read_delimiters,
}
