"""What the Python API shows of itself, and its two functions on a text."""

import inspect
import pickle

import pytest

import kg
from kg.cli.build import build as command

TEXT = r"We study \emph{symmetric monoidal categories} &amp; their monads. Every monad has a Kleisli category."


def test_build_names_every_option_of_the_command():
    parameters = inspect.signature(kg.build).parameters
    assert {option.name for option in command.params} <= parameters.keys()
    assert all(each.kind != each.VAR_KEYWORD for each in parameters.values())


def test_extract_gives_offsets_in_the_text_as_it_was_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = {term.label: [TEXT[start:end] for start, end in term.spans] for term in kg.extract(TEXT)}
    assert found["symmetric monoidal category"] == ["symmetric monoidal categories"]
    assert found["monad"] == ["monads", "monad"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("text", ["", " \n", "$x$", "It is so."])
def test_a_text_may_have_no_terms(text, sample_graph):
    assert kg.extract(text) == sample_graph.annotate(text) == []


def test_annotate_gives_the_outermost_concepts_in_order(sample_graph):
    text = r"To this end, every \emph{monad} has a Kleisli category."
    found = sample_graph.annotate(text)
    assert [(each.text, each.term.label) for each in found] == [("monad", "monad"), ("Kleisli category",) * 2]
    assert all(text[each.start : each.end] == each.text for each in found)


def test_errors_carry_what_they_concern(sample_graph, tmp_path):
    with pytest.raises(kg.FileError) as missing:
        kg.open(tmp_path / "nowhere")
    with pytest.raises(kg.ChoiceError) as wrong:
        kg.build("sample", tmp_path / "graph", extractors=["termhod"])
    with pytest.raises(kg.UnknownTermError) as unknown:
        sample_graph.entry("flurble")
    assert missing.value.path == tmp_path / "nowhere"
    assert (wrong.value.value, "termhood" in wrong.value.choices) == ("termhod", True)
    assert pickle.loads(pickle.dumps(unknown.value)).name == "flurble"
