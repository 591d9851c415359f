"""A definition's text on one line, with what it leans on: its list's markers, equations, and words explained below."""

import re
from collections.abc import Iterator
from itertools import pairwise

from extractors.text import Definition
from kg.model.document import Document

# In characters: as much may be brought along as the longest definition has itself.
LONGEST_ADDITION = 1500
# How far on "below" is taken to point.
BELOW_REACH = 4000
# "The meaning of ‘naturally’ is defined below."
_EXPLAINED_BELOW = re.compile(
    r"[‘“\"](?P<words>[^‘’“”\"'$]{3,40})['’”\"] (?:is|are|will be) (?:\w+ed|made precise) below"
)


def definition_text(document: Document, found: Definition) -> str:
    """What is brought along from elsewhere follows in square brackets."""
    start, end = max(found.start - document.body_start, 0), found.end - document.body_start
    if end <= 0:
        return " ".join(document.title.split()) if found.end else ""
    text, room = _passage(document, start, end), LONGEST_ADDITION
    for addition in (*_equations(document, start, end), *_explanations(document, start, end)):
        if len(addition) <= room:
            text, room = f"{text} [{addition}]", room - len(addition)
    return text


def _passage(document: Document, start: int, end: int) -> str:
    """Within a line "2." would read as a sentence's end, and so it is "(2)". A cited equation shows its number."""
    structure = document.structure
    cited = {
        each.target.serial
        for each in structure.references
        if each.equation and each.target and start <= each.start < end
    }
    inserts = {
        mark.start: re.sub(r"^(\w+)[.)]$", r"(\1)", mark.value)
        for mark in document.marks
        if mark.kind == "item" and start < mark.start < end
    }
    for block in structure.blocks if cited else ():
        if block.serial in cited and start <= block.start and block.end <= end:
            inserts[block.end] = f"{inserts.get(block.end, '')} ({block.number})"
    pieces = (f"{inserts.get(a, '')} {document.body[a:z]}" for a, z in pairwise([start, *sorted(inserts), end]))
    return " ".join(" ".join(pieces).split())


def _equations(document: Document, start: int, end: int) -> Iterator[str]:
    seen = set()
    for reference in document.structure.references:
        if start <= reference.start < end and reference.equation and reference.equation not in seen:
            seen.add(reference.equation)
            if reference.equation not in document.body[start:end]:
                yield f"{document.body[reference.start : reference.end]} is {reference.equation}"


def _explanations(document: Document, start: int, end: int) -> Iterator[str]:
    """The paragraph in which the quoted words come up again, if it says what they mean."""
    body, block = document.body, document.structure.block_at(start)
    for promise in _EXPLAINED_BELOW.finditer(body, start, max(end, block.end) if block else end):
        again = re.compile(rf"(?i)[‘“\"]{re.escape(promise['words'])}[^.\n]{{0,200}}\bmeans?\b")
        found = again.search(body, promise.end(), promise.end() + BELOW_REACH)
        if found and promise["words"].lower() in body[start:end].lower() and found.start() >= end:
            stop = paragraph if (paragraph := body.find("\n\n", found.end())) >= 0 else len(body)
            yield _passage(document, found.start(), stop)
