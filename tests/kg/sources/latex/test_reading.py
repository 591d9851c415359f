import pytest

from kg.model.document import locate

PREAMBLE = r"""
\documentclass[12pt]{amsart}
\usepackage[all]{xy}
\newcommand{\Set}{\fcat{Set}}
\newcommand\fcat[1]{\mathbf{#1}}
\newcommand{\demph}[1]{\textbf{#1}\index{#1}}
\newcommand{\power}[2][2]{#2^{#1}}
\def\pair(#1,#2){\langle #1,#2\rangle}
\def\be{\begin{equation} }\def\ee{\end{equation}}
\let\df\emph
\let\oldphi\phi \renewcommand{\phi}{\bar\oldphi}
\DeclareMathOperator{\Hom}{Hom}
\newcommand{\Cat}{\ensuremath{\mathbf{Cat}}\xspace}
\newenvironment{eq}{\begin{equation}}{\end{equation}}
\newtheorem{dn}{Definition}[section]
\newenvironment{aside}{\comment}{\endcomment}
"""


def paper(body, preamble=""):
    return f"{PREAMBLE}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\nAfterthoughts."


@pytest.mark.parametrize(
    ("tex", "prose"),
    [
        (
            r"In $\Set$ and \Cat we have $\Hom(a,b)$.",
            r"In $\mathbf{Set}$ and $\mathbf{Cat}$ we have $\operatorname{Hom}(a,b)$.",
        ),
        (r"$\power x + \power[3]{y} \pair(a,b)\phi x$", r"$x^{2} + y^{3} \langle a,b\rangle\bar\phi x$"),
        (r"\'Etale G\"{o}del {\v C}ech Erd\H{o}s na\"\i ve \L o\'s", "Étale Gödel Čech Erdős naïve Łoś"),
        ("Eilenberg--Moore ``so''~it---is", "Eilenberg–Moore “so” it—is"),
        ("mo% a comment $ {\n  nad, 5\\% more", "monad, 5% more"),
        ("One.% note\n\nTwo.", "One.\n\nTwo."),
        (r"flat \cite[Lemma 3]{key} module~\cref{lem:x}\label{eq:y}", "flat [key, Lemma 3] module ??"),
        (r"left\unknown{adjoint}{functor}pair\other word\setlength{\x}{1pt}", "left adjoint functor pair word"),
        (r"a\vskip 2mm b \parindent=0pt c \textcolor{red}{sheaf}", "a b c sheaf"),
        (r"It costs \$5 or \$6, and $x$ is free.", r"It costs \$5 or \$6, and $x$ is free."),
        (r"so \[x\label{a}\] and \(y\) and \be z \ee too", "so $$x$$ and $y$ and $$z$$ too"),
        (r"so \begin{eq}\Set\end{eq} too", r"so $$\mathbf{Set}$$ too"),
        (r"\begin{align*}a&=b\\c&=d\nonumber\end{align*}", r"$$\begin{aligned}a&=b\\c&=d \end{aligned}$$"),
        (r"$\{x \text{ if $y$}\}$ $a$$b$", r"$\{x \text{ if \(y\)}\}$ $a$ $b$"),
        (r"The square $$\xymatrix{A \ar[r] & B}$$ commutes.", r"The square $$\xymatrix{A \ar[r] & B}$$ commutes."),
        (
            r"So \begin{tikzcd} \Set \ar[r] & B \end{tikzcd}",
            r"So $$\begin{tikzcd} \mathbf{Set} \ar[r] & B \end{tikzcd}$$",
        ),
        ("So \\begin{tikzpicture}\\node{word};\n\n\\draw;\\end{tikzpicture} holds.", r"So $$\text{[picture]}$$ holds."),
        (r"A sheaf\footnote{Or stack.} is local.", "A sheaf is local.\n\nOr stack."),
        (r"\begin{enumerate}[(a)]\item one \item[(b)] two\end{enumerate}", "one\n\ntwo"),
        (r"A \iffalse b \ifx c \fi d \else e \fi \begin{aside}f\end{aside}g", "A e g"),
        (r"Text.\begin{thebibliography}{9}\bibitem{a} A book.\end{thebibliography}", "Text."),
        (r"Text.\section*{References} A book.\section{Index} It divides.", "Text.\n\nIndex\n\nIt divides."),
        ("Let $x be a monad and $y$ a sheaf.\n\nThen $z$ is.", "Let  x be a monad and $y$ a sheaf.\n\nThen $z$ is."),
        ("An \\emph{open set.\n\nA \\label{x ring.\n\nA field.}}", "An open set.\n\nA ring.\n\nA field."),
        ("So \\[ x\n\nis lost, but \\[y\\] not.", "So x\n\nis lost, but $$y$$ not."),
    ],
)
def test_prose(read_files, tex, prose):
    assert read_files({"a.tex": paper(tex)}).only.body == prose


def test_metadata(read_files):
    front = r"""\title[Short]{On $\Set$\\ and more\thanks{Funded.}}\author{A. One\\ A Place \and B. Two}
    \date{2 May 2020}\keywords{monad, $(\infty,1)$-topos}"""
    document = read_files({"a.tex": paper(r"\begin{abstract}We sum up.\end{abstract}\maketitle Text.", front)}).only
    assert (document.title, document.authors) == (r"On $\mathbf{Set}$ and more", ("A. One", "B. Two"))
    assert (document.keywords, document.date) == (("monad", r"$(\infty,1)$-topos"), "2020-05-02")
    assert (document.abstract, document.body) == ("We sum up.", "We sum up.\n\nText.")


def test_marks_and_origins(read_files):
    source = paper(
        r"\section{Basics}\begin{dn}[Monads \cite{k}] A \demph{monad} is {\it very\/} \df{nice}"
        r"\index{category!comma|(}.\end{dn} The end."
    ).replace("\n", "\r\n")
    reading = read_files({"a.tex": source})
    assert reading.marked("heading") == [("Basics", "")]
    assert reading.marked("definition") == [("A monad is very nice.", "Monads")]
    assert [text for text, _ in reading.marked("emphasis")] == ["monad", "very", "nice"]
    assert reading.marked("index") == [("", "monad"), ("", "comma category")]
    for word in ("Basics", "monad", "very", "nice", "The end"):
        assert locate(reading.only.origins, reading.only.body.index(word)) == ("a.tex", source.index(word))


def test_a_reference_to_another_volume_takes_in_its_title(read_files):
    body = r"It is flat. By Sheaves on Spaces, Lemma \ref{s-a} (\'Etale Maps, Remark \ref{e-b}) it is \emph{free}."
    reading = read_files({"a.tex": paper(body, r"\externaldocument[s-]{sheaves}")})
    assert reading.only.body == "It is flat. By Sheaves on Spaces, Lemma ?? (Étale Maps, Remark ??) it is free."
    assert [text for text, _ in reading.marked("reference")] == ["Sheaves on Spaces, Lemma ??", "Étale Maps, Remark ??"]
    assert reading.marked("emphasis") == [("free", "")]


def test_planetmath(read_files):
    front = r"""\pmcanonicalname{Monad}\pmtitle{monad}\pmauthor{someone}{7}\pmsynonym{triple}{Monad}
    \pmdefines{unit law}\pmrelated{Comonad}\pmcreated{2013-03-22 12:00:00}\endmetadata"""
    reading = read_files({"a.tex": paper(r"\PMlinkescapeword{word} An \PMlinkname{endofunctor}{Functor2}.", front)})
    document = reading.only
    assert (document.id, document.body) == ("https://planetmath.org/Monad", "An endofunctor.")
    assert document.keywords == ("monad", "triple", "unit law")
    assert "triple" not in repr(document.text())
    assert reading.marked("link") == [("endofunctor", "")]


BOOK = {
    "main.tex": paper(r"\include{ch/a}\input b \input{shared}\bibliography{refs}", r"\usepackage{own}\title{Book}"),
    "other.tex": paper(r"Another work. \input{shared}", r"\title{Other}"),
    "ch/a.tex": r"\chapter{Sites}\section{Covers} On \own. \section{Sheaves} Gluing.",
    "b.tex": r"\chapter{Topoi} Logic.",
    "shared.tex": "Thanks.",
    "own.sty": r"\ProvidesPackage{own} \newcommand{\own}{sieves}",
    "refs.bib": "@book{a, title={A cited book}}",
}


def test_a_folder_counts_each_included_file_once_and_a_book_is_split(read_files):
    reading = read_files(BOOK)
    assert reading.problems == []
    assert [(found.id, found.title, found.body, found.part_of) for found in reading.documents] == [
        ("main.tex", "Book", "", ""),
        ("main.tex#sites", "Sites", "", "main.tex"),
        ("main.tex#covers", "Covers", "On sieves.", "main.tex"),
        ("main.tex#sheaves", "Sheaves", "Gluing.", "main.tex"),
        ("main.tex#topoi", "Topoi", "Logic. Thanks.", "main.tex"),
        ("other.tex", "Other", "Another work.", ""),
    ]
    assert locate(reading.documents[3].origins, 0) == ("ch/a.tex", BOOK["ch/a.tex"].index("Gluing"))


def test_files_named_together_read_like_their_folder(write_files, read_sources):
    folder = write_files(BOOK)
    assert read_sources(*sorted(folder.glob("*.tex"))) == read_sources(folder)


def test_input_stays_within_the_source(write_files, read_sources):
    folder = write_files({"private.tex": "Secret.", "paper/a.tex": "", "paper/.keys/a.tex": "Secret."})
    (folder / "paper/link.tex").symlink_to(folder / "private.tex")
    (folder / "paper/a.tex").write_text(
        paper(rf"Text. \input{{../private}}\input{{{folder}/private}}\input link \input .keys/a")
    )
    for source in (folder / "paper", folder / "paper/a.tex"):
        reading = read_sources(source)
        assert [document.body for document in reading.documents] == ["Text."]
        assert reading.complaints.count("\\input") == 4


@pytest.mark.parametrize(
    ("files", "bodies", "complaint"),
    [
        ({"a.tex": r"One \input{b}", "b.tex": r"two \input{a}"}, ["One two"], "cycle: a.tex > b.tex > a.tex"),
        ({"a.tex": r"\def\a{word \b}\def\b{\a\a} A \a."}, ["A word ."], r"\a is recursive"),
        ({"a.tex": r"\def\a#1{#1#1} \a\a Text."}, ["Text."], r"\a is recursive"),
        ({"a.tex": r"\section{" * 70 + "}" * 70}, [], "nested deeper than the limit"),
        (
            {"a.tex": "".join(f"\\def\\{'x' * n}{{\\{'x' * (n + 1)}\\{'x' * (n + 1)}}}" for n in range(1, 40)) + r"\x"},
            [],
            "expand to more than the limit",
        ),
    ],
)
def test_endless_input_is_refused(read_files, files, bodies, complaint):
    reading = read_files(files)
    assert [document.body for document in reading.documents] == bodies
    assert complaint in reading.complaints
