"""Theorems, definitions, proofs and the like: how they are declared, and the blocks that they make."""

import re
from functools import partial

from extractors.text import BlockKind
from kg.sources.latex import counters
from kg.sources.latex.kinds import kind_of, kind_of_declared
from kg.sources.latex.letters import AT, internal, spelt
from kg.sources.latex.macros import NO_VALUE, Macro, key_values
from kg.sources.latex.scanner import Handler, Scanner, Theorem
from kg.sources.latex.source import Snippet
from kg.sources.outline import Division

_NUMBER = r"(?:[A-Z]|\d++|[IVX]++)(?:\.\d++)*+[a-z']?(?![\w-])"
# What an author's own environment prints first: "2.1. Definition (Monad)." or "Proof of Lemma 3:".
_HEADING = re.compile(
    rf"\W*+(?P<before>{_NUMBER})?[.\s]*+(?P<word>(?:Main |Key )?[^\W\d]++)\s*+(?P<after>{_NUMBER})?(?P<name>.{{0,200}})"
)
_KEYED = re.compile(r"(?:^|,)\s*+(?:name|note|label|restate|continues)\s*+=")
_EXERCISES = re.compile(r"(?i)(?:exercise|problem)s?\b")


def begin_theorem(name: str, scanner: Scanner, given: Snippet | None = None) -> Division:
    """One that is not declared comes from a class that we do not know, and so has no number."""
    scanner.end_paragraph()
    theorem = scanner.declared.theorems.get(name) or Theorem(*(kind_of(name) or ("remark", "Remark")))
    title = theorem.title if theorem.title.isalpha() else scanner.plain(theorem.title)
    scanner.is_shown()
    known, labels = len(scanner.prose.outline.places), []
    if theorem.counter:
        counters.step(scanner, theorem.counter)
    number = scanner.make_current(scanner.number(f"\\the{spelt(name)}") if theorem.counter else "", title).number
    if theorem.label is not None:  # As tcolorbox has it.
        given, label = scanner.arguments("o m" if name.endswith("*") else "o m m")[1:] + [Snippet("")] * name.endswith(
            "*"
        )
        labels = [theorem.label + scanner.name(label)] * bool(label.text.strip())
    elif given is None and (given := scanner.option()) and _KEYED.search(given.text):
        keys = key_values(given.text)
        labels = [scanner.name(keys["label"])] if "label" in keys else []
        given = Snippet(keys.get("name") or keys.get("note", ""))
    scanner.is_shown()
    scanner.in_name = True
    own_name = scanner.plain(given).strip(" ,;") if given else ""
    scanner.in_name = False
    block = open_block(scanner, theorem.kind, title, number, own_name, given)
    scanner.adopt_labels(block, known)
    for label_name in labels:
        scanner.prose.label(label_name, block)
    return block


def open_block(scanner: Scanner, kind: BlockKind, word: str, number: str, name: str, place: Snippet | None) -> Division:
    """It ends with the current group."""
    prose = scanner.prose
    if kind == "proof" and " " in word:  # "Proof of Theorem 3"
        word, name = word.split()[0], name or word
    if kind == "proof" and name.rstrip(".:") == word:
        name = ""
    # A textbook's questions are not open ones.
    sections = prose.outline.sections
    if (
        kind == "conjecture"
        and word != "Conjecture"
        and (not word or (sections and _EXERCISES.match(sections[-1].name)))
    ):
        kind = "exercise"
    _, file, offset, _ = place.spots[0] if place and place.spots else scanner.here()
    block = prose.open_block(kind, word, number, name, file, offset)

    def close() -> None:
        scanner.end_paragraph()
        while block in prose.outline.open:
            prose.close_block()

    scanner.groups[-1].on_close = close
    return block


def begin_own(name: str, macro: Macro, scanner: Scanner) -> None:
    """An author's environment is a block if it starts by printing a block's heading, or has a block's name."""
    prose, group = scanner.prose, scanner.groups[-1]
    scanner.end_paragraph()
    checkpoint, known, before = prose.checkpoint(), len(prose.outline.places), scanner.current()
    scanner.call(spelt(name), macro)
    frame = scanner.frames[-1]
    if frame.macro != spelt(name) or frame.at:
        return
    floor, scanner.floor = scanner.floor, len(scanner.frames) - 1
    try:
        while scanner.step():
            pass
    finally:
        scanner.floor = floor
    if len(prose.outline.blocks) > checkpoint.blocks or not group.is_open:
        return
    text = " ".join(prose.since(checkpoint.length).split())
    heading = _HEADING.fullmatch(text)
    found = kind_of(heading["word"].split()[-1]) if heading else None
    if not found and (text or not kind_of(name)):
        return
    kind, word = found or kind_of(name) or ("remark", "")
    prose.take_back(checkpoint)
    number, rest = (
        (heading["before"] or heading["after"] or "", heading["name"].strip(" .:—–-")) if heading else ("", "")
    )
    if kind == "proof" and heading and rest.startswith("of "):
        rest = f"{heading['word']} {rest}"
    if scanner.current() is before:
        scanner.make_current(number, "")
    inner, scanner.groups = scanner.groups, [group]
    try:
        own_name = rest[1:-1] if rest[:1] + rest[-1:] in ("()", "[]") else rest
        block = open_block(scanner, kind, heading["word"] if heading else word, number, own_name, None)
    finally:
        scanner.groups = inner
    scanner.adopt_labels(block, known)


def may_be_block(name: str, macro: Macro) -> bool:
    if re.search(r"\$|\\\[|\\(?:begin\{)?(?:equation|align|tikz|comment|verbatim|setbox|if|@if|\ufdd8if)", macro.body):
        return False
    words = re.findall(r"(?<![\\\w])[A-Z][a-z]{3,}", macro.body + "".join(each.default for each in macro.parameters))
    return bool(kind_of(name) or any(map(kind_of, words)))


def restatable(scanner: Scanner) -> None:
    """The statement stands once in the graph, however often it is printed."""
    name, kind, command = scanner.arguments("o m m")
    given = Snippet("") if name.text == NO_VALUE else name
    key = spelt(scanner.name(command))
    scanner.declared.restatable[key] = begin_theorem(scanner.name(kind), scanner, given)
    scanner.define(key, Macro(f"\\restate{AT}{{{key}}}", standing="known"), globally=True)


def restate(scanner: Scanner) -> None:
    block = scanner.declared.restatable.get(scanner.word())
    scanner.star()
    if block:
        scanner.prose.outline.restate(block)


def declare(scanner: Scanner, name: str, title: str, counter: str, within: str = "", label: str | None = None) -> None:
    """`counter` is the name itself for a counter of its own, and nothing for no numbers."""
    counter = str(scanner.meanings.get(f"alias{AT}{counter}", counter))
    if counter == name:
        counters.declare(scanner, name, within, prefixed=True)
    else:
        shared = scanner.declared.theorems.get(counter)
        counter = shared.counter or counter if shared else counter
        if counter:
            scanner.define(spelt(f"the{name}"), Macro("\\" + spelt(f"the{counter}"), standing="known"), globally=True)
    kind, _ = kind_of_declared(name, re.sub(r"\\([a-z]+?)name\b|\\[A-Za-z]+", lambda m: m[1] or " ", title))
    scanner.declared.theorems[name] = Theorem(kind, title.strip(), counter, label)
    scanner.environments.discard(spelt(name))
    for edge, command in (("begin", name), ("end", f"end{name}")):
        if not scanner.is_defined(token := f"\\{spelt(command)}") or edge == "end":
            scanner.define(token[1:], Macro(f"\\{edge}{{{name}}}", standing="known"), globally=True)


def new_theorem(scanner: Scanner, *, fonts: int = 0) -> None:
    starred, _, name, shared, title, within = scanner.star(), *scanner.arguments("o m O{} m O{}")
    scanner.arguments("m " * fonts)
    counter = (
        ""
        if starred or scanner.declared.style.startswith(("nonumber", "empty"))
        else scanner.name(shared) or scanner.name(name)
    )
    declare(scanner, scanner.name(name), title.text, counter, scanner.name(within))


def declare_theorem(scanner: Scanner) -> None:
    """thmtools' and keytheorems'."""
    before, names, after = scanner.arguments("O{} m O{}")
    keys = key_values(f"{before.text},{after.text}")

    def value(*spellings: str) -> str:
        return next((keys[each] for each in spellings if each in keys), "")

    for name in map(str.strip, scanner.name(names).split(",")):
        counter = "" if value("numbered") in ("no", "false") else value("sibling", "numberlike", "sharenumber") or name
        title = value("name", "title", "heading") or name.capitalize()
        declare(scanner, name, title, counter, value("numberwithin", "parent", "within"))


def new_box_theorem(scanner: Scanner) -> None:
    options, name, title, _, prefix = (each.text for each in scanner.arguments("O{} m m m m"))
    keys = key_values(options)
    counter = keys.get("use counter from") or keys.get("use counter") or name
    declare(scanner, name, title, counter, keys.get("number within", ""), f"{prefix}:" if prefix else "")
    declare(scanner, f"{name}*", title, "", label="")


def alias_counter(scanner: Scanner) -> None:
    alias, counter = map(scanner.name, scanner.arguments("m m"))
    shared = scanner.declared.theorems.get(counter)
    scanner.define(f"alias{AT}{alias}", shared.counter if shared else counter, globally=True)


COMMANDS: dict[str, Handler] = {
    **dict.fromkeys(("newtheorem", "newtheoremrm", "renewtheorem", "newmdtheoremenv", "mdtheorem"), new_theorem),
    **dict.fromkeys(("newshadedtheorem", "newframedtheorem", "newtheoremrep"), new_theorem),
    **dict.fromkeys(("newtcbtheorem", "NewTcbTheorem", "renewtcbtheorem"), new_box_theorem),
    "spnewtheorem": partial(new_theorem, fonts=2),
    "theoremstyle": lambda scanner: setattr(scanner.declared, "style", scanner.word()),
    "declaretheorem": declare_theorem,
    "newaliascnt": alias_counter,
    internal("restate@"): restate,
}
