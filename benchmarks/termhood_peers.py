"""Rank a corpus's terms by PyTextRank and by each of JATE's scorers, one list a file.

    python benchmarks/termhood_peers.py CORPUS.jsonl FOLDER

`termhood.py` runs this in an environment of its own, which has jate, pytextrank and en_core_web_sm.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import jate
import pytextrank  # noqa: F401  (registers the spaCy component)
import spacy

SCORERS = ["attf", "basic", "combobasic", "cvalue", "glossex", "rake", "ridf", "termex", "tfidf", "ttf", "weirdness"]


def by_jate(texts: list[str]) -> dict[str, list[str]]:
    with TemporaryDirectory() as files:
        for number, text in enumerate(texts):
            Path(files, f"{number:05}.txt").write_text(text, encoding="utf-8")
        rankings = jate.compare(files, algorithms=SCORERS)
    return {scorer: [term.string for term in terms] for scorer, terms in rankings.items()}


def by_textrank(texts: list[str]) -> list[str]:
    """Phrases by the sum of their ranks in each text."""
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")
    ranks: dict[str, float] = defaultdict(float)
    for doc in nlp.pipe(texts, batch_size=32):
        for phrase in doc._.phrases:
            ranks[phrase.text.lower()] += phrase.rank
    return sorted(ranks, key=lambda phrase: (-ranks[phrase], phrase))


if __name__ == "__main__":
    corpus, folder = map(Path, sys.argv[1:])
    documents = [json.loads(line)["text"] for line in corpus.read_text(encoding="utf-8").splitlines()]
    lists = {"pytextrank": by_textrank(documents), **by_jate(documents)}
    folder.mkdir(parents=True, exist_ok=True)
    for name, terms in lists.items():
        (folder / f"{name}.txt").write_text("".join(" ".join(term.split()) + "\n" for term in terms), "utf-8")
