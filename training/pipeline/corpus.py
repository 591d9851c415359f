"""The sentences that the pipeline is trained and measured on, from the folder that MATHKG_DATA names."""

import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from extractors.language.reading import reading
from extractors.language.sentences import split_sentences
from extractors.language.words import split_words
from kg.sources import read
from kg.sources.fields import clean_field
from training.held_out import INSPEC_TESTS

HELD_OUT_SHARE = 15  # one document in so many
HELD_OUT_TOKENS = 5_000  # of each source
TEST_TOKENS = 20_000
# A sentence is worth the teacher's time while one of its words has been labelled fewer times than this.
ENOUGH_EXAMPLES = 8
LONGEST = 90
NLAB_BLOCK = 50  # the file marks no pages, so neighbouring lines stand in for a document

Sentence = list[str]


def _records(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _arxiv(data: Path) -> list[str]:
    with gzip.open(data / "arxiv-definitions/definitions-CT-all.txt.gz", "rt", encoding="utf-8") as lines:
        return [clean_field(line, is_tex=True).text for line in lines]


def _nlab(data: Path) -> list[str]:
    lines = (data / "nlab/nlab_examples.csv").read_text(encoding="utf-8").splitlines()
    return ["\n\n".join(lines[i : i + NLAB_BLOCK]) for i in range(0, len(lines), NLAB_BLOCK)]


def _planetmath(data: Path) -> list[str]:
    return _bodies(data / "planetmath/18")


def _stacks(data: Path) -> list[str]:
    return _bodies(data / "stacks.tar.xz")


def _bodies(source: Path) -> list[str]:
    return [document.body for document in read([source], data=source.parent, on_problem=print)]


def _inspec(data: Path) -> list[str]:
    texts = [record["text"] for record in _records(data / "background/inspec.jsonl")[INSPEC_TESTS:]]
    return [re.sub(r"\r?\n\t", " ", text).replace("\n", "\n\n") for text in texts]


def _scierc(data: Path) -> list[str]:
    texts = ["\n\n".join(map(" ".join, record["sentences"])) for record in _records(data / "scierc/train.json")]
    return [re.sub(r"-R[RS]B-", ")", re.sub(r"-L[RS]B-", "(", text)) for text in texts]


# Each source's documents, and the most tokens to train on.
SOURCES: dict[str, tuple[Callable[[Path], list[str]], int]] = {
    "planetmath": (_planetmath, 50_000),
    "arxiv": (_arxiv, 130_000),
    "stacks": (_stacks, 80_000),
    "nlab": (_nlab, 170_000),
    "scierc": (_scierc, 40_000),
    "inspec": (_inspec, 60_000),
}


def labelling_plan(data: Path) -> Iterator[tuple[str, list[Sentence]]]:
    """Named sets of sentences: `train-…` and `dev-…` of each source, from different documents, and `test-tac`."""
    abstracts = [record["text"] for record in _records(data / "tac/corpus.jsonl")]
    random.Random(0).shuffle(abstracts)
    yield "test-tac", _take(_sentences(abstracts), TEST_TOKENS)
    for name, (texts_of, tokens) in SOURCES.items():
        documents = texts_of(data)
        random.Random(0).shuffle(documents)
        held_out = len(documents) // HELD_OUT_SHARE
        yield f"dev-{name}", _take(_clean(_sentences(documents[:held_out])), HELD_OUT_TOKENS)
        paragraphs = [paragraph for document in documents[held_out:] for paragraph in document.split("\n\n")]
        random.Random(0).shuffle(paragraphs)
        yield f"train-{name}", _take(_novel(_clean(_sentences(paragraphs))), tokens)


def _sentences(texts: list[str]) -> Iterator[Sentence]:
    for text in texts:
        words, starts = split_words(text)
        yield from (words[sentence.start : sentence.stop] for sentence in split_sentences(text, words, starts))


def _clean(sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    """Without the sentences in which markup is left."""
    for words in sentences:
        if 2 <= len(words) <= LONGEST and not any(reading(word)[0] in "\\{}$&_^" for word in words):
            yield words


def _novel(sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    seen: Counter[str] = Counter()
    for words in sentences:
        plain = [word for word in map(reading, words) if word[-1].islower()]
        if any(seen[word] < ENOUGH_EXAMPLES for word in plain):
            seen.update(plain)
            yield words


def _take(sentences: Iterator[Sentence], tokens: int) -> list[Sentence]:
    taken = []
    for words in sentences:
        taken.append(words)
        if (tokens := tokens - len(words)) <= 0:
            break
    return taken
