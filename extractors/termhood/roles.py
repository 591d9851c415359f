"""One letter for each token's part in a term, so that phrases can be found by regular expressions.

N noun    S plural noun    M a person's or place's name    J adjective    V past participle    G gerund
R adverb  P possessive     F short formula                 O "of"         A article
C "and", "or"              K comma                         E everyday use B a verb    . anything else
"""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import compress, count

from extractors.identity import singular, word_key
from extractors.identity.english import PARTICLES
from extractors.identity.formulas import FORMULA
from extractors.identity.tex import plain
from extractors.language.discourse import ASIDES, CATEGORY_NAMES, POINTERS, SHORT_HEADS
from extractors.termhood.background import is_common_word, stems
from extractors.termhood.idioms import IDIOM_WORDS, is_everyday
from extractors.termhood.verbs import is_verb, may_be_verb
from extractors.text import Analysis

_BY_TAG = {
    "NN": "N", "NNP": "N", "FW": "N", "NNS": "S", "NNPS": "S", "JJ": "J", "JJR": "J", "JJS": "J", "AFX": "J",
    "VBN": "V", "VBD": "V", "VBG": "G", "RB": "R",
}  # fmt: skip
_BY_WORD = {
    "of": "O", "a": "A", "an": "A", "the": "A", "and": "C", "or": "C", ",": "K", "'s": "P", "’s": "P",
    "zero": "N", "left": "J", "right": "J", "almost": "R", "well": "R", "nowhere": "R", "least": "J",
}  # fmt: skip
_SPELT_WORD = re.compile(r"[^\W\d_]{2}")
_FORMULAS = re.compile(rf"{FORMULA.pattern}|\\[A-Za-z]+")
_NAMED_CATEGORY = re.compile(r"\$\{?\\(?:math|text)?(?:bf|sf)[ {]+[A-Z][A-Za-z]+\}*\$")
_NOTATION = re.compile(r"\$(?:[A-Z]\s*[_^].*|\\[a-zA-Z]+|\d|\*)\$")
_NOT_A_WORD = re.compile(r"[=<>|/@%#&;:.→←]|\d{3}|^\(?(?:[ivx]+|th|st|nd|rd)\)?$|(?:^| )(?:th|st|nd|rd)$")
_INITIAL_CAPITAL = re.compile(r"(?<![\w$\\{])[^\W\d_a-z][^\W\d_A-Z]+(?![\w}$])")
_NAME = re.compile(r"(?:Ma?c|[ODLdl]['’])?[^\W\d_a-zα-ωà-ÿ][^\W\d_A-Z]+(?:['’][a-z]+)?")
_LAST_PART = re.compile("[-–]")
# What is left of a formula that lost a dollar sign, or a command that no reader expanded.
_DEBRIS = re.compile(r"^\$?[_^]|^\\[A-Za-z]{2,}$|^[^$]*\$[^$]*$")
_COMMON_ENDING = re.compile(r"(?:oid|ity|tion|ism|ness|ical|able|ible|ive|ous|ology|ory|ing|ed|ally|ic|ure|ment|ence)$")
_EPONYM_NOUN = re.compile(r"(?<=...)[ie]an$")
# A key longer than this holds a formula that is an expression, not a name.
_LONGEST_KEY_WORDS = 4
# The common words that are also surnames are short: Street, Power, Gray, Young.
LONGEST_SURNAME = 6
_CACHED_WORDS = 1 << 16


def read_roles(analysis: Analysis) -> tuple[str, list[str]]:
    """Each token's role, and its spelling without the capitals that only its position gave it."""
    tokens = analysis.tokens
    words = list(tokens.words)
    roles = list(map(_role, words, tokens.tags))
    openers = {sentence.start for sentence in tokens.sentences}
    headings = [(mark.start, mark.end) for mark in analysis.text.marks if mark.kind in ("title", "heading")]
    in_heading = {at for start, end in headings for at in token_range(analysis, start, end)}
    for at in compress(count(), map("M".__eq__, roles)):
        word, tag = words[at], tokens.tags[at]
        before = tokens.words[at - 1] if at else "."
        placed = at in openers or at in in_heading or before in (":", "•", ")")
        leads = at + 1 < len(words) and roles[at + 1] in "NSJP"
        lower = word if tokens.keys[at] in PARTICLES else _folded(word)
        if word in CATEGORY_NAMES and not (placed or leads or roles[at - 1] == "M"):
            words[at], roles[at] = rf"$\mathbf{{{word}}}$", "N"
        elif lower != word and (placed or _is_title_case(word, tag, leads=leads, follows=before[0].isupper())):
            words[at] = lower
            roles[at] = _role(lower, "JJ" if tag == "NNP" and _is_adjective(lower) else tag)
        elif "-" in word and word.rpartition("-")[2].islower():
            roles[at] = _role(lower, tag)
        elif _EPONYM_NOUN.search(singular(word)) and (tag in ("JJ", "NN", "NNS") or word.endswith("s")):
            roles[at] = _BY_TAG.get(tag, "J")
    for at in compress(count(), map(IDIOM_WORDS.__contains__, tokens.keys)):
        if is_everyday(tokens.words, at, tokens.keys[at]):
            roles[at] = "E"
    for at in compress(count(), map(may_be_verb, tokens.keys)):
        if roles[at] in "NSG" and is_verb(tokens, at):
            roles[at] = "B"
    return "".join(roles), words


def token_range(analysis: Analysis, start: int, end: int) -> range:
    """The tokens that start within some characters."""
    starts = analysis.tokens.starts
    return range(bisect_left(starts, start), bisect_left(starts, end))


@lru_cache(maxsize=_CACHED_WORDS)
def _role(word: str, tag: str) -> str:
    if role := _BY_WORD.get(word.lower()):
        return role
    if tag == "POS":
        return "P"
    if not _SPELT_WORD.search(_FORMULAS.sub("", word)):
        if _NAMED_CATEGORY.fullmatch(word):
            return "N"
        return "F" if len(word) < 20 and _NOTATION.fullmatch(word) and _is_short(word_key(word)) else "."
    key = word_key(word)
    if key in POINTERS or key in ASIDES or not _is_short(key) or _DEBRIS.search(word):
        return "."
    if key in PARTICLES:
        return "M"
    role = _BY_TAG.get(tag, ".")
    last = _LAST_PART.split(word if "$" in word else plain(word))[-1]
    if _NAME.fullmatch(last):
        return "M" if role != "." or not tag or tag.startswith("VB") else "."
    if "-" in word and role in "NSJVG" and _folded(word) != word:
        return "M"
    if role == "R":
        return "R" if word.endswith(("ly", "wise")) else "."
    if role == "." and "-" in word and tag.startswith(("VB", "CD", "SYM")):
        role = "N"
    return "S" if role == "N" and singular(last) != last else role


def _is_short(key: str) -> bool:
    return (
        bool(key)
        and key.count(" ") < _LONGEST_KEY_WORDS
        and key.count("(") == key.count(")") < 2
        and not _NOT_A_WORD.search(key)
    )


def _is_title_case(word: str, tag: str, *, leads: bool, follows: bool) -> bool:
    """Whether a common word's capital within a sentence is mere style, and not a name's as in "Day convolution"."""
    if "-" in word:
        return not word.rpartition("-")[2].islower()
    if _EPONYM_NOUN.search(word):  # "is Artinian"
        return False
    if leads:
        return follows and len(word) > LONGEST_SURNAME
    return len(word) > LONGEST_SURNAME or tag.endswith("S") or word_key(word) in SHORT_HEADS


def _is_adjective(word: str) -> bool:
    return word.endswith(("al", "ic", "ive", "ous", "able", "ible", "ed", "ar", "ant"))


@lru_cache(maxsize=_CACHED_WORDS)
def _folded(word: str) -> str:
    """The word with its common parts in lower case: "Hopf-Algebras" becomes "Hopf-algebras"."""

    def fold(part: re.Match[str]) -> str:
        key = word_key(part[0])
        # A name's second half is a name, common word or not: "Ambrose-Singer".
        if part.start() and len(key) <= LONGEST_SURNAME and key == part[0].lower() and key not in SHORT_HEADS:
            return (
                part[0].lower() if is_common_word(key) and is_common_word(word_key(word[: part.start()])) else part[0]
            )
        common = is_common_word(key)
        if common is None:
            common = bool(_COMMON_ENDING.search(key)) or any(map(is_common_word, stems(key)))
        return part[0].lower() if common else part[0]

    return _INITIAL_CAPITAL.sub(fold, word)
