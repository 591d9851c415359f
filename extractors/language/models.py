"""spaCy models, ours or any installed one, run on our tokens and sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from extractors.errors import MathkgError
from extractors.language.docs import make_doc
from extractors.language.reading import FORMULA_TAG, is_formula, reading
from extractors.language.sentences import passages
from extractors.text import Tokens

# A model sees passages of about this many tokens, which bounds its memory on a text of any length.
PASSAGE_TOKENS = 2_000
PASSAGES_AT_ONCE = 6  # The parser takes a step in each with one product of matrices.
PARSER = Path(__file__).with_name("parser")
_UNUSED = ["ner", "lemmatizer", "senter", "sentencizer", "textcat", "textcat_multilabel"]


@dataclass(frozen=True, slots=True)
class SpacyModel:
    nlp: Language

    def annotate(self, tokens: Tokens, *, parse: bool) -> tuple[Tokens, Doc | None]:
        """The tokens with tags, which are the model's if they had none, and with `parse` their `Doc`."""
        tags: list[str] = []
        heads: list[int] = []
        deps: list[str] = []
        parts = [(each[0].start, each[-1].stop, each) for each in passages(tokens.sentences, PASSAGE_TOKENS)]
        inputs = (
            model_input(self.nlp.vocab, tokens.words[first:stop], tokens.tags[first:stop], list(map(len, sentences)))
            for first, stop, sentences in parts
        )
        for (first, stop, _), doc in zip(parts, self.nlp.pipe(inputs, batch_size=PASSAGES_AT_ONCE), strict=True):
            words = tokens.words[first:stop]
            if len(doc) != len(words):
                raise MathkgError("the spaCy pipeline merges or splits tokens: name one that leaves them as they are")
            tags += [FORMULA_TAG if is_formula(word) else token.tag_ for word, token in zip(words, doc, strict=True)]
            if parse:
                heads += [first + token.head.i for token in doc]
                deps += [token.dep_ for token in doc]
        tokens = replace(tokens, tags=tags)
        if not parse:
            return tokens, None
        for sentence in tokens.sentences:
            _join_trees(sentence, heads, deps)
        return tokens, make_doc(self.nlp.vocab, tokens, heads, deps)


def model_input(vocab: Vocab, words: Sequence[str], tags: Sequence[str], lengths: Sequence[int]) -> Doc:
    """What a model is shown of some sentences with these `lengths`."""
    sent_starts: list[bool | int | None] = [i == 0 for length in lengths for i in range(length)]
    return Doc(vocab, list(map(reading, words)), tags=list(tags) or None, sent_starts=sent_starts)


def shipped_parser() -> SpacyModel:
    return SpacyModel(spacy.load(PARSER, exclude=["vocab", "tokenizer"]))


def installed_model(name: str, *, parse: bool) -> SpacyModel:
    """The pipeline with this package name or path, without the components that we have no use for."""
    try:
        nlp = spacy.load(name, exclude=_UNUSED if parse else [*_UNUSED, "parser"])
    except (OSError, ValueError, ImportError, AttributeError) as error:
        if not spacy.util.is_package(name) and not Path(name).exists():
            known = ", ".join(sorted(spacy.util.get_installed_models())) or "none"
            raise MathkgError(
                f"the spaCy pipeline {name!r} is not installed (installed: {known}): install it, "
                "or leave out --spacy-model to use the built-in one"
            ) from error
        cause = str(error).strip().partition("\n")[0]
        raise MathkgError(f"{name!r} cannot be loaded as a spaCy pipeline: {cause}") from error
    assigned = {attribute for pipe in nlp.pipe_names for attribute in nlp.get_pipe_meta(pipe).assigns}
    for component, attribute, needed in [("tagger", "token.tag", True), ("parser", "token.dep", parse)]:
        if needed and attribute not in assigned:
            raise MathkgError(f"the spaCy pipeline {name!r} has no {component}: try another, such as en_core_web_sm")
    if not any("NN" in labels for labels in nlp.pipe_labels.values()):
        raise MathkgError(f"the spaCy pipeline {name!r} gives no Penn Treebank tags: try one such as en_core_web_sm")
    return SpacyModel(nlp)


def _join_trees(sentence: range, heads: list[int], deps: list[str]) -> None:
    """Make the sentence one tree: a parser may leave several, or reach into the next sentence."""
    root, *others = [i for i in sentence if heads[i] == i or heads[i] not in sentence]
    heads[root], deps[root] = root, "ROOT"
    for i in others:
        heads[i], deps[i] = root, "dep"
