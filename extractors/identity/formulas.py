"""Where a formula starts and ends in prose."""

import re

_LINE_BREAK = r"\n(?![^\S\n]*+\n)"  # but no blank line: an unbalanced delimiter cannot reach past its paragraph
_BOXED_TEXT = r"\\(?:text[a-z]{0,2}|[mh]box)\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}"  # may hold formulas of its own
_PRICES = r"\d[^$]*+(?<=\s)\$\d"  # "$5 or $10"
INLINE = (
    rf"\$(?!{_PRICES})(?:[^$\\\n]++|{_BOXED_TEXT}|\\.?|{_LINE_BREAK})++\$"
    rf"|\\\((?:[^\\\n]++|\\(?![()]).?|{_LINE_BREAK})++\\\)"
)
DISPLAY = (
    rf"\$\$(?:[^$\\\n]++|\\.?|\$(?!\$)|{_LINE_BREAK})++\$\$"
    rf"|\\\[(?:[^\\\n]++|\\(?![\[\]]).?|{_LINE_BREAK})++\\\]"
)

FORMULA = re.compile(rf"(?<!\\)(?:{DISPLAY}|{INLINE})")
"""A formula with its delimiters. It has no groups and no flags, so `FORMULA.pattern` can go into other patterns."""
_DELIMITED = re.compile(r"(\$\$|\\\[|\$|\\\()(.*)(?:\1|\\[\])])", re.DOTALL)


def undelimited(formula: str) -> tuple[str, bool]:
    """A formula's TeX, and whether it is displayed. Anything else comes back as it is."""
    parts = _DELIMITED.fullmatch(formula)
    return (parts[2], parts[1] in ("$$", r"\[")) if parts else (formula, False)


def blank_formulas(text: str) -> str:
    """The text with spaces for its formulas, so that its words keep their offsets."""
    return FORMULA.sub(lambda formula: " " * len(formula[0]), text)
