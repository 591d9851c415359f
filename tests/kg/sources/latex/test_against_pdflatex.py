"""A real pdflatex is the oracle: our words are the PDF's words, and our numbers are those in its .aux file."""

import random
import re
import shutil
import subprocess
from itertools import product

import pypdfium2
import pytest

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")

# Every word of a generated text starts with "zz" and is used once, so a lost, leaked or fused one shows.
WORDS = re.compile(r"zz[a-z]+|<[^<>]*>")
PREAMBLE = r"""
\usepackage{amsmath,amsthm,ifthen,etoolbox,verbatim}
\pagestyle{empty}\hyphenpenalty=10000 \exhyphenpenalty=10000 \raggedright
\newif\ifdraft \newif\iflong \longtrue \newtoggle{notes} \newboolean{full} \newcounter{n} \newcount\m
\def\mode{long}\def\short{short}\def\longer{long}\def\one{1}
\newcommand{\aside}[1]{\ifdraft #1\fi} \newcommand{\pair}[2][zzdefault]{#2 #1} \def\swap(#1,#2){#2 #1}
\def\upto#1\stop{#1} \newcommand{\gone}[1]{} \let\same\pair \edef\frozen{\ifdraft zzthawed\else zzfrozen\fi}
\NewDocumentCommand{\choice}{s o m}{\IfBooleanTF{#1}{zzstar #3}{\IfValueTF{#2}{#2}{#3}}}
\NewDocumentCommand{\angled}{d<> t+ O{zzfallback} m}{\IfNoValueF{#1}{#1 }\IfBooleanT{#2}{#3 }#4}
\NewDocumentEnvironment{maybe}{m +b}{\ifblank{#1}{}{#1 #2}}{}
\newenvironment{hidden}{\comment}{\endcomment} \newenvironment{boxed2}[1]{#1 }{ zzclosing}
\makeatletter
\def\look{\@ifnextchar[{\look@two}{\look@one}} \def\look@two[#1]#2{#1} \def\look@one#1{#1}
\newcommand{\starry}{\@ifstar{\@gobble}{\@firstofone}}
\newcommand{\known}[3]{\@ifundefined{#1}{#3}{#2}}
\def\each#1,{\ifx\relax#1\else #1 \expandafter\each\fi}
\def\peek{\futurelet\next\peek@} \def\peek@{\ifx\next\bgroup\expandafter\@firstofone\else zzbare \fi}
\makeatother
\newtheorem{thm}{Theorem}[section] \newtheorem{lem}[thm]{Lemma} \newtheorem{defn}{Definition}
\newtheorem{rem}[subsection]{Remark} \newtheorem*{claim}{Claim}
\newenvironment{eq}{\begin{equation}}{\end{equation}}
"""
# W is a word, T any text and L a new label.
TEXTS = r"""
\ifdraft T \else T \fi | \iflong T \fi | \unless\ifdraft T \fi | \drafttrue | \draftfalse | {\drafttrue \aside{T}}
\aside{T} | \ifx\mode\short T \else T \fi | \ifx\mode\longer T \else T \fi | \ifdefined\pair T \else T \fi
\ifdefined\nothing T \fi | \ifx\nothing\undefined T \else T \fi | \if0 T \fi | \if1\one T \else T \fi
\ifnum\value{n}>1 T \else T \fi | \stepcounter{n} | \ifodd\value{n} T \fi | \ifcase\value{n} T \or T \else T \fi
\global\advance\m by 2 | \ifnum\numexpr\m*2-1\relax<6 T \else T \fi | \iftoggle{notes}{T}{T} | \toggletrue{notes}
\togglefalse{notes} | \setboolean{full}{true} | \ifthenelse{\boolean{full}}{T}{T} | \ifbool{draft}{T}{T}
\ifthenelse{\equal{\mode}{long} \AND \NOT \boolean{draft}}{T}{T} | \ifthenelse{\value{n}<2 \OR \(1=2\)}{T}{T}
\ifboolexpr{togl{notes} or not bool{long}}{T}{T} | \ifstrequal{a}{b}{T}{T} | \ifdef{\pair}{T}{T} | \ifstrempty{}{T}{T}
\pair{T} | \pair[W]{T} | \same{T} | \swap(W,W) | \upto W W\stop{} | \gone{T} | \frozen{} | \choice{T} | \choice*{T}
\choice[W]{T} | \angled<W>{T} | \angled+{T} | \look[W]{T} | \look{T} | \starry{T} | \starry*{T} | \known{pair}{T}{T}
\known{nothing}{T}{T} | \each W,W,\relax, | \peek{T} | \peek W | \emph{T} | \mbox{W} | \textbf{W} | {\it T}
{\def\mode{short}\ifx\mode\short T \fi} | \csname pair\endcsname{T} | \ifcsname nothing\endcsname T \else T \fi
\ifmmode T \else T \fi | \phantom{W} | \raisebox{0pt}{W} | \makebox[3cm][l]{W} | \begin{boxed2}{W}T\end{boxed2}
\begin{maybe}{}T\end{maybe} | \begin{maybe}{W}T\end{maybe} | \setbox0=\hbox{W} | \if\relax\detokenize{}\relax T \fi
"""
PARAGRAPHS = r"""
T | T T | \section{W}\label{L} T | \subsection{W\label{L}} T | \section*{W} T | \begin{thm}\label{L} T \end{thm}
\begin{lem}[W]\label{L} T \end{lem} | \begin{defn} T \label{L}\end{defn} | \begin{rem}\label{L} T \end{rem}
\begin{claim} T \end{claim} | \begin{proof} T \end{proof} | W \begin{equation}x\label{L}\end{equation}
W \begin{eq}\label{L}x\end{eq} | W \begin{align}x\label{L}\\y\notag\\z\label{L}\end{align} | W \[x\]
W \begin{gather}x\tag{A}\label{L}\\\sum_{\substack{a\\b}}\label{L}\end{gather}
W \begin{multline}x\\y\label{L}\end{multline}
W \begin{subequations}\label{L}\begin{align}x\\y\label{L}\end{align}\end{subequations} | \addtocounter{thm}{2}
W \begin{equation}\begin{split}x\\y\end{split}\label{L}\end{equation}
W \begin{eqnarray}x\nonumber\\y\label{L}\end{eqnarray}
\begin{enumerate}\item W \item\label{L} T \begin{enumerate}\item\label{L} W \end{enumerate}\end{enumerate}
"""


def choices(text):
    return [choice for line in text.strip().splitlines() for choice in line.split(" | ")]


def generate(seed, preamble="", paragraphs=""):
    shuffle, labels = random.Random(seed), []
    words = ("zz" + "".join(letters) for letters in product("abcdeghkmnopqrs", repeat=3))

    def fill(template, depth):
        def one(match):
            if match[0] == "L":
                labels.append(f"l{len(labels)}")
                return labels[-1]
            is_word = match[0] == "W" or depth > 2 or shuffle.random() < 0.2
            return next(words) if is_word else f"{next(words)} {fill(shuffle.choice(choices(TEXTS)), depth + 1)} {{}}"

        return re.sub(r"(?<![\\A-Za-z])[WTL](?![A-Za-z])", one, template)

    parts = [fill(shuffle.choice(choices(PARAGRAPHS) + 3 * choices(paragraphs)), 0) for _ in range(120)]
    parts[40] += "\n\\begin{hidden}\nzzhidden }\n\\end{hidden}\nzzafter % zzcomment"
    parts[100] += r"\appendix\section{zzappendix}"
    references = " ".join(rf"$<$\ref{{{label}}}$>$" for label in labels)
    body = "\n\n".join(parts)
    return f"{PREAMBLE}{preamble}\\begin{{document}}\n{body}\n\n{references}\n\\end{{document}}\nzzbeyond"


def typeset(folder):
    for _ in range(2):
        run = subprocess.run(
            ["pdflatex", "-halt-on-error", "-no-shell-escape", "a.tex"],
            cwd=folder,
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
        assert run.returncode == 0, run.stdout.decode(errors="replace")[-1500:]
    with pypdfium2.PdfDocument(folder / "a.pdf") as pdf:
        return " ".join(page.get_textpage().get_text_range() for page in pdf)


def compare(source, write_files, read_sources):
    folder = write_files({"a.tex": source})
    reading, printed = read_sources(folder / "a.tex"), typeset(folder)
    assert reading.problems == []
    ours = " ".join(f"{document.title} {document.body}" for document in reading.documents).replace("$", "")
    expected = [word.replace(" ", "") for word in WORDS.findall(" ".join(printed.split()))]
    assert len(expected) > 10
    assert [word.replace(" ", "") for word in WORDS.findall(ours)] == expected
    numbers = dict(re.findall(r"\\newlabel\{([\w:]+)\}\{\{+([^{}]*)\}", (folder / "a.aux").read_text()))
    structures = [document.structure for document in reading.documents]
    found = {label: each.number for own in structures for each in own.blocks + own.sections for label in each.labels}
    assert found == {label: numbers[label] for label in found}
    return found


@pytest.mark.parametrize(
    ("seed", "kind", "preamble", "paragraphs"),
    [
        (1, "article", "", ""),
        (2, "amsart", r"\numberwithin{equation}{section}", ""),
        (3, "report", "", r"\chapter{W}\label{L} T"),
        (4, "amsbook", r"\renewcommand{\theenumi}{\roman{enumi}}", r"\chapter{W}\label{L} T"),
    ],
)
def test_generated_documents(write_files, read_sources, seed, kind, preamble, paragraphs):
    source = f"\\documentclass{{{kind}}}{generate(seed, preamble, paragraphs)}"
    assert len(compare(source, write_files, read_sources)) > 40


PACKAGES = r"""\documentclass{article}
\usepackage{amsmath,amsthm,thmtools,enumitem,environ,comment}
\usepackage[theorems]{tcolorbox}\usepackage{glossaries}
\usepackage[capitalize,noabbrev]{cleveref}
\declaretheorem[numberwithin=section]{theorem}\declaretheorem[sibling=theorem,name=Lemma]{lem}
\crefname{lem}{Lemma}{Lemmas}
\newtcbtheorem[number within=section]{boxthm}{Theorem}{}{bx}
\newtcolorbox[auto counter]{boxdef}[1]{title=Definition~\thetcbcounter,label=#1}
\newglossaryentry{k}{name=zzsheaf,plural=zzsheaves,description=zzunused}\newacronym{a}{zzshort}{zzlong}
\NewEnviron{dropped}{}\NewEnviron{kept}{zzopen \BODY}\excludecomment{private}
\newenvironment{rmk}{\refstepcounter{theorem}\par\textbf{Remark \thetheorem.}}{\par}
\begin{document}\raggedright\hyphenpenalty=10000
\section{zzone}\label{s}
\begin{theorem}[name=zzname,label=t] zza\end{theorem}
\begin{lem}\label{l} \gls{k} \glspl{k} \gls{a} \gls{a} \acrlong{a}\end{lem}\begin{lem}\label{m} zzf\end{lem}
\begin{rmk}\label{r} zzg\end{rmk}
\begin{boxthm}{zztitle}{b} zzh\end{boxthm}\begin{boxdef}{d} zzi\end{boxdef}
\begin{dropped}zzj\end{dropped}\begin{kept}zzk\end{kept}
\begin{private}
zzl
\end{private}
\begin{enumerate}[label=(P\arabic*),start=3]\item\label{i} zzm\end{enumerate}
\begin{enumerate}[resume,label=\roman*.,ref=\roman*]\item\label{j} zzn\end{enumerate}
zzo \begin{equation}x\label{e}\end{equation}
$<$\cref{t}$>$ $<$\Cref{l,m}$>$ $<$\cref{s}$>$ $<$\cref{e}$>$ $<$\eqref{e}$>$ $<$\ref{bx:b}$>$
$<$\ref{i}$>$ $<$\ref{j}$>$ $<$\crefrange{l}{m}$>$ $<$\ref{r}$>$ $<$\ref{d}$>$
\end{document}"""


def test_packages(write_files, read_sources):
    wanted = [f"{name}.sty" for name in ("thmtools", "tcolorbox", "glossaries", "cleveref")]
    if len(subprocess.run(["kpsewhich", *wanted], capture_output=True).stdout.split()) < len(wanted):
        pytest.skip("needs TeX Live's extra packages")
    assert len(compare(PACKAGES, write_files, read_sources)) == 8


ARTICLE = r"""\documentclass{article}\usepackage{amsmath,amsthm}\newtheorem{thm}{Theorem}[section]
\numberwithin{equation}{section}\begin{document}
This paper is about sheaves.\section{Sites}\subsection{Covers}
\begin{thm}[Gluing lemma]\label{t}Every sheaf glues, so that \begin{equation}x=y\label{e}\end{equation}\end{thm}
\begin{proof}It is clear from the definitions that this holds.

A second paragraph goes on with the proof.\end{proof}
\newpage\section{Topoi}
\begin{thm}By Theorem~\ref{t} and \eqref{e} in Section~\ref{s}, but not Theorem~\ref{t} of [3].\end{thm}
\subsection{Logic}\label{s}The end is near.\end{document}"""


def test_a_pdf_has_the_structure_of_its_source(write_files, read_sources):
    folder = write_files({"a.tex": ARTICLE})
    typeset(folder)
    source, printed = (read_sources(folder / name).only for name in ("a.tex", "a.pdf"))
    for document in (source, printed):
        sections, blocks, references, *_ = document.structure
        assert [(each.level, each.number, each.title) for each in sections] == [
            (1, "1", "Sites"),
            (2, "1.1", "Covers"),
            (1, "2", "Topoi"),
            (2, "2.1", "Logic"),
        ]
        assert [(each.heading, each.name, each.proves) for each in blocks] == [
            ("Theorem 1.1", "Gluing lemma", None),
            ("Equation 1.1", "", None),
            ("Proof", "", ("block", 1, "")),
            ("Theorem 2.1", "", None),
        ]
        assert [each.target[:2] for each in references[:3]] == [("block", 1), ("block", 2), ("section", 4)]
    assert (len(printed.structure.references), printed.place(printed.body.index("By Theorem")).page) == (3, 2)
