"""How fast the shipped queries and the explorer are, and whether the server stands a crowd.

    MATHKG_DATA=DATA python -m benchmarks.serving [queries] [load] [scale] [--seconds 60] [--keep DIR]

queries  each shipped query on the TAC graph, in the embedded store and in rdflib's own engine
load     8 clients asking for queries, pages and searches, with the errors and the server's memory
scale    pages and searches on the TAC graph, and on TAC with two million words of arXiv and nLab added

It exits with 1 if a floor is missed.
"""

import argparse
import gzip
import json
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import httpx
import rdflib

import kg
from benchmarks.pages import CURRENT, served, spent
from kg.sources.datafolder import data_folder
from kg.store.embedded import open_triples
from kg.store.sparql import catalogue

PARTS = ("queries", "load", "scale")
LEAST_SPEEDUP, CLIENTS = 5, 8
# Memory is steady if the last third of the run takes at most this much more than the middle third.
MOST_GROWTH = 1.1
# rdflib is stopped after this long, and the speed-up given as a lower bound.
PATIENCE_SECONDS = 15
BINDINGS = {"term": "monad", "document": "Opmonoidal monads", "author": "Street", "other": "functor"}
BINDINGS["block"] = "Theorem 1"  # Abstracts have none.
# In TAC, "monad" has neither a broader term nor a definition.
DEFINED = dict.fromkeys(("broader", "prerequisites"), "compact closed bicategory")
COMMONEST = ("category", "functor", "morphism", "object", "monad")
SAMPLED = 100


def built(place: Path, name: str) -> Path:
    if not (place / name).exists():
        extra = [] if name == "tac" else [more_documents(place / "more.jsonl")]
        subprocess.run([*CURRENT, "build", "tac", *extra, "-o", place / name], check=True)
    return place / name


def more_documents(path: Path) -> Path:
    """arXiv definitions and nLab sentences, grouped into documents of about an abstract's length."""
    with gzip.open(data_folder() / "arxiv-definitions/definitions-CT-all.txt.gz", "rt", encoding="utf-8") as file:
        definitions = list(file)
    sentences = (data_folder() / "nlab/nlab_examples.csv").read_text(encoding="utf-8").splitlines()
    texts = ["\n".join(definitions[at : at + 2]) for at in range(0, len(definitions), 2)]
    texts += [" ".join(sentences[at : at + 6]) for at in range(0, len(sentences), 6)]
    records = ({"id": f"text-{number}", "text": text} for number, text in enumerate(texts))
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def shipped_queries(graph: kg.Graph) -> dict[str, str]:
    prepared = {}
    for name, query in catalogue().items():
        values = BINDINGS | {"term": DEFINED.get(name, BINDINGS["term"])}
        needed = {key: values[key] for key, default in query.parameters.items() if default is None}
        prepared[name] = graph.prepare(query, needed)
    return prepared


def cpu_seconds(work: Callable[[], int]) -> tuple[float, int]:
    """The least of up to five runs (fewer once they have taken a second), and the number of rows."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        start = time.process_time()
        rows = work()
        times.append(time.process_time() - start)
    return min(times), rows


def queries(folder: Path) -> bool:
    def give_up(*_: object) -> None:
        raise TimeoutError

    graph, plain, holds = kg.open(folder), rdflib.Graph(store="Memory"), True
    with open_triples(graph.embedded.edition) as stream:
        plain.parse(data=stream.read(), format="nt")
    signal.signal(signal.SIGALRM, give_up)
    print(
        f"\n{len(plain):,} triples; CPU time\n{'query':22}{'rows':>7}{'embedded ms':>13}{'rdflib ms':>11}{'times':>9}"
    )
    for name, sparql in shipped_queries(graph).items():
        ours, rows = cpu_seconds(partial(lambda text: len(graph.store.run(text)), sparql))
        if "" in catalogue()[name].parameters.values():
            print(f"{name:22}{rows:7,}{ours * 1000:13.1f}  rdflib fails on an empty VALUES")
            continue
        start = time.process_time()
        signal.alarm(PATIENCE_SECONDS)
        try:
            theirs, their_rows = cpu_seconds(partial(lambda text: len(plain.query(text)), sparql))
            note = "" if rows == their_rows else f"  rdflib gives {their_rows} rows"
        except TimeoutError:
            theirs, note = time.process_time() - start, "  or more"
        signal.alarm(0)
        holds &= theirs >= LEAST_SPEEDUP * ours
        print(f"{name:22}{rows:7,}{ours * 1000:13.1f}{theirs * 1000:11.0f}{theirs / ours:9.1f}{note}", flush=True)
    return holds


def addresses(graph: kg.Graph, also_in: kg.Graph) -> dict[str, list[str]]:
    """What to ask for, by kind: of concepts that both graphs have, and of TAC's documents."""
    shared, chance = {term.iri for term in also_in.terms()}, random.Random(0)
    terms = chance.sample([term for term in graph.terms("key") if term.iri in shared], SAMPLED)
    documents = chance.sample([row["document"] for row in graph.ask("internal/documents")], SAMPLED)
    typed = [urlencode({"q": term.label[: chance.randint(1, len(term.label))]}) for term in terms]
    return {
        "concept page": [f"/concept/{term.iri.removeprefix(graph.iris.base)}" for term in terms],
        "commonest concepts": [f"/concept/{name}" for name in COMMONEST] * 5,
        "document page": [f"/document?{urlencode({'id': iri})}" for iri in documents],
        "suggestions": [f"/suggest?{words}" for words in typed],
        "search page": [f"/search?{words}" for words in typed],
    }


def load(folder: Path, seconds: float) -> bool:
    graph = kg.open(folder)
    kinds = [*addresses(graph, graph).values()]
    kinds += [[f"/sparql?{urlencode({'query': sparql})}" for sparql in shipped_queries(graph).values()]] * 3
    with served(CURRENT, folder) as (address, server), ThreadPoolExecutor(CLIENTS) as threads:
        end, memory = time.monotonic() + seconds, []

        def client(seed: int) -> Counter[str]:
            chance, outcomes = random.Random(seed), Counter[str]()
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as http:
                while time.monotonic() < end:
                    try:
                        outcomes[str(http.get(chance.choice(chance.choice(kinds))).status_code)] += 1
                    except httpx.HTTPError as error:
                        outcomes[type(error).__name__] += 1
            return outcomes

        results = threads.map(client, range(CLIENTS))
        while time.monotonic() < end:
            memory.append(sum(process.memory_info().rss for process in (server, *server.children())) / 1e6)
            time.sleep(seconds / 60)
        outcomes, workers = sum(results, Counter[str]()), len(server.children())
    first, middle, last = (max(memory[len(memory) * n // 3 : len(memory) * (n + 1) // 3]) for n in range(3))
    errors = {outcome: count for outcome, count in outcomes.items() if outcome != "200"}
    print(f"\n{CLIENTS} clients for {seconds:g} s: {outcomes.total():,} requests, errors: {errors or 'none'}")
    print(f"Peak memory of the server and {workers} workers, by thirds: {first:.0f}, {middle:.0f}, {last:.0f} MB")
    return not errors and last <= MOST_GROWTH * middle


def scale(small: Path, large: Path) -> None:
    """The two servers are asked in turn, and their CPU time is counted."""
    graphs = kg.open(small), kg.open(large)
    for graph in graphs:
        print(f"\n{len(graph.embedded.oxigraph):,} triples, {len(graph.terms()):,} concepts", end="")
    print(f"\n{'median CPU ms':22}{'TAC':>8}{'larger':>8}{'ratio':>8}")
    with (
        served(CURRENT, small) as one,
        served(CURRENT, large) as other,
        httpx.Client(timeout=60, trust_env=False) as http,
    ):
        for kind, paths in addresses(*graphs).items():
            pairs = ([spent(http, server, (path, "")) for server in (one, other)] for path in paths)
            before, after = map(statistics.median, zip(*pairs, strict=True))
            print(f"{kind:22}{before:8.1f}{after:8.1f}{after / before:8.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all three")
    parser.add_argument("--seconds", type=float, default=60, help="how long the clients go on")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the graphs here, and use those already there")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    parts, holds = options.parts or PARTS, True
    with tempfile.TemporaryDirectory() as scratch:
        place = options.keep or Path(scratch)
        tac = built(place, "tac")
        if "queries" in parts:
            holds &= queries(tac)
        if "load" in parts:
            holds &= load(tac, options.seconds)
        if "scale" in parts:
            scale(tac, built(place, "larger"))
    sys.exit(0 if holds else "A floor was missed.")


if __name__ == "__main__":
    main()
