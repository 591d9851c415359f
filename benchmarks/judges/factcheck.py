"""Check a graph's mathematical claims against a database of proofs and counterexamples.

    python -m benchmarks.judges.factcheck GRAPH FACTS.json [--list]

A claim is "every A is a B" (a path of skos:broader), "every A has B" (mk:has, inherited from broader concepts), or
"X is an A" (mk:instanceOf, with the concepts above A). Only claims whose names the database knows are judged: true if
its rules prove them, false if one of its examples refutes them. A claim that the name itself shows (a compact Hausdorff
space is a compact space) is left out. `possible` is the number of true claims between the graph's concepts.
"""

import json
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from benchmarks.judges.graph_rows import rows
from benchmarks.judges.yardstick import key

Key = tuple[str, ...]
Traits = frozenset[tuple[str, bool]]

LABELS = "?a skos:prefLabel ?x . ?b skos:prefLabel ?y"
CLAIMS = {
    "is": f"SELECT DISTINCT ?x ?y {{ ?a skos:broader+ ?b . {LABELS} }}",
    "has": f"SELECT DISTINCT ?x ?y {{ ?a skos:broader*/mk:has ?b . {LABELS} }}",
    "example": f"SELECT DISTINCT ?x ?y {{ ?a mk:instanceOf/skos:broader* ?b . {LABELS} }}",
}


class Database:
    def __init__(self, path: str | Path) -> None:
        facts = json.loads(Path(path).read_text(encoding="utf-8"))
        self.heads = sorted(map(key, facts["heads"]), key=len, reverse=True)
        self.names = {
            kind: {key(name): id for name, id in facts[kind].items()} for kind in ("adjectives", "nouns", "parts")
        }
        # "If all of these, then that" is the clause: not one of these, or that.
        self.clauses = [
            [*((p, not v) for p, v in given.items()), then] for given, thens in facts["rules"] for then in thens.items()
        ]
        self.follows = cache(self._follows)
        known = [(names, self.follows(frozenset(traits.items()))) for names, traits in facts["examples"]]
        self.examples = [traits for _, traits in known]
        self.named = {key(name): traits for names, traits in known for name in names}

    def _follows(self, traits: Traits) -> Traits:
        known, size = dict(traits), -1
        while size < len(known):
            size = len(known)
            for clause in self.clauses:
                left = [(p, v) for p, v in clause if known.get(p, v) == v]
                if len(left) == 1:
                    known.setdefault(*left[0])
        return frozenset(known.items())

    def kind(self, words: Key) -> Traits | None:
        """The properties that a name spells out: adjectives, a head noun, and perhaps "with" a part."""
        found = []
        if "with" in words:
            at = words.index("with")
            words, found = words[:at], [self.names["parts"].get(words[at + 1 :])]
        for noun in sorted([*self.names["nouns"], *self.heads], key=len, reverse=True):
            if words[-len(noun) :] == noun:
                words, found = (
                    words[: -len(noun)],
                    found + ([self.names["nouns"][noun]] if noun in self.names["nouns"] else []),
                )
                break
        else:
            return None
        while words:
            n = next((n for n in range(len(words), 0, -1) if words[:n] in self.names["adjectives"]), 0)
            if not n:
                return None
            words, found = words[n:], [*found, self.names["adjectives"][words[:n]]]
        return frozenset((p, True) for p in found if p) if found and None not in found else None

    def judge(self, relation: str, x: str, y: str) -> bool | None:
        part = self.names["parts"].get(key(y))
        claimed = (part and frozenset([(part, True)])) if relation == "has" else self.kind(key(y))
        given = self.named.get(key(x)) if relation == "example" else self.kind(key(x))
        if not claimed or not given or (relation != "example" and claimed <= given):
            return None
        if claimed <= self.follows(given):
            return True
        cases = [given] if relation == "example" else [e for e in self.examples if given <= e]
        return False if any((p, False) in case for case in cases for p, _ in claimed) else None


def check(graph: str, database: Database) -> tuple[dict[str, int], list[str]]:
    labels = [row["l"] for row in rows(graph, "SELECT DISTINCT ?l { ?c a skos:Concept ; skos:prefLabel ?l }")]
    known = [
        x for x in labels if database.kind(key(x)) or key(x) in database.named or key(x) in database.names["parts"]
    ]
    judged = {
        (r, row["x"], row["y"]): database.judge(r, row["x"], row["y"])
        for r, query in CLAIMS.items()
        for row in rows(graph, query)
    }
    figures = {
        "true": sum(verdict is True for verdict in judged.values()),
        "false": sum(verdict is False for verdict in judged.values()),
        "possible": sum(database.judge(r, x, y) is True for r in CLAIMS for x in known for y in known),
    }
    return figures, sorted(f"{verdict}\t{x} [{r}] {y}" for (r, x, y), verdict in judged.items() if verdict is not None)


def summary(figures: dict[str, int]) -> str:
    precision = figures["true"] / max(figures["true"] + figures["false"], 1)
    return " ".join(f"{name}={value}" for name, value in figures.items()) + f" precision={precision:.3f}"


def main(arguments: Iterable[str]) -> None:
    graph, facts, *options = arguments
    figures, claims = check(graph, Database(facts))
    print(*(claims if "--list" in options else []), summary(figures), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
