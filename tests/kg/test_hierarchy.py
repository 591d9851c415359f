"""Edges between model-written lists of concepts."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.identity import term_key
from kg.knowledge.hierarchy import relate
from kg.model.records import Concept


def entries(*labels):
    return [Concept(term_key(label), label, (), 1.0, 1, 1) for label in labels]


def edges(labels, genera=None, superclasses=None):
    return {edge[:3] for edge in relate(entries(*labels), genera or {}, superclasses or {})}


@pytest.mark.parametrize(
    ("source", "kind", "target"),
    [
        ("symmetric monoidal category", "broader", "monoidal category"),
        ("Grothendieck topos", "broader", "topos"),
        ("regular epimorphism", "broader", "epimorphism"),
        ("short exact sequence", "broader", "exact sequence"),
        ("fully faithful functor", "broader", "faithful functor"),
        ("lax monoidal functor", "broader", "functor"),
        ("locally small category", "broader", "category"),
        ("local ring", "broader", "ring"),
        ("homotopy group", "broader", "group"),
        ("finite abelian group", "broader", "abelian group"),
        ("category of sets", "broader", "category"),
        ("group scheme", "broader", "scheme"),
        ("endofunctor", "broader", "functor"),
        ("R-module", "broader", "module"),
        ("2-cell", "broader", "cell"),
        ("lax functor", "variantOf", "functor"),
        ("weak equivalence", "variantOf", "equivalence"),
        ("skew monoidal category", "variantOf", "monoidal category"),
        ("symmetric skew monoidal category", "variantOf", "monoidal category"),
        ("quantum group", "variantOf", "group"),
        ("homotopy colimit", "variantOf", "colimit"),
        ("locally small category", "variantOf", "small category"),
        ("left exact functor", "variantOf", "exact functor"),
        ("local homeomorphism", "variantOf", "homeomorphism"),
        ("presheaf", "variantOf", "sheaf"),
        ("semi-abelian category", "variantOf", "abelian category"),
        ("2-category", "variantOf", "category"),
        (r"$(\infty,1)$-topos", "variantOf", "topos"),
        (r"$\mathcal{V}$-category", "variantOf", "category"),
        ("comonad", "dualOf", "monad"),
        ("cocomplete category", "dualOf", "complete category"),
        ("right adjoint", "dualOf", "left adjoint"),
    ],
)
def test_a_name_shows_its_relation(source, kind, target):
    assert edges([source, target]) == {(term_key(source), kind, term_key(target))}


@pytest.mark.parametrize(
    "labels",
    [
        ("category of sets", "set"),
        ("group scheme", "group"),
        ("vector field", "field"),
        ("vector space", "space"),
        ("Lie algebra", "algebra"),
        ("nilpotent Lie algebra", "algebra"),
        ("field of sets", "field"),
        ("identity-on-objects functor", "identity"),
        ("coset", "set"),
        ("subobject classifier", "object classifier"),
    ],
)
def test_a_shared_word_alone_relates_nothing(labels):
    assert edges(labels) == set()


def test_a_definition_gives_its_genus_or_the_nearest_concept_above_that():
    labels = ["groupoid", "category", "operad", "pair", "prestack", "functor"]
    genera = {"groupoid": "small category", "operad": "pair", "prestack": "lax functor", "absent": "category"}
    assert edges(labels, genera) == {("groupoid", "broader", "category")}


def test_no_source_makes_a_variant_a_kind():
    found = edges(
        ["2-category", "category", "small category"], {"2 category": "small category"}, {"2 category": ["category"]}
    )
    assert found == {("2 category", "variantOf", "category"), ("small category", "broader", "category")}


def test_a_sheaf_is_a_presheaf():
    assert edges(["sheaf", "presheaf"], {"sheaf": "presheaf"}) == {("sheaf", "broader", "presheaf")}


def test_each_source_gives_its_own_reason():
    found = relate(entries("ring", "local ring", "field", "monoid"), {"field": "local ring"}, {"ring": ["monoid"]})
    assert len({edge.reason for edge in found}) == 3


WORDS = st.sampled_from(["lax", "regular", "left", "right", "2", "monad", "comonad", "sheaf", "presheaf", "of"])
KEYS = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@given(st.lists(KEYS, min_size=1, max_size=25, unique=True), st.data())
def test_any_evidence_gives_a_reduced_order(keys, data):
    known = st.sampled_from([*keys, "absent"])
    genera = data.draw(st.dictionaries(known, known))
    superclasses = data.draw(st.dictionaries(known, st.lists(known, max_size=3)))
    given_entries = [Concept(key, key, (), 1.0, 1, 1) for key in keys]
    found = relate(given_entries, genera, superclasses)
    assert found == sorted(set(found)) == relate(given_entries[::-1], genera, superclasses)
    assert all(edge.source in keys and edge.target in keys and edge.reason for edge in found)
    broader = nx.DiGraph((edge.source, edge.target) for edge in found if edge.kind == "broader")
    implied = broader.edges - nx.transitive_reduction(broader).edges  # it refuses a cycle
    assert implied <= {(edge.source, edge.target) for edge in relate(given_entries, {}, {})}
    sideways = {frozenset((edge.source, edge.target)) for edge in found if edge.kind != "broader"}
    assert sideways.isdisjoint(map(frozenset, broader.edges))


def test_the_hierarchy_of_tac(tac_graph):
    def above(label):
        iri = tac_graph.entry(label).term.iri
        return {row["label"] for row in tac_graph.query(f"SELECT * {{ <{iri}> skos:broader+/skos:prefLabel ?label }}")}

    assert above("symmetric monoidal category") >= {"monoidal category", "category"}
    assert "topos" in above("Grothendieck topos")
    assert "epimorphism" in above("regular epimorphism")
    no_kinds = {
        "lax functor": "functor", "weak equivalence": "equivalence", "skew monoidal category": "monoidal category",
        "quantum group": "group", "presheaf": "sheaf", "comonad": "monad", "2-category": "category",
        "category of sets": "set",
    }  # fmt: skip
    assert [label for label, other in no_kinds.items() if other in above(label)] == []
    phrases = {term.iri for term in tac_graph.terms() if " " in term.label}
    placed = {row["term"] for row in tac_graph.query("SELECT ?term { ?term skos:broader ?above }")}
    assert len(phrases & placed) > len(phrases) / 2
