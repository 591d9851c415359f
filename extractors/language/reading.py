"""How a token reads to a model that knows English but no TeX."""

import re

from extractors.identity.formulas import FORMULA
from extractors.identity.tex import unaccented

PLACEHOLDER = "X"
FORMULA_TAG = "SYM"

_MARKUP = re.compile(r"""\\['`^"~=]|\\[cvuHkr][ {]|\\(?=[ijoOlL]\b|ss\b)|[{}\u00ad]""")
_SYMBOLS = re.compile(r"^(?:\([^()]*+\)|[^-\\^_∞]*+[\\^_∞][^-]*+)(?<![a-z]{2}\))(?=-)")
_BRACKETS = re.compile(r"-?\)|\(")
_HYPHENS = re.compile(r"--|[‐‑–]")
_PUNCTUATION = {"’": "'", "‘": "'", "`": "'", "“": '"', "”": '"', "``": '"', "''": '"', "’s": "'s", "\\$": "$"}
_PUNCTUATION |= {"---": "--", "—": "--", "–": "--", "…": "...", "\\%": "%", "\\&": "&"}


def is_formula(word: str) -> bool:
    """Whether the token is a formula and nothing else."""
    return word[0] in "$\\" and FORMULA.fullmatch(word) is not None


def reading(word: str) -> str:
    r"""The token with a letter for each formula, and without accents or brackets.

    >>> [reading(word) for word in ["$f(x)$", r"$\infty$-topos", "(co)limits", r"\'etale"]]
    ['X', 'X-topos', 'colimits', 'etale']
    """
    if word in _PUNCTUATION:
        return _PUNCTUATION[word]
    if len(word) <= 2 or (word.isascii() and word.isalpha()):
        return word
    plain = _HYPHENS.sub("-", _MARKUP.sub("", FORMULA.sub(PLACEHOLDER, word)))
    plain = _BRACKETS.sub("", _SYMBOLS.sub(PLACEHOLDER, plain))
    return unaccented(plain) or word
