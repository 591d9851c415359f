"""A user's program, written from the manual of version 0.1. It must keep running: add to it, and change nothing."""

import json
import subprocess
import sys
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import networkx
from rdflib import SKOS

import kg
from extractors.identity import join_keys
from extractors.language import load
from extractors.protocol import Mention, Term
from extractors.tally import Tally
from extractors.text import Text
from kg.fetch import Addresses, fetch
from kg.web.server import Limits, serving

FIELDS = "iri label variants score key key_score flagged connectivity frequency documents nlab wikidata definition"


class Pairs:
    name = "pairs"
    description = "An adjective and a noun, in at least two documents."
    settings = ""
    needs_parse = False
    informed_by = frozenset()

    def find(self, analysis):
        tokens = analysis.tokens
        for sentence in tokens.sentences:
            for at in sentence[1:]:
                if tokens.tags[at - 1] == "JJ" and tokens.tags[at] in ("NN", "NNS"):
                    start, end = tokens.span(at - 1, at + 1)
                    yield Mention(join_keys(tokens.keys[at - 1 : at + 1]), analysis.text.content[start:end], start, end)

    def select(self, tally):
        assert isinstance(tally, Tally)
        counts = zip(tally.keys, tally.documents.tolist(), strict=True)
        return [Term(key, 1 - 1 / count, f"in {count} documents") for key, count in counts if count >= 2]


def mathkg(*arguments):
    return subprocess.run([sys.executable, "-m", "kg", *arguments], capture_output=True, text=True, check=True).stdout


with open("curation.csv", "w", encoding="utf-8") as out:  # noqa: PTH123
    out.write("term,decision,value,note\nfunctor,relabel,Functor,\nmonoid,unlink,wikidata,\n")
stages = []
graph = kg.build(
    "sample",
    "graph",
    extractors=["termhood", Pairs()],
    curation="curation.csv",
    base="https://example.org/kg/",
    jobs=1,
    on_progress=lambda stage, documents: stages.append(stage),
)
assert stages and graph.summary.counts.concepts > 300 and not graph.summary.left_out

graph = kg.open("graph")
assert all(hasattr(graph.terms("key")[0], field) for field in [*FIELDS.split(), "reason", "flag"])
assert all(term.key for term in graph.terms("key"))
assert "monoidal category" in [term.label for term in graph.terms(extractor="pairs", min_connectivity=0.1)]
entry = graph.entry("monads")
assert entry.term.iri == "https://example.org/kg/monad" and entry.term.nlab.endswith("/monad")
assert "endofunctor" in entry.term.definition and "idempotent monad" in [kind.label for kind in entry.narrower]
assert graph.entry("functor").term.label == "Functor" and graph.entry("monoid").term.wikidata is None
assert "not occur" in graph.why_absent("flurble")
assert all(row["label"] and row["strength"] >= 0 for row in graph.query("neighbours", term="monad"))
assert graph.query('ASK { ?c a skos:Concept ; skos:prefLabel "monad"@en ; mk:definedIn/mk:inDocument ?d }').boolean
assert graph.query("SELECT ?t { ?s mk:mentions/mk:occursIn ?d ; mk:position 0 ; nif:anchorOf ?t } LIMIT 1").rows
assert {(score.extractor, score.reference) for score in graph.evaluate() if score.f1} >= {("pairs", "author")}
assert list(graph.to_rdflib().subject_objects(SKOS.broader))
assert networkx.pagerank(graph.to_networkx(min_connectivity=0.3))
for name in ("graph.ttl", "graph.nt", "graph.jsonld", "graph.graphml", "graph.sssom.tsv"):
    graph.export(name)
try:
    graph.entry("flurble")
except kg.MathkgError as error:
    assert "\n" not in str(error)
else:
    raise AssertionError("no error")

with serving(graph, limits=Limits(seconds=10)) as address:
    url = f"{address}/sparql?{urlencode({'query': 'ASK { ?c a skos:Concept }'})}"
    assert json.load(build_opener(ProxyHandler({})).open(url))["boolean"]
    assert kg.open(f"{address}/sparql").entry("monad").term == entry.term

assert set(FIELDS.split()) <= json.loads(mathkg("terms", "graph", "--format", "json"))[0].keys()
assert "Kleisli" in mathkg("query", "graph", "neighbours", "monad", "--format", "csv") + mathkg(
    "show", "graph", "monad"
)
assert load().tag([Text("A monad is a monoid.")])[0][0].tags[1] == "NN"
assert callable(fetch) and Addresses(contact="me@example.org").contact
