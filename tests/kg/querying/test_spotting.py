"""Where given terms stand in a sentence."""

import pytest

from extractors.identity import term_key
from kg.querying.spotting import Words, spot

NAMES = ["category", "Kan extension", "left Kan extension", "(∞,1)-category", "sheaf"]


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


@pytest.mark.parametrize(
    ("text", "key", "found"),
    [
        ("An adjoint: it has left and right adjoints.", "left adjoint", ["left", "adjoints"]),
        ("The regular and the exact completions", "regular completion", ["regular", "completions"]),
        ("The functor is faithful.", "faithful functor", ["functor", "faithful"]),
    ],
)
def test_a_term_is_found_where_its_words_stand_apart(text, key, found):
    spans = Words(text).scattered(key)
    assert [text[start:end] for start, end, _ in spans] == found
