"""Rank a corpus's terms by each of JATE's scorers. It needs an environment of its own, with jate and en_core_web_sm.

python benchmarks/termhood_jate.py CORPUS.jsonl FOLDER
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import jate

SCORERS = ["attf", "basic", "combobasic", "cvalue", "glossex", "rake", "ridf", "termex", "tfidf", "ttf", "weirdness"]

if __name__ == "__main__":
    corpus, folder = map(Path, sys.argv[1:])
    records = map(json.loads, corpus.read_text(encoding="utf-8").splitlines())
    texts = [f"{record.get('title', '')}\n\n{record['text']}".strip() for record in records]
    with TemporaryDirectory() as files:
        for number, text in enumerate(texts):
            Path(files, f"{number:05}.txt").write_text(text, encoding="utf-8")
        rankings = jate.compare(files, algorithms=SCORERS)
    folder.mkdir(parents=True, exist_ok=True)
    for scorer, terms in rankings.items():
        (folder / f"{scorer}.txt").write_text("".join(" ".join(t.string.split()) + "\n" for t in terms), "utf-8")
