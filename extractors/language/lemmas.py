"""Lemmas."""

from collections.abc import Sequence

from extractors.identity import singular


def lemmas(words: Sequence[str], tags: Sequence[str], deps: Sequence[str]) -> list[str]:
    return [singular(word) if tag == "NNS" else word for word, tag in zip(words, tags, strict=True)]
