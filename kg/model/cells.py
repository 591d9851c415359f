"""Text in a spreadsheet's cell, which must never be run as a formula."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def safe_cell(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it."""
    return "'" + text if text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS) else text


def original_cell(cell: str) -> str:
    """Undo `safe_cell`."""
    return cell[1:] if safe_cell(cell[1:]) == cell else cell
