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
from kg.sources.datafolder import data_folder
from kg.sources.indexes import load_indexes

SAMPLE_SIZE = 100


def concepts(source: str | Path, graph: Path) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "kg"]
    subprocess.run([*command, "build", source, "-o", graph], check=True, capture_output=True)
    listing = subprocess.run([*command, "terms", graph, "--format", "json"], check=True, capture_output=True)
    return json.loads(listing.stdout)


def accuracy(mentions: Sequence[Mapping[str, str]], items: Sequence[str | None]) -> tuple[float, float]:
    """Precision and recall of an item, or none, for each mention. Any of the IDs listed for its words counts."""
    listed = {(mention["mention"], mention["qid"]) for mention in mentions}
    linked = [(mention["mention"], item) for mention, item in zip(mentions, items, strict=True) if item]
    right = sum(pair in listed for pair in linked)
    return right / max(len(linked), 1), right / len(mentions)


def defined_item(mention: Mapping[str, str], linked: Sequence[Mapping[str, Any]]) -> str | None:
    """The item of a concept that the mention's text defines and whose label holds it: "conservative functor"."""
    words, text = f" {term_key(mention['mention'])} ", " ".join(mention["text"].split())
    defined = (term for term in linked if term["definition"] and term["definition"] in text)
    return next((last_part(term["wikidata"]) for term in defined if words in f" {term_key(term['label'])} "), None)


def last_part(iri: str) -> str:
    return iri.rpartition("/")[2]


def main(seed: int | None) -> None:
    data = data_folder()
    catalogue = load_indexes(data).catalogue
    mentions = [json.loads(line) for line in (data / "linking/wikidata.jsonl").read_text("utf-8").splitlines()]
    with TemporaryDirectory() as scratch:
        corpus = Path(scratch, "mentions.jsonl")
        corpus.write_text("".join(json.dumps({"id": str(n), "text": m["text"]}) + "\n" for n, m in enumerate(mentions)))
        agda, tac = concepts(corpus, Path(scratch, "agda")), concepts("tac", Path(scratch, "tac"))

    keys = [term_key(mention["mention"]) for mention in mentions]
    linked = [term for term in agda if term["wikidata"]]
    built = {term_key(term["label"]): last_part(term["wikidata"]) for term in linked}
    unique = {key: senses[0].qid for key, senses in catalogue.senses.items() if len(senses) == 1}
    accepted = {term_key(term["label"]) for term in agda}
    methods = {
        "the concept of that name": [built.get(key) for key in keys],
        "or else the concept that its text defines": [
            built.get(key) or defined_item(mention, linked) for key, mention in zip(keys, mentions, strict=True)
        ],
        "baseline, the only item of that name": [unique.get(key) for key in keys],
        "baseline, for extracted concepts alone": [unique.get(key) if key in accepted else None for key in keys],
    }
    for method, items in methods.items():
        precision, recall = accuracy(mentions, items)
        print(f"{len(mentions)} mentions, {method}: precision {precision:.3f}, recall {recall:.3f}")

    for index in ("nlab", "wikidata"):
        linked = [term for term in tac if term[index]]
        print(f"TAC: {len(linked)} of {len(tac)} concepts have a link to {index}")
        for term in random.Random(seed).sample(linked, SAMPLE_SIZE) if seed is not None else ():
            item = catalogue.items.get(target := last_part(term[index]))
            print("", term["label"], target, *((item.label, item.description) if item else ()), sep="\t")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, metavar="SEED")
    main(parser.parse_args().sample)
