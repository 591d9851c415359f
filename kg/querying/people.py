"""The people that a typed name may mean."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from kg.knowledge.people import WORD, Name, fold, may_be_one, parse
from kg.store.results import Node, Result

MOST_NAMED = 8


class Author(NamedTuple):
    """In a graph of format 1, which has no people, each spelling stands for itself."""

    node: Node
    name: str
    spellings: tuple[str, ...]


def authors_in(ask: Callable[[str], Result]) -> list[Author]:
    people: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in ask("internal/people"):
        people[row["name"], row["person"]].append(row["spelling"])
    if not people:
        return [
            Author(Literal(name), name, (name,)) for name in sorted(row["name"] for row in ask("internal/creators"))
        ]
    return [Author(NamedNode(iri), name, tuple(sorted(people[name, iri]))) for name, iri in sorted(people)]


def named(typed: str, authors: list[Author]) -> list[Author]:
    """Those who have this name or this surname."""
    readings, surname = list(_readings(typed)), "".join(_words(typed))
    return [
        author
        for author in authors
        if any(surname in (parse(each).family, "".join(_words(each))) for each in author.spellings)
        or any(all(may_be_one(name, parse(each)) for each in author.spellings) for name in readings)
    ]


def matching(typed: str, authors: list[Author]) -> list[Author]:
    """Those who have this name or this surname or, failing that, these words or letters in their name."""
    if found := named(typed, authors):
        return found
    words = _words(typed)
    tests: tuple[Callable[[tuple[str, ...]], bool], ...] = (
        lambda spellings: any(set(words) <= set(_words(each)) for each in spellings),
        lambda spellings: any(fold(typed) in fold(each) for each in spellings),
    )
    return next(filter(None, ([author for author in authors if test(author.spellings)] for test in tests)), [])


def _words(name: str) -> list[str]:
    return [word for _, word in WORD.findall(fold(name))]


def _readings(typed: str) -> Iterable[Name]:
    """With the surname last, or first: "Kelly, Max", "Kelly G.M.", "Kelly GM"."""
    words = re.findall(r"[^\s,]+", typed)[:MOST_NAMED]
    return (parse(" ".join(words[turn:] + words[:turn])) for turn in range(len(words)))


def who_matched(typed: str, authors: list[Author]) -> str:
    """A sentence for the user."""
    if not (found := matching(typed, authors)):
        by_surname = {parse(author.name).family: author.name for author in authors}
        close = [by_surname[family] for family in get_close_matches(parse(typed).family, by_surname, cutoff=0.75)]
        return f"No author matches {typed!r}." + (f" Did you mean: {', '.join(close)}?" if close else "")
    more = f"; and {len(found) - MOST_NAMED:,} more" if len(found) > MOST_NAMED else ""
    return f"Matched {'; '.join(map(_with_spellings, found[:MOST_NAMED]))}{more}."


def _with_spellings(author: Author) -> str:
    others = [spelling for spelling in author.spellings if spelling != author.name]
    return f"{author.name} (written {', '.join(author.spellings)})" if others else author.name
