"""A byline as its people, each with the given name first."""

import html
import re
from collections.abc import Iterable

from kg.sources.values import split_outside_brackets, strings

SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
_INITIAL = r"(?:[^\W\d_a-zß-ÿ]|Yu|Ya|Ch|Th|Ph|Zh|Sh)"
INITIALS = re.compile(rf"(?:{_INITIAL}(?:\.[ ~-]?|-(?={_INITIAL})))*+(?:(?<=[. -]){_INITIAL})?")
# Scopus and zbMATH: "Mac Lane S.", "Li Y.-H."
SURNAME_FIRST = re.compile(rf"([^.]*[^\W\d_]{{2}}(?: Jr\.)?) ((?:{_INITIAL}(?:\. ?-?|-))*{_INITIAL}\.)")
# Affiliations, a database's numbers and e-mail addresses.
ASIDE = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)|<[^<>]*+>|(?<![\w.+-])[\w.+-]++@[\w.-]++|,? \bet\.? al\b\.?")
NOBODY = re.compile(r"others|\[.*\]|anonymous|unknown|n/a|\W*", re.IGNORECASE)
MAX_NAME = 300


def split_authors(value: object) -> tuple[str, ...]:
    """From a list of names or of their parts, or from one string."""
    if isinstance(value, str):
        groups = re.split(r"(?<!\\)[;&|]|\band\b", ASIDE.sub(" ", html.unescape(value)))
        names = [name for group in groups for name in _names(group)]
    else:
        names = [name for item in (value if isinstance(value, list) else [value]) for name in _person(item)]
    return tuple(name for name in names if not NOBODY.fullmatch(name))


def _person(item: object) -> Iterable[str]:
    if isinstance(item, dict):
        order = ("given", "first", "dropping-particle", "non-dropping-particle", "family", "last", "suffix")
        parts = strings([item.get(part) for part in order]) or strings(item.get("literal") or item.get("name"))
        return [" ".join(parts)]
    if isinstance(item, list):  # arXiv's [family, given, suffix]
        return [" ".join(strings([*item[1:2], *item[:1], *item[2:3]]))]
    return [given_name_first(ASIDE.sub(" ", name)) for name in strings(item)]


def _names(group: str) -> list[str]:
    """One person in "Mac Lane, Saunders"; two in "Ross Street, Max Kelly" and in "Street, R., Kelly, G. M."."""
    parts = split_outside_brackets(group, ",")
    names = [part for part in parts if not SUFFIX.fullmatch(part)]
    if len(names) == 2 and not all(map(_is_whole, names)):
        return [given_name_first(group)]
    people: list[str] = []
    for part in parts:
        is_rest = people and (SUFFIX.fullmatch(part) or INITIALS.fullmatch(part))
        people.append(f"{people.pop()}, {part}" if is_rest else part)
    return list(map(given_name_first, people))


def _is_whole(name: str) -> bool:
    """Whether it has both a given name and a surname, as "Van der Linden" and "F. William" need not."""
    if len(name) < MAX_NAME and SURNAME_FIRST.fullmatch(name) and not INITIALS.fullmatch(name):
        return len(name.split()[0]) > 1
    return bool(re.search(r"[ .]\S", name)) and not name.endswith(".") and not name[0].islower()


def given_name_first(name: str) -> str:
    parts = split_outside_brackets(" ".join(name.split()), ",")
    suffixes = [part for part in parts if SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 1 and len(parts[0]) < MAX_NAME and (turned := SURNAME_FIRST.fullmatch(parts[0])):
        parts = list(turned.groups())
    elif len(parts) == 2 and re.fullmatch("[A-Z]{1,3}", parts[1]) and not parts[0].isupper():  # "Kelly, GM"
        parts[1] = ". ".join(parts[1]) + "."
    return " ".join([*reversed(parts), *suffixes])
