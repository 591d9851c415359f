"""Our annotations as spaCy objects."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import spacy
from spacy.attrs import DEP, HEAD, LEMMA, POS, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from extractors.language.lemmas import lemmas
from extractors.text import Text, Tokens

if TYPE_CHECKING:
    from extractors.language.pipeline import Pipeline

_TAGS_OF_POS = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "PRP PRP$ WP WP$ WDT EX",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    "SYM": "SYM $",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
_POS_OF_TAG = {tag: pos for pos, tags in _TAGS_OF_POS.items() for tag in tags.split()}
_COLUMNS = [TAG, POS, LEMMA, DEP, HEAD]


def make_doc(vocab: Vocab, tokens: Tokens, heads: Sequence[int], deps: Sequence[str]) -> Doc:
    """A `Doc` of the tokens, one for one, with parts of speech and lemmas worked out from the tags and the parse."""
    words, starts = tokens.words, tokens.starts
    spaces = [start + len(word) < after for word, start, after in zip(words, starts, [*starts[1:], 0], strict=False)]
    roots = lemmas(words, tokens.tags, deps)
    pos = list(map(_part_of_speech, tokens.tags, roots, deps))
    for head, dep in zip(heads, deps, strict=True):
        if dep in ("det", "amod", "compound") and pos[head] == "SYM":
            pos[head] = "PROPN"  # "an abelian $X$" is a noun chunk
    columns = [list(map(vocab.strings.add, column)) for column in (tokens.tags, pos, roots, deps)]
    offsets = (np.array(heads, np.int64) - np.arange(len(words))).astype(np.uint64)
    return _from_table(vocab, words, spaces, np.column_stack([*np.array(columns, np.uint64), offsets]))


def as_language(pipeline: "Pipeline") -> Language:
    """A `Language` whose tokeniser runs all of `pipeline`, and whose documents keep their text exactly."""
    assert pipeline.model is not None
    nlp = spacy.blank("en", vocab=pipeline.model.nlp.vocab)

    def analyse(content: str) -> Doc:
        [(tokens, doc)] = pipeline.tag([Text(content)])
        assert doc is not None
        return _with_white_space(doc, tokens, content)

    nlp.tokenizer = analyse
    return nlp


def _from_table(vocab: Vocab, words: Sequence[str], spaces: list[bool], table: Any) -> Doc:
    return Doc(vocab, list(words), spaces).from_array(_COLUMNS, table)


def _part_of_speech(tag: str, lemma: str, dep: str) -> str:
    if dep in ("aux", "auxpass") and tag.startswith("V"):
        return "AUX"
    if dep == "mark" and tag == "IN":
        return "SCONJ"
    if tag == "DT" and dep.startswith(("nsubj", "dobj", "pobj")):
        return "PRON"
    return "AUX" if lemma == "be" else _POS_OF_TAG.get(tag, "X")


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
        table[rows] = doc.to_array(_COLUMNS)
        table[rows, -1] = (rows[[token.head.i for token in doc]] - rows).astype(np.uint64)
    return _from_table(doc.vocab, words, spaces, table)
