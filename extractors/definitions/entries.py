"""What a title says: a page called "Ideals of rings" is about ideals, in the setting of rings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from extractors.grammar.passage import Passage, Stretch
from extractors.grammar.phrases import spelt
from extractors.identity import term_key
from extractors.text import Definition

_QUALIFIED = re.compile(
    r"(?P<name>.+?) (?:\((?:of |in )?(?P<aside>[^()]+)\)|(?:of|in|on|over|between|for|from) (?P<setting>.+))"
)
_LAST_OWNER = re.compile(r".* (?:of|in|on|over|between) ")
_DEFINITION_HEADING = re.compile(r"(?i)(?:\d[\d.]* )?definitions?")
_LONGEST_NAME = 7  # words
# Below any definition that has words to show and markup behind it.
PAGE_CONFIDENCE = 0.6


class Subject(NamedTuple):
    """A title is about the name `key`, written `form`: in general, or in a `setting`."""

    key: str
    form: str
    setting: str = ""


def subjects_of(passage: Passage) -> list[Subject]:
    """The whole title, and its first noun phrase."""
    title = next((heading for heading in passage.headings[:1] if heading.kind == "title"), None)
    if not title or title.first == title.stop:
        return []
    form = spelt(passage, range(title.first, title.stop))
    subjects = [] if form.endswith(")") else [Subject(term_key(form), form)]
    if parts := _QUALIFIED.fullmatch(form):
        setting = owner_in(form)
        subjects.append(Subject(term_key(parts["name"]), parts["name"], setting))
    return [subject for subject in subjects if subject.key and subject.key.count(" ") < _LONGEST_NAME]


@lru_cache(maxsize=1 << 14)
def owner_in(title: str) -> str:
    """The key of the setting that a title names, if any: "ring" in "Products of ideals in rings"."""
    parts = _QUALIFIED.fullmatch(title)
    return term_key(_LAST_OWNER.sub("", parts["aside"] or parts["setting"])) if parts else ""


def pages(passage: Passage, subjects: list[Subject]) -> Iterator[Definition]:
    """A page with a section called "Definition" is where its subject is defined, if only in formulas or code.

    Such a definition has a place and no text.
    """
    if any(_is_of_definitions(passage, heading) for heading in passage.headings[1:]):
        for key, form, setting in subjects:
            evidence = "its own page" + ", in a setting" * bool(setting)
            yield Definition(key, form, 0, 0, 0, evidence, PAGE_CONFIDENCE, setting=(setting,) * bool(setting))


def _is_of_definitions(passage: Passage, heading: Stretch) -> bool:
    words = passage.tokens.words[heading.first : heading.stop]
    return _DEFINITION_HEADING.fullmatch(" ".join(words)) is not None
