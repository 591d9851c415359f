"""The TeX-aware tokeniser: one regular expression that keeps formulas and hyphenated words whole.

Every repetition is possessive or bounded, and an opening delimiter's search ends at the next one of its kind, so
splitting takes linear time on any input.
"""

import re
from itertools import accumulate, chain

from extractors.identity.formulas import DISPLAY, INLINE

_HYPHEN = r"(?:--?|[‐‑–])"
_MARK = r"""\\['`^"~=]"""
_ACCENTED = (
    rf"{_MARK}(?:\{{\\?[A-Za-z]\}}|\\[ij] ?|[A-Za-z])|\\[cvuHkr](?:\{{\\?[A-Za-z]\}}| [A-Za-z](?=[a-z]))"
    rf"|\{{(?:{_MARK}|\\[cvuHkr][ {{]|\\(?=[oOlL]\}}|ss\}}))\{{?\\?[A-Za-z]{{1,2}}\}}(?:\}}(?=[a-z]))?"
)
# Symbols and brackets belong to a word only before a hyphen: "C^*-algebra", "A_{\infty}-space", "(n, 1)-category".
_SYMBOLS = (
    r"(?:[*∗⋆★†∞+^_′⊗⊕∂∇⊤⊥]|\\[A-Za-z]++|\{[^{}\s$]{1,20}+\}|\((?:, |[^()\s$]|\$[^$\n]{1,20}+\$){1,20}+\)){1,4}+"
    rf"(?={_HYPHEN}[\w$\\(])"
)
_OPTIONAL_PREFIX = r"\((?![ivx]++\))[^\W\d_]{2,12}+-?\)(?=[^\W\d_]{3}|\([a-z]++-?\)[a-z])"  # "(co)homology"
_APOSTROPHE = r"(?<=[^\W\d_])['’](?![sS]\b)(?=[^\W\d_])"  # "d'Alembert"
_PART = (
    rf"(?:[^\W_]++|[\u0300-\u036f\u00ad]|{INLINE}|{_ACCENTED}|{_SYMBOLS}|{_OPTIONAL_PREFIX}|{_APOSTROPHE}"
    r"|(?<=\d)\.(?=\d)|(?<=[^\W_])[_^](?=[^\W_]))++"
)
_ABBREVIATION = (
    r"(?:[A-Za-z]\.-?){1,5}[A-Za-z]\.(?!\w)"
    r"|(?:[Cc]f|[Rr]esp|etc|viz|vs|al|pp|[Vv]ol|Chap|Ch|Sect|Sec|Thm|Prop|Cor|Lem|Defn|Def|Eq|Fig|Prof|Dr|St|Jr|cit)\."
)
_TOKEN = re.compile(
    "("
    + "|".join(
        [
            r"[A-Za-z]++(?=[ ,\n])",  # most tokens: settled before anything costly is tried
            r",",
            r"https?://[^\s<>{}$]*[\w/]",
            _ABBREVIATION,
            DISPLAY,
            r"(?<=\S)['’][sS]\b(?!['’])",
            rf"{_PART}(?:(?:{_HYPHEN}|(?<=\$) -(?=[a-z]{{3}})){_PART})*+",  # "$R$ -module" has a stray space
            r"\\[A-Za-z]++|\\\S|\$\$|\.{2,}+|-{2,}+|``|''|\S",
        ]
    )
    + r")(\s*+)"
)


def split_words(content: str) -> tuple[list[str], list[int]]:
    r"""The tokens of `content`, and where each starts. Every character but white space is in exactly one.

    >>> split_words(r"Kan's $(\infty,1)$-category, i.e. (co)limits.")[0]
    ['Kan', "'s", '$(\\infty,1)$-category', ',', 'i.e.', '(co)limits', '.']
    """
    first = len(content) - len(content.lstrip())
    pieces = list(chain.from_iterable(_TOKEN.findall(content, first)))
    return pieces[::2], list(accumulate(map(len, pieces), initial=first))[:-1:2]
