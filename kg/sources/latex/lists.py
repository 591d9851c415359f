"""Lists, with the markers that LaTeX, `enumerate` and `enumitem` print."""

import re

from kg.sources.latex import counters
from kg.sources.latex.macros import key_values
from kg.sources.latex.scanner import Handler, OpenList, Scanner
from kg.sources.latex.source import BRACED

# Each environment, and the standard one that it is like.
LISTS = {
    **dict.fromkeys(("enumerate", "compactenum", "inparaenum", "asparaenum", "tasks"), "enumerate"),
    **dict.fromkeys(("itemize", "compactitem", "inparaitem"), "itemize"),
    **dict.fromkeys(("description", "compactdesc"), "description"),
    **dict.fromkeys(("list", "trivlist"), "list"),
}
BULLET = "•"
ENUMERATOR = re.compile(
    r"\W*+(?:[\w.'′]{0,3}|(?<=[(\[])[\w.'′]{4,6}|(?i:[ivx]++)|\$[^$]*+\$|\ufdd1[^\ufdd3]*+\ufdd3)\W*+"
)
_LEVELS = ("i", "ii", "iii", "iv")
_STARRED_STYLE = re.compile(rf"\\({'|'.join(counters.STYLES)})\*")
_SAMPLE = re.compile(rf"{BRACED}|\\[A-Za-z]++|([1aAiI])")
_SAMPLE_STYLES = {"1": "arabic", "a": "alph", "A": "Alph", "i": "roman", "I": "Roman"}
_SETTINGS = re.compile(r"=|\b(?:resume|nosep|noitemsep|wide)\b|^<")


def begin_list(name: str, scanner: Scanner) -> None:
    kind = scanner.declared.lists.get(name) or LISTS[name]
    scanner.prose.paragraph()
    if kind == "list":
        marker, settings = (each.text for each in scanner.arguments("m m")) if name == "list" else ("", "")
        used = re.search(r"\\usecounter\{(\w+)\}", settings)
        opened = OpenList(used[1] if used else "", marker, f"\\the{used[1]}" if used else "")
        scanner.counters[opened.counter] = 0
    else:
        option = scanner.option()
        depth = sum(bool(each.counter) for each in scanner.lists)
        given = [scanner.declared.list_options.get((name, level), "") for level in (0, depth + 1)]
        given.append(option.text if option else "")
        opened = _numbered(scanner, depth, given) if kind == "enumerate" else OpenList("", BULLET * (kind == "itemize"))
    scanner.lists.append(opened)
    start = scanner.prose.length

    def close() -> None:
        del scanner.lists[-1:]
        if kind != "list" or opened.marker:
            scanner.prose.mark("list", start)

    scanner.groups[-1].on_close = close


def _numbered(scanner: Scanner, depth: int, options: list[str]) -> OpenList:
    counter = f"enum{_LEVELS[depth % len(_LEVELS)]}"
    opened, first = OpenList(counter, f"\\label{counter}", f"\\p\ufdd8{counter}\\the{counter}"), 1
    for text in filter(None, options):
        settings = key_values(text)
        sample = next(iter(settings), "")
        if not _SETTINGS.search(text.partition(",")[0]) and (
            at := next((m for m in _SAMPLE.finditer(sample) if m[1]), None)
        ):
            number = f"\\{_SAMPLE_STYLES[at[1]]}{{{counter}}}"
            opened.marker = sample[: at.start()] + number + sample[at.end() :]
            opened.reference = opened.marker if "enumitem" in scanner.packages else number
        own = {key: _STARRED_STYLE.sub(rf"\\\1{{{counter}}}", value) for key, value in settings.items()}
        if "label" in own:
            opened.marker = opened.reference = own["label"]
        opened.reference = own.get("ref", opened.reference)
        if "start" in own:
            first = counters.number_in(scanner, own["start"])
        elif "resume" in own or "resume*" in own:
            first = scanner.counters.get(counter, 0) + 1
    scanner.counters[counter] = first - 1
    return opened


def item(scanner: Scanner) -> None:
    """A number or a bullet is only marked, since it is no part of the item's first sentence."""
    prose, opened = scanner.prose, scanner.lists[-1] if scanner.lists else OpenList("", BULLET)
    scanner.is_shown()
    prose.paragraph()
    label = scanner.option()
    scanner.is_shown()
    if label is None and opened.counter:
        counters.step(scanner, opened.counter)
        scanner.make_current(opened.reference, "Item")
    text = (
        scanner.plain(label) if label else opened.marker if opened.marker == BULLET else scanner.number(opened.marker)
    )
    if not label or ENUMERATOR.fullmatch(text):
        if text:
            prose.item(text.replace(").", ")"))  # A class that we lack may have taken the full stop away.
    else:
        start = prose.length
        scanner.write(text.rstrip(":."))
        prose.mark("emphasis", start)
        prose.add(": ")


def new_list(scanner: Scanner) -> None:
    name, kind, _ = (each.text.strip() for each in scanner.arguments("m m m"))
    scanner.declared.lists[name] = LISTS.get(kind.rstrip("*"), "itemize")


def set_list(scanner: Scanner) -> None:
    _, which, options = scanner.arguments("s O{} m")
    chosen = [each.strip() for each in which.text.split(",")]
    for name in [each for each in chosen if each.isalpha()]:
        for level in [int(each) for each in chosen if each in "123456" and len(each) == 1] or [0]:
            scanner.declared.list_options[name, level] = options.text


COMMANDS: dict[str, Handler] = {"item": item, "newlist": new_list, "setlist": set_list}
