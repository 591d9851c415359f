"""What the typeset paper shows is read, and nothing else. See also the tests against pdflatex."""

import pytest

SUMS = r"""\makeatletter
\def\prd#1{\@ifnextchar\bgroup{\prd@parens{#1}}{\@ifnextchar\sm{\prd@parens{#1}\@eatsm}{\prd@noparens{#1}}}}
\def\prd@parens#1{\@ifnextchar\bgroup{\mathchoice{\@dprd{#1}}{\@tprd{#1}}{}{}\prd@parens}{\@tprd{#1}}}
\def\prd@noparens#1{\mathchoice{\@dprd{#1}}{\@tprd{#1}}{}{}} \def\@eatsm\sm{\sm@parens}
\def\sm#1{\sum_{#1}} \def\sm@parens#1{\sum_{(#1)}} \def\@tprd#1{\prod_{(#1)}} \def\@dprd#1{\prod_{#1}}
\def\fall#1{\forall (#1)\@ifnextchar\bgroup{.\,\fall}{.\,}}
\newcommand{\opaque}[1]{\@unheardof{#1}} \newcommand{\outer}{\opaque{x}+1} \def\term#1{\@typeset{3pt}{\emph{#1}}}
\newcommand{\note}[1]{\ifdraft\@margin{#1}\fi}\newif\ifdraft
\makeatother"""
BOXES = r"""\newcommand{\from}{\mathrel{\reflectbox{$\mapsto$}}} \newcommand{\AB}{AB} \def\loop{a\loop}
\newcommand{\drawn}{\begin{tikzpicture}\draw (0,0);\end{tikzpicture}} \newcommand{\stack}{\ooalign{$a$\cr$b$}}
\newcommand{\Sym}{\ensuremath{\ooalign{$a$\cr$b$}}} \DeclarePairedDelimiter{\abs}{\lvert}{\rvert}"""


@pytest.mark.parametrize(
    ("preamble", "tex", "prose"),
    [
        (SUMS, r"$\prd{x}{y} P$", r"$\prod_{(x)}\prod_{(y)}P$"),
        (SUMS, r"$\prd{x}\sm{y} P$", r"$\prod_{(x)}\sum_{(y)} P$"),
        (SUMS, r"$\fall{x}{y} P$", r"$\forall (x).\,\forall (y).\,P$"),
        (SUMS, r"$\outer \opaque{\sm{y}}$", r"$\opaque{x}+1 \opaque{\sum_{y}}$"),
        (SUMS, r"A \term{monad}\note{private} is", "A monad is"),
        (BOXES, r"$a\from b \drawn \stack \loop$ \Sym", r"$a\from b \drawn \stack \loop$ $\Sym$"),
        (BOXES, r"$\overline\AB \abs*{x} \reflectbox{$\to$}$", r"$\overline{AB} \lvert x\rvert \leftarrow$"),
        ("", r"\[\parbox[t]{3cm}{if $x$} \raisebox{1ex}[0pt]{$y$}\]", r"$$\text{if \(x\)} {y}$$"),
        ("", r"\parbox[t]{3cm}{a} \raisebox{1ex}[0pt]{b} \resizebox{1cm}{!}{c} \hbox to 2cm{d}", "a b c d"),
        ("", r"a \ifanonymous b \else c \fi \ifpdf d\fi", "a c d"),
        ("", r"a\todo{b $c$} $x\todo{see $y$}$ \fxnote*{d}{e} \sout{f}", "a $x$ e"),
        (r"\newcommand{\todo}[1]{\textcolor{red}{#1}}\newcommand{\jo}[1]{[TODO #1]}", r"a\todo{b}\jo{c}.", "a."),
        (r"\renewcommand{\footnote}[1]{}\excludecomment{proof}", r"a\footnote{b}\begin{proof}c\end{proof}.", "a."),
        (r"\newenvironment{cut}{\setbox0\vbox\bgroup}{\egroup}", r"a \begin{cut}b\end{cut} c", "a c"),
        (r"\newenvironment{cut}{\iftrue\expandafter\comment\fi}{}", r"a \begin{cut}b\end{cut} c", "a c"),
        (r"\usepackage{ifdraft}", r"\ifdraft{a}{b}", "b"),
        ("", r"\added[id=A]{a} \deleted[id=B]{b}\replaced{c}{d}\comment{e} \highlight{f}", "a c f"),
        (
            r"\usepackage[quotation]{knowledge}",
            r'A ""wqo"" is "good@seq", \kl(seq){bad} $\intro*x$',
            "A wqo is good, bad $x$",
        ),
        (r"\usepackage{acronym}\acrodef{ccc}{closed category}", r"\Ac{ccc}, \acp{ccc}", "Closed category (ccc), cccs"),
        (r"\renewcommand{\part}{\partial}", r"$\part x$", r"$\partial x$"),
        (r"\newcommand{\Top}{Top\xspace}", r"\Top is \Top, too", "Top is Top, too"),
        ("", r"\begin{IEEEeqnarray}{rCl}a&=&b\end{IEEEeqnarray}", r"$$\begin{aligned}a&=&b \end{aligned}$$"),
        (r"\long\def\cut#1\uncut{}", "a \\cut b\n\nc\\uncut d", "a d"),
        (r"\def\v{final}\usepackage{soul}", r"a \ifnum\pdfstrcmp{\v}{draft}=0 b\fi \st{c}\DIFdel{d}e", "a e"),
        ("", r"a \begin{numcases}{f=}x^2&y\end{numcases} b", r"a $$\begin{numcases}{f=}x^2&y\end{numcases}$$ b"),
        ("", r"\begin{empheq}[box=\fbox]{align}x&=y\end{empheq}", r"$$\begin{aligned}x&=y \end{aligned}$$"),
        ("", r"\begin{aside}So x = y holds for all maps.\end{aside}", "So x = y holds for all maps."),
        (r"\lstnewenvironment{ml}{}{}", r"a\begin{ml}b\end{ml}\begin{leancode}c\end{leancode}", "a"),
        (
            r"\newtheorem{t}{Theorem}[section]\newaliascnt{l}{t}\newtheorem{l}[l]{Lemma}",
            r"\begin{t}a\end{t}\begin{l}\label{l}b\end{l}\autoref{l}",
            "a\n\nb\n\nLemma 0.2",
        ),
        ("", "One\n    two \\verb|a%b| \\url{http://a.b/c%20d}", "One two a%b http://a.b/c%20d"),
    ],
)
def test_prose(read_paper, preamble, tex, prose):
    assert read_paper(tex, preamble).only.body == prose


def test_beamer_shows_what_some_slide_shows(read_paper):
    frames = r"""\begin{frame}<1-2>[t]{One}\only<2>{a} \alt<2>{b}{c} \only<0>{d}\pause \alert<3>{e}
    \note<1>{f}\end{frame}\begin{frame}<0>{Cut}g\end{frame}
    \begin{frame}\frametitle{Two}\begin{block}<2->{h}i\end{block}\end{frame}"""
    assert read_paper(frames, kind="beamer").only.body.split() == ["One", "a", "b", "c", "e", "Two", "h", "i"]


def test_a_class_beside_the_work_gives_its_options_and_theorems(read_paper):
    own = r"""\newif\if@notes \DeclareOption{notes}{\@notestrue}\DeclareOption{long}{\def\more{more}}\ProcessOptions
    \newcommand{\note}[1]{\if@notes #1\fi} \newtheorem{thm}{Theorem}[section] \def\section{\@startsection{section}{1}}
    \renewenvironment{abstract}{\@fancy{3pt}}{} \def\cref#1{\@cref{#1}} \renewcommand\thesection{\@Roman\c@section}"""
    body = r"\section{A}\begin{thm}\label{t}b\note{c} \more\end{thm}\cref{t}"
    assert read_paper(body, kind="own", options="long", own_cls=own).only.body == "A\n\nb more\n\nTheorem I.1"


def test_a_conditional_without_an_end_is_reported(read_paper):
    reading = read_paper(r"Shown. \iffalse Hidden.")
    assert ([document.body for document in reading.documents], "has no \\fi" in reading.complaints) == (
        ["Shown."],
        True,
    )


def test_a_picture_keeps_its_source_but_nothing_private(read_paper):
    body = "\\begin{tikzpicture}\\node{$\\R$\\todo{a}}; % b\n\\end{tikzpicture}\\includegraphics{/me/cone.png}"
    document = read_paper(body, r"\newcommand{\R}{\mathbb{R}}").only
    assert [(document.body[start:end], source) for start, end, source in document.structure.pictures] == [
        ("[picture]", r"\begin{tikzpicture}\node{$\mathbb{R}$}; \end{tikzpicture}"),
        ("[picture]", r"\includegraphics{cone.png}"),
    ]


def test_an_accent_outside_dollars_stays_in_an_abstract(read_files):
    reading = read_files({"a.jsonl": r'{"text": "The closure \\overline{\\Sigma} of \\Sigma is a \\emph{site}."}'})
    assert reading.only.body == r"The closure $\overline{\Sigma}$ of Σ is a site."


def test_index_entries_read_as_phrases(read_paper):
    reading = read_paper(r"a\index{induction principle!for integers}\index{functor!category of}\index{ring!local}")
    phrases = {value for _, value in reading.marked("index")}
    assert phrases == {"induction principle for integers", "category of functor", "local ring"}
