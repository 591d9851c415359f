"""Connectivity, hubs and communities, as built graphs show them."""

import json
from importlib.resources import files

import pytest
from scipy.stats import mannwhitneyu

import kg

OFF_TOPIC = {"lithium-ion battery", "alpine glacier"}
SAMPLE = files("kg").joinpath("sample/abstracts.jsonl").read_text(encoding="utf-8").splitlines()


def labels(terms):
    return {term.label for term in terms}


def with_inspec(data, folder, count):
    """The terms of TAC and some Inspec abstracts, those of them found only in the latter, and the authors' keywords."""
    lines = (data / "background/inspec.jsonl").read_text(encoding="utf-8").splitlines()[:count]
    records = [{"id": f"urn:inspec:{number}", "text": json.loads(line)["text"]} for number, line in enumerate(lines)]
    (folder / "inspec.json").write_text(json.dumps(records))
    graph = kg.build(["tac", folder / "inspec.json"], folder / "graph", data=data)
    in_tac = graph.query('SELECT DISTINCT ?t { ?t mk:occursIn ?d FILTER (!STRSTARTS(STR(?d), "urn:inspec")) }')
    listed = graph.query('SELECT ?t { ?t mk:listedIn/mk:name "author" }')
    terms = {term.iri: term for term in graph.terms("all")}
    inside, keywords = ({row["t"] for row in rows} & terms.keys() for rows in (in_tac, listed))
    return ([terms[iri] for iri in iris] for iris in (inside, terms.keys() - inside, keywords))


def flagged_share(terms):
    return sum(term.flagged for term in terms) / len(terms)


def test_off_topic_terms_are_flagged_with_a_reason_and_are_no_concepts(sample_graph):
    flagged = sample_graph.terms("flagged")
    assert labels(flagged) >= OFF_TOPIC
    assert len(flagged) < 10
    assert all("far from the domain's core" in term.flag for term in flagged if term.label in OFF_TOPIC)
    assert labels(sample_graph.terms()).isdisjoint(OFF_TOPIC)
    assert not sample_graph.query("ASK { ?term a skos:Concept ; mk:flag ?flag }").boolean


def test_a_small_corpus_loses_nothing_unless_a_threshold_is_given(tmp_path):
    (tmp_path / "few.jsonl").write_text("\n".join(SAMPLE[:12] + SAMPLE[-1:]), encoding="utf-8")
    assert kg.build(tmp_path / "few.jsonl", tmp_path / "graph").terms("flagged") == []
    asked = kg.build(tmp_path / "few.jsonl", tmp_path / "graph", flag_below=0.3)
    assert "lithium-ion battery" in labels(asked.terms("flagged"))


def test_a_threshold_of_zero_flags_nothing(tmp_path):
    assert labels(kg.build("sample", tmp_path / "graph", flag_below=0).terms()) >= OFF_TOPIC


def test_the_users_anchors_move_the_core(sample_graph, tmp_path):
    (tmp_path / "anchors.txt").write_text("\n".join(OFF_TOPIC))
    moved = kg.build("sample", tmp_path / "graph", anchors=tmp_path / "anchors.txt")
    assert (
        moved.entry("alpine glacier").term.connectivity > 0.5 > sample_graph.entry("alpine glacier").term.connectivity
    )


def test_boilerplate_of_another_extractor_is_flagged_as_a_hub(data, tmp_path):
    graph = kg.build("tac", tmp_path / "graph", data=data, extractors=["termhood", "textrank"])
    flags = {term.label: term.flag for term in graph.terms("all", extractor="textrank")}
    assert "hub with no specific ties" in flags["main result"]
    assert flags["monad"] is flags["Kan extension"] is None


def test_a_few_abstracts_of_another_science_are_flagged(data, tmp_path):
    inside, outside, keywords = with_inspec(data, tmp_path, 40)
    scores = ([term.connectivity for term in terms] for terms in (inside, outside))
    assert mannwhitneyu(*scores).statistic / len(inside) / len(outside) >= 0.96
    assert flagged_share(outside) >= 0.8
    assert flagged_share(keywords) <= 0.02


def test_a_second_field_keeps_its_terms(data, tmp_path):
    _, outside, _ = with_inspec(data, tmp_path, 190)
    assert flagged_share(outside) < 0.05


def test_communities_are_labelled_by_their_members_and_do_not_overlap(sample_graph):
    rows = sample_graph.query("SELECT ?name ?label { ?c skos:member/skos:prefLabel ?label ; rdfs:label ?name }")
    members = {}
    for row in rows:
        members.setdefault(row["name"], set()).add(row["label"])
    assert len(members) > 3
    assert len(rows) == len({row["label"] for row in rows})
    assert all(any(name.startswith(label) for label in own) for name, own in members.items())


@pytest.mark.parametrize("term", ["monad", "topos"])
def test_a_neighbour_is_one_both_ways(sample_graph, term):
    neighbours = [row["label"] for row in sample_graph.query("neighbours", term=term)]
    assert neighbours
    assert all(term in [row["label"] for row in sample_graph.query("neighbours", term=each)] for each in neighbours)
