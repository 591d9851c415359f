"""Classes and packages: loading what we know of them, their options, and those that need more than macros."""

import re
from functools import cache, partial
from importlib.resources import files

from kg.sources.latex.expander import Expander, Primitive
from kg.sources.latex.letters import AT, internal, spelt, with_internal_names
from kg.sources.latex.macros import Macro, Standing, key_values
from kg.sources.latex.scanner import Handler, Scanner
from kg.sources.latex.source import MADE, Snippet, joined

# Classes and packages that are like one that has a file in `known/`.
LIKE = {
    **dict.fromkeys(("report", "scrbook", "scrreprt", "extbook", "extreport"), "book"),
    **dict.fromkeys(("amsproc", "gsm-l", "tran-l", "proc-l"), "amsart"),
    **dict.fromkeys(("lipics-v2016", "lipics-v2018", "lipics-v2019", "lipics-v2021", "oasics-v2021"), "lipics"),
    **dict.fromkeys(("svjour3", "svmult"), "llncs"),
    "glossaries-extra": "glossaries",
    "acronym": "glossaries",
}


@cache
def known_text(name: str) -> str:
    """What we know of a class or a package, as TeX."""
    file = files(__package__).joinpath("known", f"{name}.tex")
    is_known = re.fullmatch("[a-z]+", name) and file.is_file()
    return with_internal_names(file.read_text(encoding="utf-8"), is_package=True) if is_known else ""


def load_known(scanner: Scanner, name: str, standing: Standing = "known") -> bool:
    """Says whether we know the class or package."""
    name = LIKE.get(name, name)
    if text := known_text(name):
        scanner.packages.setdefault(name, [])
        before, scanner.standing = scanner.standing, standing
        scanner.allow_for(text)
        read_definitions(scanner, Snippet(text, ((0, "", 0, MADE),)))
        scanner.standing = before
    return bool(text)


def read_definitions(scanner: Scanner, snippet: Snippet) -> None:
    """Read a file for what it declares, in no group of its own. Its text is dropped."""
    checkpoint, depth, was_package = scanner.prose.checkpoint(), len(scanner.groups), scanner.in_package
    groups, scanner.groups, scanner.in_package = scanner.groups, [], True
    try:
        scanner.scan(snippet)
    finally:
        scanner.close_groups(0)
        scanner.groups, scanner.in_package, scanner.footnotes = groups[:depth], was_package, []
        scanner.prose.take_back(checkpoint)


def declare_option(scanner: Scanner) -> None:
    if scanner.star():
        scanner.argument()
    else:
        name, code = scanner.arguments("m m")
        scanner.define(spelt(f"ds@{scanner.name(name)}"), Macro(code.text))


def run_options(scanner: Scanner, *, given: bool) -> None:
    """Those of the package being read, and the class's."""
    scanner.star()
    chosen = [*scanner.packages.get("", ()), *scanner.packages.get(" ", ())] if given else scanner.word().split(",")
    names = [spelt(f"ds@{option.strip()}") for option in chosen]
    scanner.push("".join(f"\\{name} " for name in names if name in scanner.meanings))


def new_entry(scanner: Scanner) -> None:
    key, fields = scanner.read_name(), key_values(scanner.argument().text)
    text = fields.get("text", fields.get("name", key))
    plural = fields.get("plural", f"{text}s")
    _define_entry(scanner, key, text=text, plural=plural, first=fields.get("first", text), long=text)
    _define_entry(
        scanner, key, firstplural=fields.get("firstplural", f"{fields['first']}s" if "first" in fields else plural)
    )
    _define_entry(scanner, key, description=fields.get("description", ""), symbol=fields.get("symbol", ""))


def new_acronym(specification: str, scanner: Scanner) -> None:
    key, short, long = (each.text for each in scanner.arguments(specification)[-3:])
    short = short or key
    _define_entry(scanner, scanner.name(key), text=short, plural=f"{short}s", long=long, longplural=f"{long}s")
    _define_entry(scanner, scanner.name(key), first=f"{long} ({short})", firstplural=f"{long}s ({short}s)")


def _define_entry(scanner: Expander, key: str, **forms: str) -> None:
    for form, text in forms.items():
        scanner.define(spelt(f"gls@{form}@{key}"), Macro(text, standing="known"), globally=True)


def use_entry(scanner: Expander) -> None:
    """`{form}{capital}{key}`. The first use of an acronym spells it out; an unknown key is its own text."""
    form, capital, key = scanner.word(), scanner.word(), scanner.read_name()
    if form in ("use", "uses"):
        is_first = spelt(f"gls@used@{key}") not in scanner.meanings
        form = ("text", "plural", "first", "firstplural")[(form == "uses") + 2 * is_first]
        _define_entry(scanner, key, used="")
    text = getattr(scanner.meanings.get(spelt(f"gls@{form}@{key}")), "body", key)
    scanner.push(text[:1].upper() + text[1:] if capital else text)


def new_association(scanner: Scanner) -> None:
    """`answers` keeps each solution for a file, which is read in later or never."""
    name, _, handle = map(scanner.name, scanner.arguments("m m m"))
    scanner.environments.update((spelt(name), spelt(f"end{name}")))
    scanner.define(spelt(name), Macro(f"\\answer{AT}{{{name}}}{{{handle}}}", standing="known"), globally=True)


def open_solutions(scanner: Scanner) -> None:
    handle, file = map(scanner.name, scanner.arguments("m O{}"))
    scanner.declared.files[f"{handle} "] = scanner.declared.files[file or handle] = []


def keep_answer(scanner: Scanner) -> None:
    name, handle = map(scanner.name, scanner.arguments("m m"))
    label = f"answer {len(scanner.prose.outline.places)}"
    scanner.prose.label_place(label, "")
    opening = Snippet(f"\\begin{{solution{AT}}}\\proves{{{label}}}")
    answer = joined([opening, scanner.environment(name), Snippet(f"\\end{{solution{AT}}}")], scanner.here())
    if "nosolutionfiles" in scanner.packages.get("answers", ()):
        scanner.push(answer)
    else:
        scanner.declared.files.setdefault(f"{handle} ", []).append(answer)


def overlay(scanner: Scanner) -> None:
    """`\\only<2>{text}` and its kin."""
    if not scanner.is_shown() and scanner.comes("{"):
        scanner.argument()


COMMANDS: dict[str, Handler] = {
    **dict.fromkeys(("only", "uncover", "visible", "onslide", "action"), overlay),
    **dict.fromkeys(("newglossaryentry", "longnewglossaryentry"), new_entry),
    **dict.fromkeys(("newacronym", "newabbreviation"), partial(new_acronym, "o m m m")),
    **dict.fromkeys(("acro", "acrodef", "newacro"), partial(new_acronym, "m O{} m")),
    "DeclareOption": declare_option,
    "ExecuteOptions": partial(run_options, given=False),
    "ProcessOptions": partial(run_options, given=True),
    "Newassociation": new_association,
    "Opensolutionfile": open_solutions,
    internal("answer@"): keep_answer,
    internal("load@"): lambda scanner: load_known(scanner, scanner.word()),
}
EXPANDABLE: dict[str, Primitive] = {internal("entry@"): use_entry}
