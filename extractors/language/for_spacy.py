"""The whole pipeline as a spaCy `Language`."""

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from extractors.language.docs import COLUMNS, from_table
from extractors.language.pipeline import Pipeline
from extractors.text import Text, Tokens


def as_language(pipeline: Pipeline) -> Language:
    """A `Language` whose tokeniser runs all of `pipeline`, and whose documents keep their text exactly."""
    assert pipeline.model is not None
    nlp = spacy.blank("en", vocab=pipeline.model.nlp.vocab)

    def analyse(content: str) -> Doc:
        [(tokens, doc)] = pipeline.tag([Text(content)])
        assert doc is not None
        return _with_white_space(doc, tokens, content)

    nlp.tokenizer = analyse
    return nlp


def _with_white_space(doc: Doc, tokens: Tokens, content: str) -> Doc:
    """The same with a token for all white space but single spaces, attached to a neighbour as spaCy does it."""
    words: list[str] = []
    spaces: list[bool] = []
    positions = []
    end = 0
    for word, start in [*zip(tokens.words, tokens.starts, strict=True), ("", len(content))]:
        gap = content[end:start]
        if words and gap.startswith(" "):
            spaces[-1], gap = True, gap[1:]
        present = [piece for piece in (gap, word) if piece]
        words += present
        spaces += [False] * len(present)
        positions.append(len(words) - 1)
        end = start + len(word)
    rows = np.array(positions[:-1], np.int64)
    blank = [*map(doc.vocab.strings.add, ["_SP", "SPACE", " ", "dep"]), 0]
    table = np.tile(np.array(blank, np.uint64), (len(words), 1))
    if len(doc):
        table[:, -1] = np.where(np.arange(len(words)) == 0, 1, -1).astype(np.uint64)
        table[rows] = doc.to_array(COLUMNS)
        table[rows, -1] = (rows[[token.head.i for token in doc]] - rows).astype(np.uint64)
    return from_table(doc.vocab, words, spaces, table)
