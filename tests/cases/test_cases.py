"""Builds each small case of the TOML files in this folder, and checks its graph.

A case has `sources` (paths in the folder that is named like its file) or `texts` (one document each), and any of:

    text_has, text_lacks     substrings of some sentence, or of none
    graph_lacks              substrings of no triple
    terms_has, terms_lacks   names that are, or are not, a concept's
    defines, undefined       names whose concept has, or lacks, a skos:definition
    documents                their number
    same, distinct           pairs of names: one concept, or two
    holds, fails             [name, property path, name]; `fails` also passes where a name is no concept
    pending                  true for a case that is known to fail
"""

import json
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest

import kg
from benchmarks.judges.yardstick import key

CASES = [
    pytest.param(
        case,
        table.with_suffix(""),
        id=f"{table.stem}-{name}",
        marks=[pytest.mark.xfail(reason="pending")] if case.pop("pending", False) else [],
    )
    for table in sorted(Path(__file__).parent.glob("*.toml"))
    for name, case in tomllib.loads(table.read_text(encoding="utf-8")).items()
]


class Checks:
    """Each public method is a key of a case, and says whether one of its items holds."""

    def __init__(self, graph):
        self._graph = graph
        self._concepts = defaultdict(set)
        for concept, name in self._pairs("?a a skos:Concept ; skos:prefLabel|skos:altLabel|skos:hiddenLabel ?b"):
            self._concepts[key(name)].add(concept)

    def _pairs(self, pattern):
        return [(a.value, b.value) for a, b in self._graph.query(f"SELECT ?a ?b {{ {pattern} }}").rows]

    def _of(self, name):
        return self._concepts[key(name)]

    def text_has(self, words):
        return any(words in text for _, text in self._pairs("?a nif:anchorOf ?b"))

    def text_lacks(self, words):
        return not self.text_has(words)

    def graph_lacks(self, words):
        return not any(words in subject + value for subject, value in self._pairs("?a ?p ?b"))

    def terms_has(self, name):
        return bool(self._of(name))

    def terms_lacks(self, name):
        return not self._of(name)

    def defines(self, name):
        return any(concept in self._of(name) for concept, _ in self._pairs("?a skos:definition ?b"))

    def undefined(self, name):
        return not self.defines(name)

    def documents(self, count):
        return len(self._graph.query("SELECT ?d { ?d a mk:Document }")) == count

    def same(self, names):
        return bool(self._of(names[0]) & self._of(names[1]))

    def distinct(self, names):
        return all(map(self._of, names)) and not self.same(names)

    def holds(self, claim):
        first, path, second = claim
        return any(a in self._of(first) and b in self._of(second) for a, b in self._pairs(f"?a {path} ?b"))

    def fails(self, claim):
        return not self.holds(claim)


@pytest.mark.parametrize(("case", "folder"), CASES)
def test_the_case_holds(case, folder, tmp_path):
    sources = [folder / source for source in case.get("sources", [])]
    if "texts" in case:
        sources.append(tmp_path / "texts.jsonl")
        lines = (json.dumps({"id": f"d{number}", "text": text}) + "\n" for number, text in enumerate(case["texts"]))
        sources[-1].write_text("".join(lines))
    checks = Checks(kg.build(sources, tmp_path / "graph"))
    expected = [
        (name, item)
        for name, items in case.items()
        if name not in ("sources", "texts")
        for item in (items if isinstance(items, list) else [items])
    ]
    assert expected
    assert [(name, item) for name, item in expected if not getattr(checks, name)(item)] == []
