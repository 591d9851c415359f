"""From texts to what extractors read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from extractors.definitions import find_definitions
from extractors.text import Analysis, Text

if TYPE_CHECKING:
    from extractors.language import Pipeline


def analyse(texts: Sequence[Text], pipeline: "Pipeline") -> list[Analysis]:
    return [
        Analysis(text, tokens, find_definitions(text, tokens), parse)
        for text, (tokens, parse) in zip(texts, pipeline.tag(texts), strict=True)
    ]
