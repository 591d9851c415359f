import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.knowledge.people import identify

PAPERS = [
    ("Zoe Roe, Jiří Novický", "2001", "A monad is a monoid.", ""),
    ("J. Novicky", "2003-05-02", "Every monad has a Kleisli category.", "monads"),
    ("Novický, J.", "2003", "Every topos has a subobject classifier.", "Monads; wobbly site"),
    ("Anna Novicky", "2002", "Every sheaf is a presheaf.", ""),
    ("Zoe Roe", "", "We study a monad on a topos.", ""),
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("people")
    fields = ("authors", "date", "text", "keywords")
    records = [{"id": f"d{number}", **dict(zip(fields, paper, strict=True))} for number, paper in enumerate(PAPERS)]
    (folder / "papers.json").write_text(json.dumps(records))
    return kg.build(folder / "papers.json", folder / "graph")


def table(result, *columns):
    return [tuple(row[column] for column in columns) for row in result]


@pytest.mark.parametrize(
    ("bylines", "count"),
    [
        ("J.R.B. Doe; J. R. B. Doe; JRB Doe; J. Doe; James Rex Bo Doe", 1),
        ("Jürgen Böhme; Juergen Boehme; J. Bohme", 1),
        ("F. W. Doe; F. William Doe; William Doe", 1),
        ("Tim Van der Doe; T. van der Doe; Sam Mac Roe; S. MacRoe", 2),
        ("Luis-Javier Roe-Doe; Luis J. Roe Doe", 1),
        ("Jane Doe; John Doe; J. Doe", 3),
        ("J. A. Doe; J. B. Doe; J. Doe", 3),
        ("Jane A. Doe; Jane B. Doe", 2),
        ("Daniel Doe; Daniela Doe", 2),
        ("Tamar Roe-Doe; T. Doe", 2),
        ("Jane Doe, J. Doe", 2),
        ("Rex Doe Jr.; Rex Doe Sr.", 2),
        ("Wei Wang; W. Wang", 2),
        ("Wei Wang, Zoe Roe; W. Wang, Z. Roe", 2),
        ("Doe; Jane Doe; ?; !", 4),
    ],
)
def test_spellings_are_one_person_only_where_that_is_safe(bylines, count):
    assert len(identify(byline.split(", ") for byline in bylines.split("; "))) == count


NAMES = st.lists(st.sampled_from(["J.", "Jo", "Jö", "B.", "van", "Doe", "Li", "-", "Jr."]), min_size=1, max_size=4)


@given(st.lists(st.lists(NAMES.map(" ".join), max_size=3, unique=True), max_size=6))
def test_each_spelling_is_one_persons_in_any_order(bylines):
    people = identify(bylines)
    assert sorted(each for person in people for each in person.spellings) == sorted(set().union(*bylines))
    assert len({person.key for person in people}) == len(people)
    assert identify(reversed(bylines)) == people


def test_a_byline_keeps_its_order(graph):
    assert graph.query('ASK { ?d mk:byline "Zoe Roe; Jiří Novický" ; mk:author/foaf:name "Zoe Roe" }').boolean
    assert graph.validate() == []


@pytest.mark.parametrize("typed", ["Jiří Novický", "jiri novicky", "Novicky, Jiri", "Novický J.", "J Novicky", "Jiri"])
def test_an_author_is_found_by_any_spelling(graph, typed):
    result = graph.query("author-concepts", author=typed)
    assert {("monad", 2), ("topos", 1)} <= set(table(result, "label", "documents"))
    assert ("sheaf",) not in table(result, "label")
    assert result.notice == "Matched Jiří Novický (written J. Novicky, J. Novický, Jiří Novický)."


def test_the_answer_says_who_matched(graph):
    assert graph.query("author-concepts", author="novicky").notice.startswith("Matched Anna Novicky; Jiří")
    nobody = graph.query("author-concepts", author="Z. Rowe")
    assert (list(nobody), nobody.notice) == ([], "No author matches 'Z. Rowe'. Did you mean: Zoe Roe?")


def test_who_writes_about_a_term(graph):
    assert table(graph.query("authors", term="monads"), "name", "documents", "first", "last") == [
        ("Jiří Novický", 3, "2001", "2003"),
        ("Zoe Roe", 2, "2001", "2001"),
    ]


def test_a_timeline(graph):
    assert table(graph.query("timeline", term="monad"), "year", "documents", "total", "percent") == [
        ("2001", 1, 1, 100),
        ("2002", 0, 1, 0),
        ("2003", 2, 2, 100),
        ("undated", 1, 1, 100),
    ]


@pytest.mark.parametrize("term", ["monad", "wobbly sites"])
def test_a_document_is_found_under_its_keywords(graph, term):
    found = [row["document"] for row in graph.query("uses", term=term) if row["role"] == "keyword"]
    assert found == [graph.iris.document("d2")]


@pytest.mark.parametrize("query", ["authors", "timeline", "uses"])
def test_a_graph_of_format_1_says_what_it_lacks(tmp_path, query):
    old = kg.open(shutil.copytree(Path(__file__).parent / "store" / "format-1", tmp_path / "graph"))
    assert "rebuild" in old.query(query, term="monad").notice


def test_the_people_of_tac(tac_graph):
    assert "written J. Rosicky, J. Rosický, Jiri Rosicky" in tac_graph.query("author-concepts", author="Rosický").notice
    assert tac_graph.query("author-concepts", author="Cockett").notice.count(";") == 0
    assert "undated" not in [row["year"] for row in tac_graph.query("timeline", term="monad")]


def test_a_keyword_counts_for_the_concept_that_it_was_merged_into(tmp_path):
    papers = [("A monad (also called a triple) is a monoid.", "", "2001"), ("We study sheaves.", "triples", "2002")]
    records = [{"text": text, "keywords": words, "year": year, "author": "Zoe Roe"} for text, words, year in papers]
    (tmp_path / "a.json").write_text(json.dumps(records))
    graph = kg.build(tmp_path / "a.json", tmp_path / "graph")
    assert table(graph.query("timeline", term="monad"), "documents") == [(1,), (1,)]
    assert table(graph.query("authors", term="monad"), "documents") == [(2,)]
