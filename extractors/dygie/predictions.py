"""The files that the original DyGIE++ writes: one JSON document a line, with entities as token offsets."""

import json
from collections.abc import Iterator
from typing import Any

from extractors.errors import MathkgError

GENERIC = "Generic"  # SciERC's type for "it", "approach" and the like, which name no concept
KINDS = (GENERIC, "Material", "Method", "Metric", "OtherScientificTerm", "Task")
# SciERC spells brackets as the Penn Treebank does.
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_NO_SPACE_BEFORE = frozenset(["-", "--", "/", ")", "]", "}", ",", ".", "'s", "’s"])
_NO_SPACE_AFTER = frozenset(["-", "--", "/", "(", "[", "{"])


def read_predictions(text: str) -> list[str]:
    """The distinct phrases that a prediction file marks as entities, generic ones aside, in order of first use.

    Raises `MathkgError`, naming the line, if one is not a document with `sentences` and `predicted_ner`.
    """
    phrases: dict[str, None] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            phrases |= dict.fromkeys(_entities(json.loads(line)))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise MathkgError(f"line {number} is not a DyGIE++ prediction: {cause}") from error
    return [phrase for phrase in phrases if phrase]


def _entities(document: dict[str, Any]) -> Iterator[str]:
    words = [BRACKETS.get(word, word).strip() for sentence in document["sentences"] for word in sentence]
    for sentence in document["predicted_ner"]:
        for first, last, kind, *_ in sentence:  # offsets count through the document, and `last` is included
            if not 0 <= first <= last < len(words):
                raise ValueError(f"the entity at {first} to {last} lies outside its {len(words)} tokens")
            if kind != GENERIC:
                yield _join(list(filter(None, words[first : last + 1])))


def _join(words: list[str]) -> str:
    return "".join(
        word if not before or word in _NO_SPACE_BEFORE or before in _NO_SPACE_AFTER else f" {word}"
        for before, word in zip(["", *words], words, strict=False)
    )
