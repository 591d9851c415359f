"""Time, memory and disk: against the plain stack, for the Stacks project and its update, and for each command.

    MATHKG_DATA=… python -m benchmarks.speed [tac] [arxiv] [stacks] [statements] [commands]

Every figure is of a new process with no cache, start-up included. `tac` and `arxiv` need en_core_web_sm.
"""

import compileall
import gzip
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from operator import sub
from pathlib import Path
from typing import NamedTuple

import psutil

import extractors
import kg
from kg.exports.formats import FORMATS
from kg.sources.datafolder import data_folder

DATA = data_folder().resolve()
# Each prints the seconds of its stages, and the CPU time of its own process.
_REPORT = "import json, sys, time, kg; print(json.dumps([kg.{}.summary.seconds, time.process_time()]))"
BUILD, UPDATE = _REPORT.format("build(sys.argv[2:], sys.argv[1])"), _REPORT.format("update(sys.argv[1])")
IN_ONE_PROCESS = "import sys, kg; kg.build(sys.argv[2:], sys.argv[1], jobs=1)"
NO_STATEMENTS = "import extractors.sayings as sayings; sayings.find_statements = lambda *given: []; "
MATHKG = (sys.executable, "-m", "kg")
SAMPLING_SECONDS = 0.2
QUICK_COMMANDS = (
    "terms",
    "terms --format json",
    "show functor",
    "query neighbours --bind term=functor",
    "evaluate",
    "validate",
)


class Cost(NamedTuple):
    """`others` is the CPU time that the rest of the machine took meanwhile. Wall times need it to be small."""

    seconds: float
    cpu: float
    others: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s {self.cpu:7.1f} s of CPU {self.megabytes:6.0f} MB (others {self.others:.1f} s)"


def _cpu_seconds() -> tuple[float, float]:
    """Of our finished children, and of the whole machine."""
    own, machine = os.times(), psutil.cpu_times()
    return own.children_user + own.children_system, machine.user + machine.nice + machine.system - own.user - own.system


def measure(*command: object) -> Cost:
    """Memory is the peak of the resident sizes of the process and all its children, added up."""
    with tempfile.TemporaryFile("w+") as output:
        start, before, peak = time.perf_counter(), _cpu_seconds(), 0
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                root = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in [root, *root.children(recursive=True)]))
                process.wait(SAMPLING_SECONDS)
        seconds, (cpu, machine) = time.perf_counter() - start, map(sub, _cpu_seconds(), before)
        output.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{output.read()}")
        return Cost(seconds, cpu, max(machine - cpu, 0), peak / 1e6, output.read())


def prepare() -> None:
    """As pip and the `mathkg` command do."""
    for package in (extractors, kg):
        compileall.compile_dir(package.__path__[0], quiet=1)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def build(title: str, graph: Path, *sources: Path) -> Cost:
    """With no sources, it is an update."""
    cost = measure(sys.executable, "-c", BUILD if sources else UPDATE, graph, *sources)
    stages, own = json.loads(cost.output.splitlines()[-1])
    disk = sum(file.stat().st_size for file in graph.rglob("*") if file.is_file())
    print(f"  {title:<22}{cost}, {disk / 1e6:.0f} MB of disk, {1 - own / cost.cpu:.0%} of CPU in workers")
    print(f"  {'':<24}" + ", ".join(f"{stage} {seconds:.1f}" for stage, seconds in stages.items()), flush=True)
    return cost


def race(corpus: Path, scratch: Path, builds: int) -> None:
    """The plain stack has one thread, so its CPU time stands for its wall time, which other work can only lengthen."""
    plain = measure(sys.executable, "-m", "benchmarks.judges.plain_stack", corpus, scratch / "plain.nt")
    print(f"  {'plain stack':<22}{plain}", flush=True)
    ours = sorted(build("mathkg", scratch / f"{corpus.stem}{number or ''}", corpus) for number in range(builds))
    check = measure(*MATHKG, "validate", scratch / corpus.stem)
    print(f"  {'validate':<22}{check}: {check.seconds / ours[builds // 2].seconds:.2f} of the build", flush=True)
    print(f"  {min(plain.seconds, plain.cpu) / ours[builds // 2].seconds:.1f} times as fast")


def tac(scratch: Path) -> None:
    race(DATA / "tac" / "corpus.jsonl", scratch, builds=5)


def arxiv(scratch: Path) -> None:
    with gzip.open(DATA / "arxiv-definitions" / "definitions-CT-all.txt.gz", "rt", encoding="utf-8") as lines:
        records = [json.dumps({"id": str(number), "text": line.strip()}) for number, line in enumerate(lines)]
    (scratch / "arxiv.jsonl").write_text("\n".join(records) + "\n", encoding="utf-8")
    race(scratch / "arxiv.jsonl", scratch, builds=3)


def stacks_source(scratch: Path) -> Path:
    with tarfile.open(DATA / "stacks.tar.xz") as archive:
        archive.extractall(scratch / "source", filter="data")
    return scratch / "source"


def stacks(scratch: Path) -> None:
    """A build, and two updates after editing 1% of the sections: every hundredth, and then as many in a row."""
    source = stacks_source(scratch)
    fresh = build("fresh", scratch / "stacks", source)
    edits = {"every hundredth edited": range(0, 3_200, 100), "32 in a row edited": range(1_600, 1_632)}
    for title, sections in edits.items():
        _add_remarks(source, sections)
        again = build(title, scratch / "stacks")
        print(
            f"  {'':<24}{again.seconds / fresh.seconds:.0%} of the fresh time, {again.cpu / fresh.cpu:.0%} of its CPU"
        )


def _add_remarks(source: Path, sections: range) -> None:
    number = count()
    for chapter in sorted(source.rglob("*.tex")):
        first, *rest = chapter.read_text(encoding="utf-8").split("\\section{")
        edited = [part.replace("\n\n", "\n\nA new remark.\n\n", next(number) in sections) for part in rest]
        chapter.write_text("\\section{".join([first, *edited]), encoding="utf-8")


def statements(scratch: Path) -> None:
    """What reading statements, and all that follows from them, adds to a build's CPU time. The least of three runs."""
    chapters = sorted(stacks_source(scratch).rglob("*.tex"), key=lambda path: (path.stat().st_size, path))
    corpora = {"TAC": [DATA / "tac" / "corpus.jsonl"], "a tenth of Stacks": chapters[4::10]}
    for title, sources in corpora.items():

        def cpu(setup: str, sources: list[Path] = sources) -> float:
            return measure(sys.executable, "-c", setup + IN_ONE_PROCESS, tempfile.mkdtemp(dir=scratch), *sources).cpu

        reading, without = map(min, zip(*((cpu(""), cpu(NO_STATEMENTS)) for _ in range(3)), strict=True))
        print(f"  {title:<22}{reading:.2f} s against {without:.2f} s: {reading / without - 1:+.0%}", flush=True)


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


PARTS: dict[str, Callable[[Path], None]] = {
    "tac": tac,
    "arxiv": arxiv,
    "stacks": stacks,
    "statements": statements,
    "commands": commands,
}

if __name__ == "__main__":
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        for part in sys.argv[1:] or PARTS:
            print(part, flush=True)
            PARTS[part](Path(folder))
