"""A graph's concepts in a new text."""

import pytest

from kg.querying.annotation import read_against
from kg.querying.meanings import Names
from kg.querying.pasted import read_pasted


def meant(graph, text):
    return {found.text: found.term and found.term.name for found in graph.annotate(text)}


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("A \\emph{monad} \\cite{ML} % secret\n% more\nacts.", "A monad [ML] acts."),
        ("Let $x$ be so. % secret", "Let $x$ be so."),
        (r"In \emph{50%} of cases, or 5 % of them, R&D pays.", "In 50% of cases, or 5 % of them, R&D pays."),
        ("The sign % is no comment here.", "The sign % is no comment here."),
        (r"\documentclass{article}\def\C{\mathcal C}\begin{document}On $\C$.\end{document}", r"On $\mathcal C$."),
        (r"A \emph{lost} preamble \section{\begin{document} Monads}", "Monads"),
    ],
)
def test_it_reads_as_in_a_build(text, prose):
    assert read_pasted(text).text == prose


def test_no_file_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.tex").write_text("secret")
    assert read_pasted(rf"A \input{{own}} \input{{{tmp_path}/own.tex}} monad").text == "A monad"


def test_offsets_count_the_text_as_given(sample_graph):
    text = "% a comonad\r\nEvery \\emph{monad} has 50% of a Kleisli category."
    assert [text[found.start : found.end] for found in sample_graph.annotate(text)] == ["monad", "Kleisli category"]


def test_everyday_words_are_no_concepts(senses_graph):
    assert meant(senses_graph, "We set out the state of the field. Our group has a field trip.") == {}
    assert meant(senses_graph, "Let $k$ be a field.") == {"field": "field"}


def test_a_sense_is_chosen_by_its_company_or_left_open(senses_graph):
    ring, lattice = (senses_graph.entry(f"ideal ({qualifier})").term for qualifier in ("ring", "lattice"))
    assert meant(senses_graph, "Take an ideal of a noetherian ring, or of a polynomial ring.")["ideal"] == ring.name
    assert meant(senses_graph, "In a distributive lattice, an ideal gives an ultrafilter.")["ideal"] == lattice.name
    (found,) = senses_graph.annotate("Let $I$ be an ideal.")
    assert (found.term, set(found.senses)) == (None, {ring, lattice})


def test_an_adjective_needs_its_noun(senses_graph):
    assert meant(senses_graph, "The subgroup $H$ is normal.")["normal"] == "normal subgroup"
    assert meant(senses_graph, "The space $X$ is normal.").get("normal") is None


def test_both_of_two_coordinated_names_are_found(sample_graph):
    assert meant(sample_graph, "It has left and right adjoints.") == {
        "left": "left adjoint",
        "right adjoints": "right adjoint",
    }


def test_terms_that_the_graph_lacks_are_found(sample_graph):
    names = Names.of(sample_graph.terms("all"), sample_graph.iris)
    reading = read_against("We study Isbell conjugacy for a monad, in a short paper.", sample_graph, names)
    assert [found.form for found in reading.new] == ["Isbell conjugacy"]
