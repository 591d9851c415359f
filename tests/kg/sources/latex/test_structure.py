"""Blocks, references and citations. The oracle's tests hold their numbers to LaTeX's."""

from kg.model.structure import Target

THEOREMS = r"\newtheorem{thm}{Theorem}[section]\newtheorem{ass}[thm]{Assumption}\newtheorem{q}[thm]{Open Problem}"


def blocks(reading):
    return [block for document in reading.documents for block in document.structure.blocks]


def test_blocks_have_kinds_names_labels_and_proofs(read_paper):
    reading = read_paper(
        r"""\section{A}\begin{thm}[Yoneda {\cite[1.2]{k}}]\label{y}a\end{thm}\begin{ass}b\end{ass}\begin{q}c\end{q}
        \begin{pf}{y}d \begin{equation}x\label{e}\end{equation}\end{pf}\begin{dfn}[Site]e\end{dfn}""",
        THEOREMS
        + r"""\newenvironment{pf}[1]{\par\noindent\textbf{Proof of Theorem \ref{#1}.}}{\qed}
        \newenvironment{dfn}[1][]{\refstepcounter{thm}\trivlist\item[\thethm. Definition (#1)]}{\endtrivlist}""",
    )
    assert [(block.kind, block.heading, block.name, block.labels) for block in blocks(reading)] == [
        ("theorem", "Theorem 1.1", "Yoneda [k, 1.2]", ("y",)),
        ("remark", "Assumption 1.2", "", ()),
        ("conjecture", "Open Problem 1.3", "", ()),
        ("proof", "Proof", "Proof of Theorem 1.1", ()),
        ("equation", "Equation 1", "", ("e",)),
        ("definition", "Definition 1.4", "Site", ()),
    ]
    assert (blocks(reading)[3].proves, blocks(reading)[4].within) == (Target("block", 1), Target("block", 4))
    assert (reading.marked("theorem"), reading.marked("definition")) == ([("a", "Yoneda")], [("e", "Site")])


def test_a_blueprint_says_what_a_block_uses(read_paper):
    body = r"""\begin{thm}\label{a}\lean{A.b}\leanok a\end{thm}\begin{thm}\label{b}\uses{a, none}b\end{thm}
    \begin{proof}\proves{a}c\end{proof}"""
    _, second, proof = blocks(read_paper(body, THEOREMS + r"\newcommand{\uses}[1]{}\newcommand{\proves}[1]{}"))
    assert (second.uses, proof.proves) == ((Target("block", 1),), Target("block", 1))


def test_a_restated_theorem_stands_once_and_gets_its_proof(read_paper):
    body = r"\begin{restatable}{thm}{main}a\end{restatable}\section{B}\main*\begin{proof}b\end{proof}"
    assert [block.proves for block in blocks(read_paper(body, THEOREMS))] == [None, Target("block", 1)]


def test_solutions_are_read_where_and_if_they_are_printed(read_paper):
    exercise = r"\Opensolutionfile{s}[all]\begin{exercise}a\begin{sol}b\end{sol}\end{exercise} c "
    printed = read_paper(exercise + r"\input{all}", r"\Newassociation{sol}{Sol}{s}")
    assert (printed.only.body.split(), blocks(printed)[1].proves) == (["a", "c", "b"], Target("block", 1))
    assert read_paper(exercise, r"\Newassociation{sol}{Sol}{s}").only.body.split() == ["a", "c"]


def test_citations_are_short(read_paper):
    bib = r"""@book{m, author={Mac Lane, Saunders}, year=1971}
    @book{ar, author = "Ji{\v r}í Ad{\'a}mek and J. de Vries", date={1994-01}}
    @misc{many, author={A. One and B. Two and C. Three}, year={2000}}"""
    body = r"\cite{m}, \citep[see][p.~3]{ar,many}, \cite{item,none}\bibliography{refs}"
    body += r"\begin{thebibliography}{9}\bibitem{other} A.\bibitem{item} B.\end{thebibliography}"
    cited = "[Mac Lane 1971], [see Adámek and de Vries 1994, One et al. 2000, p. 3], [2, none]"
    assert read_paper(body, refs_bib=bib).only.body == cited


def test_references_resolve_between_works(read_files):
    def work(title, body):
        preamble = THEOREMS + r"\externaldocument[a-]{a}\externaldocument[b-]{b}"
        return (
            rf"\documentclass{{amsart}}{preamble}\title{{{title}}}\begin{{document}}\section{{S}}{body}\end{{document}}"
        )

    files = {
        "a.tex": work("A", r"See Sites, Theorem \ref{b-t}."),
        "b.tex": work("B", r"\begin{thm}\label{t}\ref{b-t}\end{thm}"),
    }
    first, second = read_files(files).documents
    assert first.body.endswith("See Sites, Theorem 1.1.")
    assert [each.structure.references[0].target for each in (first, second)] == [
        ("block", 1, "b.tex"),
        ("block", 1, ""),
    ]


def test_text_and_comments_know_their_lines(read_paper):
    body = "\\begin{abstract}Short.\\end{abstract}\n\\input{b}\nLast \\both{one}{\ntwo}."
    reading = read_paper(body, r"\newcommand{\both}[2]{#2 and #1}", b_tex="\n% A remark\nInner \\cref{x} word.")
    document = reading.only
    places = [document.place(document.body.index(word)) for word in ("Short", "word", "one", "two")]
    assert [(place.file, place.line) for place in places] == [("a.tex", 4), ("b.tex", 3), ("a.tex", 6), ("a.tex", 7)]
    assert [comment[2:] for comment in document.structure.comments] == [("b.tex", 2, "A remark")]
    assert reading.marked("abstract") == [("Short.", "")]
