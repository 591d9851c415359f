"""The search index."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.identity import term_key
from kg.web.search import SearchIndex

NAMES = ["category", "Kan extension", "left Kan extension", "Čech nerve", "(∞,1)-category", "C*-algebra", "sheaf"]
NAMES += ["category theory", "fibred category", "Eilenberg-Moore category", "categorical logic", "kan"]
NAMES += ["∞-category", "2-category", "pushout", "Yoneda lemma", "Hausdorff space"]
INDEX = SearchIndex((name, term_key(name)) for name in NAMES)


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
        ("infty-category", "∞-category"),
        ("two-category", "2-category"),
        ("push out", "pushout"),
        ("Joneda lemma", "Yoneda lemma"),
        ("kanextension", "Kan extension"),
        ("C^*", "C*-algebra"),
    ],
)
def test_search_forgives(typed, first):
    assert NAMES[INDEX.find(typed, 3).numbers[0]] == first


def test_notation_is_not_taken_for_words():
    assert INDEX.find("H^A", 3).numbers == INDEX.find("k_e", 3).numbers == []


@given(st.text(max_size=20), st.integers(1, 5))
def test_search_takes_any_text(typed, count):
    numbers, has_more = INDEX.find(typed, count)
    assert len(set(numbers)) == len(numbers) <= count
    assert not has_more or len(numbers) == count


def test_search_says_when_it_has_left_some_out():
    assert INDEX.find("categ", 2) == ([0, 7], True)
    assert INDEX.find("zzz", 2) == INDEX.find("", 2) == SearchIndex([]).find("kan", 2) == ([], False)
