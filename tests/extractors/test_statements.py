"""What model-written sentences state."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors import language
from extractors.definitions import find_definitions
from extractors.sayings import sayings_in
from extractors.text import Analysis, Text


def statements(content):
    text = Text(content)
    [(tokens, _)] = language.load().tag([text])
    return sayings_in(Analysis(text, tokens, find_definitions(text, tokens))).statements


def spelt(trait):
    return "not " * trait.negated + ("" if trait.verb in ("is", "quality") else f"{trait.verb} ") + trait.key


def read(content):
    """Each as "premises: conclusion", with "?" if it has hypotheses that are not among its premises."""
    return {
        f"{', '.join(map(spelt, each.premises))}: {spelt(each.conclusion)}{'?' * each.hedged}"
        for each in statements(content)
    }


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Every field is a Noetherian ring.", {"field: noetherian ring"}),
        ("Any topos is regular and has finite colimits.", {"topos: regular", "topos: has finite colimit"}),
        ("Not every regular category is exact.", {"regular category: not exact"}),
        ("Every group is a monoid, but not conversely.", {"group: monoid", "monoid: not group"}),
        ("Let $R$ be a valuation ring. Then $R$ is normal.", {"valuation ring: normal"}),
        ("Let $R$ be a local ring. If $R$ is Artinian, then $R$ is complete.", {"local ring, artinian: complete"}),
        ("Any quasigroup and in fact any magma is a set.", {"quasigroup: set", "magma: set"}),
        ("We rely on the fact that every frame is a lattice.", {"frame: lattice"}),
        ("Every locale is a complete, distributive lattice.", {"locale: complete", "locale: distributive lattice"}),
        (
            r"$\mathbf{Grp}$ is regular but not abelian.",
            {"category of group: regular", "category of group: not abelian"},
        ),
        (
            "The category of posets is extensive, but it is not regular.",
            {"category of poset: extensive", "category of poset: not regular"},
        ),
        ("The category of posets has a generator, but it is not unique.", {"category of poset: has generator"}),
        ("Every bilinear map is a function that is linear in each variable.", {"bilinear map: function"}),
        ("Right adjoints preserve limits.", {"right adjoint: preserves limit"}),
        ("Groupoids generalize groups.", {"groupoid: generalizes group"}),
        ("We characterize quantales as ordered monoids.", {"quantale: ordered monoid"}),
        ("There is a monoid which is not a group.", {"monoid: not group"}),
        ("In an abelian category, every monomorphism is a kernel.", {"monomorphism: kernel?"}),
        ("The centre of a group is a normal subgroup.", {"center: normal subgroup?"}),
    ],
)
def test_a_statement_is_read(content, expected):
    assert read(content) == expected


@pytest.mark.parametrize(
    "content",
    [
        "Is every regular category exact?",
        "We conjecture that every regular category is exact.",
        "Suppose that every regular category is exact.",
        "It is not known whether every regular category is exact.",
        "We give criteria which imply that a stack is a scheme.",
        "Every regular category is exact or additive.",
        "Every subgroup is closed under products.",
        "Every module is a quotient of a free module.",
        "Every functor is induced by a homomorphism.",
        "Conjecture 3. Every regular category is exact.",
        "Every adhesive category has pushouts with one leg a monomorphism.",
        "Every simplicial set may be geometrically realized as a topological space.",
        "An integral morphism is the same thing as an affine, universally closed morphism.",
        "Groups is not cartesian closed.",
    ],
)
def test_these_assert_nothing(content):
    assert {each for each in read(content) if not each.endswith("?")} == set()


def test_an_item_that_is_not_read_to_its_end_implies_nothing():
    content = """Lemma 1. Let $R$ be a ring. The following are equivalent:

(1) $R$ is Artinian,

(2) $R$ is Noetherian and $d(R) = 0$."""
    assert read(content) == {"ring, artinian: noetherian"}


PARTS = [
    "Let",
    "$R$",
    "be",
    "a",
    "an",
    "every",
    "not",
    "is",
    "are",
    "has",
    "ring",
    "rings",
    "local",
    "if",
    "then",
    "and",
    "or",
    "only",
    ",",
    ".",
    "(",
    ")",
    "that",
    "which",
    "of",
    "such as\n",
    "the following are equivalent:",
    "\n\n(1)",
    "Proof.",
    "Lemma 2.",
    "called",
    "with",
    "Set",
    "generalize",
    "to",
    "as",
    "we show that",
]


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=25).map(" ".join))
def test_any_words_give_statements_that_lie_within_them(content):
    for each in statements(content):
        assert each.premises[0].verb == "is"
        assert all(0 <= at < len(content) for at in (each.at, *each.context))
        assert all(
            trait.key and trait.start <= trait.end <= len(content) for trait in (*each.premises, each.conclusion)
        )
