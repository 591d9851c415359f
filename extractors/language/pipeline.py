"""From texts to tagged tokens, and to parsed documents where they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from extractors.identity import word_key
from extractors.language.sentences import split_sentences
from extractors.language.words import split_words
from extractors.text import Text, Tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

    from extractors.language.models import SpacyModel
    from extractors.language.tagger import Tagger


class Split(NamedTuple):
    """A text cut into words and sentences."""

    words: Sequence[str]
    starts: Sequence[int]
    sentences: Sequence[range]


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
        return self.annotate([_split(text.content) for text in texts])

    def parse_sentences(self, sentences: Sequence[str]) -> list["Span"]:
        """One tree for each string, however many stops it has. The pipeline must be one that parses."""
        words: list[str] = []
        starts: list[int] = []
        bounds = [0]
        offsets = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
        for (own_words, own_starts), offset in zip(map(split_words, sentences), offsets, strict=False):
            words += own_words
            starts += [offset + start for start in own_starts]
            bounds.append(len(words))
        ranges = [range(first, stop) for first, stop in pairwise(bounds)]
        [(_, doc)] = self.annotate([Split(words, starts, list(filter(None, ranges)))])
        assert doc is not None
        return [doc[sentence.start : sentence.stop] for sentence in ranges]

    def annotate(self, texts: Sequence[Split]) -> list[tuple[Tokens, "Doc | None"]]:
        """The same as `tag`, for texts that are already cut up."""
        all_words = list(chain.from_iterable(text.words for text in texts))
        lengths = [len(sentence) for text in texts for sentence in text.sentences]
        tags = iter(self.tagger.tag(all_words, lengths) if self.tagger else ())
        tokens = [
            Tokens(words, starts, list(islice(tags, len(words))), list(map(word_key, words)), sentences)
            for words, starts, sentences in texts
        ]
        if self.model is None:
            return [(columns, None) for columns in tokens]
        return [self.model.annotate(columns, parse=self.parse) for columns in tokens]


def _split(content: str) -> Split:
    words, starts = split_words(content)
    return Split(words, starts, split_sentences(content, words, starts))
