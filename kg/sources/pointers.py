"""Stand-ins for what is known only when a whole work has been read: the text of references and citations.

A pointer is a string that holds all its own facts, so it can lie in a formula, a heading or a theorem's name.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from kg.model.structure import Target

# "4.2"; "(4.2)"; "Lemma 4.2"; "Yoneda lemma"; "[Lemma 4.2]", for a page that only the typesetter knows.
# A "citation" is looked up under `CITED` and its key. A "picture" is none: its label is its source.
Style = Literal["number", "bracketed", "heading", "name", "page", "citation", "picture"]
# Noncharacters, which Unicode keeps for a program's own use.
OPEN, BETWEEN, CLOSE = "\ufdd1", "\ufdd2", "\ufdd3"
_FIELD = f"([^{OPEN}-{CLOSE}]*+)"
POINTER = re.compile(f"{OPEN}{_FIELD}{BETWEEN}{_FIELD}{BETWEEN}{_FIELD}{BETWEEN}{_FIELD}{CLOSE}")
CITED = "\\cite "
# As LaTeX prints a reference to a label that is nowhere.
UNKNOWN = "??"
PICTURE = "[picture]"


class Anchor(NamedTuple):
    """What a label stands for. `equation` is the formula, if it labels one."""

    number: str
    word: str = ""
    name: str = ""
    target: Target | None = None
    equation: str = ""

    def with_texts(self, change: Callable[[str], str]) -> "Anchor":
        return Anchor(change(self.number), change(self.word), change(self.name), self.target, change(self.equation))


Lookup = Callable[[str], Anchor | None]


def pointer(label: str, style: Style = "number", shown: str = "", series: str = "") -> str:
    """`shown` is the author's own text for it. `series` has the labels that are cited together, between commas."""
    return f"{OPEN}{style}{BETWEEN}{label}{BETWEEN}{POINTER.sub('', shown)}{BETWEEN}{series}{CLOSE}"


def labels_of(match: re.Match[str]) -> list[str]:
    """Those that `printed` may look up."""
    style, label, _, series = match.groups()
    if style in ("picture", "citation"):
        return [CITED + label] * (style == "citation" and bool(label))
    return [label, *series.split(",")]


def printed(match: re.Match[str], lookup: Lookup) -> tuple[str, Anchor | None]:
    """The text of a pointer, and what it points to."""
    style, label, shown, series = match.groups()
    if style == "picture":
        return PICTURE, None
    if style == "citation":
        entry = lookup(CITED + label) if label else None
        return shown or (entry.number if entry else label), None
    anchor = lookup(label)
    if shown or not anchor:
        return shown or (f"({UNKNOWN})" if style == "bracketed" else UNKNOWN), anchor
    if style in ("number", "bracketed") and not anchor.number:
        return anchor.name or UNKNOWN, anchor
    if style == "name" or not anchor.number:
        return anchor.name or f"{anchor.word} {anchor.number}".strip() or UNKNOWN, anchor
    is_bracketed = style == "bracketed" or (style != "number" and anchor.word == "Equation")
    number = f"({anchor.number})" if is_bracketed else anchor.number
    if style in ("number", "bracketed"):
        return number, anchor
    text = f"{_word(label, anchor.word, series.split(','), lookup)} {number}".strip()
    return f"[{text}]" if style == "page" else text, anchor


def resolved(text: str, lookup: Lookup) -> str:
    return POINTER.sub(lambda match: printed(match, lookup)[0], text) if OPEN in text else text


def _word(label: str, word: str, series: list[str], lookup: Lookup) -> str:
    """Several of a kind share their word: "Lemmas 1 and 2"."""
    if len(series) < 2 or not word or any(not (other := lookup(each)) or other.word != word for each in series):
        return word
    if label != series[0]:
        return ""
    return word if word.endswith("s") else re.sub("(?<![aeiou])y$", "ie", word).replace("ppendix", "ppendice") + "s"
