"""The commands and environments that an exported formula may have."""

import re
import unicodedata
from functools import cache


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


OPERATORS = _names("""
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf injlim ker lg lim liminf limsup ln log
    max min Pr projlim sec sin sinh sup tan tanh varinjlim varprojlim varliminf varlimsup sum prod coprod int iint iiint
    oint bigcap bigcup bigodot bigoplus bigotimes bigsqcup biguplus bigvee bigwedge""")
SPACES = _names("quad qquad enspace thinspace , ; : !") | {" "}
ESCAPES = _names("{ } _ # % & $ |")
_OTHERS = _names("not bmod displaystyle textstyle scriptstyle scriptscriptstyle P")
# By the number of their arguments, which are formulas.
ARGUMENTS = {
    **dict.fromkeys(
        _names("""
        mathrm mathbf mathit mathsf mathtt mathcal mathscr mathfrak mathbb mathnormal boldsymbol pmb operatorname
        operatorname* mathop mathbin mathrel mathord mathopen mathclose mathpunct hat widehat tilde widetilde bar vec
        overline underline dot ddot check breve acute grave mathring overrightarrow overleftarrow overbrace underbrace
        sqrt boxed phantom hphantom vphantom pmod mod substack xrightarrow xleftarrow"""),
        1,
    ),
    **dict.fromkeys(_names("frac dfrac tfrac cfrac binom tbinom dbinom overset underset stackrel"), 2),
}
WITH_OPTION = _names("sqrt xrightarrow xleftarrow")
TAKE_LIMITS = OPERATORS | _names("operatorname operatorname* mathop overbrace underbrace")
# Their argument is text.
TEXTS = _names("text textrm textbf textit textsf texttt textnormal fbox")
INFIXES = _names("over atop choose")
SIZES = re.compile("[bB]igg?[lrm]?")
DELIMITERS = _names(r"""
    ( ) [ ] . | / < > \{ \} \| \langle \rangle \lfloor \rfloor \lceil \rceil \vert \Vert \lvert \rvert \lVert \rVert
    \lbrace \rbrace \lbrack \rbrack \backslash \uparrow \downarrow""")
# Commands of packages that the document may lack, as the nearest that it has.
RENAMED = {
    **dict.fromkeys(("bm", "mathbfit"), "boldsymbol"),
    **dict.fromkeys(("Bbb", "mathbbm", "mathds"), "mathbb"),
    **dict.fromkeys(("mbox", "hbox", "textup", "textsc"), "text"),
    **{"emph": "textit", "frak": "mathfrak", "bold": "mathbf", "EuScript": "mathcal", "cr": "\\"},
    **{"xmapsto": "xrightarrow", "xhookrightarrow": "xrightarrow", "lt": "<", "gt": ">"},
}
OLD_FONTS = {"bf": "mathbf", "rm": "mathrm", "it": "mathit", "sf": "mathsf", "tt": "mathtt", "cal": "mathcal"}
# These go, each with so many arguments.
DROPPED = {
    **dict.fromkeys(
        _names("nonumber notag middle relax protect allowbreak ensuremath smash mathclap mathllap mathrlap - /"), 0
    ),
    **dict.fromkeys(_names("label tag color textcolor vspace"), 1),
}
# By their greatest number of columns. That of an array is in its argument.
ENVIRONMENTS = {
    **dict.fromkeys(_names("matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix"), 10),
    **{"aligned": 100, "gathered": 1, "cases": 2, "array": 0},
}
RENAMED_ENVIRONMENTS = {
    **dict.fromkeys(("split", "align", "align*", "eqnarray", "eqnarray*"), "aligned"),
    **{"gather": "gathered", "gather*": "gathered", "dcases": "cases"},
}
# What to show for a command that the document does not define. Any other shows its name.
STAND_INS = {
    "mathscr": r"\mathcal",
    "coloneqq": r"\mathrel{:=}",
    "eqqcolon": r"\mathrel{=:}",
    "mapsfrom": r"\leftarrow",
    "fatsemi": r"\mathbin{;}",
    "llbracket": r"[\![",
    "rrbracket": r"]\!]",
}


@cache
def symbols() -> frozenset[str]:
    """The commands without arguments: those that stand for one character, in any package, and a few more."""
    from latex2mathml.symbols_parser import SYMBOLS

    named = ((name[1:], chr(int(code, 16))) for name, code in SYMBOLS.items() if re.fullmatch(r"\\[A-Za-z]+", name))
    characters = {name for name, character in named if unicodedata.category(character)[0] not in "MCZ"}
    return (OPERATORS | SPACES | ESCAPES | _OTHERS | characters) - ARGUMENTS.keys()
