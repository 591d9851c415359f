"""Definitions in model-written texts, found with the real pipeline. In a text, *…* is emphasis and {{…}} a block."""

import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.definitions import find_definitions
from extractors.definitions.extent import LONGEST
from extractors.identity import term_key
from extractors.language import load
from extractors.text import Mark, Text


def marked(source, *marks):
    content, found, opened = "", list(marks), {}
    for piece in re.split(r"(\*|\{\{|\}\})", source):
        kind = {"*": "emphasis", "{{": "definition", "}}": "definition"}.get(piece)
        if kind is None:
            content += piece
        elif kind in opened:
            found.append(Mark(kind, opened.pop(kind), len(content)))
        else:
            opened[kind] = len(content)
    return Text(content, tuple(found))


def definitions(source, *marks):
    text = marked(source, *marks)
    ((tokens, _),) = load().tag([text])
    return find_definitions(text, tokens)


def shown(source, term):
    (found,) = (each for each in definitions(source) if each.key == term_key(term))
    return marked(source).content[found.start : found.end]


@pytest.mark.parametrize(
    ("source", "terms"),
    [
        ("A functor $F$ is *faithful* if it is injective on hom-sets.", ["faithful functor"]),
        ("Let $F$ be a functor. $F$ is faithful if it is injective on hom-sets.", ["faithful functor"]),
        (r"Let $f \colon G \to H$ be a homomorphism. We call $f$ *central* if it fixes $Z$.", ["central homomorphism"]),
        ("A ring in which every ideal is finitely generated is called Noetherian.", ["Noetherian ring"]),
        ("We say that a monoidal category is closed if it has internal homs.", ["closed monoidal category"]),
        ("A graph is said to be planar when it embeds in the plane.", ["planar graph"]),
        ("By a pointed set we mean a set with a chosen element.", ["pointed set"]),
        ("A groupoid is a category in which every morphism is invertible.", ["groupoid"]),
        ("We define the girth of a graph to be the length of its shortest cycle.", ["girth"]),
        ("The rank of a matrix is defined as the dimension of its image.", ["rank"]),
        ("A subgroup that contains the commutators is known as a cocommutative subgroup.", ["cocommutative subgroup"]),
        ("A quiver consists of a set of vertices and a set of arrows.", ["quiver"]),
        ("A *morphism of quivers* is a pair of functions.", ["morphism of quivers"]),
        ("A morphism is *of finite type* if it has a finite affine cover.", ["morphism of finite type"]),
        ("A poset is called directed, or filtered, if pairs have bounds.", ["directed poset", "filtered poset"]),
        ("A category has *products* if every pair of objects has one.", ["category with products"]),
        ("We study inverse monoids, i.e., monoids in which inverses are unique.", ["inverse monoid"]),
        ("Let $f$ be a map. We call $A$ the source and $B$ the target of $f$.", ["source", "target"]),
        ("Some functors have a right adjoint. We call such functors continuous.", ["continuous functor"]),
        ("Rings in which every ideal is a principal ideal are called principal.", ["principal ring"]),
        ("We define a lattice $L$ to be modular if it has no pentagon.", ["modular lattice"]),
        ("{{The *stalk of $F$ at $x$* is the colimit of the sets $F(U)$.}}", ["stalk"]),
        ("{{The trace of a matrix is the sum of its diagonal entries.}}", ["trace"]),
        ("Definition 2.1 The trace of a matrix is the sum of its diagonal entries.", ["trace"]),
        ("{{A *graph* consists of a set of *vertices* and a set of *edges*.}}", ["graph", "vertex", "edge"]),
    ],
)
def test_a_phrasing_defines_its_terms(source, terms):
    assert [found.key for found in definitions(source)] == [term_key(term) for term in terms]


@pytest.mark.parametrize(
    "source",
    [
        "The converse is *not* true, and this map is *never* surjective.",
        "This holds for *all* groups, and it is the *same* functor.",
        "*Every finite integral domain is a field, and every field is a local ring with one maximal ideal.*",
        "A finite integral domain is a field.",
        "The category of sheaves is a topos with enough points.",
        "Every subgroup of a free group is a free group with a basis.",
        "A module is flat if and only if its character module is injective.",
        "Lemma 3.2. A module is projective if it is a summand of a free module.",
        "We introduce the notion of a tangent category and study its properties.",
        "The proof does not use the so called Frobenius condition.",
        "An important example is a category with one object.",
        "We show that a reflexive space is a Banach space with a weakly compact ball.",
        "We introduce a new framework called tensor topology.",
        "An operad is a way of encoding operations with many inputs.",
        "This is called a multicategory.",
        "{{The functor $F$ is the composite of $G$ and $H$.}}",
        "",
    ],
)
def test_stress_theorems_and_remarks_define_nothing(source):
    assert definitions(source) == []


@pytest.mark.parametrize(
    ("source", "genus"),
    [
        ("A *lattice* is a partially ordered set with meets and joins.", "partially ordered set"),
        ("A ring is called local if it has one maximal ideal.", "ring"),
        ("The map $m$ that sends $(x, y)$ to $xy$ is called the *multiplication*.", ""),
    ],
)
def test_the_genus_is_the_kind_of_thing_defined(source, genus):
    assert [found.genus for found in definitions(source)] == [term_key(genus)]


def test_the_range_has_the_set_up_and_the_conditions_and_no_more():
    needed = (
        "Let $R$ be a ring. A subset $I$ of $R$ is called an ideal if the following hold:\n\n"
        "(1) It is a subgroup.\n\n(2) It is closed under multiplication by $R$."
    )
    assert shown(f"Rings are everywhere. {needed}\n\nHilbert studied them.", "ideal") == needed


def test_a_name_given_afterwards_includes_what_it_names():
    needed = "Some categories have exactly one object. Such a category is called a monoid."
    assert shown(f"We begin gently. {needed} There are many.", "monoid") == needed


def test_what_the_above_refers_to_is_included():
    source = "Take a map $m$.\n\nIt is associative. It has a unit.\n\nWe call a set with the above data a *monoid*."
    assert shown(source, "monoid").startswith("Take a map")


def test_a_long_list_of_conditions_is_cut():
    conditions = "".join(f"\n\n({number}) The operation $m_{number}$ is associative." for number in range(1, 99))
    assert LONGEST / 2 < len(shown("{{An *operad* consists of the following:" + conditions + "}}", "operad")) <= LONGEST


def test_the_real_definition_outranks_passing_remarks():
    found = definitions(
        "A monad is a gadget that encodes a theory. Later we meet a triple $T$, called a *monad*.\n\n"
        "{{A *monad* is an endofunctor with a unit and a multiplication.}}"
    )
    assert len(found) > 1
    assert max(found, key=lambda each: each.confidence).genus == "endofunctor"


def test_an_entry_opens_by_defining_its_title():
    source = "Center\n\nThe center of a group is the set of elements that commute with all others."
    assert definitions(source) == []
    (found,) = definitions(source, Mark("title", 0, 6))
    assert (found.key, found.start) == ("center", 8)


def test_an_index_entry_shows_that_emphasis_is_not_stress():
    source = "Each group then acts on *cosets* by translation."
    at = source.index("cosets") + 5
    assert definitions(source) == []
    assert [found.key for found in definitions(source, Mark("index", at, at, "coset"))] == ["coset"]


PIECES = (
    "a the is called if we say that Let be functor flat $F$ $$x$$ , . ( ) : or of * {{ }} Definition 1 by mean \n\n"
)


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=40).map(" ".join))
def test_any_text_gives_well_formed_definitions(source):
    for found in definitions(source):
        assert 0 <= found.start <= found.at < found.end <= len(marked(source).content)
        assert found.key == term_key(found.form)
        assert 0 < found.confidence <= 1


@pytest.mark.parametrize("times", [18, 1000])
@pytest.mark.parametrize(
    "words", ["a ring of ", "$x$ , ", "$f$ is ( ", "given *rings* called ", "rings generated ", "or , "]
)
def test_a_run_on_sentence_takes_no_long_time(words, times):
    text = marked(f"We say that a ring {words * times} ; is a ring {words * times} ;")
    ((tokens, _),) = load().tag([text])
    started = time.process_time()
    find_definitions(text, tokens)
    assert time.process_time() - started < 1
