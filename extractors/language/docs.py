"""Our annotations as spaCy objects."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, POS, TAG
from spacy.tokens import Doc
from spacy.vocab import Vocab

from extractors.language.lemmas import lemmas
from extractors.text import Tokens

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
COLUMNS = [TAG, POS, LEMMA, DEP, HEAD]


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
    return from_table(vocab, words, spaces, np.column_stack([*np.array(columns, np.uint64), offsets]))


def from_table(vocab: Vocab, words: Sequence[str], spaces: list[bool], table: Any) -> Doc:
    return Doc(vocab, list(words), spaces).from_array(COLUMNS, table)


def _part_of_speech(tag: str, lemma: str, dep: str) -> str:
    if dep in ("aux", "auxpass") and tag.startswith("V"):
        return "AUX"
    if dep == "mark" and tag == "IN":
        return "SCONJ"
    if tag == "DT" and dep.startswith(("nsubj", "dobj", "pobj")):
        return "PRON"
    return "AUX" if lemma == "be" else _POS_OF_TAG.get(tag, "X")
