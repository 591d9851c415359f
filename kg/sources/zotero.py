"""What Zotero does to the BibTeX that it exports."""

import re

# Zotero's keys: doe_stable_2020, or doeStableModel2020 with Better BibTeX.
ZOTERO_KEY = re.compile(r"[a-z_-]+_[\w-]+_(?:\d{4}|nodate)(?:-\d+)?|[a-z]+(?:[A-Z][a-z]*)+\d{4}[a-z]?")
_ZOTERO_NAMES = {"backslash": "\\", "less": "<", "greater": ">", "bar": "|", "asciicircum": "^", "asciitilde": "~"}
# Only a program that took TeX or HTML for plain text writes these.
ESCAPED = re.compile(r"\\textbackslash|\\textless\W{0,3}/|\\\$(?![\d,.]++\s|\s)(?:[^$\\]|\\[^$]){1,200}+\\\$(?!\d)")
ESCAPE = re.compile(
    rf"\{{\\text(?P<a>{'|'.join(_ZOTERO_NAMES)})\}}|\\text(?P<b>{'|'.join(_ZOTERO_NAMES)})(?:\{{\}}| |(?![a-z]))"
    r"|\\(?P<sign>[${}_#&]|[\^~](?=\{\}))(?:(?<=[\^~])\{\})?|\\vphantom\{\\[{}]\}|\\vphantom\\[{}]"
    r"|(?P<kept>\\(?:[A-Za-z]++|.)(?:\{[^{}]*+\})?)|\{(?P<protected>[^{}\\]*+)\}",
    re.DOTALL,
)


def unescaped(field: str) -> str:
    """A BibTeX field as it was before Zotero escaped its TeX and HTML, and put braces round its capitals."""
    if "\\" not in field or not ESCAPED.search(field):
        return field
    return ESCAPE.sub(
        lambda found: (
            _ZOTERO_NAMES.get(found["a"] or found["b"]) or found["sign"] or found["kept"] or found["protected"] or ""
        ),
        re.sub(r"(?<!\\)\{(\{[^{}\\]*+\})\}", r"\1", field),
    )
