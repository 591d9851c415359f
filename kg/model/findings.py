"""What is found in one document, before anything is known of the corpus."""

from collections.abc import Sequence

import msgspec

from extractors.definitions.synonyms import Synonym
from extractors.statements.records import Statement
from extractors.text import Definition


class Mentions(msgspec.Struct, array_like=True, gc=False):
    """Mentions as columns, which pack and unpack several times faster than rows."""

    keys: Sequence[str] = ()
    forms: Sequence[str] = ()
    starts: Sequence[int] = ()
    ends: Sequence[int] = ()
    cues: Sequence[int] = ()
    weights: Sequence[float] = ()


class Findings(msgspec.Struct, array_like=True, gc=False):
    """All that later stages need of one text.

    `mentions` has an entry for each extractor, then the noun pairs and the spoken names.
    """

    words: int
    sentences: list[tuple[int, int]]
    sentence_keys: list[str]
    sentences_by_word: dict[str, int]
    definitions: Sequence[Definition]
    synonyms: Sequence[Synonym]
    statements: Sequence[Statement]
    mentions: list[Mentions]
