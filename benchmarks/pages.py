"""Each kind of page of the explorer against an earlier mathkg's, on graphs that each builds for itself.

    MATHKG_DATA=DATA python -m benchmarks.pages EARLIER_MATHKG [--keep DIR]

The two servers are asked in turn, and their CPU time is counted, so other work on the machine changes little. Each
address is asked once, so no cache of its own is warm. It exits with 1 if a kind takes over 1.5 times as long.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlencode

import httpx
import psutil

import kg
from kg.sources.datafolder import data_folder

MOST_SLOWDOWN, SAMPLED, REPEATS = 1.5, 100, 100
ABSENT = "commutes flurble we_show Kelly ETCS interesting gives easy_to_see perfectoid_space zebra proved H%5EA"
CURRENT = (sys.executable, "-m", "kg")
# A path, and the text to post to it, if any.
Ask = tuple[str, str]


@contextmanager
def served(command: Sequence[str], folder: Path) -> Iterator[tuple[str, psutil.Process]]:
    with subprocess.Popen([*command, "serve", folder, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1].rstrip("/"), psutil.Process(server.pid)
        finally:
            server.terminate()


def asks(graphs: Sequence[kg.Graph]) -> dict[str, list[Ask]]:
    """Of the concepts and the documents that both graphs have."""
    chance, base = random.Random(0), graphs[0].iris.base

    def some(items: set[str]) -> list[str]:
        return chance.sample(sorted(items), min(SAMPLED, len(items)))

    shared = set.intersection(*({term.iri for term in graph.terms()} for graph in graphs))
    terms = {term.iri: term for term in graphs[0].terms() if term.iri in shared}
    names = [iri.removeprefix(base) for iri in some({iri for iri, term in terms.items() if term.key})]
    labels = [terms[base + name].label for name in names]
    commonest = sorted(terms, key=lambda iri: -terms[iri].documents)[:20]
    documents = set.intersection(*({row["document"] for row in graph.ask("internal/documents")} for graph in graphs))
    typed = [urlencode({"q": name.replace("_", " ")[: chance.randint(1, len(name))]}) for name in names]
    sentences = [row["text"] for row in graphs[1].ask("internal/sentences")]
    paths = {
        "a key term": [f"/concept/{name}" for name in names],
        "the commonest concepts": [f"/concept/{iri.removeprefix(base)}" for iri in commonest],
        "a term's uses": [f"/uses/{name}" for name in names],
        "a document": [f"/document?{urlencode({'id': iri})}" for iri in some(documents)],
        "suggestions": [f"/suggest?{words}" for words in typed],
        "the search page": [f"/search?{words}" for words in typed],
        "an absent phrase": [f"/concept/{phrase}" for phrase in ABSENT.split()],
        "the overview": ["/"] * REPEATS,
        "the lists": ["/concepts", "/concepts?order=alphabetical", "/documents", "/communities", "/flagged"] * 10,
        "gaps in the nLab": ["/missing-from-nlab"] * REPEATS,
        "a shipped query": [f"/query?name=neighbours&{urlencode({'bind.term': label})}" for label in labels],
        "the evaluation": ["/evaluation"] * REPEATS,
    }
    texts = [" ".join(sentences[at : at + 6]) for at in chance.sample(range(len(sentences)), SAMPLED)]
    return {kind: [(path, "") for path in own] for kind, own in paths.items()} | {
        "a pasted abstract": [("/paste", text) for text in texts]
    }


def cpu_seconds(server: psutil.Process) -> float:
    """Linux counts each thread's time in nanoseconds here, and only in hundredths of a second elsewhere."""
    tasks = (task for each in (server, *server.children()) for task in Path(f"/proc/{each.pid}/task").iterdir())
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def spent(http: httpx.Client, server: tuple[str, psutil.Process], ask: Ask) -> float:
    """The server's CPU time for one request, in milliseconds."""
    (address, process), (path, text) = server, ask
    start = cpu_seconds(process)
    answer = http.post(address + path, data={"text": text}) if text else http.get(address + path)
    assert answer.status_code in (200, 303, 404), path
    return max(cpu_seconds(process) - start, 0) * 1000


def compare(commands: Sequence[Sequence[str]], folders: Sequence[Path]) -> bool:
    holds = True
    with ExitStack() as stack, httpx.Client(timeout=60, trust_env=False, headers={"Accept": "text/html"}) as http:
        servers = [stack.enter_context(served(*pair)) for pair in zip(commands, folders, strict=True)]
        print(f"\n{folders[1].name + ', CPU ms':26}{'earlier':>9}{'now':>8}{'ratio':>8}")
        for kind, own in asks([kg.open(folder) for folder in folders]).items():
            # The first also loads templates and models.
            _, *pairs = ([spent(http, server, ask) for server in servers] for ask in own)
            times = [statistics.mean(side) for side in zip(*pairs, strict=True)]
            holds &= times[1] <= MOST_SLOWDOWN * times[0]
            print(f"{kind:26}{times[0]:9.1f}{times[1]:8.1f}{times[1] / times[0]:8.2f}", flush=True)
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("earlier", help="the executable to compare with")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the graphs here, and use those already there")
    options, holds = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as scratch:
        commands = (options.earlier,), CURRENT
        for name, source in (("tac", "tac"), ("book", data_folder() / "leinster")):
            folders = [(options.keep or Path(scratch)) / f"{name}{ending}" for ending in ("-earlier", "")]
            for command, folder in zip(commands, folders, strict=True):
                if not folder.exists():
                    subprocess.run([*command, "build", source, "-o", folder], check=True, capture_output=True)
            holds &= compare(commands, folders)
    sys.exit(0 if holds else "A floor was missed.")


if __name__ == "__main__":
    main()
