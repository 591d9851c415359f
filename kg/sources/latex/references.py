"""Labels, references and citations. The last two expand to pointers, which print once the whole work is read."""

import re
from functools import partial

from kg.sources.latex.expander import Expander, Primitive
from kg.sources.latex.letters import AT, internal
from kg.sources.latex.macros import NO_VALUE
from kg.sources.latex.scanner import Handler, Scanner
from kg.sources.pointers import Style, pointer

REFERENCES: dict[Style, str] = {
    "number": "ref subref vref labelcref",
    "bracketed": "eqref",
    "heading": "cref Cref autoref Autoref thref zcref fullref prettyref",
    "name": "nameref Nameref titleref",
    "page": "pageref cpageref Cpageref autopageref vpageref",
}
CITATIONS = """cite Cite citep citet Citet citealt citealp citeauthor parencite Parencite textcite Textcite autocite
    Autocite footcite smartcite fullcite citeyear citeyearpar shortcite cites ocite"""


def _labels(tex: Expander) -> list[str]:
    return [label.strip() for label in tex.read_name().split(",") if label.strip()]


def _put(tex: Expander, text: str) -> None:
    tex.push(f"\\reference{AT}{{{text}}}" if tex.in_math else text)


def _pointers(style: Style, tex: Expander) -> str:
    if not tex.frames[-1].text.startswith("{", tex.frames[-1].at):
        tex.arguments("s o")
    if style != "heading":
        return pointer(tex.read_name(), style)
    labels = _labels(tex)
    *others, last = [pointer(label, style, series=",".join(labels) * (len(labels) > 1)) for label in labels] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _expand_reference(style: Style, tex: Expander) -> None:
    _put(tex, _pointers(style, tex))


def refer(style: Style, scanner: Scanner) -> None:
    scanner.write(_pointers(style, scanner))


def _range(tex: Expander) -> None:
    labels = [tex.name(label) for label in tex.arguments("s m m")[1:]]
    _put(tex, " to ".join(pointer(label, "heading", series=",".join(labels)) for label in labels))


def _citation_in_formula(tex: Expander) -> None:
    tex.arguments("s o o")
    _put(tex, f"[{', '.join(pointer(key, 'citation') for key in _labels(tex))}]")


def cite(scanner: Scanner) -> None:
    _, *notes = scanner.arguments("s o o")
    keys = _labels(scanner) if scanner.comes("{") else []
    if scanner.take_adjacent(re.compile(r"\*(?=\{)")):  # amsrefs has the note after the key.
        notes = [scanner.argument()]
    *before, after = [scanner.plain(note) for note in notes if note.text != NO_VALUE] or [""]
    scanner.metadata.setdefault("cited", []).extend(keys)
    text = ", ".join(filter(None, [*(pointer(key, "citation") for key in keys), after]))
    scanner.prose.part_words()
    scanner.write(" [" if scanner.prose.length else "[")
    start = scanner.prose.length
    scanner.write(" ".join([*before, text]).strip())
    scanner.prose.mark("reference", start)
    scanner.write("]")


def hyperref(scanner: Scanner) -> None:
    if (label := scanner.option()) is None:
        scanner.arguments("m m m")
        return
    start, name = scanner.prose.length, scanner.name(label)
    scanner.open_argument(lambda: scanner.prose.link(start, name))


def label(scanner: Scanner) -> None:
    if not scanner.comes("{"):
        scanner.is_shown()
        scanner.option()
    scanner.label(scanner.read_name())


def name_counter(scanner: Scanner) -> None:
    counter, word, _ = scanner.arguments("m m m")
    text = scanner.plain(word)
    if text[-1:].isalpha():
        scanner.declared.words[scanner.name(counter)] = text[0].upper() + text[1:]


def step_counter(scanner: Scanner) -> None:
    counter = scanner.read_name()
    scanner.step_counter(counter, counter.title() if counter in ("equation", "figure", "table", "section") else "")


def if_reference_undefined(tex: Expander) -> None:
    """What LaTeX would find on its second run cannot be known yet. Such tests guard links, and no prose."""
    tex.push(tex.arguments("m m m")[1])


def _labelled(method: str, scanner: Scanner) -> None:
    for each in _labels(scanner):
        getattr(scanner.prose, method)(each)


_STYLES = {name: style for style, names in REFERENCES.items() for name in names.split()}
# These are for formulas and `\edef`. In prose the commands below are quicker, or do more.
EXPANDABLE: dict[str, Primitive] = {
    **{name: partial(_expand_reference, style) for name, style in _STYLES.items()},
    **dict.fromkeys(CITATIONS.split(), _citation_in_formula),
    **dict.fromkeys(("crefrange", "Crefrange"), _range),
    "IfRefUndefinedExpandable": if_reference_undefined,
}
COMMANDS: dict[str, Handler] = {
    **{name: partial(refer, style) for name, style in _STYLES.items()},
    **dict.fromkeys(CITATIONS.split(), cite),
    **dict.fromkeys(("crefname", "Crefname"), name_counter),
    **{name: partial(_labelled, name) for name in ("uses", "proves")},
    internal("reference@"): lambda scanner: None,
    "hyperref": hyperref,
    "label": label,
    "refstepcounter": step_counter,
}
