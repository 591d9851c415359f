"""Corpora with known strangers in them, and how many of the strangers' terms are flagged."""

import json
import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import NamedNode

import kg
from kg.model.terms import TermRecord
from kg.model.vocabulary import expand

TAC_ABSTRACTS = 755
INTRUDERS = Path(__file__).with_name("texts") / "intruders.jsonl"


class Mixture(NamedTuple):
    """The terms found only in the strangers, the others, and the extracted keywords of TAC's authors."""

    strange: list[TermRecord]
    native: list[TermRecord]
    keywords: list[TermRecord]


def members(graph: kg.Graph, predicate: str) -> dict[str, set[str]]:
    """Each subject of a property, with its objects."""
    found = defaultdict(set)
    for quad in graph.embedded.oxigraph.quads_for_pattern(None, NamedNode(expand(predicate)), None):
        found[str(quad.subject).strip("<>")].add(str(quad.object).strip("<>"))
    return found


def author_keywords(graph: kg.Graph) -> set[str]:
    author = graph.iris.node("list", "author")
    return {term for term, lists in members(graph, "mk:listedIn").items() if author in lists}


def needed_for(share: float) -> int:
    """How many documents make up this share of a corpus that has TAC too."""
    return round(TAC_ABSTRACTS * share / (1 - share))


def without_keywords(source: Path, folder: Path, count: int | None = None) -> Path:
    """The first records of a JSONL file, with only their titles and texts."""
    records = [json.loads(line) for line in source.read_text(encoding="utf-8").splitlines()[:count]]
    path = folder / "strangers.json"
    path.write_text(json.dumps([{"title": each.get("title", ""), "text": each["text"]} for each in records]))
    return path


def group_theory(data: Path, count: int) -> list[Path]:
    return random.Random(0).sample(sorted((data / "planetmath/20").glob("*.tex")), count)


def mixed_into_tac(strangers: Sequence[Path], data: Path, folder: Path) -> Mixture:
    graph = kg.build(["tac", *strangers], folder / "graph", data=data)
    documents, keywords, terms = members(graph, "mk:occursIn"), author_keywords(graph), graph.terms("all")
    abstracts = json.loads((data / "tac/tac_abstracts.json").read_text(encoding="utf-8"))
    tac = {graph.iris.document(abstract["url"]) for abstract in abstracts}
    in_tac = {term for term, own in documents.items() if not tac.isdisjoint(own)}
    return Mixture(
        [term for term in terms if term.iri not in in_tac],
        [term for term in terms if term.iri in in_tac],
        [term for term in terms if term.iri in keywords and term.iri in in_tac],
    )


def far(terms: Iterable[TermRecord]) -> list[TermRecord]:
    return [term for term in terms if (term.flag or "").startswith("far")]


def flagged_share(terms: Collection[TermRecord]) -> float:
    return sum(term.flagged for term in terms) / len(terms)
