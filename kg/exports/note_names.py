"""File names for notes that are safe, and distinct, on Windows, macOS and Linux, and in wiki links."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

from extractors.identity.tex import plain

LONGEST = 120  # bytes of UTF-8, which leaves room for a path under Windows's 260 characters
# File systems forbid most of these; "#", "^", "|" and brackets break a wiki link, and "$", "%" and "`" open markup.
_STAND_INS = str.maketrans(
    {"/": "∕", "*": "∗", "[": "(", "]": ")", ":": "-", "|": "-", "\\": "-", "#": "♯", "^": "", "<": "‹", ">": "›"}
    | dict.fromkeys('?"$%`{}', "")
)
_STYLED = re.compile("[\U0001d400-\U0001d7ff]")  # Nobody can type the bold letters of a category's name.
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?= *(?:\.|$))")


def folded(name: str) -> str:
    """The same for names that some file system takes for one, or that look alike."""
    return unicodedata.normalize("NFKC", name).casefold()


def note_names(labels: Mapping[str, str]) -> dict[str, str]:
    """By IRI, without ".md". Of names that clash, the plainest keeps its own, and the others add their IRI's digest."""
    clashing: defaultdict[str, list[str]] = defaultdict(list)
    wanted = {iri: safe_name(label) for iri, label in labels.items()}
    for iri, name in wanted.items():
        clashing[folded(name)].append(iri)
    names: dict[str, str] = {}
    for iris in clashing.values():
        first = min(iris, key=lambda iri: (wanted[iri] != labels[iri], wanted[iri] != folded(wanted[iri]), iri))
        names |= {iri: wanted[iri] if iri == first else f"{wanted[iri]} ({iri_digest(iri)})" for iri in iris}
    return names


def safe_name(label: str) -> str:
    text = (plain(label) if "$" in label else label).translate(_STAND_INS)
    text = _STYLED.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    visible = "".join(filter(str.isprintable, " ".join(text.split())))
    name = unicodedata.normalize("NFC", visible).encode()[:LONGEST].decode(errors="ignore").strip(". ") or "concept"
    return f"_{name}" if _DEVICE.match(name) else name


def iri_digest(iri: str) -> str:
    """What tells apart concepts whose names clash."""
    return hashlib.sha256(iri.encode()).hexdigest()[:6]
