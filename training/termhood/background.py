"""The tables of words and phrases that the scorer consults.

python -m training.termhood.background CACHE
"""

import re
import sys
import tomllib
from collections import Counter
from collections.abc import Container, Sequence
from itertools import count
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge
from tokenizers import BertWordPieceTokenizer

from extractors.identity import term_key, word_key
from extractors.tally import Tally, merge, tally
from extractors.termhood import cues as cue
from extractors.termhood.background import DATA, LOG_STEP, Background, checksums, stems
from extractors.termhood.candidates import find_mentions
from extractors.termhood.features import cue_counts
from training.termhood.casing import vocabulary
from training.termhood.corpora import LABELS, cached, corpus, index_names

MATHEMATICS = ("arxiv", "nlab", "stacks")
EMBEDDINGS = "distilbert/distilbert-base-uncased"
GRADES = {"everyday": 0.0, "middling": 0.5, "technical": 1.0}
# A phrase that one document uses may be an accident of wording.
LEAST_DOCUMENTS = 2
LEAST_WORD_USES = 3
DIMENSIONS = 64

Vector = NDArray[np.float32]


def source_tally(name: str, cache: Path) -> Tally:
    def count_mentions() -> Tally:
        analyses = [analysis for analysis, _ in corpus(name, cache)]
        return tally([find_mentions(each) for each in analyses], sum(len(each.tokens.words) for each in analyses))

    return cached(cache / f"{name}.tally", count_mentions)


def background(cache: Path, sources: Sequence[str] = MATHEMATICS) -> Background:
    """The shipped tables or, with fewer `sources`, what they would be in a field that they hardly cover."""
    words, table = cached(cache / "words.table", lambda: _learn_words(cache))
    return Background(dict(zip(words, count(1))), table, *_phrase_table([source_tally(s, cache) for s in sources]))


def _phrase_table(parts: list[Tally]) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    whole = merge(parts)
    sources = Counter(key for part in parts for key in part.keys)
    counted = (cue_counts(whole, bit) for bit in (cue.WHOLE, cue.PLURAL, cue.DEFINED, cue.AFTER_A))
    counts = np.column_stack([whole.documents, [sources[key] for key in whole.keys], *counted])
    kept = np.flatnonzero(whole.documents >= LEAST_DOCUMENTS)
    sums, first = np.unique(checksums(whole.keys)[kept], return_index=True)
    return sums, np.rint(np.log1p(counts[kept[first]]) / LOG_STEP).astype(np.uint8)


def _learn_words(cache: Path) -> tuple[list[str], Vector]:
    english: dict[str, int] = {}
    for rank, word in enumerate(vocabulary(EMBEDDINGS)):
        english.setdefault(word_key(word), rank)
    del english[""]  # the articles' key, which here stands for an unknown word
    uses = {name: _word_uses(name, cache) for name in (*MATHEMATICS, "inspec")}
    mathematics = sum((uses[name] for name in MATHEMATICS), Counter())
    names = _names()
    # Wikidata's labels reach fields that the corpora lack.
    named = Counter(word for name in names for word in name.split())
    known = {word for word, times in (mathematics + named).items() if times >= LEAST_WORD_USES} | english.keys()
    words = sorted(word for word in known if word.isascii() and word.isalpha())
    rows = ["", *words]
    counts = np.column_stack([
        [np.log(50 + english.get(word, 2 * len(english))) for word in rows],
        np.log1p([mathematics[word] for word in rows]),
        np.log1p([uses["inspec"][word] for word in rows]),
    ])  # fmt: skip
    vectors = _embed(rows)
    roles = _role_weights(rows, vectors, names, merge([source_tally(name, cache) for name in MATHEMATICS]))
    evidence = np.column_stack([vectors, counts, np.log1p([named[word] for word in rows]), roles])
    labels = tomllib.loads((LABELS / "words.toml").read_text(encoding="utf-8"))
    grades = [_grades(rows, evidence, labels[kind], english) for kind in ("modifiers", "nouns")]
    return words, np.column_stack([counts, *grades, roles]).astype(np.float16).astype(np.float32)


def _word_uses(name: str, cache: Path) -> Counter[str]:
    """In how many documents each word stands."""
    texts = (" ".join(analysis.tokens.keys).split() for analysis, _ in corpus(name, cache))
    return Counter(word for text in texts for word in set(text))


def _names() -> set[str]:
    """The keys of nLab's page names and Wikidata's labels, less those of people and books: all in capitals."""
    names = index_names()
    return {
        term_key(re.sub(r" \(.*\)$", "", name))
        for name in names
        if name[-3:].islower() and not name.istitle() and ">" not in name
    }


def _embed(words: list[str]) -> Vector:
    """The mean input embedding of each word's pieces, centred and of unit length."""
    with safe_open(hf_hub_download(EMBEDDINGS, "model.safetensors"), "np") as weights:
        pieces = weights.get_tensor("distilbert.embeddings.word_embeddings.weight")
    splitter = BertWordPieceTokenizer(hf_hub_download(EMBEDDINGS, "vocab.txt"))
    vectors = np.array([pieces[splitter.encode(word).ids[1:-1] or [0]].mean(0) for word in words])
    vectors -= vectors[1:].mean(0)
    vectors[0] = 0
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    return vectors


def _grades(words: list[str], evidence: Vector, labels: dict[str, str], english: Container[str]) -> Vector:
    """The labelled grade where there is one, else that of a coined word's stem, else what similar words have."""
    graded = {word: GRADES[grade] for grade, listed in labels.items() for word in listed.split()}
    rows = [row for row, word in enumerate(words) if word in graded]
    given = [graded[words[row]] for row in rows]
    grades = Ridge(alpha=2.0).fit(evidence[rows], given).predict(evidence).clip(0, 1)
    for row, word in enumerate(words):
        if word not in english:
            grades[row] = next((graded[stem] for stem in stems(word) if stem in graded), grades[row])
    grades[rows] = given
    return grades


def _role_weights(words: list[str], vectors: Vector, names: set[str], candidates: Tally) -> Vector:
    """How far each word, as a head and as a modifier, makes a phrase of the corpora likelier to be a name."""
    plain = cue_counts(candidates, cue.ADJECTIVE) + cue_counts(candidates, cue.OF_PHRASE) == 0
    phrases = {key for key, keep in zip(candidates.keys, plain, strict=True) if keep} | names
    split = [key.split() for key in sorted(phrases) if 1 <= key.count(" ") <= 3 and " of " not in key]
    row = dict(zip(words, count()))

    def bag(parts: list[list[str]]) -> sparse.csr_array:
        cells = [(i, row.get(word, 0), 1 / len(part)) for i, part in enumerate(parts) for word in part]
        phrase, word, share = zip(*cells, strict=True)
        return sparse.csr_array((share, (phrase, word)), shape=(len(parts), len(words)))

    components = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    heads, modifiers = bag([each[-1:] for each in split]), bag([each[:-1] for each in split])
    lengths = np.eye(5)[[len(each) for each in split]]
    inputs = sparse.hstack([heads, modifiers, heads @ components, modifiers @ components, lengths], format="csr")
    fitted = LogisticRegression(C=0.5, max_iter=300).fit(inputs, [" ".join(each) in names for each in split])
    own, shared = np.split(fitted.coef_[0][:-5], [2 * len(words)])
    return own.reshape(2, -1).T + components @ shared.reshape(2, -1).T


def save(tables: Background) -> None:
    np.savez_compressed(
        DATA / "background.npz",
        words=np.frombuffer("\n".join(tables.word_rows).encode(), np.uint8),
        word_table=tables.word_table.astype(np.float16),
        checksums=tables.checksums,
        phrase_table=tables.phrase_table,
    )


if __name__ == "__main__":
    save(background(Path(sys.argv[1])))
