"""Are a name's senses kept apart, and its repeated definitions kept together?

    python -m benchmarks.judges.sensecheck GRAPH SENSES.toml

SENSES.toml gives each name a list of senses, and each sense the PlanetMath entries that use the name so. For two
entries of one sense, a concept of that name must occur in both; for two of different senses, each must have one and
share none.
"""

import sys
import tomllib
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from benchmarks.judges.graph_rows import rows
from benchmarks.judges.yardstick import key


def check(graph: str, path: str | Path) -> tuple[dict[str, float], list[str]]:
    named, used = defaultdict(set), defaultdict(set)
    for row in rows(graph, "SELECT ?c ?l { ?c a skos:Concept ; skos:prefLabel|skos:altLabel|skos:hiddenLabel ?l }"):
        named[key(row["l"])].add(row["c"])
    for row in rows(graph, "SELECT ?c ?d { ?c a skos:Concept ; mk:occursIn/dcterms:identifier ?d }"):
        used[row["d"].rpartition("/")[2]].add(row["c"])
    results: dict[str, list[bool]] = {"together": [], "apart": []}
    misses: list[str] = []
    for name, senses in tomllib.loads(Path(path).read_text(encoding="utf-8")).items():
        for (i, one), (j, other) in combinations([(i, entry) for i, sense in enumerate(senses) for entry in sense], 2):
            a, b = named[key(name)] & used[one], named[key(name)] & used[other]
            kind, right = ("together", bool(a & b)) if i == j else ("apart", bool(a and b and not a & b))
            results[kind].append(right)
            misses += [] if right else [f"{name}: {one} and {other} are not {kind}"]
    return {kind: sum(found) / len(found) for kind, found in results.items()}, misses


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    figures, misses = check(*sys.argv[1:])
    print(*misses, " ".join(f"{name}={value:.3f}" for name, value in figures.items()), sep="\n")
