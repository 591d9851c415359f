"""The ways to give a name a meaning."""

import re
from functools import partial

from extractors.identity.english import word_set
from kg.sources.latex.expander import Expander, Meaning, Primitive
from kg.sources.latex.letters import AT, INTERNAL, JOINT, spelt
from kg.sources.latex.macros import (
    Macro,
    Parameter,
    counted_parameters,
    delimited_parameters,
    specified_parameters,
    template,
)

_EQUALS = re.compile("= ?")
# A new look for these does not change what they mean.
STRUCTURAL = word_set(
    """part chapter section subsection subsubsection paragraph subparagraph appendix begin end item index label ref
    eqref cite emph em footnote caption title author abstract keywords maketitle input include url par [ ] ( ) \\ def
    let newcommand renewcommand newenvironment newtheorem usepackage documentclass bibliography qed proof
    endproof equation endequation else fi"""
)
_DEFINING = ("def", "edef", "let", "long", "expandafter", f"{AT}namedef")
_NOTE_NAME = re.compile(r"(?i)todo\w*|\w+todo|fixme\w*")
_NOTE_WORD = re.compile(r"(?<![\\\w])(?:TODO|ToDo|FIXME|TO DO)\b")


def give_meaning(tex: Expander, token: str, meaning: Meaning, *, globally: bool = False) -> None:
    """Define a token, unless we know better what it is for."""
    name = token[1:]
    if not token.startswith("\\") or (tex.standing == "own" and _is_kept(tex, name, meaning)):
        tex.is_global = False
        return
    is_note = isinstance(meaning, Macro) and (_NOTE_NAME.fullmatch(name) or _NOTE_WORD.search(meaning.body))
    if is_note and isinstance(meaning, Macro) and tex.standing == "own" and not name.endswith(("true", "false")):
        meaning = Macro("", meaning.parameters)
    tex.define(name, meaning, globally=globally)


def _is_kept(tex: Expander, name: str, meaning: Meaning) -> bool:
    body, parameters = (meaning.body, meaning.parameters) if isinstance(meaning, Macro) else (meaning, ())
    if name in STRUCTURAL:
        is_hiding = name in ("footnote", "caption") and parameters and not body.strip()
        is_symbol = name in ("part", "index") and not parameters and not re.search(f"{AT}|old|{name}(?!ial)", body[1:])
        return not (is_hiding or is_symbol)
    if name in ("uses", "proves"):  # A blueprint's printed version has them do nothing.
        return bool(parameters) and (not body.strip() or "\\ref" in body)
    known = tex.meanings.get(name)
    is_ours = known.standing != "own" if isinstance(known, Macro) else not known and tex.is_defined(f"\\{name}")
    is_format = name.startswith("the") and all(tex.is_defined(f"\\{each}") for each in template(body).internals)
    return is_ours and bool(INTERNAL.search(body)) and not is_format


def _new_name(tex: Expander) -> str:
    tex.star()
    name = tex.argument(long=False).text.replace(JOINT, "").strip()
    return "\\" + spelt(tex.name(name[7:-10])) if name.startswith("\\csname") and name.endswith("\\endcsname") else name


def read_signature(tex: Expander) -> tuple[Parameter, ...]:
    """The `[2][default]` of `\\newcommand` and `\\newenvironment`."""
    count, default = tex.option(), tex.option()
    return counted_parameters(count.text if count else "", default.text if default else None)


def _new_command(tex: Expander, *, providing: bool = False, by_letters: bool = False) -> None:
    token = _new_name(tex)
    parameters = specified_parameters(tex.argument().text) if by_letters else read_signature(tex)
    macro = Macro(tex.argument().text, parameters, tex.standing)
    if not (providing and tex.is_defined(token)):
        give_meaning(tex, token, macro)


def _def(tex: Expander, *, globally: bool = False, expanding: bool = False) -> None:
    tex.skip_space()
    globally, token, parameters = globally or tex.is_global, tex.token(), tex.until("{")
    if parameters is not None:
        body = tex.argument().text
        macro = Macro(tex.expanded(body) if expanding else body, delimited_parameters(parameters.text), tex.standing)
        give_meaning(tex, token, macro, globally=globally)


def _let(tex: Expander) -> None:
    tex.skip_space()
    token = tex.token()
    tex.take(_EQUALS)
    give_meaning(tex, token, tex.meaning(tex.token()))


def _future_let(tex: Expander) -> None:
    token, first = tex.token(), tex.token()
    where, snapshot = (tex.caller, tex.called_at), tex.snapshot()
    give_meaning(tex, token, tex.meaning(tex.token()))
    tex.rewind(snapshot)
    tex.caller, tex.called_at = where
    tex.push(first)


def _new_if(tex: Expander) -> None:
    token = tex.word()
    if token.startswith("\\if"):
        tex.define(token[1:], r"\iffalse", globally=True)
        for value in ("true", "false"):
            tex.define(token[3:] + value, Macro(f"\\let{token}\\if{value}", standing="known"), globally=True)


def _operator(tex: Expander) -> None:
    token = _new_name(tex)
    give_meaning(tex, token, Macro(f"\\operatorname{{{tex.argument().text}}}", standing=tex.standing))


def _paired_delimiter(tex: Expander, *, with_body: bool = False) -> None:
    token = _new_name(tex)
    count = (tex.option() or ("1",))[0].strip() if with_body else "1"
    opening, closing = tex.argument().text, tex.argument().text
    body = re.sub(r"#([1-7])", lambda n: f"#{int(n[1]) + 2}", tex.argument().text if with_body else "#1")
    parameters = (*specified_parameters("s o"), *counted_parameters(count, None))
    give_meaning(tex, token, Macro(JOINT.join((opening, body.replace("\\delimsize", ""), closing)), parameters))


def _global(tex: Expander) -> None:
    """Only before what changes a meaning: counters are global anyway."""
    snapshot, token = tex.snapshot(), tex.token()
    tex.rewind(snapshot)
    tex.is_global = token[1:] in _DEFINING or token.endswith(("true", "false"))


ACTIONS: dict[str, Primitive] = {
    **dict.fromkeys(
        ("newcommand", "renewcommand", "DeclareRobustCommand", "newrobustcmd", "renewrobustcmd"), _new_command
    ),
    **dict.fromkeys(("providecommand", "providerobustcmd"), partial(_new_command, providing=True)),
    **{
        f"{verb}{kind}DocumentCommand": partial(_new_command, by_letters=True, providing=verb == "Provide")
        for verb in ("New", "Renew", "Declare", "Provide")
        for kind in ("", "Expandable")
    },
    "def": _def,
    "gdef": partial(_def, globally=True),
    **dict.fromkeys(("edef", f"protected{AT}edef"), partial(_def, expanding=True)),
    "xdef": partial(_def, globally=True, expanding=True),
    "let": _let,
    "futurelet": _future_let,
    "newif": _new_if,
    "global": _global,
    "DeclareMathOperator": _operator,
    "DeclarePairedDelimiter": _paired_delimiter,
    "DeclarePairedDelimiterX": partial(_paired_delimiter, with_body=True),
}
