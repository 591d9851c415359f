"""Oxigraph and Virtuoso answer as the embedded store does."""

import pytest

import kg
from kg.store.sparql import catalogue

MOST = "SELECT ?node {{ ?node {path} ?other }} GROUP BY ?node ORDER BY DESC(COUNT(*)) ?node LIMIT 1"


def rounded(values):
    """Virtuoso gives six digits."""
    return [pytest.approx(value, rel=1e-5) if isinstance(value, float) else value for value in values]


def questions(graph):
    """Each shipped query, for the arguments that give the longest answers, and with each option changed."""

    def most(*paths):
        return [row["node"] for path in paths for row in graph.query(MOST.format(path=path))]

    arguments = {
        "term": most("^mk:mentions", "mk:requires+", "skos:broader+", "^skos:broader", "mk:has", "mk:notBroader"),
        "other": most("^skos:broader", "^mk:has", "^mk:notBroader", "^skos:broader+"),
        "document": most("^mk:occursIn"),
        "block": ["Corollary 2.4"],
        "author": ["A", "É"],
        "minConnectivity": [0.6],
        "minDocuments": [1],
        "reference": ["author", "nlab", ["author", "nlab"]],
        "minLists": [2],
        "tier": ["key"],
        "filtered": [1],
    }
    for name, query in catalogue().items():
        if name == "ranking-scores":  # It has a test of its own.
            continue
        needed = {variable: arguments[variable][0] for variable, default in query.parameters.items() if not default}
        yield name, needed
        for variable in query.parameters:
            yield from ((name, needed | {variable: value}) for value in arguments.get(variable, ()))


@pytest.mark.parametrize("corpus", ["sample_graph", "tac_graph"])
def test_every_shipped_query_and_the_evaluation(corpus, triplestore, request):
    here = request.getfixturevalue(corpus)
    loaded = here.load(triplestore.url)
    assert triplestore.sizes()[loaded.graph] == loaded.triples > len(here.embedded.oxigraph)
    there = kg.open(triplestore.url)
    for name, bind in questions(here):
        ours, theirs = here.query(name, bind), there.query(name, bind)
        assert list(theirs.variables) == list(ours.variables)
        assert [list(row.values()) for row in theirs] == [rounded(row.values()) for row in ours], (name, bind)
    assert here.evaluate()
    assert [list(score) for score in there.evaluate()] == [rounded(score) for score in here.evaluate()]
    if corpus == "sample_graph":
        assert there.terms("all") == here.terms("all")


def test_the_queries_on_structure(book_graph, triplestore):
    book_graph.load(triplestore.url)
    there = kg.open(triplestore.url)
    for name, bind in [("contents", {}), ("contents", {"work": "sheaves"}), ("depends-on", {"block": "Theorem 2.2"})]:
        assert list(there.query(name, bind)) == list(book_graph.query(name, bind)) != []


def test_a_graph_of_format_1_says_what_it_lacks(format_1_graph, triplestore):
    format_1_graph.load(triplestore.url)
    assert "A rebuild" in kg.open(triplestore.url).query("contents").notice


def test_ranking_scores_are_right_or_refused(sample_graph, oxigraph, virtuoso):
    for store in (oxigraph, virtuoso):
        sample_graph.load(store.url)
    assert list(kg.open(oxigraph.url).query("ranking-scores", k=7)) == list(sample_graph.query("ranking-scores", k=7))
    with pytest.raises(kg.MathkgError, match=r"not for Virtuoso.*mathkg evaluate"):
        kg.open(virtuoso.url).query("ranking-scores")
