"""Does connectivity tell domain language from the rest, and better than frequency or degree?

MATHKG_DATA=… python benchmarks/connectivity.py
"""

import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from pyoxigraph import NamedNode
from scipy.stats import mannwhitneyu

import kg
from kg.model.terms import TermRecord
from kg.model.vocabulary import expand
from kg.sources.datafolder import data_folder

DATA = data_folder()
OFF_TOPIC = 40
Measures = dict[str, Callable[[TermRecord], float]]


def members(graph: kg.Graph, predicate: str) -> dict[str, set[str]]:
    """Each subject of a property, with its objects."""
    found = defaultdict(set)
    for quad in graph.embedded.oxigraph.quads_for_pattern(None, NamedNode(expand(predicate)), None):
        found[str(quad.subject).strip("<>")].add(str(quad.object).strip("<>"))
    return found


def author_keywords(graph: kg.Graph) -> set[str]:
    author = graph.iris.node("list", "author")
    return {term for term, lists in members(graph, "mk:listedIn").items() if author in lists}


def measures(graph: kg.Graph) -> Measures:
    """Degree is the number of other terms that share a document with a term, before any pruning."""
    documents, terms = members(graph, "mk:occursIn"), defaultdict(set)
    for term, own in documents.items():
        for document in own:
            terms[document].add(term)
    degree = Counter({term: len(set().union(*map(terms.__getitem__, own))) - 1 for term, own in documents.items()})
    return {
        "connectivity": lambda term: term.connectivity or 0,
        "frequency": lambda term: term.frequency,
        "degree": lambda term: degree[term.iri],
    }


def share(terms: Iterable[TermRecord]) -> str:
    flags = [term.flagged for term in terms]
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / len(flags):.1%})"


def mixed(scratch: Path, count: int) -> None:
    lines = (DATA / "background" / "inspec.jsonl").read_text(encoding="utf-8").splitlines()[:count]
    records = [{"id": f"urn:inspec:{number}", "text": json.loads(line)["text"]} for number, line in enumerate(lines)]
    (scratch / "inspec.json").write_text(json.dumps(records))
    graph = kg.build(["tac", scratch / "inspec.json"], scratch / "mixed")
    terms, documents = graph.terms("all"), members(graph, "mk:occursIn")
    off = {term for term in terms if all(document.startswith("urn:inspec") for document in documents[term.iri])}
    keywords = author_keywords(graph)
    print(f"TAC and the first {count} Inspec abstracts ({count / (count + 755):.0%} of the documents)")
    for name, measure in measures(graph).items():
        inside, outside = [measure(term) for term in terms if term not in off], list(map(measure, off))
        print(f"  AUC of {name}: {mannwhitneyu(inside, outside).statistic / len(inside) / len(outside):.3f}")
    print(f"  flagged: {share(off)} terms found only in Inspec's")
    print(f"  flagged: {share(term for term in terms if term.iri in keywords)} extracted author keywords")


def filters(scratch: Path) -> None:
    """Each rival filter drops as many terms as the flag does, lowest first; ties are dropped in proportion."""
    graph = kg.build("tac", scratch / "tac", extractors=["termhood", "textrank", "parmenides"])
    keywords, by = author_keywords(graph), measures(graph)
    print("Plain TAC against the authors' keywords: precision / recall / F1")
    for extractor in ("textrank", "parmenides", "termhood"):
        terms = graph.terms("all", extractor=extractor)
        kept = [term for term in terms if not term.flagged]
        hits = {"unfiltered": (sum(term.iri in keywords for term in terms), len(terms))}
        hits["flag"] = (sum(term.iri in keywords for term in kept), len(kept))
        for name, measure in by.items():
            cut = sorted(map(measure, terms), reverse=True)[len(kept) - 1]
            above = [term.iri in keywords for term in terms if measure(term) > cut]
            tied = [term.iri in keywords for term in terms if measure(term) == cut]
            hits[name] = (round(sum(above) + sum(tied) * (len(kept) - len(above)) / len(tied)), len(kept))
        for name, (right, given) in hits.items():
            figures = right / given, right / len(keywords), 2 * right / (given + len(keywords))
            print(f"  {extractor:<11}{name:<13}{given:>6} terms  " + " / ".join(f"{x:.3f}" for x in figures))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        mixed(Path(folder), OFF_TOPIC)
        mixed(Path(folder), 190)
        filters(Path(folder))
