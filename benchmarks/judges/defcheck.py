"""Does a mention lead to the definition that its author meant?

    python -m benchmarks.judges.defcheck GRAPH LINKS.jsonl [--list]

LINKS.jsonl has the links that authors set in a wiki, as {"page", "words", "targets"}; GRAPH is built from the same
pages without their links. The graph's answer for a link is the page that defines (mk:definedIn) the concept of that
name which occurs in (mk:occursIn) the linking page. If several concepts of that name occur there, each counts for a
share. Links from a page to itself are not in the file.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks.judges.graph_rows import rows
from benchmarks.judges.yardstick import key, lines


def page(identifier: str) -> str:
    return Path(identifier.partition("#")[0]).name.removesuffix(".md")


def check(graph: str, links_file: str | Path) -> tuple[dict[str, float], list[str]]:
    named, used = defaultdict(set), defaultdict(set)
    for row in rows(graph, "SELECT ?c ?l { ?c a skos:Concept ; skos:prefLabel|skos:altLabel|skos:hiddenLabel ?l }"):
        named[key(row["l"])].add(row["c"])
    for row in rows(graph, "SELECT ?c ?d { ?c a skos:Concept ; mk:occursIn/dcterms:identifier ?d }"):
        used[page(row["d"])].add(row["c"])
    defined = {
        row["c"]: page(row["d"])
        for row in rows(graph, "SELECT ?c ?d { ?c mk:definedIn/mk:inDocument/dcterms:identifier ?d }")
    }
    links = [json.loads(line) for line in lines(links_file)]
    answered, right, misses = 0, 0.0, []
    for link in links:
        answers = [defined[c] for c in named[key(link["words"])] & used[link["page"]] if c in defined]
        share = sum(answer in link["targets"] for answer in answers) / max(len(answers), 1)
        answered, right = answered + bool(answers), right + share
        if share < 1:
            misses.append(
                f"{link['words']}\tin {link['page']}\twanted {link['targets'][0]}\tgot {' '.join(answers) or '-'}"
            )
    precision, recall = right / max(answered, 1), right / len(links)
    return {
        "links": len(links),
        "precision": precision,
        "recall": recall,
        "f1": 2 * right / (answered + len(links)),
    }, misses


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    figures, misses = check(sys.argv[1], sys.argv[2])
    print(
        *(misses if "--list" in sys.argv else []),
        " ".join(f"{name}={value:.5g}" for name, value in figures.items()),
        sep="\n",
    )
