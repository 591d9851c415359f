"""The figures of docs/drafts.md: planted faults found, findings on unaltered works, and time.

    python -m benchmarks.drafts [planted] [unaltered] [time] [--seeds 100 110] [--list]

The data is read from MATHKG_DATA. The verdicts on the unaltered works are in texts/findings.toml.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import kg
from benchmarks.planting import Book, Planted, plant
from kg.sources import read

BOOKS = {
    "leinster": Book(
        ("cfnt.tex", "adj.tex", "sets.tex", "rep.tex", "lims.tex", "arl.tex"),
        *("defn", "lemma", "demph"),
        ("category", "functor", "natural transformation", "adjunction", "presheaf", "cone"),
    ),
    "poly": Book(
        ("P1-Polynomials.tex", "P2-Comonoids.tex"),
        *("definition", "proposition", "emph"),
        ("polynomial", "lens", "comonoid", "retrofunctor", "dynamical system", "category"),
    ),
}
OTHERS = ("blueprint", "knowledge-paper", "jupyter-book", "obsidian")
EACH = 4  # faults of each kind in one copy of a book
VERDICTS = Path(__file__).parent / "texts" / "findings.toml"


def unpacked(name: str, data: Path, folder: Path) -> Path:
    if (data / name).is_dir():
        return Path(shutil.copytree(data / name, folder / name, copy_function=shutil.copyfile))
    shutil.unpack_archive(data / "real" / f"{name}.tar.xz", folder / name, filter="data")
    return folder / name


def missed(name: str, data: Path, seed: int) -> tuple[list[Planted], list[Planted]]:
    """The faults that were planted, and those with no finding of their kind at their very line."""
    with tempfile.TemporaryDirectory() as folder:
        book = unpacked(name, data, Path(folder))
        planted = plant(BOOKS[name], book, seed, EACH)
        found = {(each.kind, Path(each.file).name, each.line) for each in kg.check(book)}
    return planted, [each for each in planted if each[:3] not in found]


def report_planted(data: Path, seeds: Iterable[int], listing: bool) -> None:
    for name in BOOKS:
        planted, lost = Counter[str](), Counter[str]()
        for seed in seeds:
            every, misses = missed(name, data, seed)
            planted.update(each.kind for each in every)
            lost.update(each.kind for each in misses)
            for each in misses if listing else ():
                print(f"  missed, seed {seed}: {each.file}:{each.line}: {each.kind}: {each.text[:200]}")
        kinds = ", ".join(f"{kind} {times - lost[kind]}/{times}" for kind, times in sorted(planted.items()))
        print(f"{name}: {1 - lost.total() / planted.total():.1%} of {planted.total()} planted faults found: {kinds}")


def judged(name: str, data: Path) -> tuple[dict[str, list[str]], int]:
    """A work's findings by verdict, and its words."""
    verdicts = tomllib.loads(VERDICTS.read_text(encoding="utf-8"))[name]
    with tempfile.TemporaryDirectory() as folder:
        work = unpacked(name, data, Path(folder))
        findings = [f"{each.kind}: {each.term}" for each in kg.check(work)]
        words = sum(len(each.body.split()) for each in read([work], data=data, on_problem=lambda problem: None))
    by_verdict = {
        verdict: [each for each in findings if each in verdicts[verdict]] for verdict in ("wanted", "unwanted")
    }
    return by_verdict | {
        "unjudged": [each for each in findings if not any(each in own for own in by_verdict.values())]
    }, words


def report_unaltered(data: Path, listing: bool) -> None:
    for name in (*BOOKS, *OTHERS):
        findings, words = judged(name, data)
        wanted, total = len(findings["wanted"]), sum(map(len, findings.values()))
        print(
            f"{name}: {wanted} of {total} findings wanted, {len(findings['unjudged'])} unjudged;"
            f" {(total - wanted) / words * 10_000:.1f} others for each 10,000 of its {words:,} words"
        )
        for verdict in ("unwanted", "unjudged") if listing else ():
            print(*(f"  {verdict}: {each}\n" for each in findings[verdict]), sep="", end="")


def report_time(data: Path) -> None:
    def seconds(*arguments: object) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-m", "kg", *map(str, arguments)], capture_output=True, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    with tempfile.TemporaryDirectory() as folder:
        print(f"building TAC: {seconds('build', 'tac', '-o', Path(folder, 'graph')):.1f} s of CPU")
        for name in ("knowledge-paper", "blueprint", *BOOKS):
            print(f"checking {name}: {seconds('check', unpacked(name, data, Path(folder))):.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["planted", "unaltered", "time"], metavar="PART")
    parser.add_argument("--seeds", nargs=2, type=int, default=(100, 110), metavar="N", help="from, and up to")
    parser.add_argument("--list", action="store_true", help="list the misses, and the findings that are not wanted")
    arguments, data = parser.parse_args(), Path(os.environ["MATHKG_DATA"])
    if "planted" in arguments.parts:
        report_planted(data, range(*arguments.seeds), arguments.list)
    if "unaltered" in arguments.parts:
        report_unaltered(data, arguments.list)
    if "time" in arguments.parts:
        report_time(data)


if __name__ == "__main__":
    main()
