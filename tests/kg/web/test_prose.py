"""Typesetting, finding terms in text, and the search index."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.identity import term_key
from kg.querying.spotting import spot
from kg.web.addresses import outside_address
from kg.web.search import SearchIndex
from kg.web.typesetting.prose import Wrap, label, typeset

COMMANDS = r"\href \style \class \text \mbox \color \unicode \hspace \rule \frac \mathbf \operatorname \left \right"
SIGNS = r"""{ } { } ^ _ & < > " ' $ x 1 <script> &#x3C; &lt; {javascript:x} {99em} {x3C} \begin{matrix} \end{matrix}"""
PIECES = f"{COMMANDS} {SIGNS}".split()
NAMES = ["category", "Kan extension", "left Kan extension", "Čech nerve", "(∞,1)-category", "C*-algebra", "sheaf"]
NAMES += ["category theory", "fibred category", "Eilenberg-Moore category", "categorical logic", "kan"]
INDEX = SearchIndex((name, term_key(name)) for name in NAMES)


def tree(html):
    return ElementTree.fromstring(f"<p>{html}</p>".replace("<wbr>", "<wbr/>"))


@pytest.mark.parametrize(
    ("tex", "tag", "shown"),
    [
        (r"$T^2$", "msup", "T2"),
        (r"\(\frac{a}{b}\)", "mfrac", "ab"),
        (r"$\mathbf{Set}$", "mi", "𝐒𝐞𝐭"),
        (r"${\cal C} \to \mathbb R$", "mo", "𝒞→ℝ"),
        (r"$\Hom(a<b)$", "mi", "Hom(a<b)"),
        (r"$\overline{XY}$", "mrow[@class='overline']", "XY"),
        (r"$$x$$", "span[@class='display']", "x"),
        (r"$\text{<script>}$", "mtext", "<script>"),
    ],
)
def test_formulas_are_typeset(tex, tag, shown):
    typeset_ = tree(typeset(tex))
    assert typeset_.find(f".//{tag}") is not None
    assert "".join(typeset_.itertext()) == shown


@pytest.mark.parametrize(
    "tex",
    [r"$x^$", r"$\frac{a}$", r"$\def\a{\a\a}\a$", "$" + "{" * 900 + "}" * 900 + "$"],
)
def test_what_cannot_be_converted_is_shown_as_written(tex):
    assert tree(typeset(tex)).find("code").text == tex


@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_no_tex_gives_anything_but_inert_mathml(pieces):
    for element in tree(typeset(f"${''.join(pieces)}$ {' '.join(pieces)}")).iter():
        assert element.tag in ("p", "code", "span", "wbr") or element.tag.startswith("m")
        assert not {"href", "style", "mathcolor", "mathbackground", "height"} & set(element.keys())
        assert element.get("class") in (
            None,
            "tex",
            "overline",
            "group",
            "run",
            "long scrolls",
            "display",
            "formula scrolls",
        )
        assert element.get("width") != "99em"


def test_typewritten_marks_and_scripts_are_set():
    assert typeset(r"``Eilenberg--Moore'' \v{C}ech --> $5 or $10") == "“Eilenberg–Moore” Čech --&gt; $5 or $10"
    assert label("E_n-operad <b>") == "E<sub>n</sub>-operad &lt;b&gt;"


@pytest.mark.parametrize(
    ("text", "terms", "found"),
    [
        ("The left Kan extensions, a Kan extension.", NAMES, ["left Kan extensions", "Kan extension"]),
        (r"All $(\infty, 1)$-categories and sheaves", NAMES, [r"$(\infty, 1)$-categories", "sheaves"]),
        ("Finite (co)limits or monads", ["finite colimit"], ["Finite (co)limits"]),
        ("A presheaf, a 2-category and $category$", ["sheaf", "category"], []),
    ],
)
def test_terms_are_found_in_any_spelling_and_the_longest_wins(text, terms, found):
    assert [text[start:end] for start, end, _ in spot(text, set(map(term_key, terms)))] == found


@given(st.lists(st.sampled_from(["sheaves", "Kan", "extension", "the", "<b>", "&", ",", "(", '"']), max_size=12))
def test_highlighting_keeps_the_text(words):
    spans = spot(" ".join(words), {"sheaf", "kan extension"})
    marked = tree(typeset(" ".join(words), [Wrap(start, end) for start, end, _ in spans]))
    assert "".join(marked.itertext()) == " ".join(words)
    assert [mark.text for mark in marked].count("sheaves") == words.count("sheaves")


@pytest.mark.parametrize("iri", ["javascript:alert(1)", "data:text/html,x", "urn:x:y", "//host/", " https://host/"])
def test_only_web_addresses_are_links(iri):
    assert outside_address(iri) is None


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("SHEAVES", "sheaf"),
        ("categorie", "category"),
        ("category the", "category"),
        ("category theo", "category theory"),
        ("cech", "Čech nerve"),
        (r"\v{C}ech nerves", "Čech nerve"),
        (r"$(\infty, 1)$-categories", "(∞,1)-category"),
        ("infinity", "(∞,1)-category"),
        ("$C^*$-alg", "C*-algebra"),
        ("fibered categories", "fibred category"),
        ("moore", "Eilenberg-Moore category"),
        ("kan", "kan"),
        ("ext lef", "left Kan extension"),
        ("eilenburg", "Eilenberg-Moore category"),
    ],
)
def test_search_forgives(typed, first):
    assert NAMES[INDEX.find(typed, 3).numbers[0]] == first


@given(st.text(max_size=20), st.integers(1, 5))
def test_search_takes_any_text(typed, count):
    numbers, has_more = INDEX.find(typed, count)
    assert len(set(numbers)) == len(numbers) <= count
    assert not has_more or len(numbers) == count


def test_search_says_when_it_has_left_some_out():
    assert INDEX.find("categ", 2) == ([0, 7], True)
    assert INDEX.find("zzz", 2) == INDEX.find("", 2) == SearchIndex([]).find("kan", 2) == ([], False)
