"""Neighbours and topics, as built graphs show them."""

import pytest


def test_communities_are_labelled_by_their_members_and_do_not_overlap(sample_graph):
    rows = sample_graph.query("SELECT * { ?c skos:member ?member ; rdfs:label ?name . ?member skos:prefLabel ?label }")
    members = {}
    for row in rows:
        members.setdefault(row["name"], set()).add(row["label"])
    assert len(members) > 3
    assert len(rows) == len({row["member"] for row in rows})
    assert all(any(name.startswith(label) for label in own) for name, own in members.items())


@pytest.mark.parametrize("term", ["monad", "topos"])
def test_a_neighbour_is_one_both_ways(sample_graph, term):
    neighbours = [row["label"] for row in sample_graph.query("neighbours", term=term)]
    assert neighbours
    assert all(term in [row["label"] for row in sample_graph.query("neighbours", term=each)] for each in neighbours)
