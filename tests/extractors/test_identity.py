"""Term keys and labels. The cases are model-labelled."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.identity import choose_label, expand, join_keys, singular, term_key, term_label, word_key

SAME = [
    ["topos", "toposes", "topoi"],
    ["pretopos", "pre-topoi", "pretoposes"],
    ["presheaf", "presheaves", "pre-sheaves"],
    ["simplex", "simplices"],
    ["lens", "lenses"],
    ["spectrum", "spectra"],
    ["Gröbner basis", r"Gr\"obner bases", r"Gr{\"o}bner bases"],
    ["database", "databases"],
    ["torus", "tori", "toruses"],
    ["Horn clause", "Horn clauses"],
    ["associahedron", "associahedra"],
    ["formula", "formulae", "formulas"],
    ["quasi-category", "quasicategories", "quasi category"],
    ["non-commutative ring", "noncommutative rings"],
    ["pullback", "pull-backs"],
    ["abelian group", "Abelian groups"],
    ["factorization system", "factorisation systems"],
    ["coequalizer", "co-equalisers"],
    ["fiber product", "fibre products"],
    ["fibered category", "fibred categories"],
    ["colored operad", "coloured operads"],
    ["Yoneda lemma", "Yoneda's Lemma", "the Yoneda’s lemma"],
    ["Stokes theorem", "Stokes' theorem", "Stokes's theorem"],
    ["Mal'tsev category", "Maltsev categories"],
    ["Eilenberg-Mac Lane space", "Eilenberg–MacLane spaces"],
    ["well-powered category", "wellpowered categories"],
    ["tripos", "triposes"],
    ["2-category", "$2$-categories"],
    ["∞-category", r"$\infty$-categories", r"\(\infty\)-category", "infinity-category"],
    ["(∞,1)-category", r"$(\infty, 1)$-categories", "(infinity,1)-category", "(∞, 1)-category"],
    ["(-1)-category", "$(-1)$-categories", "(−1)-category"],
    ["C*-algebra", "$C^*$-algebras", r"$C^{\ast}$-algebra", "C-star-algebra", "C$^*$-algebra"],
    ["*-autonomous category", r"$\ast$-autonomous categories", "star-autonomous category"],
    ["A∞-algebra", r"$A_\infty$-algebra", r"$A_{\infty}$ algebras", "A-infinity-algebra"],
    ["V-category", r"$\mathcal{V}$-categories", r"$\cal V$-category", r"${\cal V}$-category", "𝒱-category"],
    ["ℤ-module", r"$\mathbb{Z}$-modules", "Z-module"],
    ["λ-calculus", r"$\lambda$-calculi", "Lambda calculus"],
    ["Ω-spectrum", r"$\Omega$-spectra", "Omega-spectrum"],
    ["T₀ space", "$T_0$-spaces", "T0 space"],
    ["hom-functor", r"$\mathrm{Hom}$ functor", r"$\hom$-functors"],
    ["Eilenberg-Moore category", "Eilenberg--Moore categories", "Eilenberg–Moore category"],
    ["étale groupoid", r"\'etale groupoids", "etale groupoid", r"{\'e}tale groupoid"],
    ["Čech nerve", r"\v{C}ech nerve", r"\v Cech nerve", r"$\check{C}$ech nerve"],
]
DIFFERENT = [
    ["monad", "comonad"],
    ["category", "2-category", "3-category", r"$\infty$-category", r"$(\infty,1)$-category", r"$(\infty,2)$-category"],
    ["1-category", "(-1)-category", "$-1$-category"],
    ["autonomous category", "$*$-autonomous category"],
    [r"$A_\infty$-algebra", r"$E_\infty$-algebra", r"$L_\infty$-algebra", r"$\infty$-algebra"],
    ["module", "$A$-module", "A-bimodule"],
    [r"$\sigma$-algebra", r"$\Sigma$-algebra"],
    ["left adjoint", "right adjoint"],
    ["module category", "category of modules"],
    ["set", r"$\mathbf{Set}$"],
    ["base", "basis"],
    ["semantic", "semantics"],
]
LABELS = {
    "crossed modules": "crossed module",
    "enriched categories": "enriched category",
    "left adjoints": "left adjoint",
    "Kan extensions": "Kan extension",
    "categories of fractions": "category of fractions",
    "Lie algebras": "Lie algebra",
    "denotational semantics": "denotational semantics",
    "systems theory": "systems theory",
    "six operations": "six operations",
    "the Yoneda\nLemma": "Yoneda lemma",
    r"Erd\H{o}s": "Erdős",
    "PROPs": "PROP",
    r"$(\infty, 1)$-topoi": "(∞,1)-topos",
    r"$C^{\ast}$-algebras": "C*-algebra",
    r"$A_\infty$-categories": "A∞-category",
    r"$\mathbb{Z}$-modules": "ℤ-module",
    r"\'etale groupoids": "étale groupoid",
    r"$\mathbf{Set}$": "𝐒𝐞𝐭",
}
EXPANSIONS = {
    "(co)homology": ["homology", "cohomology"],
    "finite (co)limits": ["finite limit", "finite colimit"],
    "(pre-)Hilbert spaces": ["Hilbert space", "pre-Hilbert space"],
    "(symmetric) monoidal categories": ["monoidal category", "symmetric monoidal category"],
    "left and right adjoints": ["left adjoint", "right adjoint"],
    "left (resp. right) ideals": ["left ideal", "right ideal"],
    "lax, oplax or strong monoidal functors": [f"{kind} monoidal functor" for kind in ("lax", "oplax", "strong")],
    "finite limits and colimits": ["finite limit", "finite colimit"],
    "2- and 3-categories": ["2-category", "3-category"],
    "(∞,1)-categories": ["(∞,1)-category"],
    "category of sets and functions": ["category of sets and functions"],
}
WORDS = sorted({phrase for row in SAME + DIFFERENT for phrase in row if " " not in phrase})
phrases = st.lists(st.sampled_from([*WORDS, "of", "the", "pseudo", "$A$", "$n$"]), min_size=1, max_size=4)


@pytest.mark.parametrize("spellings", SAME, ids=lambda row: row[0])
def test_spellings_of_a_term_share_a_key(spellings):
    assert {term_key(spelling) for spelling in spellings} == {term_key(spellings[0])}


@pytest.mark.parametrize("terms", DIFFERENT, ids=lambda row: row[0])
def test_different_terms_keep_different_keys(terms):
    assert len({term_key(term) for term in terms}) == len(terms)


@pytest.mark.parametrize(("phrase", "label"), LABELS.items())
def test_a_label_is_the_index_form(phrase, label):
    assert term_label(phrase) == label


@pytest.mark.parametrize(("phrase", "labels"), EXPANSIONS.items())
def test_one_phrase_can_mention_several_terms(phrase, labels):
    assert expand(phrase) == labels


def test_the_label_follows_the_commonest_spelling_and_discounts_capitals():
    assert choose_label({"Fibre Products": 3, "fibre product": 2, "fiber products": 4}) == "fibre product"
    assert choose_label({"Kan extensions": 20, "kan extension": 1}) == "Kan extension"


@pytest.mark.parametrize("word", ["series", "locus", "class", "analysis", "continuous", "atlas", "dynamics"])
def test_singulars_in_s_stay(word):
    assert singular(word) == word


@given(phrases)
def test_a_key_is_its_own_key_and_its_labels_key(words):
    phrase = " ".join(words)
    key = term_key(phrase)
    assert term_key(key) == key
    assert term_key(term_label(phrase)) == key
    assert join_keys(map(word_key, words)) == key


@given(st.lists(st.sampled_from([*"aAsé∞Σ $\\{}^_-'(),1\n", r"\infty", r"\cal ", " and "])).map("".join) | st.text())
def test_any_text_has_a_one_line_label_with_its_key(text):
    label = term_label(text)
    assert "\n" not in label
    assert term_key(label) == term_key(" ".join(text.split()))
    assert expand(text)


def test_importing_loads_no_heavy_library():
    code = "import sys, extractors.identity; sys.exit(bool({'numpy', 'spacy', 'pylatexenc'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
