"""What a build makes of the definitions in a model-written paper."""

import pytest

import kg

PAPER = r"""\documentclass{article}\begin{document}
\begin{definition}A \emph{quiver} is a set of vertices with a set of edges. (See also the path algebra.)\end{definition}
\begin{definition}A \emph{category} is a quiver with
\begin{enumerate}\item a composition law, and \item identity morphisms.\end{enumerate}\end{definition}
\begin{definition}A \emph{groupoid} is a category in which every morphism is invertible.\end{definition}
\begin{definition}A \emph{path algebra} is the algebra spanned by the paths of a quiver.\end{definition}
\begin{theorem}[Yoneda lemma]Maps from $h_A$ to $X$ are the elements of $X(A)$.\end{theorem}
\begin{lemma}A groupoid is connected if it has a cone.\end{lemma}
The Yoneda lemma holds for every groupoid. What is a \emph{topos}?
\end{document}"""


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    (folder / "paper.tex").write_text(PAPER)
    return kg.build(folder / "paper.tex", folder / "graph")


def test_a_named_theorem_has_its_statement(graph):
    assert graph.entry("Yoneda lemma").term.definition == "Maps from $h_A$ to $X$ are the elements of $X(A)$."


def test_a_list_keeps_its_numbers(graph):
    assert graph.entry("category").term.definition.endswith("(1) a composition law, and (2) identity morphisms.")


def test_lemmas_and_questions_define_nothing(graph):
    defined = {term.label for term in graph.terms("all") if term.definition}
    assert defined == {"quiver", "category", "groupoid", "path algebra", "Yoneda lemma"}


def test_prerequisites_come_in_reading_order_and_never_from_later(graph):
    needed = [row["label"] for row in graph.query("prerequisites", term="groupoid")]
    assert needed.index("quiver") < needed.index("category")
    assert "path algebra" not in needed
