"""From texts to what extractors read."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from extractors.definitions import definitions_in
from extractors.grammar.passage import Passage, passage_of
from extractors.text import Analysis, Text

if TYPE_CHECKING:
    from extractors.language import Pipeline


def analyse(texts: Sequence[Text], pipeline: "Pipeline") -> list[Analysis]:
    return [analysis for analysis, _ in analyse_passages(texts, pipeline)]


def analyse_passages(texts: Sequence[Text], pipeline: "Pipeline") -> Iterator[tuple[Analysis, Passage]]:
    """Each with the passage that its definitions were found in, for reading what else it says."""
    for text, (tokens, parse) in zip(texts, pipeline.tag(texts), strict=True):
        passage = passage_of(text, tokens)
        yield Analysis(text, tokens, definitions_in(passage), parse), passage
