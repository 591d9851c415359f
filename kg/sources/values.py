"""Authors, keywords and dates, in the many ways that records spell them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

YEAR = re.compile("(?<![0-9])[12][0-9]{3}(?![0-9])")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SPREADSHEET_EPOCH = date(1899, 12, 30)
NAME_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")


def strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [text for item in items if isinstance(item, str | int | float) and (text := str(item).strip())]


def split_keywords(value: object) -> tuple[str, ...]:
    """A list as it is; a string cut at semicolons or, if it has none, at commas."""
    if not isinstance(value, str):
        return tuple(strings(value))
    keywords = _split_outside_brackets(value.strip().removesuffix("."), ";|·•")
    return tuple(keywords if len(keywords) > 1 else _split_outside_brackets("".join(keywords), ","))


def _split_outside_brackets(text: str, separators: str) -> list[str]:
    """The comma of "(∞,1)-category" separates nothing."""
    pieces, start = [], 0
    for match in re.finditer(rf"\$[^$]*\$|\([^()]*\)|\{{[^{{}}]*\}}|\\.|([{separators}])", text):
        if match[1]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def split_authors(value: object) -> tuple[str, ...]:
    """Iris with the given name first, from a list of names or of their parts, or from one string."""
    if isinstance(value, str):
        groups = re.split(r";|\band\b|(?<!\\)&", value)
        return tuple(name for group in groups for name in _names(group) if name != "others")
    return tuple(name for item in (value if isinstance(value, list) else [value]) for name in _person(item))


def _person(item: object) -> Iterable[str]:
    if isinstance(item, dict):
        order = ("given", "first", "dropping-particle", "non-dropping-particle", "family", "last", "suffix")
        parts = strings([item.get(part) for part in order]) or strings(item.get("literal") or item.get("name"))
        return [" ".join(parts)]
    if isinstance(item, list):  # arXiv's [family, given, suffix]
        return [" ".join(strings([*item[1:2], *item[:1], *item[2:3]]))]
    return [given_name_first(name) for name in strings(item)]


def _names(group: str) -> list[str]:
    """One person in "Mac Lane, Saunders", and two in "Ross Street, Max Kelly"."""
    parts = _split_outside_brackets(group, ",")
    names = [part for part in parts if not NAME_SUFFIX.fullmatch(part)]
    if len(names) == 2 and (min(len(name.split()) for name in names) == 1 or names[1].endswith(".")):
        return [given_name_first(group)]
    people: list[str] = []
    for part in parts:
        people.append(f"{people.pop()} {part}" if people and NAME_SUFFIX.fullmatch(part) else part)
    return people


def given_name_first(name: str) -> str:
    parts = _split_outside_brackets(name, ",")
    suffixes = [part for part in parts if NAME_SUFFIX.fullmatch(part)]
    return " ".join([*(part for part in reversed(parts) if part not in suffixes), *suffixes])


def iso_date(value: object) -> str:
    """As much of a date as is certain: 01/02/2024 could be either of two days, and gives 2024."""
    if isinstance(value, dict):  # CSL-JSON
        parts = value.get("date-parts")
        value = "-".join(strings(parts[0])) if isinstance(parts, list) and parts else value.get("raw")
    text = " ".join(strings(value))[:100].lower()
    if re.fullmatch("[2-5][0-9]{4}", text):
        return (SPREADSHEET_EPOCH + timedelta(int(text))).isoformat()
    if not (year := YEAR.search(text)):
        return ""
    before, after = (list(map(int, re.findall(r"(?<![\d:])\d\d?(?![\d:])", side))) for side in text.split(year[0], 1))
    numbers = before or after
    if month := next((number for number, name in enumerate(MONTHS, 1) if name in text), 0):
        numbers = [month, *numbers[:1]]
    elif len(before) == 2 and ("." in text or before[0] > 12):
        numbers = before[::-1]
    elif len(before) == 2 and before[0] != before[1] <= 12:
        numbers = []
    try:
        date(int(year[0]), *[*numbers, 1, 1][:2])
    except ValueError:
        return year[0]
    return "-".join([year[0], *(f"{number:02}" for number in numbers[:2])])
