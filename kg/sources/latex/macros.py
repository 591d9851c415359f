"""A macro's parameters, as `\\def`, `\\newcommand` and xparse declare them, and the reading of its arguments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from extractors.identity.english import word_set
from kg.sources.latex.letters import COMMAND, INTERNAL, LETTER, uncommented
from kg.sources.latex.source import BRACED, Input, Snippet

NO_VALUE, TRUE, FALSE = "-NoValue-", r"\BooleanTrue", r"\BooleanFalse"
# Whose a macro is: the author's, LaTeX's or a loaded package's, or that of a package that may not be loaded.
Standing = Literal["own", "known", "assumed"]
_PARAMETER = re.compile(r"(\\#)|#([1-9#])")
_SPEC_TOKEN = re.compile(rf"[>=]\s*+{BRACED}|\s|(?<!t)[+!]|({BRACED}|\\[{LETTER}]++|.)", re.DOTALL)
_VERBATIM = re.compile(r"([^{\s])(.*?)\1")
# Whoever uses these draws with boxes and rules, or programs the typesetter.
_TYPESETTING = word_set(
    """setbox sbox savebox box copy wd ht dp ooalign oalign halign ialign vrule hrule leaders catcode lccode uccode
    mathcode write openout special font everypar toks afterassignment aftergroup tokcycle pgfmathparse
    directlua"""
)


class Parameter(NamedTuple):
    """A "literal" must come next and gives no argument; a "token" may come, and gives a truth value."""

    kind: Literal["required", "optional", "group", "token", "until", "literal", "scripts", "verbatim", "body"]
    opening: str = ""
    closing: str = ""
    default: str = NO_VALUE


REQUIRED = Parameter("required")


@dataclass(frozen=True, slots=True)
class Macro:
    body: str
    parameters: tuple[Parameter, ...] = ()
    standing: Standing = field(default="own", compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "body", uncommented(self.body))


class Template(NamedTuple):
    """A body as its texts and the numbers of its arguments, with the names in it."""

    pieces: tuple[Snippet | int, ...]
    names: frozenset[str]
    internals: frozenset[str]
    typesets: bool


@lru_cache(maxsize=4096)
def template(body: str) -> Template:
    pieces: list[Snippet | int] = []
    text, done = "", 0
    for match in _PARAMETER.finditer(body):
        text += body[done : match.start()] + (match[1] or "#" * (match[2] == "#"))
        done = match.end()
        if (match[2] or "").isdigit():
            pieces += [Snippet(text), int(match[2]) - 1]
            text = ""
    names = frozenset(COMMAND.findall(body))
    internals = frozenset(INTERNAL.findall(body))
    return Template((*pieces, Snippet(text + body[done:])), names, internals, not names.isdisjoint(_TYPESETTING))


def counted_parameters(count: str, default: str | None) -> tuple[Parameter, ...]:
    """The `[2][default]` of `\\newcommand`."""
    first = REQUIRED if default is None else Parameter("optional", "[", "]", default)
    return (first, *[REQUIRED] * 8)[: int(count)] if re.fullmatch(r"\s*[0-9]\s*", count) else ()


def delimited_parameters(text: str) -> tuple[Parameter, ...]:
    """The `(#1,#2)` of `\\def`."""
    opening, *closings = re.split(r"#[1-9]", re.sub(r"#\Z", "{", uncommented(text)))
    parameters = [Parameter("until", closing=closing) if closing else REQUIRED for closing in closings]
    return (Parameter("literal", opening), *parameters) if opening.strip(" \n{") else tuple(parameters)


@lru_cache(maxsize=1024)
def specified_parameters(specification: str) -> tuple[Parameter, ...]:
    """The `s O{default} m` of `\\NewDocumentCommand`."""
    found = filter(None, _SPEC_TOKEN.findall(uncommented(specification)))
    tokens = (token[1:-1] if len(token) > 1 and token[0] == "{" else token for token in found)
    return tuple(_specified(letter, tokens) for letter in tokens)


def _specified(letter: str, tokens: Iterator[str]) -> Parameter:
    def following() -> str:
        return next(tokens, "")

    match letter.lower():
        case "o" | "d" | "r":
            opening, closing = ("[", "]") if letter in "oO" else (following() or "[", following() or "]")
            return Parameter("optional", opening, closing, following() if letter.isupper() else NO_VALUE)
        case "g":
            return Parameter("group", default=following() if letter == "G" else NO_VALUE)
        case "s" | "t":
            return Parameter("token", "*" if letter == "s" else following())
        case "u" | "l":
            return Parameter("until", closing="{" if letter == "l" else following())
        case "e":
            return Parameter("scripts", "".join(following().split()), default=following() if letter == "E" else "")
        case "v" | "b":
            return Parameter("verbatim" if letter == "v" else "body")
    return REQUIRED


def read_arguments(source: Input, parameters: tuple[Parameter, ...], name: str = "") -> list[Snippet]:
    """`name` is that of the environment whose body may be one."""
    arguments: list[Snippet] = []
    for kind, opening, closing, default in parameters:
        if kind == "required":
            arguments.append(source.argument())
        elif kind == "optional":
            given = source.option(opening, closing)
            arguments.append(_default(default, arguments) if given is None else _unbraced(given))
        elif kind == "token":
            arguments.append(Snippet(TRUE if source.star(opening) else FALSE))
        elif kind == "group":
            arguments.append(source.argument() if source.comes("{") else _default(default, arguments))
        elif kind == "literal":
            source.star(opening.strip())
        elif kind == "until":
            if not arguments:
                source.skip_space()
            arguments.append(source.argument() if (given := source.until(closing)) is None else _unbraced(given))
        elif kind == "scripts":
            arguments += _scripts(source, opening, re.findall(BRACED, default))
        elif kind == "verbatim":
            arguments.append(Snippet(match[2]) if (match := source.take(_VERBATIM)) else source.argument())
        else:
            arguments.append(source.environment(name))
    return arguments


def _default(default: str, earlier: list[Snippet]) -> Snippet:
    return Snippet(re.sub(r"#([1-9])", lambda n: "".join(a.text for a in earlier[int(n[1]) - 1 : int(n[1])]), default))


def _unbraced(argument: Snippet) -> Snippet:
    is_group = argument.text.startswith("{") and re.fullmatch(BRACED, argument.text, re.DOTALL)
    return argument.part(1, len(argument.text) - 1) if is_group else argument


def _scripts(source: Input, signs: str, defaults: list[str]) -> list[Snippet]:
    given: dict[str, Snippet] = {}
    while sign := next((sign for sign in signs if sign not in given and source.star(sign)), ""):
        given[sign] = source.argument()
    values = [default[1:-1] for default in defaults] + [NO_VALUE] * len(signs)
    return [given.get(sign, Snippet(value)) for sign, value in zip(signs, values, strict=False)]


def key_values(options: str) -> dict[str, str]:
    """`name={Kan extension}, draft` as a table; a key alone has the empty value."""
    entries = re.findall(rf"(?:[^,{{}}\\]++|\\.|{BRACED})++", uncommented(options), re.DOTALL)
    pairs = (entry.partition("=") for entry in entries if entry.strip())
    return {" ".join(key.split()): _unbraced(Snippet(value.strip())).text for key, _, value in pairs}
