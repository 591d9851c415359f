import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.errors import MathkgError
from kg.sources.term_lists import read_term_list

TERMS = ["monad", "(2,1)-category", "étale space"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "\ufeffmonad \r\n\r\n(2,1)-category\r\n  étale space\r\nmonad\r\n"),
        ("list.txt", "monad\t0.9\n(2,1)-category\t0.8\nétale space\t0.7\n"),
        ("list.csv", "monad\n(2,1)-category\nétale space\n"),
        ("list.csv", 'Term\nmonad\n"(2,1)-category"\nétale space\n'),
        ("list.CSV", "My list\n\nid;Keyword;note\n1;monad;good\n;;\n2;(2,1)-category;\n3;étale space;fair\n"),
        ("list.csv", '1,monad,0.9\n2,"(2,1)-category",0.8\n3,étale space,1e-3\n'),
        ("list.json", '["monad", "(2,1)-category", {"label": "étale space", "score": 1}]'),
    ],
)
def test_a_list_as_it_is_really_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_term_list(tmp_path / name) == TERMS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("list.txt", " \n\n", "lists no terms"),
        ("list.csv", "", "lists no terms"),
        ("list.csv", "noun,monad\nnoun,sheaf\n", "which column"),
        ("list.csv", 'term,note\n"monad,\nsheaf,\n', "line 2"),
        ("list.json", '{"terms": 3}', "JSON array"),
        ("list.jsonl", '{"predicted_ner": []}', "line 1"),
    ],
)
def test_a_bad_list_names_its_file_and_fault(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(MathkgError, match=f"{name}.*{message}"):
        read_term_list(tmp_path / name)


@given(st.lists(st.from_regex(r'[xyé][xyé ,;|"$\\-]{0,9}x', fullmatch=True), min_size=1, unique=True))
def test_terms_survive_a_spreadsheet(tmp_path_factory, terms):
    path = tmp_path_factory.getbasetemp() / "terms.csv"
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([("rank", "term"), *enumerate(terms)])
    assert read_term_list(path) == terms


def test_the_original_dygies_predictions(data):
    assert "double categories" in read_term_list(data / "tac/paper/tac_dygiepp.jsonl")
