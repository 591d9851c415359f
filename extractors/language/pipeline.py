"""From texts to tagged tokens, and to parsed documents where they are asked for."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from extractors.identity import word_key
from extractors.language.sentences import split_sentences
from extractors.language.words import split_words
from extractors.text import REFERENCE_KEY, REFERENCE_TAG, Text, Tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

    from extractors.language.models import SpacyModel
    from extractors.language.tagger import Tagger


_AS_READ = "1"


class Split(NamedTuple):
    """A text cut into words and sentences. The tokens in `references` have a stand-in among the `words`."""

    words: Sequence[str]
    starts: Sequence[int]
    sentences: Sequence[range]
    references: Sequence[tuple[int, str]] = ()


@dataclass(frozen=True, slots=True)
class Pipeline:
    """Tags come from `tagger` if there is one, else from `model`; dependencies come from `model`."""

    tagger: "Tagger | None"
    model: "SpacyModel | None"
    parse: bool

    def tag(self, texts: Sequence[Text]) -> list[tuple[Tokens, "Doc | None"]]:
        """Each text's tokens and, if the pipeline parses, a `Doc` of the same tokens. No text affects another's.

        The `Doc` has one space for any white space and a number for a reference, so take offsets from the tokens.
        """
        return self.annotate([_split(text) for text in texts])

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
            for words, starts, sentences, _ in texts
        ]
        annotated = (self.model.annotate(each, parse=self.parse) if self.model else (each, None) for each in tokens)
        return [(_restored(each, text.references), doc) for (each, doc), text in zip(annotated, texts, strict=True)]


def _split(text: Text) -> Split:
    """A reference is read as a number, whatever it says: so its stops end no sentence, and its words are no phrase."""
    pieces, ends, done = [], {}, 0
    for kind, start, end, _ in text.marks:
        if kind == "reference" and done <= start < end:
            pieces += [text.content[done:start], REFERENCE_KEY.ljust(end - start)]
            ends[start] = done = end
    content = "".join([*pieces, text.content[done:]]) if pieces else text.content
    words, starts = split_words(content)
    references = []
    for start, end in ends.items():
        at = bisect_right(starts, start) - 1
        if starts[at] == start:
            words[at] = _AS_READ
            references.append((at, text.content[start:end]))
        else:  # It lies in a formula.
            words[at] = text.content[starts[at] : starts[at] + len(words[at])]
    return Split(words, starts, split_sentences(content, words, starts), references)


def _restored(tokens: Tokens, references: Sequence[tuple[int, str]]) -> Tokens:
    if not references:
        return tokens
    words, tags, keys = list(tokens.words), list(tokens.tags), list(tokens.keys)
    for at, word in references:
        words[at], tags[at], keys[at] = word, REFERENCE_TAG, REFERENCE_KEY
    return Tokens(words, tokens.starts, tags, keys, tokens.sentences)
