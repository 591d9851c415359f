"""Undoes what typesetting does to words: ligatures, loose accents, line-end hyphens; and tells words from formulas."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

# PDFium joins the lines around a hyphen, and leaves this in its place.
BREAK = "\ufffe"
LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": BREAK}
)
# Fonts in TeX's Cork encoding that come without a table of characters.
CORK_LIGATURES = {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
ACCENTS = {"´": "\u0301", "`": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "˝": "\u030b"}
LOOSE_ACCENT = re.compile(rf"([{''.join(ACCENTS)}])([A-Za-zı])(?=[a-z]|(?<=[a-z]{{2}}..))")
# TeX draws these signs with two characters, the first of which has the code of a digit.
COMPOSED = {"7→": "↦", "7−→": "⟼", "6=": "≠", "6∈": "∉", "6⊂": "⊄", "6⊆": "⊈", "6≡": "≢"}
COMPOSED_SIGN = re.compile(rf"(?<![\d.])7−?→|^(?:{'|'.join(COMPOSED)})$")
WORD = re.compile(rf"[^\W\d_]++(?:[-{BREAK}][^\W\d_]++)*+")
EDGES = re.compile(r"([(\[‘“\"]*+)(.*?)([)\]’”\".,;:?!]{0,6})", re.DOTALL)
PROSE_WORD = re.compile(
    r"[^\W\d_]{2,}+(?:[-–—’'/.)]{1,2}+\w++)*+-?|\w{1,3}[-–]\w[\w–-]++|(?:\w\.)++\w|\d++(?:\.\d++)*+"
)
LABEL = re.compile(r"\([a-z]\)|\(?\d++\.\d|https?:|arXiv:")
SYMBOL_PREFIX = re.compile(r"([^-]{1,8})(-[^\W\d_]{3}[\w-]*+)")
TEX_SPECIALS = str.maketrans(
    {**{sign: f"\\{sign}" for sign in "{}$%&#_"}, "\\": r"\backslash ", "^": "∧", "~": "∼"}
    | dict.fromkeys(range(32), "")
)


def respell(word: str) -> str:
    if word.isascii() and word.isprintable() and "`" not in word:
        return COMPOSED.get(word, word)
    word = COMPOSED_SIGN.sub(lambda sign: COMPOSED[sign[0]], word.translate(LIGATURES))
    if re.search("[a-z]{2}", word):
        word = re.sub("[\x1b-\x1f]", lambda match: CORK_LIGATURES[match[0]], word)
        word = LOOSE_ACCENT.sub(lambda match: match[2].replace("ı", "i") + ACCENTS[match[1]], word)
    return unicodedata.normalize("NFC", word)


def vocabulary(words: Iterable[str]) -> Counter[str]:
    return Counter(WORD.findall(" ".join(words).lower()))


def rejoin(word: str, known: Counter[str]) -> str:
    """A line-end hyphen stays if the work prefers the word with it, or else if it joins two words or names."""

    def joint(match: re.Match[str]) -> str:
        left, right = match[1], match[2]
        solid, hyphenated = known[(left + right).lower()], known[f"{left}-{right}".lower()]
        both_words = min(len(left), len(right)) > 3 and known[left.lower()] and known[right.lower()]
        no_syllable = len(left) < 2 or not left.isalpha() or (right[:1].isupper() and not left.isupper())
        keep = hyphenated > solid if solid or hyphenated else both_words or no_syllable
        return f"{left}-{right}" if keep else left + right

    return re.sub(rf"\b(\w++){BREAK}(\w*+)", joint, word).replace(BREAK, "-") if BREAK in word else word


def split_edges(word: str) -> tuple[str, str, str]:
    """Opening punctuation, the word, and closing punctuation. Brackets that pair up within it stay in the word."""
    match = EDGES.fullmatch(word)
    opening, core, closing = match.groups() if match else ("", word, "")
    while core.count("(") > core.count(")") and closing.startswith(")"):
        core, closing = core + ")", closing[1:]
    if opening.endswith("(") and core.count(")") > core.count("("):
        opening, core = opening[:-1], "(" + core
    return opening, core, closing


def is_symbol(word: str, font: str) -> bool:
    core = split_edges(word)[1]
    if not core or (font not in ("math", "italic") and LABEL.match(word)):
        return False
    if len(core) == 1 and core.isalpha():
        return font in ("math", "italic") or core not in "aAI"
    if core in "–—-&":
        return False
    return (font == "math" and not SYMBOL_PREFIX.fullmatch(core)) or not (
        PROSE_WORD.fullmatch(core.lstrip("(")) or SYMBOL_PREFIX.fullmatch(core)
    )


def with_formula(core: str, font: str) -> str:
    """A word as LaTeX would have it: "k-module" with a mathematical k is "$k$-module"."""
    match = SYMBOL_PREFIX.fullmatch(core)
    if match and (font == "math" or (font == "italic" and len(match[1]) == 1)):
        return formula([match[1]]) + match[2]
    return core


def formula(symbols: Iterable[str]) -> str:
    content = " ".join(" ".join(symbols).translate(TEX_SPECIALS).split())
    return f"${content}$" if content else ""
