"""From texts to tagged tokens, and to parsed documents where they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

from extractors.identity import word_key
from extractors.language.sentences import split_sentences
from extractors.text import Text, Tokens
from extractors.words import split_words

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from extractors.language.models import SpacyModel
    from extractors.language.tagger import Tagger


@dataclass(frozen=True, slots=True)
class Pipeline:
    """Tags come from `tagger` if there is one, else from `model`; dependencies come from `model`."""

    tagger: "Tagger | None"
    model: "SpacyModel | None"
    parse: bool

    def tag(self, texts: Sequence[Text]) -> list[tuple[Tokens, "Doc | None"]]:
        """Each text's tokens and, if the pipeline parses, a `Doc` of the same tokens. No text affects another's.

        The `Doc` has one space for any white space, so take character offsets from the tokens.
        """
        split = [split_words(text.content) for text in texts]
        sentences = [split_sentences(text.content, *columns) for text, columns in zip(texts, split, strict=True)]
        all_words = list(chain.from_iterable(words for words, _ in split))
        lengths = list(map(len, chain.from_iterable(sentences)))
        tags = iter(self.tagger.tag(all_words, lengths) if self.tagger else ())
        tokens = [
            Tokens(words, starts, list(islice(tags, len(words))), list(map(word_key, words)), ranges)
            for (words, starts), ranges in zip(split, sentences, strict=True)
        ]
        if self.model is None:
            return [(columns, None) for columns in tokens]
        return [self.model.annotate(columns, parse=self.parse) for columns in tokens]
