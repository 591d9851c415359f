"""What a user is told when a phrase is absent, a query is empty, or it does not parse."""

import gzip
import json
import re

import pytest

import kg
from kg.querying.absence import absence
from kg.store.own_names import own_name

# Model-written.
TEXTS = [
    r"The square commutes for every monad. Then the triangle commutes. Both squares commute, and so on, etc.",
    r"A monad on $\mathcal{C}$ gives a functor $H^{A}$. So $H^A(f)$ is a monad, unlike $H^B$ or $\hbar^A$.",
    r"A Grothendieck-style monad has a \v{C}ech nerve, and $\operatorname{Lan} F$ is a functor.",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("absent")
    records = (
        {"id": f"d{n}", "text": text, "keywords": ["quantum logic"], "authors": ["A. Noether"]}
        for n, text in enumerate(TEXTS)
    )
    (folder / "texts.jsonl").write_text("\n".join(map(json.dumps, records)))
    kg.build(folder / "texts.jsonl", folder / "graph")
    return folder


@pytest.mark.parametrize(
    ("phrase", "said", "places"),
    [
        ("commutes", "It is in 2 sentences, and in 1 more as “commute”.", 2),
        ("commutes", "is a verb here", 2),
        ("H^A", "It is in 2 sentences, within formulas.", 2),
        ("$H ^ {A}$", "It is in 2 sentences, within formulas.", 2),
        ("Lan", "It is in 1 sentence, within formulas.", 1),
        ("Grothendieck", "It is in 1 sentence.", 1),
        ("etc", "It is in 1 sentence.", 1),
        ("ETCS", "It does not occur in the corpus.", 0),
        ("bar^A", "It does not occur in the corpus.", 0),
        ("quantum logics", "It is a keyword of 3 documents.", 0),
        ("Noether", "It names an author: A. Noether.", 0),
        ("ommut", "only within longer words, such as “commute”", 0),
        ("monads", "It is in the graph", 0),
    ],
)
def test_what_is_said_of_a_phrase_is_true(folder, phrase, said, places):
    graph = kg.open(folder / "graph")
    assert said in graph.why_absent(phrase)
    assert not re.search(r"probability|/VB|/NN", graph.why_absent(phrase))
    assert len(absence(graph, phrase).places) == places


def test_the_advice_adds_the_phrase(folder, tmp_path):
    row, heading = re.search(
        "the line “(.*?)” under the heading “(.*?)”", kg.open(folder / "graph").why_absent("commutes")
    ).groups()
    (tmp_path / "curation.csv").write_text(f"{heading}\n{row}\n")
    graph = kg.build(folder / "texts.jsonl", tmp_path)
    assert graph.entry("commutes").term.frequency == 3
    assert [found.text for found in graph.annotate("The square $S$ commutes.")][-1] == "commutes"


def test_a_rejected_candidate_keeps_its_score_apart(sample_graph):
    rejected = (
        gzip.decompress((sample_graph.embedded.edition.index / "rejected.tsv.gz").read_bytes()).decode().splitlines()
    )
    key, note = rejected[-1].split("\t")
    found = absence(sample_graph, key)
    assert (found.score, note in found.message) == (note, False)


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("scores", {"reference": "nLab"}, {"reference": "nlab"}),
        ("scores", {"reference": "author, nlab"}, {"reference": ["author", "nlab"]}),
        ("misses", {"extractor": "termhood (key)"}, {"extractor": "termhood", "tier": "key"}),
        ("neighbours", {"term": ":monad"}, {"term": "monad"}),
    ],
)
def test_values_may_be_written_as_answers_print_them(sample_graph, name, typed, meant):
    assert sample_graph.query(name, typed).rows == sample_graph.query(name, meant).rows != []


@pytest.mark.parametrize(
    ("name", "bind", "said"),
    [
        ("scores", {"reference": "author, nlba"}, "Choose from: author, nlab, nps, combined"),
        ("misses", {"extractor": "dygie (key)"}, "Choose from: termhood"),
        ("duals", {"minConnectivity": 50}, "a number from 0 to 1, not 50"),
        ("duals", {"minConnectivity": "-0.1"}, "a number from 0 to 1"),
        ("ranking-scores", {"k": 0}, "a whole number of at least 1"),
        ("misses", {"filtered": "yes"}, "a whole number from 0 to 1"),
    ],
)
def test_a_value_that_would_mislead_is_refused(sample_graph, name, bind, said):
    with pytest.raises(kg.MathkgError, match=said):
        sample_graph.query(name, bind)


@pytest.mark.parametrize(
    ("query", "bind", "said"),
    [
        ("prerequisites", {"term": "functor"}, "the corpus gives no general one of “functor”"),
        ("widespread-concepts", {"minDocuments": 500}, "With minDocuments 0 it gives"),
        ("misses", {"minLists": 9}, "With minLists 1 it gives"),
        ("counterexamples", {"term": "monad"}, "need not be all that is true"),
        ("SELECT * { :monads ?p ?o }", {}, ":monads is nowhere in the graph"),
    ],
)
def test_an_empty_answer_has_its_reason(sample_graph, query, bind, said):
    assert not sample_graph.query(query, bind)
    assert said in sample_graph.why_empty(query, bind)


def test_the_command_line_gives_the_same_reason(mathkg, sample_folder, sample_graph):
    done = mathkg("query", sample_folder, "prerequisites", "functor")
    assert done.stderr == f"No rows. {sample_graph.why_empty('prerequisites', term='functor')}\n"


def test_each_node_can_be_asked_for_by_its_short_name(sample_graph):
    nodes = [term.iri for term in sample_graph.terms() if not term.label.isascii()]
    nodes += [row["document"] for row in sample_graph.ask("internal/documents")][:2]
    assert len(nodes) > 3
    for iri in nodes:
        name = own_name(iri, sample_graph.iris.base)
        assert list(sample_graph.query(f"SELECT * {{ VALUES ?n {{ {name} }} }}")) == [{"n": iri}]
    assert not sample_graph.query("PREFIX : <urn:x:> ASK { :monad ?p ?o }")


@pytest.mark.parametrize(
    ("query", "said"),
    [
        (
            "SELECT * {\n ?a skos:prefLabel ?b\n ?a mk:score ?c }",
            "Line 2, “?a skos:prefLabel ?b”, needs a full stop after ?b.",
        ),
        ("SELECT * {\n ?a a skos:Concept\n skos:prefLabel ?b }", "needs a semicolon after skos:Concept"),
        ("SELECT * { :monad ?b ?c ?c ?d ?e . ?e ?f ?g ?g ?h ?i }", "Line 1, “SELECT * { :monad ?b"),
        ("SELECT * { ?a sko:prefLabel ?b }", "unknown prefix sko: in it. Did you mean skos:?"),
        ("SELECT ?a, ?b, ?c { ?a ?b ?c }", "a “,” too many"),
        ("SELEC ?a { ?a ?b ?c }", "SELEC where SELECT"),
        ("SELECT ?a { ?a ?b ?c", "lacks a closing “}”"),
        ("SELECT ?a { ?a ?b ?c FILTER (?a > 3 }", "lacks a closing “)”"),
        ("SELECT ?a { ?a ?b ?c . FILTER ?a > 3 }", "needs round brackets after FILTER"),
        ("SELECT ?a { ?a ?b }", "lacks its subject, property or value"),
        ('SELECT ?a { ?a ?b "x y }\nLIMIT 3', "never closes a quotation mark"),
        ("SELECT ?a { ?a ?b “x” }", "curly quotation marks"),
        ("SELECT ?a { ?a ?b monad }", "bare word monad"),
        ("SELECT ?a { ?a ?b ?c } ORDER ?a", "needs BY after ORDER"),
        ("SELECT ?a { ?a ?b ?c }\n§", "Line 2, “§”, cannot be read"),
    ],
)
def test_a_slip_is_named_with_its_line(sample_graph, query, said):
    with pytest.raises(kg.MathkgError, match=re.escape(said)):
        sample_graph.query(query)
