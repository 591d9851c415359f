"""What a title says: a page called "Ideals of rings" is about ideals, in the setting of rings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from extractors.grammar.passage import Passage, Stretch
from extractors.grammar.phrases import spelt
from extractors.identity import expand, singular, term_key
from extractors.text import Definition

_QUALIFIED = re.compile(
    r"(?P<name>.+?) (?:\((?:of |in )?(?P<aside>[^()]+)\)|(?:of|in|on|over|between|for|from) (?P<setting>.+))"
)
_COLLECTION = re.compile(r"(?i:the )?(?:set|type|class) of (?:all )?(.+s)")
_WORDS = r"(?:(?!(?:of|in|on|over|between|for|from|and) )[^\s,()]+ ){0,2}[^\s,()]+"
_PAIR = re.compile(f"({_WORDS}) and ({_WORDS})")
_LAST_OWNER = re.compile(r".* (?:of|in|on|over|between) ")
_DEFINITION_HEADING = re.compile(r"(?i)(?:\d[\d.]* )?(?:definitions?|idea)")
_LONGEST_NAME = 7  # words
# Below any definition that has words to show and markup behind it.
PAGE_CONFIDENCE = 0.6


class Subject(NamedTuple):
    """A title is about the name `key`, written `form`: in general, or in a `setting`."""

    key: str
    form: str
    setting: str = ""
    is_told_apart: bool = False  # by a qualifier in brackets

    @property
    def signs(self) -> list[str]:
        return ["in a setting"] * bool(self.setting) + ["told apart"] * self.is_told_apart


def subjects_of(passage: Passage) -> list[Subject]:
    """The whole title, and its first noun phrase."""
    title = next((heading for heading in passage.headings[:1] if heading.kind == "title"), None)
    if not title or title.first == title.stop:
        return []
    form = spelt(passage, range(title.first, title.stop))
    if pair := _PAIR.fullmatch(form):  # "Eigenvalues and eigenvectors", "Left and right translations"
        return [Subject(term_key(label), label) for label in (expand(form) if " " not in pair[1] else pair.groups())]
    subjects = [] if form.endswith(")") else [Subject(term_key(form), form)]
    if members := _COLLECTION.fullmatch(form):
        subjects.append(Subject(term_key(members[1]), members[1]))
    elif (parts := _QUALIFIED.fullmatch(form)) and not _is_one_thing(parts):
        subjects.append(Subject(term_key(parts["name"]), parts["name"], owner_in(form), bool(parts["aside"])))
    return [subject for subject in subjects if subject.key and subject.key.count(" ") < _LONGEST_NAME]


def _is_one_thing(title: re.Match[str]) -> bool:
    """ "The category of rings" is an example, and no sense of "category"."""
    head, members = title["name"].split()[-1], (title["setting"] or "x").split()[-1]
    return singular(head) == head and singular(members) != members and f"{title['name']} of " in title[0]


@lru_cache(maxsize=1 << 14)
def owner_in(title: str) -> str:
    """The key of the setting that a title names, if any: "ring" in "Products of ideals in rings"."""
    parts = _QUALIFIED.fullmatch(title)
    return term_key(_LAST_OWNER.sub("", parts["aside"] or parts["setting"])) if parts else ""


def pages(passage: Passage, subjects: list[Subject]) -> Iterator[Definition]:
    """A page with a section called "Definition" or "Idea" is where its subject is defined, if only in formulas or code.

    Such a definition has a place and no text.
    """
    if any(_is_of_definitions(passage, heading) for heading in passage.headings[1:]):
        for subject in subjects:
            evidence, setting = ", ".join(["its own page", *subject.signs]), (subject.setting,) * bool(subject.setting)
            yield Definition(subject.key, subject.form, 0, 0, 0, evidence, PAGE_CONFIDENCE, setting=setting)


def _is_of_definitions(passage: Passage, heading: Stretch) -> bool:
    words = passage.tokens.words[heading.first : heading.stop]
    return _DEFINITION_HEADING.fullmatch(" ".join(words)) is not None
