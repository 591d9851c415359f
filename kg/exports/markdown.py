"""Sources' text as Markdown in which nothing is markup but its formulas, and the wiki links that we add."""

import re
from collections.abc import Iterable

from extractors.identity.formulas import FORMULA, undelimited
from kg.exports.tex.formulas import Dialect, MalformedError, rewritten

# CommonMark's markup and Obsidian's: tags, comments, highlights, formulas, block ids, and Dataview's fields.
_MARKUP = re.compile(r"[\\`*_\[\]#|~%$^{}]|=(?==)|:(?=:)|^(?:[-+]|\d+[.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# MathJax draws no diagrams.
_MATHJAX = Dialect(lambda character, in_math: character * character.isprintable(), lambda tex, stand_in: stand_in)
# A reader that knows no formulas must find no markup in them either.
_IN_FORMULA = {"<": r"\lt ", ">": r"\gt ", "[": "[ ", "]": "] ", "`": "'", r"\$": r"\mathrm{S}"}
_UNSAFE_IN_FORMULA = re.compile(r"[<>`]|\[(?=\[)|\](?=[(\[\]:])|\\\$")
_BULLET = re.compile(r"\s*(?:^|(?<=\s))• ")

# The characters `start:end` of a text, and the note that they link to.
Link = tuple[int, int, str]


def words(text: str) -> str:
    plain = "".join(filter(str.isprintable, re.sub(r"\s+", " ", text.replace(r"\$", "$"))))
    return _MARKUP.sub(lambda sign: f"{sign[0][:-1]}\\{sign[0][-1]}", plain).translate(_ENTITIES)


def wiki_link(note: str, text: str = "") -> str:
    return (
        f"[[{note}|{text}]]"
        if text and text != note and re.fullmatch(r"[^\W_]+(?:[ '’–-][^\W_]+)*", text)
        else f"[[{note}]]"
    )


def line(text: str) -> str:
    """All on one line."""
    return "".join(_pieces(text, (), displays=False))


def paragraphs(text: str, links: Iterable[Link] = ()) -> str:
    """With displays and bullets on lines of their own. The `links` are in order, and outside the formulas."""
    return re.sub(r" *\n\n[\n ]*", "\n\n", "".join(_pieces(text, links, displays=True))).strip()


def _pieces(text: str, links: Iterable[Link], *, displays: bool) -> Iterable[str]:
    spans = sorted([*((*found.span(), "") for found in FORMULA.finditer(text)), *links])
    done = 0
    for start, end, note in [*spans, (len(text), len(text), "")]:
        between = _BULLET.split(text[done:start]) if displays else [text[done:start]]
        is_after_display = displays and text[:done].endswith(("$$", r"\]"))
        between[0] = between[0].lstrip() if is_after_display else between[0]
        # An exclamation mark would make a link an embedding.
        yield "\n\n- ".join(map(words, between)) + " " * (bool(note) and text[:start].endswith("!"))
        if start < end:
            yield wiki_link(note, text[start:end]) if note else _formula(text[start:end], displays)
        done = end


def _formula(formula: str, displays: bool) -> str:
    tex, is_displayed = undelimited(formula)
    try:
        inside = rewritten(tex, _MATHJAX)
    except MalformedError:
        return words(tex)
    inside = _UNSAFE_IN_FORMULA.sub(lambda sign: _IN_FORMULA[sign[0]], inside)
    inside = f"{inside}{{}}" if inside.endswith(("\\", " ")) or not inside else inside
    return f"\n\n$${inside}$$\n\n" if is_displayed and displays else f"${inside}$"
