"""`\\begin` and `\\end`, and the declaring of environments."""

import re
from collections.abc import Callable
from functools import partial

from kg.sources.latex import counters, lists, theorems
from kg.sources.latex.bibliographies import bibliography_items, name_entries
from kg.sources.latex.definitions import read_signature
from kg.sources.latex.formulas import ALONE, DISPLAYS, PICTURES, skip_columns
from kg.sources.latex.kinds import kind_of
from kg.sources.latex.letters import AT, INTERNAL, internal, spelt
from kg.sources.latex.macros import NO_VALUE, Macro, Parameter, key_values, specified_parameters
from kg.sources.latex.scanner import CODE_ARGUMENT, Handler, Scanner
from kg.sources.latex.source import Snippet, joined
from kg.sources.pointers import POINTER

# Formulas that are read as if a display were around them.
MATHEMATICAL = frozenset({"aligned", "split", "array", "cases", "matrix", "pmatrix", "bmatrix", "tikzcd", "CD"})
HIDDEN = re.compile(
    r"references|theindex|comment|[BL]?[Vv]erbatim|lstlisting|minted|alltt|filecontents|algorithmic|algorithm2e|rawhtml"
    r"|CCSXML|anfxnote|anfxwarning|anfxerror|lrbox|.*code|.*listing|sagesilent|lean|agda|coq|haskell|python"
)
MOST_LEFT_OPEN = 200
# Of an environment that we do not know, and that may be a formula.
LONGEST_FORMULA, MOST_WORDS_IN_FORMULA = 3000, 2
_NO_MATHEMATICS = re.compile(
    r"\A\s*+\[[^\]]*+\]|\A\{[^{}]*+\}|\$[^$]*+\$|\\\[.*?\\\]|\\\(.*?\\\)|%[^\n]*+|\\_"
    r"|\\(?:label|\w*ref|cite\w*+|text\w*+|mbox|url|includegraphics)(?:\[[^\]]*+\])?\{[^{}]*+\}",
    re.DOTALL,
)
_WORD = re.compile(r"(?<![\\\w{])[A-Za-z]{3,}")
TABLES = {"tabular": "o m", "longtable": "o m", "tabularx": "m o m", "tabulary": "m m", "tblr": "o m"}
# Their arguments, none of which is prose.
LAYOUTS = {
    **dict.fromkeys(("figure", "table", "center", "quote", "quotation", "mdframed", "columns", "algorithm"), "o"),
    **dict.fromkeys(("subfigure", "subtable", "varwidth", "column", "spacing", "adjustbox", "otherlanguage"), "o m"),
    **dict.fromkeys(("wrapfigure", "wraptable"), "o m o m"),
    **dict.fromkeys(("adjustwidth", "overlayarea"), "m m"),
    "minipage": "o o o m",
}


def begin(scanner: Scanner) -> None:
    name = scanner.read_name()
    base, key = name.rstrip("*"), spelt(name)
    meaning = scanner.meanings.get(key) if key in scanner.environments else None
    if not meaning and _formula(name, scanner):
        return
    if name == "document":
        _begin_document(scanner)
        return
    scanner.open_group(name)
    if isinstance(meaning, Macro):
        if theorems.may_be_block(name, meaning):
            theorems.begin_own(name, meaning, scanner)
        else:
            scanner.call(key, meaning)
    elif base == "algorithm" and "algorithm2e" in scanner.packages:
        scanner.environment(name)
    elif name in scanner.declared.theorems:
        theorems.begin_theorem(name, scanner)
    elif base in lists.LISTS or base in scanner.declared.lists:
        lists.begin_list(base, scanner)
    elif handler := ENVIRONMENTS.get(base):
        scanner.prose.paragraph()
        handler(name, scanner)
    elif HIDDEN.fullmatch(base) or scanner.meanings.get(key) == r"\comment":
        scanner.environment(name, verbatim=True)
    elif kind_of(name):
        theorems.begin_theorem(name, scanner)
    else:
        _begin_unknown(name, scanner)


def end(scanner: Scanner) -> None:
    name = scanner.read_name()
    if name == "document":
        scanner.end_paragraph()
        scanner.documents -= 1
        scanner.ended = scanner.documents <= 0 and scanner.is_file
    elif spelt(name) in scanner.environments and isinstance(macro := scanner.meanings.get(spelt(f"end{name}")), Macro):
        scanner.push(f"\\end{AT}group{{{name}}}")
        scanner.call(spelt(f"end{name}"), macro)
    else:
        _close(name, scanner)
        scanner.prose.paragraph()


def _close(name: str, scanner: Scanner) -> None:
    """It also closes the groups within it that were left open."""
    groups = scanner.groups
    for depth in range(len(groups) - 1, max(len(groups) - MOST_LEFT_OPEN, -1), -1):
        if groups[depth].name == name:
            scanner.close_groups(depth)
            return


def _formula(name: str, scanner: Scanner) -> bool:
    """Read an environment that is a formula or a picture, and say whether it is one."""
    base = name.rstrip("*")
    if base in DISPLAYS:
        skip_columns(scanner, base)
        scanner.formula(name, environment=name)
    elif base in MATHEMATICAL or PICTURES.fullmatch(base):
        if not scanner.formula(ALONE, f"\\begin{{{name}}}"):
            scanner.until("\\par")
    else:
        return False
    return True


def _holds_formula(name: str, scanner: Scanner) -> bool:
    """Whether an environment has mathematics outside dollars, and hardly any words."""
    frame = scanner.top()
    end = frame.text.find(f"\\end{{{name}}}", frame.at, frame.at + LONGEST_FORMULA)
    bare = _NO_MATHEMATICS.sub(" ", frame.text[frame.at : max(end, 0)])
    is_mathematical = re.search(r"[=^_<>&]|\\(?:frac|to|leq?|geq?|in|vdash)\b", bare) and not re.search(
        r"\\(?:item|begin)\b", bare
    )
    return bool(is_mathematical) and len(_WORD.findall(bare)) <= MOST_WORDS_IN_FORMULA


def _begin_unknown(name: str, scanner: Scanner) -> None:
    """An option that is no setting is a title."""
    if _holds_formula(name, scanner):
        scanner.close_group()
        scanner.option()
        if name == "empheq":
            scanner.formula(name, environment=scanner.read_name())
        else:
            scanner.formula(ALONE, f"\\begin{{{name}}}")
        return
    scanner.prose.paragraph()
    scanner.is_shown()
    if (
        (option := scanner.option())
        and "=" not in option.text
        and not re.fullmatch(r"[htbpH!]+|[\d.]+\w*", option.text)
    ):
        scanner.scan(option)
        scanner.prose.paragraph()
    scanner.take_adjacent(CODE_ARGUMENT)


def _begin_document(scanner: Scanner) -> None:
    """Of the preamble's text, only an abstract is kept."""
    scanner.documents += 1
    if scanner.documents == 1 and scanner.is_file:
        scanner.close_groups(0)
        scanner.footnotes = []
        scanner.prose.take_back(scanner.beginning)
        for abstract in scanner.declared.files.pop("abstract ", ()):
            scanner.metadata.pop("abstract", None)
            scanner.scan(joined([Snippet(r"\begin{abstract}"), abstract, Snippet(r"\end{abstract}")], scanner.here()))


def _abstract(name: str, scanner: Scanner) -> None:
    start = scanner.prose.length
    if not scanner.documents and scanner.is_file:
        snapshot = scanner.snapshot()
        scanner.declared.files["abstract "] = [scanner.environment(name)]
        scanner.rewind(snapshot)

    def close() -> None:
        scanner.metadata.setdefault("abstract", []).append(scanner.prose.since(start))
        scanner.prose.mark("abstract", start)

    scanner.groups[-1].on_close = close


def _keywords(name: str, scanner: Scanner) -> None:
    scanner.metadata.setdefault("keywords", []).append(POINTER.sub("", scanner.plain(scanner.environment(name))))


def _layout(name: str, scanner: Scanner) -> None:
    scanner.arguments(LAYOUTS[name.rstrip("*")])


def _table(name: str, scanner: Scanner) -> None:
    scanner.arguments(("m " if name == "tabular*" else "") + TABLES[name.rstrip("*")])
    scanner.tables += 1
    scanner.groups[-1].on_close = lambda: setattr(scanner, "tables", scanner.tables - 1)


def _bibliography(name: str, scanner: Scanner) -> None:
    name_entries(scanner, bibliography_items(scanner.environment(name).text))


def _subequations(name: str, scanner: Scanner) -> None:
    number = scanner.step_counter("equation", "Equation").number
    count, scanner.counters["equation"] = scanner.counters["equation"], 0
    scanner.define("theequation", Macro(f"{number}\\alph{{equation}}", standing="known"))
    scanner.groups[-1].on_close = lambda: scanner.counters.update(equation=count)


def _titled(specification: str, level: int | None, name: str, scanner: Scanner) -> None:
    """Beamer's frames and blocks, whose arguments in braces are titles."""
    shown, _ = scanner.is_shown(), scanner.arguments("o o")
    if not (shown and scanner.is_shown()):
        scanner.environment(name)
    else:
        for number, title in enumerate(scanner.arguments(specification)):
            if title.text != NO_VALUE:
                _title(title, None if number else level, scanner)


def _title(title: Snippet, level: int | None, scanner: Scanner) -> None:
    scanner.prose.paragraph()
    start = scanner.prose.length
    scanner.scan(title)
    scanner.prose.paragraph() if level is None else scanner.prose.heading(start, level)


def frame_title(level: int | None, scanner: Scanner) -> None:
    scanner.is_shown()
    _title(scanner.arguments("o m")[1], level, scanner)


def _box(name: str, scanner: Scanner) -> None:
    keys = key_values(scanner.arguments("O{}")[0].text)
    if "label" in keys:
        scanner.label(scanner.name(keys["label"]))
    _title(Snippet(keys.get("title", "")), None, scanner)


def hide(scanner: Scanner, *, or_argument: bool = False) -> None:
    """`\\comment` and `\\verbatim` as an environment's opening. Elsewhere `\\comment` is a note with an argument."""
    name = scanner.groups[-1].name if scanner.groups else ""
    if name and scanner.caller.macro == spelt(name):
        scanner.environment(name, verbatim=True)
    elif or_argument and scanner.comes(("{", "[")):
        scanner.arguments("o m")
    else:
        scanner.until("\\endcomment")


def define_environment(
    scanner: Scanner, name: str, parameters: tuple[Parameter, ...], opening: str, closing: str
) -> None:
    """A new look for an environment that we know does not change what it is, unless it hides the text."""
    has_body = any(parameter.kind == "body" for parameter in parameters)
    hides = (
        f"#{len(parameters)}" not in opening + closing if has_body else re.search(r"\\(?:comment|setbox)\b", opening)
    )
    base = name.rstrip("*")
    is_known = base in (*ENVIRONMENTS, *DISPLAYS, *lists.LISTS, *MATHEMATICAL, "proof", "document")
    is_known = is_known or name in scanner.declared.theorems or bool(PICTURES.fullmatch(base) and scanner.in_package)
    is_code = scanner.in_package and INTERNAL.search(opening) and (kind_of(name) or HIDDEN.fullmatch(base))
    if scanner.standing == "own" and (is_known or is_code) and not (hides and not scanner.in_package):
        return
    if "#" in closing and parameters:  # xparse's closing code has the arguments too.
        opening, closing = f"\\def\\{spelt(f'end{name}')}{{{closing}}}{opening}", ""
    scanner.environments.update((spelt(name), spelt(f"end{name}")))
    for key, macro in ((name, Macro(opening, parameters)), (f"end{name}", Macro(closing))):
        scanner.define(spelt(key), macro, globally=True)


def new_environment(scanner: Scanner, *, by_letters: bool = False) -> None:
    scanner.star()
    name = scanner.read_name()
    parameters = specified_parameters(scanner.argument().text) if by_letters else read_signature(scanner)
    define_environment(scanner, name, parameters, scanner.argument().text, scanner.argument().text)


def new_environ(scanner: Scanner) -> None:
    name, parameters = scanner.read_name(), (*read_signature(scanner), Parameter("body"))
    code = re.sub(r"\\BODY\b", f"#{len(parameters)}", scanner.argument().text)
    define_environment(scanner, name, parameters, code, scanner.arguments("O{}")[0].text)


def new_box(scanner: Scanner, *, by_letters: bool = False) -> None:
    keys, name = key_values(scanner.arguments("O{}")[0].text), scanner.read_name()
    parameters = specified_parameters(scanner.argument().text) if by_letters else read_signature(scanner)
    counter = keys.get("use counter") or keys.get("use counter from") or name * ("auto counter" in keys)
    if counter == name:
        counters.declare(scanner, name, keys.get("number within", ""), prefixed=True)
    options = scanner.argument().text.replace("\\thetcbcounter", f"\\the{spelt(counter)}")
    step = f"\\refstepcounter{{{counter}}}" if counter else ""
    define_environment(scanner, name, parameters, f"{step}\\begin{{tcolorbox}}[{{{options}}}]", r"\end{tcolorbox}")


def exclude(rest: str, scanner: Scanner) -> None:
    """An environment that is left out, or that holds code. `rest` are the declaration's other arguments."""
    scanner.option()
    name, _ = scanner.read_name(), scanner.arguments(rest)
    standing, scanner.standing = scanner.standing, "known"
    define_environment(scanner, name, (), r"\comment", "")
    scanner.standing = standing


ENVIRONMENTS: dict[str, Callable[[str, Scanner], object]] = {
    **dict.fromkeys(LAYOUTS, _layout),
    **dict.fromkeys(TABLES, _table),
    **dict.fromkeys(("keyword", "keywords", "IEEEkeywords"), _keywords),
    **dict.fromkeys(("thebibliography", "bibdiv", "biblist"), _bibliography),
    **dict.fromkeys(("block", "alertblock", "exampleblock"), partial(_titled, "g", None)),
    "frame": partial(_titled, "g g", 3),
    "multicols": lambda _, scanner: scanner.scan(scanner.arguments("m O{}")[1]),
    "restatable": lambda _, scanner: theorems.restatable(scanner),
    "abstract": _abstract,
    "subequations": _subequations,
    "tcolorbox": _box,
    "appendices": lambda _, scanner: scanner.push("\\appendix"),
}
COMMANDS: dict[str, Handler] = {
    **dict.fromkeys(("newenvironment", "renewenvironment"), new_environment),
    **{f"{verb}DocumentEnvironment": partial(new_environment, by_letters=True) for verb in ("New", "Renew", "Declare")},
    **dict.fromkeys(("NewEnviron", "RenewEnviron"), new_environ),
    **dict.fromkeys(("newtcolorbox", "renewtcolorbox"), new_box),
    **dict.fromkeys(("NewTColorBox", "DeclareTColorBox"), partial(new_box, by_letters=True)),
    **dict.fromkeys(("excludecomment", "excludeversion"), partial(exclude, "")),
    "lstnewenvironment": partial(exclude, "o o m m"),
    "DefineVerbatimEnvironment": partial(exclude, "m m"),
    "newtcblisting": partial(exclude, "o o m"),
    internal("end@group"): lambda scanner: _close(scanner.word(), scanner),
    "frametitle": partial(frame_title, 3),
    "framesubtitle": partial(frame_title, None),
    "begin": begin,
    "end": end,
    "comment": partial(hide, or_argument=True),
    "verbatim": hide,
}
