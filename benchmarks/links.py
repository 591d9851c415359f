"""Measure the links: their counts on TAC and on the PlanetMath mix, and their accuracy on agda-unimath's mentions.

    MATHKG_DATA=DATA python benchmarks/links.py [--sample SEED]

With --sample it also prints 100 random links of each kind from each corpus, with a use of each, to be labelled.
"""

import argparse
import json
import random
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote_plus

import kg
from extractors.identity import term_key
from kg.model.terms import TermRecord
from kg.sources.datafolder import data_folder
from kg.sources.indexes import load_indexes
from kg.sources.indexes.nlab import nlab_source, read_pages
from kg.sources.indexes.wikidata import read_catalogue

SAMPLE_SIZE = 100
MIX = ("planetmath/18", "planetmath/20", "planetmath-more")

Mention = Mapping[str, str]


def accuracy(mentions: Sequence[Mention], items: Sequence[str | None]) -> tuple[float, float]:
    """Precision and recall of an item, or none, for each mention. Any of the IDs listed for its words counts."""
    listed = {(mention["mention"], mention["qid"]) for mention in mentions}
    linked = [(mention["mention"], item) for mention, item in zip(mentions, items, strict=True) if item]
    right = sum(pair in listed for pair in linked)
    return right / max(len(linked), 1), right / len(mentions)


def named_item(graph: kg.Graph, mention: Mention, terms: Mapping[str, TermRecord]) -> str | None:
    """The item of the concept that has the mention for one of its names, if there is just one."""
    with suppress(kg.UnknownTermError):
        found = [terms[node.value] for node in graph.find_terms(mention["mention"]) if node.value in terms]
        return last_part(found[0].wikidata) if len(found) == 1 and found[0].wikidata else None
    return None


def defined_item(mention: Mention, terms: Mapping[str, TermRecord]) -> str | None:
    """The item of a concept that the mention's text defines and whose label holds it: "conservative functor"."""
    words, text = f" {term_key(mention['mention'])} ", " ".join(mention["text"].split())
    defined = (term for term in terms.values() if term.definition and term.definition in text)
    return next((last_part(t.wikidata) for t in defined if t.wikidata and words in f" {term_key(t.label)} "), None)


def last_part(iri: str) -> str:
    return iri.rpartition("/")[2]


def on_agda(data: Path, scratch: Path) -> None:
    mentions = [json.loads(line) for line in (data / "linking/wikidata.jsonl").read_text("utf-8").splitlines()]
    corpus = scratch / "mentions.jsonl"
    corpus.write_text("".join(json.dumps({"id": str(n), "text": m["text"]}) + "\n" for n, m in enumerate(mentions)))
    graph, senses = kg.build(corpus, scratch / "agda"), load_indexes(data).catalogue.senses
    terms = {term.iri: term for term in graph.terms()}
    named = [named_item(graph, mention, terms) for mention in mentions]
    candidates = (senses.get(term_key(mention["mention"]), ()) for mention in mentions)
    methods = {
        "the concept of that name": named,
        "or else the concept that its text defines": [
            item or defined_item(mention, terms) for item, mention in zip(named, mentions, strict=True)
        ],
        "baseline, the only item of that name": [each[0].qid if len(each) == 1 else None for each in candidates],
    }
    for method, items in methods.items():
        precision, recall = accuracy(mentions, items)
        print(f"{len(mentions)} mentions, {method}: precision {precision:.3f}, recall {recall:.3f}")


def on_corpus(name: str, graph: kg.Graph, seed: int | None) -> None:
    for index in ("nlab", "wikidata"):
        linked = [term for term in graph.terms() if getattr(term, index)]
        print(f"{name}: {len(linked)} of {len(graph.terms())} concepts have a link to {index}")
        for term in random.Random(seed).sample(linked, SAMPLE_SIZE) if seed is not None else ():
            entry = graph.entry(term.iri)
            item = entry.wikidata if index == "wikidata" else None
            target = f"{item.label}: {item.description}" if item else unquote_plus(last_part(term.nlab or ""))
            use = " ".join((term.definition or entry.uses[0].text).split())
            print("", term.label, term.qualifier or "", last_part(item.iri) if item else "", target, use, sep="\t")


def shipped(data: Path, fetched: kg.Graph, scratch: Path) -> None:
    """With an empty data folder, against the data."""
    graphs = fetched, kg.build(data / "tac/tac_abstracts.json", scratch / "shipped", data=scratch)
    before, after = ({(t.iri, link) for t in g.terms() for link in (t.nlab, t.wikidata) if link} for g in graphs)
    print(f"TAC with the shipped indexes: {len(before & after):,} of {len(before):,} links")
    start = time.process_time()
    load_indexes()
    middle = time.process_time()
    read_pages(nlab_source(data / "nlab") or data), read_catalogue(data / "wikidata/extract.nt")
    print(f"Loading them takes {middle - start:.2f} s, and indexing the data {time.process_time() - middle:.2f} s")


def main(seed: int | None) -> None:
    data = data_folder()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        on_agda(data, scratch)
        shipped(data, tac := kg.build("tac", scratch / "tac"), scratch)
        on_corpus("TAC", tac, seed)
        on_corpus("The PlanetMath mix", kg.build([data / part for part in MIX], scratch / "mix"), seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, metavar="SEED")
    main(parser.parse_args().sample)
