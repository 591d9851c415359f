"""What words do, as `modifiers.toml` and `branches.toml` in `kg/sources` have it. They explain each field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, get_origin

Words = frozenset[str]
Table = Mapping[str, Words]


@dataclass(frozen=True, slots=True, eq=False)
class Lexicon:
    general_nouns: Words
    not_kinds_with_of: Words
    structures: Words
    strengthening: Words
    adverb_like: Words
    two_sided: Words
    bound: Words
    intersective: Words
    enrichable: Words
    measured: Words
    unprefixed: Words
    loose_classes: Words
    not_genera: Words
    doubtful: Words
    relative: Words
    plain_adjectives: Words
    incidental: Words
    constructions: Words
    layout: Words
    universal: Words
    altering: Table
    narrowed_anyway: Table
    widened_only: Table
    other_senses: Table
    altering_prefixes: Table
    narrowing_prefixes: Table
    duals: Table
    opposites: Table
    common_notions: Words
    branches: Table

    @classmethod
    def from_files(cls, files: Sequence[Mapping[str, Any]]) -> "Lexicon":
        """The words of all the files together."""
        merged: dict[str, Any] = {}
        for field in fields(cls):
            parts = [file[field.name] for file in files if field.name in file]
            if get_origin(field.type) is frozenset:
                merged[field.name] = _words(parts)
            else:
                names = dict.fromkeys(name for part in parts for name in part)
                merged[field.name] = {name: _words([part.get(name, "") for part in parts]) for name in names}
        return cls(**merged)


def effect_of(word: str, table: Table) -> str:
    """The heading under which a table lists a word, if any."""
    return next((effect.replace("_", " ") for effect, words in table.items() if word in words), "")


def _words(parts: Sequence[str]) -> Words:
    return frozenset(word for part in parts for word in part.lower().split())
