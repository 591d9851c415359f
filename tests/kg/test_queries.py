import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal

import kg
from kg.model.vocabulary import Iris, is_iri
from kg.store.sparql import FOLDER, catalogue

EXAMPLES = {"term": "monad", "document": "sample-01", "author": "author a"}
OWN = [
    *("author-concepts", "broader", "communities", "definitions", "duals", "flagged-terms", "linked-terms"),
    *("narrower", "neighbours", "prerequisites", "similar-papers", "top-concepts", "uses", "variants"),
    *("widespread-concepts", "wikidata-links", "authors", "timeline", "equivalences", "reading-order"),
    *("topic-concepts", "topic-papers"),
]


def labels(result):
    return [row["label"] for row in result]


def rounded(values):
    return tuple(round(float(v), 5) if v is not None and not isinstance(v, str) else v and str(v) for v in values)


@pytest.fixture(scope="module")
def in_rdflib(sample_graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("rdflib") / "graph.nt"
    sample_graph.export(path)
    return rdflib.Graph().parse(path)


@pytest.mark.parametrize("name", OWN)
def test_a_shipped_query_answers_as_it_does_in_rdflib(sample_graph, in_rdflib, name):
    bind = {variable: value for variable, value in EXAMPLES.items() if variable in catalogue()[name].parameters}
    ours = [rounded(row.values()) for row in sample_graph.query(name, bind)]
    answer = in_rdflib.query(sample_graph.prepare(name, bind))
    assert ours
    assert ours == [rounded(node if node is None else node.toPython() for node in row) for row in answer]


def test_every_query_file_starts_with_its_description():
    files = list(FOLDER.rglob("*.rq"))
    assert len(files) > 30
    assert [file.name for file in files if not file.read_text(encoding="utf-8").startswith("# ")] == []


def test_a_term_is_bound_in_any_spelling(sample_graph):
    uses = list(sample_graph.query("uses", term="Kan extension"))
    assert uses
    assert uses == list(sample_graph.query("uses", term="kan Extensions"))
    assert all("kan extension" in row["sentence"].lower() for row in uses)


def test_what_must_be_known_first(sample_graph):
    assert {"endofunctor", "natural transformation"} <= set(labels(sample_graph.query("prerequisites", term="monad")))


def test_missing_from_nlab_has_no_linked_concept(sample_graph):
    missing = set(labels(sample_graph.query("missing-from-nlab", minDocuments=1)))
    assert missing
    assert missing.isdisjoint(term.label for term in sample_graph.terms() if term.nlab)


def test_queries_filter_by_connectivity(sample_graph):
    middle = sorted(term.connectivity for term in sample_graph.terms() if term.nlab)[40]
    expected = {term.label for term in sample_graph.terms(min_connectivity=middle) if term.nlab or term.wikidata}
    assert set(labels(sample_graph.query("linked-terms", minConnectivity=middle))) == expected


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT ?c { ?c skos:prefLabel ?label }",
        "# a { in a comment\nSELECT ?c (EXISTS { ?c ?p '}' } AS ?odd) WHERE { ?c skos:prefLabel ?label }",
        "CONSTRUCT { ?c rdfs:label ?label } WHERE { ?c skos:prefLabel ?label }",
    ],
)
def test_an_undeclared_variable_can_be_bound(sample_graph, sparql):
    assert [row[0].value for row in sample_graph.query(sparql, label="monad").rows] == [
        sample_graph.entry("monad").term.iri
    ]


@given(st.text(st.sampled_from("\"'{}<>\\#?. \nUNIONé") | st.characters(codec="utf-8")))
def test_bound_text_stays_text(sample_graph, text):
    assert list(sample_graph.query("SELECT ?x {}", x=Literal(text))) == [{"x": text}]


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_key_has_an_iri_of_its_own(key):
    names = Iris.under("https://example.org/kg")
    assert is_iri(names.term(key))
    assert names.key(names.term(key)) == key


@pytest.mark.parametrize(
    ("query", "bind", "message"),
    [
        ("SELECT ?x WHERE { ?x", {}, "not valid SPARQL"),
        ("DELETE WHERE { ?s ?p ?o }", {}, "runs no updates"),
        ("neighbors", {}, "neighbours"),
        ("uses", {}, "--bind term="),
        ("uses", {"term": "monad", "colour": "red"}, "no variable 'colour'"),
        ("uses", {"term": '" } UNION { ?s ?p ?o'}, "no term"),
        ("linked-terms", {"minConnectivity": "high"}, "must be a number from 0 to 1"),
        ("similar-papers", {"document": "no such paper"}, "No documents match"),
    ],
)
def test_a_bad_query_names_its_fault(sample_graph, query, bind, message):
    with pytest.raises(kg.MathkgError, match=message):
        sample_graph.query(query, bind)
