"""Whether topics stay put, and the model's labels for the lists that only a reader can judge."""

import json
import random
import tomllib
from collections.abc import Sequence
from pathlib import Path

import kg

LABELS = tomllib.loads((Path(__file__).with_name("texts") / "verdicts.toml").read_text(encoding="utf-8"))
GROWTH = 1.05


def names_kept(whole: kg.Graph, data: Path, folder: Path, seed: int) -> tuple[int, int]:
    """How many topics of a random part of TAC keep their name in the `whole`, which is 5% larger; and of how many."""
    abstracts = json.loads((data / "tac/tac_abstracts.json").read_text(encoding="utf-8"))
    part = sorted(random.Random(seed).sample(range(len(abstracts)), round(len(abstracts) / GROWTH)))
    (folder / "part.json").write_text(json.dumps([abstracts[number] for number in part]))
    before = kg.build(folder / "part.json", folder / "part", data=data)
    old, new = ({row["label"] for row in graph.query("communities")} for graph in (before, whole))
    return len(old & new), len(old)


def judged(given: Sequence[str], verdicts: dict[str, list[str]]) -> str:
    """What has no label counts as wrong, and is listed so that it can be given one."""
    right = sum(each in verdicts["right"] for each in given)
    unlabelled = [each for each in given if each not in verdicts["right"] + verdicts["wrong"]]
    return f"{right} of {len(given)}" + (f"; unlabelled: {unlabelled}" if unlabelled else "")


def fitting_topics(graph: kg.Graph) -> str:
    """Of the 20 largest, those whose name fits 8 of their first 10 papers."""
    fitting, unlabelled = 0, {}
    for topic in list(graph.query("communities"))[:20]:
        rows = graph.query("topic-papers", term=f"<{topic['community'].replace('community/', '')}>")
        papers = [row["paper"].rpartition("/")[2].removesuffix("abs.html") for row in list(rows)[:10]]
        right, wrong = (LABELS["topics"].get(topic["label"], {}).get(kind, "").split() for kind in ("right", "wrong"))
        fitting += sum(paper in right for paper in papers) >= 8
        if new := [paper for paper in papers if paper not in right + wrong]:
            unlabelled[topic["label"]] = new
    return f"{fitting} of 20" + (f"; unlabelled: {unlabelled}" if unlabelled else "")
