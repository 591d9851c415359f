"""What holds whatever a file contains."""

import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.model.document import locate

TEX = r"""$ $$ { } [ ] \[ \] \( \) \ \\ % ~ & -- # #1 \emph \it \label \cite \index \item \footnote \section \unknown
    \' \o \def\a \newcommand \let \a \begin \end {definition} {equation} {tabular} {abstract} {document} {comment}
    \iffalse \fi \input \verb \title \author \xymatrix \newenvironment \newtheorem \abstract \text \ensuremath
    \ifx \else \ifnum \ifcase \csname \endcsname \expandafter \futurelet \edef \makeatletter \@ifnextchar \a@b \the \tag
    \ref{a} \cref \label{a} {align} {proof} {enumerate} {tikzpicture} \includegraphics \parbox \setcounter \ifthenelse
    \NewDocumentCommand \todo \hyperref \begin{lemma} \end{lemma} \begin{equation} \end{equation} 1 = \appendix"""
PIECES = {
    "a.tex": TEX,
    "a.txt": TEX + " &amp; <i> </i> Keywords:",
    "a.md": TEX + " * ** _ ` ``` [[ ]] | ![ ]( ) +-- =-- ::: --- - > <!-- --> <p> &#0; title: References"
    " %% {{< >}} ```{prf:lemma} :label: [!proof] {ref}` ^a {#a} (a)= [^a] : <div> </div> !!! **Lemma.** ~~",
    "a.html": TEX + " < > <p> </p> <em> </em> <h1> </h1> <math> </math> <title> <nav> <![ <!-- --> &#xD800; <script>",
    "a.bib": r'@book{k, @string{ title= abstract= author= { } " # , \ $ and',
    "a.ris": "TY AB KW ER AU - ,",
    "a.csv": 'text title id , ; " \t',
    "a.json": '{ } [ ] , : "text" "authors" "date" "keywords" "date-parts" "x" 1 null',
    "a.xml": "<feed> </feed> <entry> </entry> <summary> </summary> <author> </author> & <",
}
FAULTS = r"$ $$ { } \[ \( \emph{ \label{ \cite[ \unknown{ \footnote{ word"
COMMON = ["word", " ", " ", "\n", "\n\n", "\r\n", "é", "\x01"]


@pytest.mark.parametrize("name", PIECES)
@given(data=st.data())
def test_any_file_gives_sound_documents_or_a_complaint(read_files, name, data):
    text = "".join(data.draw(st.lists(st.sampled_from(PIECES[name].split() + COMMON * 2), max_size=30)))
    reading = read_files({name: text})
    assert reading.documents or reading.problems
    for document in reading.documents:
        assert not re.search("[\x00-\x08\ud800-\udfff\ufdd0-\ufddf]", document.body + document.title)
        assert "\\ufdd" not in repr(document)
        assert all(0 <= mark.start <= mark.end <= len(document.body) for mark in document.marks)
        assert [anchor.at for anchor in document.origins] == sorted(anchor.at for anchor in document.origins)


@pytest.mark.parametrize("name", ["a.tex", "a.md"])
@given(st.lists(st.sampled_from([*FAULTS.split(), " "])))
def test_a_fault_never_reaches_the_next_paragraph(read_files, name, pieces):
    text = "".join(pieces) + "\n\nThe sheaf $F$ is flabby.\n\nSo } $$ is $G$."
    (document,) = read_files({name: text}).documents
    assert "The sheaf $F$ is flabby." in document.body
    assert locate(document.origins, document.body.index("flabby")) == (name, text.index("flabby"))


@pytest.mark.parametrize(
    ("name", "piece"),
    [
        *(
            ("a.tex", piece)
            for piece in (r"\label{a ", r"\[ a ", r"\begin{equation} ", r"\iffalse a ", r"\cite[a ", "$a{")
        ),
        *(
            ("a.md", piece)
            for piece in (
                "*a ",
                "[a](",
                "<!-- ",
                "[[a ",
                "{{a ",
                "{--",
                "<%",
                "``a ",
                ":::{a}\n",
                "[@a ",
                "\\begin{a} ",
                "{a}`",
                "<math>",
            )
        ),
        *(("a.html", piece) for piece in ("<a b ", '<a b="', "<style>a", "\\( a")),
        ("a.txt", "</p><math>"),
    ],
)
def test_time_grows_linearly_on_unclosed_markup(read_files, name, piece):
    def seconds(count):
        start = time.process_time()
        read_files({name: piece * count})
        return time.process_time() - start

    # Quadratic time would be 100 times as long on every try; a garbage collection spoils only one.
    assert any(seconds(20_000) < 40 * max(seconds(2_000), 0.002) for _ in range(3))
