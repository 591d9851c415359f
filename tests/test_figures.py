"""The manual's headline figures, guarded on the public data."""

import json

import pytest

import kg
from benchmarks.judges import yardstick


@pytest.fixture(scope="module")
def against_authors(data):
    texts = [json.loads(line)["text"] for line in yardstick.lines(data / "tac/corpus.jsonl")]
    keywords = yardstick.lines(data / "tac/paper/author.txt")
    return lambda terms: yardstick.score(texts, keywords, [term.label for term in terms])


def test_key_terms_match_the_authors_keywords(tac_graph, against_authors):
    assert against_authors(tac_graph.terms("key"))["f1"] >= 0.52


def test_they_do_so_without_the_titles_too(data, against_authors, tmp_path):
    records = (json.loads(line) for line in yardstick.lines(data / "tac/corpus.jsonl"))
    corpus = tmp_path / "untitled.jsonl"
    corpus.write_text("".join(json.dumps({"id": each["id"], "text": each["text"]}) + "\n" for each in records))
    assert against_authors(kg.build(corpus, tmp_path / "graph").terms("key"))["f1"] >= 0.47


def test_concepts_are_ranked_as_the_authors_would(tac_graph, against_authors):
    assert against_authors(tac_graph.terms())["average_precision"] >= 0.485


def test_concepts_are_linked(tac_graph):
    concepts = tac_graph.terms()
    assert sum(term.nlab is not None for term in concepts) >= 1200
    assert sum(term.wikidata is not None for term in concepts) >= 680
