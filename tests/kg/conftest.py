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
