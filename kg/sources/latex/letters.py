"""Which characters make up a command's name.

TeX decides that as it goes. We decide when a file is loaded, by giving `@` (after `\\makeatletter`) and `_` and `:` (in
expl3) stand-ins of the same length. A name with a stand-in is *internal*: it is part of a program for the typesetter.
"""

import re

AT = "\ufdd8"
LETTER = "A-Za-z\ufdd8-\ufdda"
# It ends a command's name, as the end of a macro's argument does, and is otherwise nothing.
JOINT = "\ufdd5"
# A percent sign that starts no comment.
PERCENT = "\ufdd4"
COMMAND = re.compile(rf"\\([{LETTER}]++|.)", re.DOTALL)
INTERNAL = re.compile(rf"\\([A-Za-z]*+[\ufdd8-\ufdda][{LETTER}]*+)")
NEWLINE = r"\n(?![ \t]*+\n)"
BLANK_LINE = re.compile(r"\n[ \t]*+\n")

_HIDE = str.maketrans("@_:", "\ufdd8\ufdd9\ufdda")
_SHOW = str.maketrans(f"\ufdd8\ufdd9\ufdda{PERCENT}", "@_:%", JOINT)
_SWITCH = re.compile(
    r"%[^\n]*+|\\(?:(?P<at>makeatletter|catcode ?`\\?@ ?=? ?11)|(?P<other>makeatother|catcode ?`\\?@ ?=? ?12)"
    r"|(?P<on>ExplSyntaxOn|ProvidesExplPackage)|(?P<off>ExplSyntaxOff)|[\\%])"
)
_WITH_AT = re.compile(r"\\\\|\\(?!ar@|xymatrix@)([A-Za-z]*+@[A-Za-z@]*+)")
_IN_EXPL3 = re.compile(r"\\\\|\\([A-Za-z@_:]{2,}+)")
_SIGN = re.compile(f"[^{LETTER}]")
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")
_COMMENT = re.compile(rf"(\\[{LETTER}]++(?=%))|(\\.)|%[^\n]*+(?:{NEWLINE}[ \t]*+)?", re.DOTALL)


def with_internal_names(tex: str, *, is_package: bool = False) -> str:
    if not (is_package or "\\makeatletter" in tex or "\\ExplSyntaxOn" in tex or "\\catcode" in tex):
        return tex
    pieces, done, has_at, is_expl3 = [], 0, is_package, False
    for match in (*(match for match in _SWITCH.finditer(tex) if match.lastgroup), None):
        piece = tex[done : (done := match.start() if match else len(tex))]
        names = _IN_EXPL3 if is_expl3 else _WITH_AT if has_at else None
        pieces.append(names.sub(lambda name: name[0].translate(_HIDE), piece) if names else piece)
        switch = match.lastgroup if match else ""
        has_at = switch == "at" or (has_at and switch != "other")
        is_expl3 = switch == "on" or (is_expl3 and switch != "off")
    return "".join(pieces)


def internal(name: str) -> str:
    """A name as we hold it, from the way it is written."""
    return name.replace("@", AT)


def spelt(name: str) -> str:
    """Any name at all as a command's, which `\\csname` allows. Signs, which would end it, are spelt in letters."""
    if name.isascii() and name.isalpha():
        return name
    return _SIGN.sub(lambda sign: str(ord(sign[0])).translate(_DIGITS_AS_LETTERS) + AT, internal(name))


def as_written(tex: str) -> str:
    return tex if tex.isascii() else tex.translate(_SHOW)


def uncommented(tex: str) -> str:
    return _COMMENT.sub(lambda match: match[1] + " " if match[1] else match[2] or "", tex) if "%" in tex else tex
