"""Wall time and peak memory: against the plain stack, as the corpus grows, and for each command.

    MATHKG_DATA=… python -m benchmarks.speed [tac] [arxiv] [growth] [commands]

Every figure is of a new process with no cache, start-up included. `tac` and `arxiv` need en_core_web_sm.
"""

import gzip
import json
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from kg.exports.formats import FORMATS
from kg.sources import read
from kg.sources.datafolder import data_folder

DATA = data_folder().resolve()
BUILD = "import json, sys, kg; print(json.dumps(kg.build(sys.argv[2:], sys.argv[1]).summary.seconds))"
MATHKG = (sys.executable, "-m", "kg")
SAMPLING_SECONDS = 0.1
QUICK_COMMANDS = (
    "terms",
    "terms --format json",
    "show functor",
    "query neighbours --bind term=functor",
    "evaluate",
    "validate",
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s {self.megabytes:6.0f} MB"


def measure(*command: object) -> Cost:
    """Memory is the peak of the resident sizes of the process and all its children, added up."""
    with tempfile.TemporaryFile("w+") as output:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                root = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in [root, *root.children(recursive=True)]))
                process.wait(SAMPLING_SECONDS)
        seconds = time.perf_counter() - start
        output.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{output.read()}")
        return Cost(seconds, peak / 1e6, output.read())


def build(title: str, graph: Path, *sources: Path) -> Cost:
    cost = measure(sys.executable, "-c", BUILD, graph, *sources)
    stages = json.loads(cost.output.splitlines()[-1])
    print(f"  {title:<22}{cost}   " + ", ".join(f"{stage} {seconds:.1f}" for stage, seconds in stages.items()))
    return cost


def race(corpus: Path, scratch: Path) -> None:
    plain = measure(sys.executable, "-m", "benchmarks.judges.plain_stack", corpus, scratch / "plain.nt")
    print(f"  {'plain stack':<22}{plain}")
    ours = build("mathkg", scratch / corpus.stem, corpus)
    print(f"  {plain.seconds / ours.seconds:.1f} times as fast")


def tac(scratch: Path) -> None:
    race(DATA / "tac" / "corpus.jsonl", scratch)


def arxiv(scratch: Path) -> None:
    with gzip.open(DATA / "arxiv-definitions" / "definitions-CT-all.txt.gz", "rt", encoding="utf-8") as lines:
        records = [json.dumps({"id": str(number), "text": line.strip()}) for number, line in enumerate(lines)]
    (scratch / "arxiv.jsonl").write_text("\n".join(records) + "\n", encoding="utf-8")
    race(scratch / "arxiv.jsonl", scratch)


def words_in(*sources: Path) -> int:
    return sum(len(document.body.split()) for document in read(sources, data=DATA, on_problem=lambda problem: None))


def growth(scratch: Path) -> None:
    """Every tenth chapter of the Stacks project by size, all of it, and all again after editing 1% of its sections."""
    with tarfile.open(DATA / "stacks.tar.xz") as archive:
        archive.extractall(scratch / "source", filter="data")
    chapters = sorted((scratch / "source").rglob("*.tex"), key=lambda path: (path.stat().st_size, path))
    costs = {}
    for title, sources in {"tenth": chapters[4::10], "stacks": [scratch / "source"]}.items():
        cost, words = build(title, scratch / title, *sources), words_in(*sources)
        costs[title] = cost.seconds, cost.seconds / words * 1e6
        print(f"  {'':<22}{words:,} words, {costs[title][1]:.1f} s a million")
    print(f"  time per word changes by {costs['stacks'][1] / costs['tenth'][1] - 1:+.0%}")
    sections = 0
    for chapter in chapters:
        first, *rest = chapter.read_text(encoding="utf-8").split("\\section{")
        edited = [part + "\nA new remark.\n" * ((sections + n) % 100 == 0) for n, part in enumerate(rest[:-1])]
        chapter.write_text("\\section{".join([first, *edited, *rest[-1:]]), encoding="utf-8")
        sections += len(edited)
    again = build("1% of sections edited", scratch / "stacks", scratch / "source")
    print(f"  the rebuild takes {again.seconds / costs['stacks'][0]:.0%} of the fresh time")


def commands(scratch: Path) -> None:
    """On the sample, and on each graph that this run has built."""
    measure(*MATHKG, "build", "sample", "-o", scratch / "sample")
    graphs = [scratch / name for name in ("sample", "corpus", "stacks") if (scratch / name).exists()]
    print(f"  {'import spacy':<38}{seconds(sys.executable, '-c', 'import spacy'):8.2f}")
    print(f"  {'--help':<38}{seconds(*MATHKG, '--help'):8.2f}")
    print(f"  {'':<38}" + "".join(f"{graph.name:>8}" for graph in graphs))
    exports = [f"export -o {scratch / 'out'}{each.ending}" for name, each in FORMATS.items() if name != "conllu"]
    for command in [*QUICK_COMMANDS, *exports]:
        name, *arguments = command.split()
        times = "".join(f"{seconds(*MATHKG, name, graph, *arguments):8.2f}" for graph in graphs)
        print(f"  {command.replace(str(scratch), '…'):<38}{times}", flush=True)


def seconds(*command: object) -> float:
    """The median of up to five runs, as many as fit in two seconds."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


PARTS: dict[str, Callable[[Path], None]] = {"tac": tac, "arxiv": arxiv, "growth": growth, "commands": commands}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in sys.argv[1:] or PARTS:
            print(part, flush=True)
            PARTS[part](Path(folder))
