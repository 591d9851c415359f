"""A build of a large synthetic corpus beside the Stacks project's, and then questions about one concept beside TAC's.

    MATHKG_DATA=… python -m benchmarks.scale FOLDER [MILLIONS_OF_WORDS]

The corpus and the graphs stay in FOLDER, and those that are there already are used. 35 million words, the default,
need about 8 GB of disk.
"""

import random
import statistics
import sys
from collections.abc import Sequence
from pathlib import Path

import httpx
from pyoxigraph import Literal, NamedNode

import kg
from benchmarks import synthetic
from benchmarks.pages import cpu_seconds, served
from benchmarks.speed import DATA, MATHKG, build, measure, prepare, stacks_source
from kg.model.vocabulary import expand
from kg.store.sparql import catalogue

COMMONEST = ("category", "functor", "morphism")
SAMPLED = 5


def words_in(graph: Path) -> int:
    store = kg.open(graph).embedded.oxigraph
    texts = (each.object for each in store.quads_for_pattern(None, NamedNode(expand("nif:anchorOf")), None))
    return sum(len(text.value.split()) for text in texts if isinstance(text, Literal))


def builds(folder: Path, millions: float) -> None:
    if not (folder / "synthetic").exists():
        synthetic.write(folder / "synthetic", millions * 1e6)
    rates = []
    for name, source in {"stacks": stacks_source(folder), "large": folder / "synthetic"}.items():
        cost, words = build(name, folder / name, source), words_in(folder / name) / 1e6
        rates.append((cost.seconds / words, cost.cpu / words))
        print(f"  {'':<24}{words:.2f} million words, each million {rates[-1][0]:.1f} s and {rates[-1][1]:.1f} s of CPU")
    print(f"  time per word: {rates[1][0] / rates[0][0]:.2f} times Stacks's, CPU {rates[1][1] / rates[0][1]:.2f} times")


def questions(graphs: Sequence[Path]) -> None:
    """CPU milliseconds on each graph: the median for some key terms that both have, and for the commonest."""
    shared = set.intersection(*({term.label for term in kg.open(graph).terms("key")} for graph in graphs))
    groups = random.Random(0).sample(sorted(shared), SAMPLED), COMMONEST
    print(f"  {'':<26}{'key terms':^24}{'the commonest':^24}")

    def report(title: str, times: Sequence[Sequence[Sequence[float]]]) -> None:
        medians = ([1000 * statistics.median(own) for own in pair] for pair in times)
        print(f"  {title:<26}" + "".join(f"{a:8.0f}{b:8.0f}{b / a:7.1f}×" for a, b in medians), flush=True)

    needs = {
        name: [key for key, given in each.parameters.items() if given is None] for name, each in catalogue().items()
    }
    for verb, *rest in [["show"], *(["query", name] for name, keys in needs.items() if keys == ["term"])]:
        times = [
            [[measure(*MATHKG, verb, graph, *rest, term).cpu for term in terms] for graph in graphs] for terms in groups
        ]
        report(" ".join([verb, *rest]), times)
    by_graph = [_pages(graph, groups) for graph in graphs]
    report("a concept's page", list(zip(*by_graph, strict=True)))


def _pages(graph: Path, groups: Sequence[Sequence[str]]) -> list[list[float]]:
    with served(MATHKG, graph) as (address, server), httpx.Client(timeout=120, trust_env=False) as http:

        def cost(term: str) -> float:
            before = cpu_seconds(server)
            http.get(f"{address}/concept/{term.replace(' ', '_')}", follow_redirects=True).raise_for_status()
            return cpu_seconds(server) - before

        cost("monad")  # The first page waits for the server to load.
        return [list(map(cost, terms)) for terms in groups]


if __name__ == "__main__":
    place = Path(sys.argv[1])
    prepare()
    if not (place / "large").exists():
        builds(place, float((sys.argv[2:] or ["35"])[0]))
    kg.build(DATA / "tac" / "corpus.jsonl", place / "tac")
    questions([place / "tac", place / "large"])
