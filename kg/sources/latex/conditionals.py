"""Tests, and the branches that they choose. Those of packages that are built on these are in `known/`."""

import operator
import re
from collections.abc import Callable
from functools import partial

from kg.sources.latex.counters import LENGTH, number_in, read_number
from kg.sources.latex.expander import Expander, Primitive
from kg.sources.latex.letters import JOINT, LETTER, as_written, internal, spelt, uncommented
from kg.sources.latex.source import BRACED, Snippet

_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_RELATION = re.compile("[<=>]")
# A conditional that is only being declared opens nothing.
_BRANCHING = re.compile(rf"%[^\n]*+|\\newif\s*+\\[{LETTER}]++|\\([{LETTER}]++)[ \t]*+(?=(\{{)?)|\\.")
_POINTS = {"pt": 1, "em": 10, "ex": 4.3, "cm": 28.45, "mm": 2.845, "in": 72.27, "pc": 12, "bp": 1.004}
_CONNECTIVE = re.compile(rf"\\?(and|or|not|AND|OR|NOT)\b|\\?([()])|(?:togl|bool|test) ?{BRACED}|{BRACED}|\\[A-Za-z]++")
_HARMLESS = str.maketrans("\\{}$%", "＼｛｝＄％")

Test = Callable[[Expander], bool]


def is_unknown_conditional(name: str) -> bool:
    """Whether a name that has no meaning looks like a switch of a class or package that we do not have."""
    return name.startswith("if") and len(name) > 4


def skip_branch(tex: Expander, stops: tuple[str, ...] = ("else",)) -> str:
    """Move past the `\\fi` that ends this conditional, or one of its `stops`. Returns which it was, if any."""
    depth, conditionals = 0, tex.vocabulary.conditionals
    for frame, match in tex.matches(_BRANCHING, []):
        if not match[1] or not isinstance(meaning := tex.meaning(f"\\{match[1]}"), str):
            continue
        name = meaning[1:]
        if not depth and (name == "fi" or name in stops):
            frame.at = match.end()
            return name
        is_unknown = is_unknown_conditional(name) and not match[2] and not tex.is_defined(meaning)
        depth += (name in conditionals or is_unknown) - (name == "fi")
    return ""


def pass_unknown_conditional(tex: Expander) -> bool:
    """A switch is off until something turns it on. Says whether the command had the `\\fi` to be one."""
    if tex.comes("{"):
        return False
    snapshot = tex.snapshot()
    if skip_branch(tex):
        return True
    tex.rewind(snapshot)
    tex.charge(sum(len(frame.text) - at for frame, at in snapshot))
    return False


def _conditional(test: Test, tex: Expander, *, unless: bool = False) -> None:
    where = tex.caller, tex.called_at
    tex.decisions += 1
    if test(tex) == unless and not skip_branch(tex) and not tex.in_package:
        tex.caller, tex.called_at = where
        tex.complain("a conditional has no \\fi, so the text after it is left out, as TeX would leave it")


def _unless(tex: Expander) -> None:
    meaning = tex.meaning(tex.token())
    _conditional(TESTS.get(meaning[1:] if isinstance(meaning, str) else "", _never), tex, unless=True)


def _case(tex: Expander) -> None:
    tex.decisions += 1
    number = read_number(tex)
    while number and skip_branch(tex, ("or", "else")) == "or":
        number -= 1


def _never(tex: Expander) -> bool:
    return False


def same_meaning(tex: Expander, first: str, second: str) -> bool:
    """`\\csname` makes an undefined name `\\relax`, and so these count as the same."""
    meanings = (tex.meaning(token) if tex.is_defined(token) else r"\relax" for token in (first, second))
    return operator.eq(*meanings)


def _same_character(tex: Expander, *, by_category: bool = False) -> bool:
    def read() -> object:
        token = tex.unexpandable()
        meaning = tex.meaning(tex.token() if token == r"\noexpand" else token)
        if not isinstance(meaning, str) or meaning.startswith("\\"):
            return None
        return (meaning.isalpha() or (meaning in "{}$&#^_ " and meaning)) if by_category else meaning

    return read() == read()


def _compare(read: Callable[[Expander], float], tex: Expander) -> bool:
    first, relation = read(tex), tex.take(_RELATION)
    return _RELATIONS[relation[0] if relation else "="](first, read(tex))


def _read_length(tex: Expander) -> float:
    """In points; a length that only the typesetter knows counts as 1."""
    length = tex.take(LENGTH)
    tex.take(re.compile(rf"\d++|\\[{LETTER}]*box[{LETTER}]*+"))
    match = re.fullmatch(r"\s*(-?\d*\.?\d+) ?([a-z]{2})", length[0] if length else "")
    return float(match[1]) * _POINTS.get(match[2], 1) if match else 1


def read_csname(tex: Expander) -> str:
    """The token that is spelt out up to `\\endcsname`."""
    letters = []
    while (token := tex.unexpandable()) and token != r"\endcsname":
        letters.append(token)
        tex.charge(1)
    return "\\" + spelt("".join(letters))


def choose(test: Test, tex: Expander) -> None:
    """For a test that is followed by its two branches as arguments."""
    holds, branches = test(tex), (tex.argument(), tex.argument())
    tex.decisions += 1
    tex.push(branches[not holds])


def _next_character(tex: Expander, *, star: bool = False) -> None:
    wanted = "*" if star else tex.argument().text.strip()
    branches = tex.argument(), tex.argument()
    where = tex.caller, tex.called_at
    tex.skip_space()
    snapshot = tex.snapshot()
    following = tex.token()
    holds = bool(following) and tex.meaning(following) == tex.meaning(wanted)
    if not (holds and star):
        tex.rewind(snapshot)
    tex.caller, tex.called_at = where
    tex.decisions += 1
    tex.push(branches[not holds])


def _text(tex: Expander, argument: Snippet, *, expanding: bool) -> str:
    return re.sub(r"\s+", " ", (tex.expanded(argument) if expanding else uncommented(argument.text)).replace(JOINT, ""))


def _strings(relation: Callable[[str, str], bool], tex: Expander, *, expanding: bool = True) -> bool:
    first, second = tex.argument(), tex.argument()
    return relation(_text(tex, first, expanding=expanding), _text(tex, second, expanding=expanding))


def _expression(tex: Expander) -> bool:
    """ifthen's and etoolbox's: `\\not`, `\\and` and `\\or` from left to right, with brackets."""
    text = uncommented(tex.argument().text)
    values: list[tuple[bool, str, bool]] = []
    value, joint, negated, done = True, "and", False, 0
    for match in (*(each for each in _CONNECTIVE.finditer(text) if each[1] or each[2]), None):
        atom, done = text[done : match.start() if match else None].strip(), match.end() if match else 0
        sign = (match[1] or match[2]).lower() if match else ""
        if atom:
            holds = _atom(tex, atom) != negated
            value, negated = value and holds if joint == "and" else value or holds, False
        if sign == "(":
            values.append((value, joint, negated))
            value, joint, negated = True, "and", False
        elif sign == ")" and values:
            outer, joint, negated = values.pop()
            value, negated = outer and value != negated if joint == "and" else outer or value != negated, False
        elif sign == "not":
            negated = not negated
        else:
            joint = sign
    return value


def _atom(tex: Expander, atom: str) -> bool:
    if named := re.fullmatch(
        r"\\?(equal|boolean|bool|togl|test|isundefined|isempty|isodd|isin)\b(.*)", atom, re.DOTALL
    ):
        as_test = {"equal": "IfStrEq", "togl": "iftoggle", "isundefined": "ifundef", "isempty": "ifblank"}
        as_test |= {"test": internal("@firstofone"), "isodd": "ifnumodd", "isin": internal("if@within")}
        return tex.expanded(f"\\{as_test.get(named[1], 'ifbool')}{named[2]}{{1}}{{0}}").strip() == "1"
    if len(sides := re.split("([<=>])", atom)) == 3 and not atom.startswith(r"\lengthtest"):
        return _RELATIONS[sides[1]](number_in(tex, sides[0]), number_in(tex, sides[2]))
    return False


def _has_option(tex: Expander) -> bool:
    package, options = tex.read_name(), tex.read_name().split(",")
    return all(option.strip() in tex.packages.get(package, ()) for option in options)


def _is_undefined(tex: Expander, token: str) -> bool:
    return same_meaning(tex, token, r"\relax")


def _string(tex: Expander) -> None:
    tex.push(as_written(tex.token()).translate(_HARMLESS))


def _detokenize(tex: Expander) -> None:
    tex.push(as_written(uncommented(tex.argument().text)).translate(_HARMLESS))


def _expand_after(tex: Expander) -> None:
    first = tex.token()
    where = tex.caller, tex.called_at
    snapshot = tex.snapshot()
    tex.nesting += 1
    try:
        if tex.nesting < 60 and not tex.expand_token(tex.token()):
            tex.rewind(snapshot)
    finally:
        tex.nesting -= 1
    tex.caller, tex.called_at = where
    tex.push(first)


def _csname(tex: Expander) -> None:
    where, token = (tex.caller, tex.called_at), read_csname(tex)
    tex.caller, tex.called_at = where
    tex.push(token)


TESTS: dict[str, Test] = {
    **dict.fromkeys(("iftrue", "ifhmode", "ifpdf", "ifpdftex", "ifPDFTeX", "ifetex"), lambda tex: True),
    **dict.fromkeys(("iffalse", "ifvmode", "ifinner"), _never),
    **dict.fromkeys(("ifvoid", "ifhbox", "ifvbox", "ifeof"), lambda tex: read_number(tex) is None),
    "ifmmode": lambda tex: tex.in_math,
    "if": _same_character,
    "ifcat": partial(_same_character, by_category=True),
    "ifx": lambda tex: same_meaning(tex, tex.token(), tex.token()),
    "ifdefined": lambda tex: tex.is_defined(tex.token()),
    "ifcsname": lambda tex: tex.is_defined(read_csname(tex)),
    "ifnum": partial(_compare, read_number),
    "ifdim": partial(_compare, _read_length),
    "ifodd": lambda tex: read_number(tex) % 2 == 1,
}
_TESTS_OF_ARGUMENTS: dict[str, Test] = {
    "ifthenelse": _expression,
    "ifboolexpr": _expression,
    "ifundef": lambda tex: _is_undefined(tex, tex.word()),
    "if@same": lambda tex: same_meaning(tex, tex.word(), tex.word()),
    "if@own": lambda tex: getattr(tex.meaning(tex.word()), "standing", "") == "own",
    "ifblank": lambda tex: not _text(tex, tex.argument(), expanding=False).strip(),
    "ifstrequal": partial(_strings, operator.eq, expanding=False),
    "IfStrEq": partial(_strings, operator.eq),
    "IfSubStr": partial(_strings, operator.contains),
    "IfBeginWith": partial(_strings, str.startswith),
    "IfEndWith": partial(_strings, str.endswith),
    "@ifpackageloaded": lambda tex: tex.read_name() in tex.packages,
    "@ifpackagewith": _has_option,
}
CONDITIONALS = frozenset({*TESTS, "ifcase"})
EXPANDABLE: dict[str, Primitive] = {
    **{name: partial(_conditional, test) for name, test in TESTS.items()},
    **{internal(name): partial(choose, test) for name, test in _TESTS_OF_ARGUMENTS.items()},
    **dict.fromkeys(("else", "or"), partial(skip_branch, stops=())),
    "fi": lambda tex: None,
    "unless": _unless,
    "ifcase": _case,
    internal("@ifnextchar"): _next_character,
    internal("@ifstar"): partial(_next_character, star=True),
    "expandafter": _expand_after,
    "csname": _csname,
    "string": _string,
    "detokenize": _detokenize,
}
