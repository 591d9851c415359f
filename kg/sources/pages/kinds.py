"""What kind of block a name stands for."""

import re

from extractors.text import BlockKind

WORDS: dict[str, tuple[BlockKind, str]] = {
    "Proof": ("proof", "proof(?:sketch)?|pf"),
    "Solution": ("proof", "sol(?:ution)?"),
    "Definition": ("definition", "def(?:n|inition)?|dfn"),
    "Theorem": ("theorem", "theorem|thm"),
    "Lemma": ("theorem", "lem(?:ma)?"),
    "Proposition": ("theorem", "prop(?:osition)?|prpn"),
    "Corollary": ("theorem", "cor(?:ollary)?"),
    "Conjecture": ("conjecture", "conj(?:ecture)?"),
    "Example": ("example", "example|exm"),
    "Exercise": ("exercise", "exercise"),
    "Remark": ("remark", "rem(?:ark)?|rmk"),
    **{word: ("remark", word.lower()) for word in ("Note", "Notation", "Warning", "Algorithm", "Assumption", "Axiom")},
}


def kind_of(name: str) -> tuple[BlockKind, str] | None:
    found = ((kind, word) for word, (kind, names) in WORDS.items() if re.fullmatch(names, name.rstrip("*").lower()))
    return next(found, None)
