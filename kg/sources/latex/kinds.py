"""What kind of block an environment is, by its name or its printed title."""

import re

from extractors.text import BlockKind

# Each word, with its kind and the names that authors give its environment.
_WORDS: dict[str, tuple[BlockKind, str]] = {
    "Proof": ("proof", "proofs?|pf|prf|demo|sketch|proofsketch|preuve|beweis"),
    "Solution": ("proof", "solutions?|soln?|answers?"),
    "Definition": ("definition", "d[eé]f(?:n+|i|in|init[a-z]*|s|ns)?|dfn|df|terminology"),
    "Theorem": ("theorem", "th[eé]or[eè]me?s?|thm|theo|thrm|satz"),
    "Lemma": ("theorem", "lem(?:m|m[ae]s?)?"),
    "Proposition": ("theorem", "prop(?:n|ositions?)?|prpn?"),
    "Corollary": ("theorem", "cor(?:ollar(?:y|ies)|o|ol)?"),
    "Claim": ("theorem", "claims?|clm"),
    "Fact": ("theorem", "facts?"),
    "Property": ("theorem", "property"),
    "Scholium": ("theorem", "scholium"),
    "Conjecture": ("conjecture", "conj(?:ectures?)?"),
    "Question": ("conjecture", "questions?|ques|qn"),
    "Problem": ("conjecture", "problems?|prob"),
    "Example": ("example", "(?:counter|non)?examples?|exa?m|exmp|expl|eg"),
    "Exercise": ("exercise", "exercises?|exer|exc|xca"),
    "Remark": ("remark", "remarks?|rem|rmk|rk"),
    **{
        word.title(): ("remark", f"{word}s?")
        for word in ("note", "notation", "convention", "construction", "observation", "warning", "situation")
    },
    **{word.title(): ("remark", f"{word}s?") for word in ("assumption", "hypothesis", "axiom", "algorithm")},
}
_NAMES = re.compile("(?i)(?:my|sub|num|main)?(?:" + "|".join(f"({names})" for _, names in _WORDS.values()) + ")")
_IN_NAME = re.compile("(?i)" + "|".join(f"({word})" for word in _WORDS))


def kind_of(name: str) -> tuple[BlockKind, str] | None:
    """The kind of an environment with a usual name, and the word that it prints.

    >>> kind_of("prop"), kind_of("defn*"), kind_of("figure")
    (('theorem', 'Proposition'), ('definition', 'Definition'), None)
    """
    return _found(_NAMES.fullmatch(name.rstrip("*@")))


def kind_of_declared(name: str, title: str) -> tuple[BlockKind, str]:
    """The title decides, as in "Main Theorem". Where it does not, the name may; the rest are remarks."""
    by_title = next(filter(None, map(kind_of, re.findall(r"[^\W\d_]{4,}", title))), None)
    return by_title or kind_of(name) or _found(_IN_NAME.search(name)) or ("remark", "Remark")


def _found(match: re.Match[str] | None) -> tuple[BlockKind, str] | None:
    if not match or not match.lastindex:
        return None
    word = list(_WORDS)[match.lastindex - 1]
    return _WORDS[word][0], word
