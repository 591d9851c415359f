import json
import shutil
from pathlib import Path

import pytest

import kg

# Model-written.
BOOK = r"""\documentclass{book}\title{Sites and sheaves}
\newtheorem{thm}{Theorem}[chapter]\newtheorem{lem}[thm]{Lemma}\newtheorem{defn}[thm]{Definition}
\newtheorem{rem}[thm]{Remark}
\begin{document}
\chapter{Sites}
\section{Sieves}\label{sec:sieves}
\begin{defn}A \emph{sieve} is a set of morphisms that is closed under composition.\end{defn}
Consider the square \begin{equation}\label{eq:square}\xymatrix{A \ar[r] & B}\end{equation} and \includegraphics{cone}.
\begin{defn}A \emph{covering sieve} is a sieve for which \eqref{eq:square} commutes.\end{defn}
\begin{defn}A functor is \emph{placid} if it has the properties below. They are not independent.
\begin{enumerate}\item It is full. \begin{itemize}\item Very.\end{itemize}\item It is faithful.\end{enumerate}\end{defn}
\begin{defn}Two maps are \emph{homotopic maps} if they agree locally. Here `locally' is explained below.\end{defn}
Here is a digression.

`Locally' means on each open set of a cover.
\begin{lem}\label{small}It holds.\end{lem}\begin{proof}Clear.\end{proof}
\begin{lem}\label{idle}It is so.\end{lem}
\begin{rem}\label{aside}Compare Lemma~\ref{idle}.\end{rem}
\chapter{Sheaves}
\section{Gluing}\subsection{Descent}
\begin{lem}\label{step}That holds.\end{lem}\begin{proof}Use Lemma~\ref{small}.\end{proof}
\begin{thm}[Gluing lemma]\label{main}Every covering sieve is flat.\end{thm}
\begin{proof}By Lemma~\ref{step} and Remark~\ref{aside} in Section~\ref{sec:sieves}.\end{proof}
\end{document}"""


@pytest.fixture(scope="session")
def book_graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "book.tex").write_text(BOOK)
    return kg.build(folder / "book.tex", folder / "graph")


@pytest.fixture(scope="session")
def format_1_graph(tmp_path_factory):
    stored = Path(__file__).parent / "store" / "format-1"
    return kg.open(shutil.copytree(stored, tmp_path_factory.mktemp("format-1") / "graph"))


# Model-written.
RINGS = (
    r"Let $R$ be a commutative ring. Each ideal of a noetherian ring is a finitely generated module, "
    r"and the quotient ring by a maximal ideal is a field. Every polynomial ring is an integral domain."
)
LATTICES = (
    r"Let $L$ be a distributive lattice. Each ideal of a Boolean algebra is closed under joins, "
    r"and its complement is an ultrafilter. Every complete lattice is a poset."
)
DEFINITIONS = [
    ("Ideal of a ring", r"An \emph{ideal} of a ring $R$ is an additive subgroup closed under multiplication.", RINGS),
    ("Ideal of a lattice", r"An \emph{ideal} of a lattice $L$ is a down-set that is closed under joins.", LATTICES),
    (
        "Normal subgroups",
        r"A subgroup $H$ of a group $G$ is \emph{normal} if $gH = Hg$ for all $g$.",
        r"A normal subgroup is a subgroup. The kernel is a subgroup, and it is normal.",
    ),
]


@pytest.fixture(scope="session")
def senses_graph(tmp_path_factory):
    """A graph in which "ideal" has two senses, and "normal" stands for a normal subgroup."""
    folder = tmp_path_factory.mktemp("senses")
    texts = [(title, rf"\begin{{definition}}{said}\end{{definition}} {rest}") for title, said, rest in DEFINITIONS]
    texts += [
        (f"{name} {n}", f"{text} It is case {n}.")
        for n in range(5)
        for name, text in (("Rings", RINGS), ("Lattices", LATTICES))
    ]
    records = (json.dumps({"id": title, "title": title, "text": text}) for title, text in texts)
    (folder / "texts.jsonl").write_text("\n".join(records))
    return kg.build(folder / "texts.jsonl", folder / "graph")
