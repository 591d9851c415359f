"""Every figure of docs/connectivity.md: flags, topics, and what the nLab lacks.

MATHKG_DATA=… python -m benchmarks.connectivity
"""

import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from pathlib import Path

import kg
from benchmarks.judges import yardstick
from benchmarks.mixtures import (
    INTRUDERS,
    author_keywords,
    far,
    group_theory,
    members,
    mixed_into_tac,
    needed_for,
    without_keywords,
)
from benchmarks.topics import LABELS, fitting_topics, judged, names_kept
from kg.model.terms import TermRecord
from kg.sources.datafolder import data_folder

DATA = data_folder()
SEEDS = 5
Measures = dict[str, Callable[[TermRecord], float]]


def share(part: Collection[TermRecord], whole: Collection[TermRecord]) -> str:
    return f"{len(part)} of {len(whole)} ({len(part) / len(whole):.1%})"


def flagged(terms: Collection[TermRecord]) -> str:
    return share([term for term in terms if term.flagged], terms)


def mixtures(scratch: Path) -> None:
    def report(name: str, strangers: list[Path]) -> None:
        mixture = mixed_into_tac(strangers, DATA, scratch)
        print(f"  {name}: {flagged(mixture.strange)} of their own terms; {flagged(mixture.keywords)} TAC keywords")

    print("Flagged, when mixed into TAC")
    for part in (0.03, 0.2, 0.5):
        report(f"Inspec at {part:.0%}", [without_keywords(DATA / "background/inspec.jsonl", scratch, needed_for(part))])
    report("Physics and materials", [without_keywords(DATA / "background/sciences.jsonl", scratch)])
    report("Law, cookery, biology, news and more", [without_keywords(INTRUDERS, scratch)])
    for part in (0.05, 0.3):
        report(f"PlanetMath 20 at {part:.0%}", group_theory(DATA, needed_for(part)))
    for name in ("real/blueprint.tar.xz", "real/obsidian.tar.xz", "wiki/pages.tar.xz"):
        report(name, [DATA / name])


def clean(scratch: Path) -> None:
    print("Flagged as far, in a corpus of mathematics by itself")
    for path in (DATA / "leinster", DATA / "wiki/pages.tar.xz", *sorted(DATA.glob("real/*"))):
        graph = kg.build(path, scratch / "clean")
        terms = graph.terms("all")
        print(f"  {path.relative_to(DATA)}: {share(far(terms), terms)}")
        if path.name == "leinster":
            labels = [term.label for term in graph.terms("flagged")]
            print(f"    flagged terms that are no mathematics: {judged(labels, LABELS['flagged'])}")


def plain_tac(scratch: Path) -> None:
    graph = kg.build("tac", scratch / "tac")
    texts = [json.loads(line)["text"] for line in yardstick.lines(DATA / "tac/corpus.jsonl")]
    key_terms = [term.label for term in graph.terms("key")]
    missing = [row["label"] for row in graph.query("missing-from-nlab")][:30]
    kept, before = map(sum, zip(*(names_kept(graph, DATA, scratch, seed) for seed in range(SEEDS)), strict=True))
    figures = {
        "flagged as far": share(far(graph.terms("all")), graph.terms("all")),
        "flagged terms that are no mathematics": judged([t.label for t in graph.terms("flagged")], LABELS["flagged"]),
        "largest topics whose name fits 8 of their first 10 papers": fitting_topics(graph),
        f"topics that keep their name, in {SEEDS} trials": f"{kept} of {before} ({kept / before:.1%})",
        "first of missing-from-nlab that are specific and without a near page": judged(missing, LABELS["missing"]),
        "key-term F1": f"{yardstick.score(texts, yardstick.lines(DATA / 'tac/paper/author.txt'), key_terms)['f1']:.3f}",
    }
    print("Plain TAC", *(f"  {name}: {figure}" for name, figure in figures.items()), sep="\n")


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


def filters(scratch: Path) -> None:
    """Each rival filter drops as many terms as the flag does, lowest first; ties are dropped in proportion."""
    graph = kg.build("tac", scratch / "tac", extractors=["termhood", "textrank", "parmenides"])
    keywords, by = author_keywords(graph), measures(graph)
    print("Filters on plain TAC, against the authors' keywords: precision / recall / F1")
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
        for measure in (plain_tac, mixtures, clean, filters):
            measure(Path(folder))
