"""Termhood's accuracy at its default cut-offs on data that it did not learn from, beside PyTextRank and JATE.

    python -m benchmarks.termhood CACHE [--peers PYTHON] [--ablation]

As in Collard et al. (2022), only terms that occur in the corpus count, in the reference and in each list. The peers
have no cut-off of their own, so each gets the one that suits it best. The data is read from MATHKG_DATA.
"""

import argparse
import json
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extractors.analysis import analyse
from extractors.identity import choose_label, join_keys, term_key, word_key
from extractors.language import load
from extractors.language.words import split_words
from extractors.tally import forms_by_key, tally
from extractors.termhood import Termhood
from kg.model.document import Document
from training.termhood.ablation import ablation, held_out_experts
from training.termhood.corpora import bodies, data_folder, documents, lines, planetmath

LONGEST = 7


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float
    best_f1: float
    average_precision: float


class Task:
    """A corpus, and the terms of a reference that occur in it."""

    def __init__(self, name: str, corpus: Sequence[Document], reference: Iterable[str]) -> None:
        self.name, self.corpus = name, corpus
        self._phrases = {phrase for document in corpus for phrase in _phrases(document.body)}
        self.reference = set(self._attested(reference))

    def _attested(self, terms: Iterable[str]) -> list[str]:
        keys = dict.fromkeys(term_key(term.rstrip(".;")).strip("$") for term in terms)
        return [key for key in keys if len(key) > 2 and key in self._phrases]

    def score(self, ranking: Iterable[str]) -> Scores:
        hits = np.array([key in self.reference for key in self._attested(ranking)])
        found, listed, wanted = hits.cumsum(), np.arange(1, len(hits) + 1), len(self.reference)
        f1 = 2 * found / (listed + wanted)
        return Scores(hits.mean(), found[-1] / wanted, f1[-1], f1.max(), (found / listed)[hits].sum() / wanted)


def _phrases(text: str) -> Iterable[str]:
    """The keys of every run of up to `LONGEST` words, hyphenated or not."""
    words = " ".join(map(word_key, split_words(text)[0])).replace("$", "").split()
    return (join_keys(words[at : at + size]) for at in range(len(words)) for size in range(1, LONGEST + 1))


def extract(corpus: Sequence[Document]) -> tuple[list[str], list[str], Sequence[str]]:
    """The labels of the concepts and of the key terms, best first, and the keys of all the candidates."""
    extractor = Termhood()
    analyses = analyse([document.text() for document in corpus], load())
    counts = tally([extractor.find(each) for each in analyses], sum(len(each.tokens.words) for each in analyses))
    terms = extractor.select(counts)
    labels = {key: choose_label(forms) for key, forms in forms_by_key(counts, [term.key for term in terms]).items()}
    return list(labels.values()), [labels[term.key] for term in terms if term.is_key], counts.keys


def peers(task: Task, cache: Path, python: str | None) -> dict[str, Scores]:
    folder = cache / "peers" / task.name
    if python and not folder.exists():
        corpus = cache / f"{task.name}.jsonl"
        records = (json.dumps({"text": document.text().content}) + "\n" for document in task.corpus)
        corpus.write_text("".join(records), encoding="utf-8")
        subprocess.run([python, Path(__file__).with_name("termhood_peers.py"), corpus, folder], check=True)
    return {path.stem: task.score(lines(path)) for path in sorted(folder.glob("*.txt"))}


def row(title: str, ours: Scores, measure: str, others: dict[str, Scores]) -> str:
    theirs = {name: getattr(scores, "best_f1" if measure == "f1" else measure) for name, scores in others.items()}
    textrank = f"{theirs.pop('pytextrank'):.3f}" if theirs else "not run"
    jate = f"{max(theirs.values()):.3f} ({max(theirs, key=theirs.__getitem__)})" if theirs else "not run"
    return (
        f"| {title} | {getattr(ours, measure):.3f} | {ours.precision:.2f} | {ours.recall:.2f} | {textrank} | {jate} |"
    )


def main(cache: Path, python: str | None) -> None:
    data = data_folder()
    entries = bodies(planetmath(data / "planetmath/20"))
    tac = Task("tac", documents(data / "tac/corpus.jsonl"), lines(data / "tac/paper/author.txt"))
    experts = Task("experts", documents(data / "experts/sentences.jsonl"), lines(data / "experts/human.txt"))
    groups = Task("planetmath", entries, [term for entry in entries for term in entry.keywords])
    nlab = Task("tac", tac.corpus, lines(data / "tac/paper/nlab.txt"))
    found = {task.name: extract(task.corpus) for task in (tac, experts, groups)}
    print("| Reference, tier, measure | termhood | Precision | Recall | PyTextRank | JATE |\n" + "|---" * 6 + "|")
    for title, task, ranking, measure in [
        ("TAC authors' keywords, key terms, F1", tac, found["tac"][1], "f1"),
        ("TAC authors' keywords, concepts, average precision", tac, found["tac"][0], "average_precision"),
        ("Experts' concepts, concepts, F1 (cross-validated)", experts, held_out_experts(cache), "f1"),
        ("PlanetMath group theory, key terms, F1", groups, found["planetmath"][1], "f1"),
        ("nLab names in TAC, key terms, F1 (not independent)", nlab, found["tac"][1], "f1"),
    ]:
        print(row(title, task.score(ranking), measure, peers(task, cache, python)))
    for task in (tac, experts, groups):
        print(f"Candidate recall, {task.name}: {task.score(found[task.name][2]).recall:.3f} of {len(task.reference)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cache", type=Path, help="the training cache, which also keeps the peers' lists")
    parser.add_argument("--peers", metavar="PYTHON", help="an interpreter with jate, pytextrank and en_core_web_sm")
    parser.add_argument("--ablation", action="store_true", help="also retrain without each group of features")
    options = parser.parse_args()
    main(options.cache, options.peers)
    if options.ablation:
        print(*ablation(options.cache), sep="\n")
