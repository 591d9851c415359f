"""TeX in a term, set as plain Unicode."""

import re
import unicodedata
from functools import lru_cache

from extractors.identity.formulas import FORMULA


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


GREEK = _table("""
    alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ
    sigma σ tau τ upsilon υ phi φ chi χ psi ψ omega ω""")
_GREEK = GREEK | {name.title(): letter.upper() for name, letter in GREEK.items()}
LETTERS = _table("ss ß o ø O Ø l ł L Ł ae æ AE Æ oe œ OE Œ aa å AA Å i i j j")
_SYMBOLS = {
    **{shape + name: letter for name, letter in _GREEK.items() for shape in ("", "var", "up")},
    **_table(r"""
        infty ∞ ast * star * dagger † dag † ddagger ‡ ell ℓ aleph ℵ beth ℶ hbar ℏ wp ℘ partial ∂ nabla ∇ prime ′
        otimes ⊗ oplus ⊕ odot ⊙ boxtimes ⊠ times × ltimes ⋉ rtimes ⋊ circ ∘ cdot ⋅ bullet • pm ± setminus ∖
        wedge ∧ land ∧ vee ∨ lor ∨ cap ∩ cup ∪ bigcap ⋂ bigcup ⋃ bigvee ⋁ bigwedge ⋀ sqcup ⊔ sqcap ⊓ amalg ⨿
        sum ∑ prod ∏ coprod ∐ int ∫ neg ¬ lnot ¬ forall ∀ exists ∃ top ⊤ bot ⊥ perp ⊥ vdash ⊢ dashv ⊣ models ⊨
        le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ sim ∼ simeq ≃ cong ≅ approx ≈ equiv ≡ in ∈ subset ⊂ subseteq ⊆ mid |
        to → rightarrow → leftarrow ← Rightarrow ⇒ mapsto ↦ downarrow ↓ uparrow ↑ emptyset ∅ varnothing ∅
        flat ♭ sharp ♯ natural ♮ Box □ square □ diamond ⋄ Diamond ◇ triangle △ langle ⟨ rangle ⟩ colon :
        dots … ldots … cdots … & & % % # # * *"""),
    **LETTERS,
}
TEXT_ACCENTS = _table("""
    ` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 " \u0308 r \u030a H \u030b v \u030c c \u0327
    d \u0323 k \u0328""")
_ACCENTS = TEXT_ACCENTS | _table("""
    hat \u0302 widehat \u0302 tilde \u0303 widetilde \u0303 bar \u0304 overline \u0304 check \u030c dot \u0307""")
# Commands that change how their argument looks and not what it says.
_STYLE = re.compile(
    r"(?:math|text)(?:bb|bbm|bf|bin|cal|frak|it|normal|op|rel|rm|sc|scr|sf|sl|tt|up|)|Bbb|bf|bm|bold(?:symbol|math)?"
    r"|cal|em|emph|frak|it|rm|sc|scr|sf|sl|tt|[hm]box|operatorname|ensuremath|underline|overline|wide(?:hat|tilde)"
    r"|hat|tilde|bar|vec|pmb|left|right|[bB]igg?[lr]?|(?:display|script)style|(?:no)?limits|q?quad|Eu(?:Script|Frak)"
)
_ACCENT = re.compile(
    r"""\\([`'^~=."]|(?:[urHvck]|(?:wide)?(?:hat|tilde)|bar|overline|check|dot)(?![A-Za-z]))"""
    r"\s*(?:\{\s*\\?([A-Za-z])\s*\}|\\([ij])\b ?|([A-Za-z]))"
)
_BLACKBOARD = re.compile(r"\\(?:mathbb|Bbb)(?:\s*\{\s*([CNPQRZ])\s*\}|\s+([CNPQRZ]))")
_COMMAND = re.compile(r"\\(?:([A-Za-z]+)\s*|(.))", re.DOTALL)
_SCRIPT = re.compile(r"([_^])(?:([*∗†∞′])|([0-9]+)(?![A-Za-z]))")
_MARKUP = re.compile(r"[$\\{}_^~]")
_DOUBLE_STRUCK = str.maketrans("CNPQRZ", "ℂℕℙℚℝℤ")
_DIGITS = {"_": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), "^": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")}


def plain(text: str) -> str:
    r"""`text` without TeX. Letters stay on the line after `_` or `^`, since Unicode raises and lowers only some.

    >>> plain(r"$(\infty, 1)$-topos, $C^{\ast}$-algebra, $T_0$-space, $E_n$-operad, \v{C}ech nerve")
    '(∞,1)-topos, C*-algebra, T₀-space, E_n-operad, Čech nerve'
    """
    if text.isascii() and not _MARKUP.search(text):
        return text
    text = FORMULA.sub(lambda formula: "".join(_commands(formula[0].removeprefix(r"\(")).split()), text)
    text = _SCRIPT.sub(lambda script: script[2] or script[3].translate(_DIGITS[script[1]]), _commands(text))
    return unicodedata.normalize("NFC", text.replace("~", " "))


def _commands(text: str) -> str:
    if "\\" in text:
        text = _ACCENT.sub(lambda accent: (accent[2] or accent[3] or accent[4]) + _ACCENTS[accent[1]], text)
        text = _BLACKBOARD.sub(lambda letter: (letter[1] or letter[2]).translate(_DOUBLE_STRUCK), text)
        text = _COMMAND.sub(lambda command: _command(command[0], command[1]), text)
    return text.replace("{", "").replace("}", "").replace("$", "").replace("\\", "")


@lru_cache(maxsize=1 << 12)
def _command(written: str, name: str | None) -> str:
    """An unknown command is an operator such as `\\hom` or an author's macro: its name is the best guess."""
    if name is None:
        return " " if written[1].isspace() else _SYMBOLS.get(written[1], "")
    if symbol := _SYMBOLS.get(name):
        # After a letter such as `\o` a space only ends the command; after a symbol it parts two words.
        in_word = len(name) <= 2 and "LATIN" in unicodedata.name(symbol)
        return symbol if in_word else symbol + written[len(name) + 1 :]
    return "" if _STYLE.fullmatch(name) else written[1:]


def unaccented(text: str) -> str:
    """Ligatures and styled letters become plain ones too."""
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
