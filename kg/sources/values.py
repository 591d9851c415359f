"""Keywords and dates, in the many ways that records spell them."""

import re
from datetime import date, timedelta
from unicodedata import normalize

YEAR = re.compile("(?<![0-9])[12][0-9]{3}(?![0-9])")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SPREADSHEET_EPOCH = date(1899, 12, 30)


def strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [text for item in items if isinstance(item, str | int | float) and (text := str(item).strip())]


def split_keywords(value: object) -> tuple[str, ...]:
    """A list as it is; a string cut at semicolons or, if it has none, at commas."""
    if not isinstance(value, str):
        return tuple(strings(value))
    keywords = split_outside_brackets(value.strip().removesuffix("."), ";|·•")
    return tuple(keywords if len(keywords) > 1 else split_outside_brackets("".join(keywords), ","))


def split_outside_brackets(text: str, separators: str) -> list[str]:
    """The comma of "(∞,1)-category" separates nothing."""
    pieces, start = [], 0
    for match in re.finditer(rf"\$[^$]*\$|\([^()]*\)|\{{[^{{}}]*\}}|\\.|([{separators}])", text):
        if match[1]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def iso_date(value: object) -> str:
    """As much of a date as is certain: 01/02/2024 could be either of two days, and gives 2024."""
    if isinstance(value, dict):  # CSL-JSON
        parts = value.get("date-parts")
        value = "-".join(strings(parts[0])) if isinstance(parts, list) and parts else value.get("raw")
    text = normalize("NFKC", " ".join(strings(value))[:100]).lower()
    text = re.sub(r"^([12])[,. ](\d{3})$", r"\1\2", text)  # A year that a spreadsheet took for an amount.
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
