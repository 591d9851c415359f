"""How a work's citations print: as its `thebibliography` or its BibTeX file has them."""

import re
from collections.abc import Iterable, Iterator

from kg.sources.latex.scanner import Scanner
from kg.sources.latex.source import BRACED
from kg.sources.pointers import POINTER

# What is cited of a work with more authors than this is "Adámek et al."
MOST_AUTHORS = 2
_ENTRY = re.compile(r"^[ \t]*+@(?!(?i:comment|string|preamble))\w++\s*+[{(]\s*+([^\s,]++)\s*+,", re.MULTILINE)
_ITEM = re.compile(rf"%[^\n]*+|\\bib(?:item)?\b\*?\s*+(?:\[((?:[^\[\]{{}}]++|{BRACED})*+)\])?[\s%]*+\{{([^{{}}]++)\}}")


def name_entries(scanner: Scanner, entries: Iterable[tuple[str, str]]) -> None:
    """Each is a key, with its label as TeX."""
    for key, label in entries:
        scanner.prose.bibliography_entry(key, POINTER.sub("", scanner.plain(label)))


def bibliography_items(text: str) -> Iterator[tuple[str, str]]:
    """Each key of a `thebibliography`, with its label as TeX."""
    items = (item for item in _ITEM.finditer(text) if item[2])
    for number, item in enumerate(items, 1):
        yield item[2].strip(), re.sub(r"\((\d{4}[^()]*)\).*", r" \1", item[1] or str(number), flags=re.DOTALL)


def bibtex_entries(text: str, keys: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each of these keys that a BibTeX file has, with its authors' surnames and its year as TeX."""
    wanted, entries = set(keys), list(_ENTRY.finditer(text))
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        if entry[1] in wanted:
            fields = text[entry.end() : following.start() if following else None]
            people = re.split(r"\s+and\s+", _field("author", fields) or _field("editor", fields))
            names = [_surname(person) for person in people]
            year = re.search(r"\d{4}", _field("year", fields) or _field("date", fields))
            named = (
                " and ".join(names) if len(names) <= MOST_AUTHORS and "others" not in names else f"{names[0]} et al."
            )
            if named:
                yield entry[1], f"{named} {year[0] if year else ''}"


def _field(name: str, fields: str) -> str:
    match = re.search(rf'(?is)(?<![\w-]){name}\s*+=\s*+({BRACED}|"(?:[^"{{]++|{BRACED})*+"|\d++)', fields)
    return "" if not match else match[1] if match[1].isdigit() else match[1][1:-1].strip()


def _surname(person: str) -> str:
    words = re.findall(rf"(?:[^\s~{{}}\\,]++|\\[A-Za-z] |\\.|{BRACED})++|,", person, re.DOTALL)
    if "," in words:
        return " ".join(words[: words.index(",")])
    particle = next((at for at, word in enumerate(words) if word[0].islower() or word == "Mac"), len(words) - 1)
    return " ".join(words[particle:])
