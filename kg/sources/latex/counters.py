"""Numbers: reading them, LaTeX's counters, and how those print."""

import re
from collections.abc import Callable
from functools import partial

from kg.sources.latex.expander import Expander, Primitive
from kg.sources.latex.letters import AT, JOINT, LETTER, internal, spelt
from kg.sources.latex.macros import Macro

LARGEST = 2**31 - 1
_UNIT = r"(?:true ?)?(?:pt|em|ex|cm|mm|in|pc|bp|sp|mu|fil+)"
_LENGTH = rf"[-+ ]*+(?:[\d.,]++ ?(?:{_UNIT}|\\[{LETTER}]++)|\\[{LETTER}]++)"
LENGTH = re.compile(rf"=? ?{_LENGTH}(?:\s*+(?:plus|minus|\\{AT}plus|\\{AT}minus){_LENGTH})*+(?: ?\\relax\b)?")
_DIGITS = re.compile(r"\d{1,10}")
_SPACE = re.compile(r"[ \n]")
_ASSIGNS = re.compile(r"=|by")
_CONSTANTS = {internal(name): value for name, value in {"z@": 0, "@ne": 1, "tw@": 2, "m@ne": -1, "@M": 10_000}.items()}
_NUMERALS = dict(m=1000, cm=900, d=500, cd=400, c=100, xc=90, l=50, xl=40, x=10, ix=9, v=5, iv=4, i=1)  # noqa: C408


def _roman(number: int) -> str:
    text, number = "", min(max(number, 0), 4999)
    for numeral, value in _NUMERALS.items():
        text, number = text + numeral * (number // value), number % value
    return text


def _letter(number: int) -> str:
    return chr(ord("a") + number - 1) if 1 <= number <= 26 else ""


STYLES: dict[str, Callable[[int], str]] = {
    "arabic": str,
    "roman": _roman,
    "Roman": lambda number: _roman(number).upper(),
    "alph": _letter,
    "Alph": lambda number: _letter(number).upper(),
    "fnsymbol": lambda number: "*†‡§¶‖"[(number - 1) % 6],
}
_COUNTER = re.compile(rf"\\({'|'.join(STYLES)})\{{([\w-]++)\}}")
_FORMAT = re.compile(rf"\\((?:the|label|p{AT})[{LETTER}]++) ?")
_FONT = re.compile(r"\\(?:rm|bf|it|sf|sc|upshape|normalfont)\b ?")


def read_number(tex: Expander) -> int:
    """A number that we cannot know, such as a page's, is 0."""
    sign = 1
    while (token := tex.unexpandable()) in (" ", "+", "-"):
        sign *= -1 if token == "-" else 1
    if token.isascii() and token.isdigit():
        digits = token + (match[0] if (match := tex.take_adjacent(_DIGITS)) else "")
        tex.take_adjacent(_SPACE)
        return sign * int(digits)
    if token == "`":
        return sign * ord(tex.token()[-1:] or "\0")
    if token == r"\value":
        return sign * tex.counters.get(tex.read_name(), 0)
    if token == r"\numexpr":
        return sign * _expression(tex)
    if not token.startswith("\\"):
        tex.push(token)
    return sign * _CONSTANTS.get(token[1:], tex.counters.get(token.removeprefix(f"\\c{AT}"), 0))


def number_in(tex: Expander, text: str) -> int:
    """The value of an argument, which may be a sum."""
    before = tex.enter(text)
    try:
        return _expression(tex)
    finally:
        tex.leave(before)


def _expression(tex: Expander, depth: int = 0) -> int:
    total, term, operator = 0, 0, "+"
    while operator:
        value = _expression(tex, depth + 1) if depth < 9 and tex.star("(") else read_number(tex)
        if operator in "+-":
            total, term = total + term, value if operator == "+" else -value
        else:
            term = term * value if operator == "*" else int(term / (value or 1) + 0.5)
        term = max(min(term, LARGEST), -LARGEST)
        operator = next((sign for sign in "+-*/" if tex.star(sign)), "")
    tex.star(")" if depth else r"\relax")
    return total + term


def printed(tex: Expander, format_: str) -> str:
    """A format such as `\\thesection.\\arabic{equation}` with its counters filled in. Other commands stay."""
    version, parts = tex.formats.get(format_, (-1, []))
    if version != tex.definitions:
        parts = _COUNTER.split(_FONT.sub("", _without_macros(tex, format_)))
        tex.formats[format_] = tex.definitions, parts
    text = parts[0]
    for at in range(1, len(parts), 3):
        text += STYLES[parts[at]](tex.counters.get(parts[at + 1], 0)) + parts[at + 2]
    return text


def _without_macros(tex: Expander, format_: str, depth: int = 0) -> str:
    def body(match: re.Match[str]) -> str:
        macro = tex.meanings.get(match[1])
        is_plain = isinstance(macro, Macro) and not macro.parameters and depth < 6
        return _without_macros(tex, macro.body, depth + 1) if isinstance(macro, Macro) and is_plain else match[0]

    tex.charge(len(format_))
    return _FORMAT.sub(body, format_)


def declare(tex: Expander, name: str, within: str = "", *, prefixed: bool = False) -> None:
    """A counter that `within` resets. It is `prefixed` if it prints that one's number before its own."""
    tex.counters.setdefault(name, 0)
    if within and within != name:
        tex.resets.setdefault(within, []).append(name)
    if prefixed or f"the{spelt(name)}" not in tex.meanings:
        prefix = f"\\the{spelt(within)}." if prefixed and within else ""
        tex.define(f"the{spelt(name)}", Macro(f"{prefix}\\arabic{{{name}}}", standing=tex.standing), globally=True)


def step(tex: Expander, name: str) -> None:
    tex.counters[name] = tex.counters.get(name, 0) + 1
    if name not in tex.resets:
        return
    waiting, seen = list(tex.resets[name]), {name}
    while waiting:
        if (inner := waiting.pop()) not in seen:
            seen.add(inner)
            tex.counters[inner] = 0
            waiting += tex.resets.get(inner, ())


def _new_counter(tex: Expander) -> None:
    name, within = tex.read_name(), tex.option()
    declare(tex, name, tex.name(within) if within else "")


def _set(tex: Expander, *, adding: bool = False) -> None:
    name = tex.read_name()
    tex.counters[name] = number_in(tex, tex.argument().text) + adding * tex.counters.get(name, 0)


def _number_within(tex: Expander) -> None:
    star, _, name, within = tex.star(), tex.option(), tex.read_name(), tex.read_name()
    declare(tex, name, within, prefixed=not star)


def _number_without(tex: Expander) -> None:
    star, name, within = tex.star(), tex.read_name(), tex.read_name()
    tex.resets[within] = [each for each in tex.resets.get(within, ()) if each != name]
    declare(tex, name, prefixed=not star)


def _new_register(tex: Expander) -> None:
    tex.counters[tex.word()] = 0


def assign(tex: Expander, register: str, *, adding: bool = False) -> None:
    """`\\n=3`, or with `\\advance`, for one of TeX's registers or a counter's."""
    name = register.removeprefix(f"\\c{AT}")
    tex.take(_ASSIGNS)
    if name in tex.counters or name != register:
        tex.counters[name] = read_number(tex) + adding * tex.counters.get(name, 0)
    elif not tex.take(LENGTH):
        tex.take(_DIGITS)


def _show(style: str, tex: Expander, *, of_counter: bool = False) -> None:
    number = tex.counters.get(tex.read_name(), 0) if of_counter else number_in(tex, tex.argument().text)
    tex.decisions += 1
    tex.push(STYLES[style](number))


def _the(style: str, tex: Expander) -> None:
    number = read_number(tex)
    tex.decisions += 1
    tex.push(STYLES[style](number) + JOINT)


EXPANDABLE: dict[str, Primitive] = {
    **{style: partial(_show, style, of_counter=True) for style in STYLES},
    **{AT + style: partial(_show, style) for style in STYLES},
    **dict.fromkeys(("the", "number"), partial(_the, "arabic")),
    "romannumeral": partial(_the, "roman"),
}
ACTIONS: dict[str, Primitive] = {
    "newcounter": _new_counter,
    "setcounter": _set,
    "addtocounter": partial(_set, adding=True),
    "stepcounter": lambda tex: step(tex, tex.read_name()),
    **dict.fromkeys(("numberwithin", "counterwithin"), _number_within),
    "counterwithout": _number_without,
    "newcount": _new_register,
    "advance": lambda tex: assign(tex, tex.word(), adding=True),
}
