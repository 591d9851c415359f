"""Plain text that may have bits of TeX or HTML in it, as abstracts and titles do."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from extractors.identity.formulas import FORMULA
from kg.model.document import Origin, locate
from kg.sources.latex.dollars import without_stray_dollars
from kg.sources.latex.embedded import Tex
from kg.sources.prose import Body
from kg.sources.tags import without_tags

TEX = re.compile(r"""\\[A-Za-z'"`^~%& ]""")
BRACKETED_FORMULA = re.compile(r"\\[(\[]")
# "C:\Users" is no TeX.
WINDOWS_PATH = re.compile(r":\\(?<=\b[A-Z]:\\)[A-Z][a-z]++\\")


def clean_field(text: str, file: str = "", offset: int = 0, *, is_tex: bool = False) -> Body:
    """The prose of a field that starts at `offset` of `file`. One without markup is left exactly as it is."""
    body = without_tags(text, file, offset)
    if body.text.count("$") > 2:  # Fewer cannot pair up wrongly.
        body = body._replace(text=without_stray_dollars(body.text, comments=False))
    if not (is_tex and "{" in text) and not _has_tex(body.text):
        return body
    tex = Tex(text)
    tex.read(body.text.replace("\r\n", " \n"), 0)
    tex.end_paragraph()
    prose = tex.prose.finish()
    return prose._replace(origins=tuple(_through(prose, body.origins)))


def _through(prose: Body, origins: tuple[Origin, ...]) -> Iterator[Origin]:
    """The origins of prose that was read from a text which has `origins` of its own."""
    starts = [origin.at for origin in origins]
    ends = [*(origin.at for origin in prose.origins[1:]), len(prose.text)]
    for (at, _, place), end in zip(prose.origins, ends, strict=False):
        for start in (place, *starts[bisect_right(starts, place) : bisect_left(starts, place + end - at)]):
            yield Origin(at + start - place, *locate(origins, start))


def plain_field(text: str, *, is_tex: bool = False) -> str:
    return clean_field(text, is_tex=is_tex).text if "\\" in text or "&" in text or "<" in text or is_tex else text


def _has_tex(text: str) -> bool:
    if "\\" not in text or WINDOWS_PATH.search(text):
        return False
    return bool(BRACKETED_FORMULA.search(text) or TEX.search(FORMULA.sub(" ", text)))
