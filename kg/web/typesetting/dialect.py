"""Authors' TeX, rewritten into the part of it that the converter reads rightly."""

import re
from collections.abc import Callable

from kg.sources.diagrams.matrices import GROUP

_ARGUMENT = rf"(?:{GROUP}|\\[A-Za-z]++|[^\s\\{{}}])"
_END = r"(?![A-Za-z])"
_LENGTH = r"[-\d. ]+[a-z]{2}"
_TEXT = re.compile(rf"\\(text(?:bf|it|md|normal|rm|sc|sf|sl|tt|up)?|emph|[fhm]box)\s*+({GROUP})")
_LINES = re.compile(rf"\\(?:txt|shortstack)\s*+({GROUP})")
_INNER_FORMULA = re.compile(r"\\\((.*?)\\\)|\$(.+?)\$", re.DOTALL)
_IN_TEXT = re.compile(r"\\(?:q?quad\b|[ ,;]|hspace\*?\{[^{}]*\})|~|\\([%&#_$])|\\[A-Za-z]++ ?|[{}]")
_QUOTES = {"``": "“", "''": "”", "`": "‘", "'": "’"}
_QUOTE = re.compile(rf"(?<!\\)(?:{'|'.join(_QUOTES)})")
_STYLE_OF_TEXT = {"textbf": "textbf", "textit": "textit", "emph": "textit", "textsf": "textsf", "texttt": "texttt"}
_ALIGNED = r"aligned|alignedat|align\*?|alignat\*?|eqnarray\*?|split"
_CENTRED = r"gathered|gather\*?|multline\*?|multlined"
_OPENING = re.compile(rf"\\begin\s*\{{({_ALIGNED})\}}(?:\[[tbc]\])?(?:\{{\d\}})?")
_LONE_RELATION = re.compile(rf"(?:[^&\\]|\\(?!\\))*&\s*(?:[≔:=<>]+|\\[A-Za-z]+(?:\s*{GROUP})*)\s*&")
# Signs of common packages that the converter lacks.
_SIGNS = {
    "trianglelefteqslant": "⊴", "trianglerighteqslant": "⊵", "shortparallel": "∥", "hdots": "…", "bdiv": "÷",
    "textvisiblespace": "␣", "colon": "꞉", "enskip": r"\enspace ", "mathbbm": r"\mathbb ", "mathds": r"\mathbb ",
    "mathbbmss": r"\mathbb ", "mathscr": r"\mathcal", "dfrac": r"\frac", "cr": r"\\", "crcr": r"\\",
}  # fmt: skip
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<!\\)%(?=\s|$)|(?<!\\)\\\Z", ""),
    (r"(?<!\\)%", r"\\%"),
    (rf"\\({'|'.join(_SIGNS)}){_END}", lambda found: _SIGNS[found[1]]),
    (rf"\\(?:nolimits|nonumber|notag|boldmath|allowbreak|(?:small|med|big)skip|vcenter|[Ll]arge|small){_END}", ""),
    (rf"\\(?:vspace\*?|label)\s*{GROUP}", ""),
    (rf"\\setlength\s*{_ARGUMENT}\s*{GROUP}|\\[a-z]+(?:sep|skip)\s*=\s*{_LENGTH}|\\UseAllTwocells{_END}", ""),
    (rf"\\entrymodifiers\s*=?\s*{GROUP}|(?<!\\)\\[()]", ""),
    (r"(?<!\\)[:꞉]\s*=", "≔"),
    (r"\\hspace\*", r"\\hspace"),
    (rf"\\\\\s*\[{_LENGTH}\]", r"\\\\"),
    (rf"\\end\s*\{{(?:{_ALIGNED}|{_CENTRED})\}}", r"\\end{array}"),
    (rf"\\begin\s*\{{(?:{_CENTRED})\}}(?:\[[tbc]\])?", r"\\begin{array}{c}{}"),
    (rf"\\begin\s*\{{array\}}\s*(?:\[[tbc]\])?\s*({GROUP})", lambda found: rf"\begin{{array}}{{{_columns(found[1])}}}"),
    (r"\{꞉\}", "꞉"),
    (rf"\\buildrel{_END}((?:[^{{}}]|{GROUP})*?)\\over{_END}\s*({_ARGUMENT})", r"\\overset{\1}{\2}"),
    (
        rf"\\genfrac\s*\{{([^{{}}]*)\}}\{{([^{{}}]*)\}}\{{([^{{}}]*)\}}\{{\d?\}}\s*({GROUP})\s*({GROUP})",
        lambda found: (
            rf"\left{found[1] or '.'} {{{found[4]} \{'atop' if found[3].startswith('0') else 'over'} {found[5]}}}"
            rf"\right{found[2] or '.'} "
        ),
    ),
    # As an argument, an old font switch takes the next letter with it: \overline \cal K.
    (r"(\\(?:overline|bar|hat|tilde)\s*|[_^]\s*)(\\(?:cal|bf|rm|sf|frak)\s+[A-Za-z])", r"\1{\2}"),
    (r"\\not\s*=", r"\\neq "),
    (r"\\var(inj|proj)lim", lambda found: rf"\underset{{\{'right' if found[1] == 'inj' else 'left'}arrow}}{{\lim}}"),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _RULES]
_PLAIN = re.compile(r"[^\\%:]*")


def plainer(tex: str) -> str:
    if _PLAIN.fullmatch(tex):
        return tex
    tex = _TEXT.sub(_text, _LINES.sub(_lines, tex))
    for pattern, replacement in _COMPILED:
        tex = pattern.sub(replacement, tex)
    return _OPENING.sub(_aligned, tex)


def _lines(found: re.Match[str]) -> str:
    lines = (rf"\text{{{line.strip()}}}" for line in found[1][1:-1].split("\\\\"))
    return r"\begin{array}{c}" + r"\\".join(lines) + r"\end{array}"


def _text(found: re.Match[str]) -> str:
    """The converter takes a box to end at its first brace, and all within it for words."""
    command, pieces = _STYLE_OF_TEXT.get(found[1], "text"), _INNER_FORMULA.split(found[2][1:-1])
    written = []
    for number, piece in enumerate(pieces):
        if piece and number % 3:
            written.append(f"{{{_TEXT.sub(_text, piece)}}}")
        elif words := _IN_TEXT.sub(_in_text, piece or ""):
            written.append(rf"\{command}{{{_QUOTE.sub(lambda mark: _QUOTES[mark[0]], words)}}}")
    whole = "".join(written)
    return rf"\boxed{{{whole}}}" if found[1] == "fbox" else whole if len(written) == 1 else f"{{{whole}}}"


def _in_text(found: re.Match[str]) -> str:
    """Spaces stay and switches go. Any other command is shown by its name."""
    name = found[0].strip("\\ ")
    if found[1] or name in _SIGNS:
        return "％" if found[1] == "%" else found[1] or _SIGNS[name]
    is_switch = re.fullmatch(r"[{}]|text\w\w|rm|it|bf|sf|tt|em|\w*(?:size|math|shape|series|family)|small|tiny", name)
    return "" if is_switch else name if name.isalpha() and "quad" not in name else " "


def _columns(specification: str) -> str:
    bare = re.sub(rf"[pmb]{GROUP}", "l", re.sub(rf"[@!<>]{GROUP}", "", specification[1:-1]))
    return re.sub(r"[^lcr|]", "", bare) or "c"


def _aligned(found: re.Match[str]) -> str:
    """An `eqnarray` reaches the graph as `aligned`, with its relations in a column of their own."""
    has_middle = _LONE_RELATION.match(found.string, found.end())
    return rf"\begin{{array}}{{{'rcl' if has_middle else 'rl'}}}{{}}"
