"""Neighbours, topics, related papers and the gaps in the nLab, as built graphs show them."""

import json

import pytest

import kg
from benchmarks.topics import names_kept


def column(rows, name="label"):
    return [row[name] for row in rows]


@pytest.mark.parametrize("term", ["monad", "topos"])
def test_a_neighbour_is_one_both_ways(sample_graph, term):
    neighbours = column(sample_graph.query("neighbours", term=term))
    assert neighbours
    assert all(term in column(sample_graph.query("neighbours", term=each)) for each in neighbours)


def test_topics_are_named_by_their_first_concept_and_share_none(sample_graph):
    topics, seen = list(sample_graph.query("communities")), []
    assert len(topics) > 3
    assert column(topics, "papers") == sorted(column(topics, "papers"), reverse=True)
    for topic in topics:
        concepts, papers = (
            sample_graph.query(name, term=topic["label"]) for name in ("topic-concepts", "topic-papers")
        )
        assert column(concepts)[0] == topic["label"]
        assert column(concepts, "rank") == list(range(1, topic["concepts"] + 1))
        assert column(papers, "rank") == list(range(1, topic["papers"] + 1))
        seen += column(concepts, "concept")
    assert len(seen) == len(set(seen))


def test_a_topic_has_its_own_papers_and_no_stranger(sample_graph):
    assert all(
        "monad" in title.lower() for title in column(sample_graph.query("topic-papers", term="monad"), "title")[:3]
    )
    assert not sample_graph.query('ASK { ?placing mk:paper/dcterms:creator "Sample author H" }').boolean


def test_one_long_text_has_topics_and_one_sentence_has_none(tmp_path):
    subjects = ["martingale"] * 2 + ["Markov chain"] * 2 + ["Banach space"] * 2
    text = " ".join(f"We prove a bound for every {subject}. " * 14 for subject in subjects)
    for name, content in (("long", text), ("short", "Every martingale converges.")):
        (tmp_path / f"{name}.json").write_text(json.dumps([{"text": content}]))
    assert "martingale" in column(kg.build(tmp_path / "long.json", tmp_path / "graph").query("communities"))
    assert not kg.build(tmp_path / "short.json", tmp_path / "graph").query("communities")


def test_tacs_topics_are_a_category_theorists_subjects(tac_graph):
    names = column(tac_graph.query("communities"))
    assert {"monad", "topos", "model category", "operad", "monoidal category", "double category"} <= set(names[:20])
    assert not {"category", "functor", "morphism", "manifold", "solution", "product"} & set(names)
    assert "weak equivalence" in column(tac_graph.query("topic-concepts", term="model category"))[:10]


def test_topics_stay_put_when_documents_come(tac_graph, data, tmp_path):
    kept, before = names_kept(tac_graph, data, tmp_path, seed=0)
    assert kept / before >= 0.85


def test_related_papers_rest_on_specific_concepts(tac_graph):
    similar = list(tac_graph.query("similar-papers", document="On fibrant objects in model categories"))
    assert "model categor" in similar[0]["title"].lower()
    assert "On fibrant objects in model categories" not in column(similar, "title")


def test_a_name_near_to_a_pages_is_not_missing_from_the_nlab(tac_graph):
    missing = set(column(tac_graph.query("missing-from-nlab")))
    assert {"opmonoidal monad", "Huq commutator"} <= missing
    near = {"Mal'tsev category", "poset", "left Kan extension", "sup-lattice", "presheaf category", "V-category"}
    assert not missing & {*near, "construction", "monadic", "quotient", "exactness condition", "Chu category"}
