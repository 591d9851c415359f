"""The characters that TeX's commands and ligatures stand for."""

import re
import unicodedata
from functools import cache
from typing import Protocol

from extractors.identity.tex import LETTERS, TEXT_ACCENTS

LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "~": " "}
OWN_SYMBOLS = {
    **dict.fromkeys("-/@!", ""),
    **dict.fromkeys(" \n\t,;:>", " "),
    **{character: character for character in "%&#_{}"},
    **{logo: logo for logo in ("TeX", "LaTeX", "BibTeX")},
    **{"copyright": "©", "pounds": "£", "dag": "†", "ddag": "‡", "textquotesingle": "'"},
    **{"$": r"\$", "S": "§", "P": "¶", "ldots": "…", "dots": "…", "slash": "/", "hyp": "-", "cprime": "′"},
}
ACCENTED = re.compile(r"\{\s*+\\?([A-Za-z])\s*+\}|\\([ij])\b ?|([A-Za-z])|\{\}")


class Reading(Protocol):
    spaced: bool

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None: ...


def read_symbol(name: str, tex: Reading) -> str | None:
    """The text of the command that was just read, if it is a symbol or an accent."""
    if name in LETTERS:  # These stand within words, so the space that ends their name is no space.
        return LETTERS[name]
    if name in TEXT_ACCENTS:
        match = tex.take(ACCENTED)
        letter = match[match.lastindex] if match and match.lastindex else ""
        return unicodedata.normalize("NFC", letter + TEXT_ACCENTS[name]) if letter else ""
    symbol = OWN_SYMBOLS[name] if name in OWN_SYMBOLS else _library_symbols().get(name)
    return f"{symbol} " if symbol and tex.spaced and not name.startswith(("hyp", "cprime", "slash", "text")) else symbol


@cache
def _library_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    texts = ((spec.macroname, spec.simplify_repl) for spec in get_default_latex_context_db().iter_macro_specs())
    return {name: text for name, text in texts if isinstance(text, str) and len(text) == 1 and text not in "%$\\\n"}
