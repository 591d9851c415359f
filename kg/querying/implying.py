"""The question "is every A a B?", as a mathematician puts it and would have it answered."""

from collections.abc import Callable
from dataclasses import replace

import pyoxigraph as ox

from extractors.identity import head_of, term_key
from kg.model.vocabulary import Iris
from kg.querying.lookup import look_up
from kg.store.results import Result

_UNKNOWN = (
    "No chain of claims and no counterexample settles it. The query facts lists what is known of each, and a curation "
    "can add a claim."
)


def explained(result: Result, *, is_one_concept: bool) -> Result:
    """The query finds no chain from a concept to itself: Virtuoso answers wrongly where it is made to look."""
    if is_one_concept:
        rows = [(ox.Literal("yes"), *row[1:]) for row in result.rows]
        return replace(result, rows=rows, notice="The two are names of one concept.")
    return replace(result, notice=_UNKNOWN) if all(row["answer"] == "unknown" for row in result) else result


def with_its_noun(word: str, beside: str, iris: Iris, ask: Callable[..., Result]) -> str:
    """Beside "topos", "regular" is "regular category". Any word that is no adjective stays as it is."""
    own, subjects = look_up(word, iris, ask), look_up(beside, iris, ask)
    is_short = bool(own) and term_key(own[0]["label"]).startswith(f"{term_key(word)} ")
    if not subjects or (own and not is_short and ask("narrower", term=ox.NamedNode(own[0]["concept"]))):
        return word
    above = ask("broader", term=ox.NamedNode(subjects[0]["concept"]))
    nouns = dict.fromkeys(head_of(term_key(row["label"])) for row in (subjects[0], *above))
    return next((name for noun in nouns if look_up(name := f"{word} {noun}", iris, ask)), word)
