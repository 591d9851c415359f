"""What is found in one document, before anything is known of the corpus."""

from collections.abc import Sequence

import msgspec

from extractors.definitions.synonyms import Synonym
from extractors.statements.records import Statement
from extractors.tally import Mentions
from extractors.text import Definition


class Divided(msgspec.Struct, array_like=True, gc=False):
    """The characters of each sentence."""

    sentences: list[tuple[int, int]]


class Counted(Divided):
    """`mentions` has an entry for each extractor, then the noun pairs and the spoken names."""

    words: int
    mentions: list[Mentions]


class Findings(Counted):
    """All that later stages need of one text. Packed, it can also be unpacked as just a `Counted` or a `Divided`."""

    sentence_keys: list[str]
    sentences_by_word: dict[str, int]
    definitions: Sequence[Definition]
    synonyms: Sequence[Synonym]
    statements: Sequence[Statement]
