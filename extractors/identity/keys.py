"""The key of a term: lower-case words that every spelling of it shares. A key is its own key."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NewType

from extractors.identity.english import LOOSE_PREFIXES, PREFIXES, PREPOSITIONS, SUFFIXES, american, singular
from extractors.identity.formulas import FORMULA
from extractors.identity.tex import GREEK, plain

Key = NewType("Key", str)
"""The spelling that all the spellings of a name share, as `term_key` gives it."""

ARTICLES = frozenset({"a", "an", "the"})
# Enough for the words and formulas that recur in a large corpus, and a bound on what a worker or a server holds.
_CACHED_WORDS, _CACHED_ATOMS = 1 << 16, 1 << 15

# Symbols are spelt as the nLab spells them. Σ-algebras are not σ-algebras, nor Ω-groups ω-groups.
_SPELLINGS = str.maketrans(
    {letter: f" {name} " for name, small in GREEK.items() for letter in (small, small.upper())}
    | {"Σ": " capital sigma ", "Ω": " capital omega ", "∞": " infinity ", "†": " dagger ", "ℵ": " aleph ", "&": " and "}
    | dict.fromkeys("*∗⋆", " star ")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("’‘ʼ′", "'")
    | {"ø": "o", "Ø": "o", "ł": "l", "Ł": "l", "æ": "ae", "Æ": "ae", "œ": "oe", "ß": "ss", "ı": "i", "א": " aleph "}
)
_CAPITAL_GREEK = re.compile(r"\b(?=(?:Sigma|Omega)-)")
_APOSTROPHE = re.compile(r"'(?:s\b|(?<=[a-z]')(?=[a-z]))")
# Letters; a number, negative where the dash cannot be a hyphen; or a sign that is no hyphen, quote or script mark.
_ATOM = re.compile(r"""[^\W\d_]+|(?<![^(,\s])-\d+|-\d+(?=[),])|\d+|[^\w\s'"`“”«»^-]""")
_WORD = re.compile(rf"(?:{FORMULA.pattern}|\\(?:[urHvcoOlLi]|ss|ae|aa) (?=[a-zA-Z])|[^\s~]|(?<=\\)~)+", re.DOTALL)
_NAME = re.compile(rf"(?:{FORMULA.pattern}|[\U0001d400-\U0001d6a3]+)", re.DOTALL)
# These look behind only after their first character, since a search skips quickly to a given one.
_SPACED_SIGN = re.compile(r" (?:(?<=[(\[,./+] )|(?=[)\],./+]))")
_LETTER_A = re.compile(r"a(?<!\Sa)(?:( )|$)")
_LOOSE_PREFIX = re.compile(rf"(?<![^ (])({'|'.join(sorted(LOOSE_PREFIXES))}) (?=[a-z]{{3}})")
_OPEN_COMPOUNDS = {
    compound.replace("-", ""): compound.replace("-", " ")
    for compound in (
        "data-set", "data-type", "hom-set", "power-set", "well-defined", "well-founded", "well-order", "well-ordered",
        "well-ordering", "well-pointed", "well-powered",
    )
}  # fmt: skip


@lru_cache(maxsize=_CACHED_WORDS)
def word_key(word: str) -> str:
    r"""The key of one token, whatever its context: empty for an article, a possessive or a quotation mark.

    A name set as a formula keeps its dollars while it stands alone, so that the category **Set** is not a set.

    >>> word_key("Eilenberg--Moore"), word_key(r"$C^*$-algebras"), word_key("pre-sheaves"), word_key(r"$\mathbf{Set}$")
    ('eilenberg moore', 'c star algebra', 'presheaf', '$set$')
    """
    if word.isascii() and word.isalpha():
        lower = word.lower()
        return "" if lower in ARTICLES else _base(lower)
    if not word.strip("-–—"):
        return word
    bare = "".join(map(_bare, unicodedata.normalize("NFKD", plain(word))))
    spelt = "".join(map(_spelt, bare))
    spelt = _CAPITAL_GREEK.sub("capital ", spelt) if "a-" in spelt else spelt
    atoms = [atom for atom in _ATOM.findall(_APOSTROPHE.sub("", spelt.lower())) if atom not in ("the", "an")]
    key = _tidy(" ".join(map(_base, _close_up(atoms))))
    is_name = len(bare) > 1 and bare.isascii() and bare.isalpha() and key.isalpha() and _NAME.fullmatch(word)
    return f"${key}$" if is_name else key


def join_keys(keys: Iterable[str]) -> Key:
    """The key of a run of tokens, from their keys."""
    parts = [*filter(None, keys)]
    key = " ".join(parts)
    if len(parts) < 2:
        return Key(key)
    key = key.replace("$", "")
    if not LOOSE_PREFIXES.isdisjoint(key.replace("(", " ").split(" ")):
        key = _LOOSE_PREFIX.sub(r"\1", key)
    return Key(_tidy(key))


def term_key(phrase: str) -> Key:
    r"""The key of a phrase.

    >>> term_key(r"the $(\infty, 1)$-categories of fibre bundles")
    '(infinity,1) category of fiber bundle'
    """
    return join_keys(map(word_key, _WORD.findall(phrase)))


@lru_cache(maxsize=_CACHED_ATOMS)
def _bare(char: str) -> str:
    return "" if unicodedata.category(char) in ("Mn", "Cf") else char


@lru_cache(maxsize=_CACHED_ATOMS)
def _spelt(char: str) -> str:
    return char.translate(_SPELLINGS)


@lru_cache(maxsize=_CACHED_ATOMS)
def _base(word: str) -> str:
    base = american(singular(word))
    return _OPEN_COMPOUNDS.get(base, base)


def _close_up(atoms: list[str]) -> list[str]:
    words: list[str] = []
    previous = ""
    for atom in atoms:
        after_prefix = previous in PREFIXES and len(atom) > 2 and atom.isalpha()
        if after_prefix or (len(previous) > 2 and previous.isalpha() and singular(atom) in SUFFIXES):
            words[-1] += atom
        else:
            words.append(atom)
        previous = atom
    return words


def _tidy(key: str) -> str:
    """Close up brackets and commas, and keep the letter A from reading as an article."""
    key = _SPACED_SIGN.sub("", key)
    return _LETTER_A.sub(_letter_a, key) if " a " in f" {key} " else key


def _letter_a(found: re.Match[str]) -> str:
    return "a-" if found[1] else "$a$"


@lru_cache(maxsize=_CACHED_ATOMS)
def head_of(key: str) -> str:
    """The word of a key that says what kind of thing it names.

    >>> head_of("full subcategory"), head_of("category of finite set")
    ('subcategory', 'category')
    """
    words = key.split()
    return next((word for word, after in pairwise(words[:-1]) if after in PREPOSITIONS), words[-1] if words else "")
