"""What a name's own words say. The names are model-written."""

import pytest

from extractors.identity import term_key
from kg.knowledge.name_structure import relations_by_structure
from kg.sources.modifiers import read_lexicon

LEXICON = read_lexicon()


def edges(labels):
    keys = {term_key(label): label for label in labels}
    return {edge[:3] for key, label in keys.items() for edge in relations_by_structure(key, label, keys, LEXICON)}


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
        (r"super $\infty$-groupoid", "variantOf", "groupoid"),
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


def test_the_hierarchy_of_tac(tac_graph):
    def above(label):
        iri = tac_graph.entry(label).term.iri
        return {
            row["label"]
            for row in tac_graph.query(f"SELECT * {{ <{iri}> (skos:broader|mk:instanceOf)+/skos:prefLabel ?label }}")
        }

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
