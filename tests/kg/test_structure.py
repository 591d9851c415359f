"""A book's structure in its graph."""

import pytest

import kg
from kg.sources.diagrams import diagrams_in
from kg.store.sparql import catalogue


def rows(result, *names):
    return [tuple(row[name] for name in names) for row in result]


def test_the_graph_is_valid(book_graph):
    assert book_graph.validate() == []


def test_contents(book_graph):
    assert rows(book_graph.query("contents", work="SHEAVES"), "number", "title", "within") == [
        ("1", "Sites", None),
        ("1.1", "Sieves", "Sites"),
        ("2", "Sheaves", None),
        ("2.1", "Gluing", "Sheaves"),
        ("2.1.1", "Descent", "Gluing"),
    ]
    assert not book_graph.query("contents", work="topoi")


@pytest.mark.parametrize("given", ["main", "theorem 2.2", "2.2", "Gluing Lemma", "sites, Theorem 2.2"])
def test_what_a_theorem_depends_on(book_graph, given):
    assert rows(book_graph.query("depends-on", block=given), "label", "used") == [
        ("Remark 1.7", "cited"),
        ("Lemma 2.1", "cited"),
        ("Definition 1.1", "by a concept"),
        ("Definition 1.2", "by a concept"),
        ("Lemma 1.5", "through results"),
    ]


@pytest.mark.parametrize(("given", "message"), [("Lemma 9.9", "no theorem"), ("Proof", "3 blocks match")])
def test_a_block_that_cannot_be_told(book_graph, given, message):
    with pytest.raises(kg.MathkgError, match=message):
        book_graph.query("depends-on", block=given)


def test_references_and_pictures_have_their_places(book_graph):
    spots = book_graph.query(
        "SELECT * { ?s nif:anchorOf ?text ; mk:line ?line ; mk:spot ?spot . ?spot mk:characters ?at ; "
        "mk:picture|mk:target/mk:label ?to }"
    )
    found = {(row["line"], row["text"][slice(*map(int, row["at"].split(",")))], row["to"]) for row in spots}
    assert found >= {(8, "[picture]", r"\includegraphics{cone}"), (9, "(1.1)", "eq:square"), (23, "1.1", "sec:sieves")}


def test_an_equation_leads_to_its_diagram(book_graph):
    (row,) = book_graph.query(
        'SELECT * { ?e mk:label "eq:square" ; mk:characters ?at ; mk:startsAt/nif:anchorOf ?text }'
    )
    (diagram,) = diagrams_in(row["text"][slice(*map(int, row["at"].split(",")))])
    assert diagram.grid.rows == (("A", "B"),)


def test_lists_stay_lists(book_graph):
    items = book_graph.query("SELECT * { ?s mk:marker ?marker ; mk:listDepth ?depth ; mk:position ?at } ORDER BY ?at")
    assert rows(items, "marker", "depth") == [("1.", 1), ("•", 2), ("2.", 1)]


@pytest.mark.parametrize(
    ("term", "ending"),
    [
        ("covering sieve", r"for which (1.1) commutes. [(1.1) is $$\xymatrix{A \ar[r] & B}$$]"),
        ("placid functor", "(1) It is full. • Very. (2) It is faithful."),
        ("homotopic map", "explained below. [‘Locally' means on each open set of a cover.]"),
    ],
)
def test_a_definition_brings_along_what_it_leans_on(book_graph, term, ending):
    assert book_graph.entry(term).term.definition.endswith(ending)


def test_a_graph_of_format_1_answers_every_query_and_says_what_it_lacks(format_1_graph, book_graph):
    values = {"term": "monad", "other": "monad", "author": "A", "block": "Lemma 1"}
    values["document"] = next(iter(format_1_graph.query("SELECT ?d { ?d a mk:Document }")))["d"]
    for name, query in catalogue().items():
        answer = format_1_graph.query(name, {each: values[each] for each in query.parameters if each in values})
        assert ("A rebuild" in answer.notice) == bool(query.needs), name
    assert (format_1_graph.format, book_graph.format, book_graph.query("contents").notice) == (1, 2, "")
