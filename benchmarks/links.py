"""Measure the links: their counts on TAC, and their accuracy on agda-unimath's mentions.

    MATHKG_DATA=DATA python benchmarks/links.py [--sample SEED]

With --sample it also prints 100 random TAC links of each kind, to be labelled.
"""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from extractors.identity import term_key
from kg.datafolder import data_folder
from kg.indexes import load_indexes

SAMPLE_SIZE = 100


def concepts(source: str | Path, graph: Path) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "kg"]
    subprocess.run([*command, "build", source, "-o", graph], check=True, capture_output=True)
    listing = subprocess.run([*command, "terms", graph, "--format", "json"], check=True, capture_output=True)
    return json.loads(listing.stdout)


def accuracy(mentions: Sequence[Mapping[str, str]], item_of: Mapping[str, str]) -> tuple[float, float]:
    """Precision and recall over the mentions. Any of the IDs listed for a mention's words counts."""
    listed = {(mention["mention"], mention["qid"]) for mention in mentions}
    linked = [
        (words, item_of[key]) for mention in mentions if (key := term_key(words := mention["mention"])) in item_of
    ]
    right = sum(pair in listed for pair in linked)
    return right / max(len(linked), 1), right / len(mentions)


def main(seed: int | None) -> None:
    data = data_folder()
    catalogue = load_indexes(data).catalogue
    mentions = [json.loads(line) for line in (data / "linking/wikidata.jsonl").read_text("utf-8").splitlines()]
    with TemporaryDirectory() as scratch:
        corpus = Path(scratch, "mentions.jsonl")
        corpus.write_text("".join(json.dumps({"id": str(n), "text": m["text"]}) + "\n" for n, m in enumerate(mentions)))
        agda, tac = concepts(corpus, Path(scratch, "agda")), concepts("tac", Path(scratch, "tac"))

    built = {
        term_key(name): term["wikidata"].rpartition("/")[2]
        for term in agda
        if term["wikidata"]
        for name in (term["label"], *term["variants"])
    }
    unique = {key: senses[0].qid for key, senses in catalogue.senses.items() if len(senses) == 1}
    accepted = {term_key(term["label"]) for term in agda}
    methods = {
        "mathkg": built,
        "the only item of that name, for every mention": unique,
        "the same, for extracted concepts": {key: qid for key, qid in unique.items() if key in accepted},
    }
    for method, item_of in methods.items():
        precision, recall = accuracy(mentions, item_of)
        print(f"{len(mentions)} mentions, {method}: precision {precision:.3f}, recall {recall:.3f}")

    for index in ("nlab", "wikidata"):
        linked = [term for term in tac if term[index]]
        print(f"TAC: {len(linked)} of {len(tac)} concepts have a link to {index}")
        for term in random.Random(seed).sample(linked, SAMPLE_SIZE) if seed is not None else ():
            item = catalogue.items.get(target := term[index].rpartition("/")[2])
            print("", term["label"], target, *((item.label, item.description) if item else ()), sep="\t")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, metavar="SEED")
    main(parser.parse_args().sample)
