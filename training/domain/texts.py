"""Short texts of mathematics and of other subjects, each as the number of its sentences that hold each word.

The tests are never read: the 755 TAC abstracts, planetmath/20, Leinster's book, wiki/, real/, sciences.jsonl and the
first 755 Inspec abstracts. Settings were chosen by holding out parts of the other Inspec abstracts, and on
development.jsonl, which nothing learns from.
"""

import ast
import json
import random
import sysconfig
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from extractors.identity import word_key
from extractors.language import load
from extractors.language.spotting import sentence_keys, sentences_by_word
from extractors.text import Text, Tokens
from training.held_out import INSPEC_TESTS
from training.termhood.casing import vocabulary
from training.termhood.corpora import cached, corpus, data_folder, documents, lines
from training.vectors import ENCODER

Bag = Mapping[str, int]
INSPEC = slice(755 - INSPEC_TESTS, None)
# About as long as an abstract.
SENTENCES = 6
MOST_PASSAGES = 2_000
TEXTS_A_SUBJECT, WORDS_A_POOL = 40, 9
GLUE = "of of and and in to is for that with by on as we are this which it at from its these an be"
LEAST_WORDS = 40
ARITHMETIC = ("decimal", "fractions", "numbers", "random", "statistics")
EVERYDAY_TEXTS, EVERYDAY_WORDS = 2_000, 30


def mathematical(cache: Path) -> dict[str, list[Bag]]:
    analysed = ("arxiv", "stacks", "planetmath", "tac-2021", "other-fields")
    found = {name: _passages(each.tokens for each, _ in corpus(name, cache)) for name in analysed}
    entries = (entry for path in sorted(data_folder().glob("planetmath-more/*")) for entry in documents(path))
    definitions = (Text(json.loads(line)["text"]) for line in lines(data_folder() / "senses/proofwiki.jsonl"))
    return found | {
        "planetmath-more": cached(cache / "planetmath-more.bags", lambda: _tagged(entry.text() for entry in entries)),
        "proofwiki": cached(cache / "proofwiki.bags", lambda: _tagged(definitions)),
        "mathematical subjects": list(_drawn("mathematics")),
    }


def others(cache: Path) -> dict[str, list[Bag]]:
    abstracts = (json.loads(line)["sentences"] for line in lines(data_folder() / "scierc/train.json"))
    texts = (Text(" ".join(word for sentence in each for word in sentence)) for each in abstracts)
    return {
        "inspec": _passages(each.tokens for each, _ in corpus("inspec", cache)[INSPEC]),
        "scierc": cached(cache / "scierc.bags", lambda: _tagged(texts)),
        "software": cached(cache / "software.bags", lambda: _tagged(_docstrings())),
        "other subjects": list(_drawn("other")),
        "everyday": list(_everyday()),
    }


def _docstrings() -> Iterator[Text]:
    """Of Python's standard library. Programmers also speak of objects, classes, types and functions."""
    library = Path(sysconfig.get_path("stdlib"))
    for path in sorted(path for pattern in ("*.py", "asyncio/*.py", "email/*.py") for path in library.glob(pattern)):
        if not any(name in path.stem for name in ARITHMETIC):
            nodes = ast.walk(ast.parse(path.read_bytes()))
            found = (ast.get_docstring(node) for node in nodes if isinstance(node, ast.ClassDef | ast.FunctionDef))
            yield from (Text(text) for text in found if text and len(text.split()) >= LEAST_WORDS)


def _tagged(texts: Iterable[Text]) -> list[Bag]:
    return _passages(tokens for tokens, _ in load().tag(list(texts)))


def _passages(texts: Iterable[Tokens]) -> list[Bag]:
    bags: list[Bag] = []
    for keys in map(sentence_keys, texts):
        parts = max(len(keys) // SENTENCES, 1)
        bags += (sentences_by_word(keys[n * len(keys) // parts : (n + 1) * len(keys) // parts]) for n in range(parts))
    return random.Random(0).sample(bags, min(len(bags), MOST_PASSAGES))


def _drawn(side: str) -> Iterator[Bag]:
    lists = tomllib.loads(Path(__file__).with_name("subjects.toml").read_text(encoding="utf-8"))
    for subject, listed in lists[side].items():
        chooser = random.Random(subject)
        pools = [" ".join(map(word_key, each.split())).split() for each in (listed, lists["manner"][side], GLUE)]
        for _ in range(TEXTS_A_SUBJECT):
            yield Counter(word for pool in pools for word in chooser.sample(pool, WORDS_A_POOL))


def _everyday() -> Iterator[Bag]:
    """The encoder's vocabulary is general English, commonest first, so Zipf's law gives each word's frequency."""
    words, chooser = list(map(word_key, vocabulary(ENCODER))), random.Random(0)
    frequencies = [1 / (300 + rank) for rank in range(len(words))]
    return (Counter(chooser.choices(words, frequencies, k=EVERYDAY_WORDS)) for _ in range(EVERYDAY_TEXTS))
