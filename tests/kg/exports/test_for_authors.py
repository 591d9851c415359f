"""The glossary, compiled by a real pdflatex, and the vault. The texts are model-written."""

import json
import re
import shutil
import subprocess

import pypdfium2
import pyromark
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.exports import markdown
from kg.exports.note_names import folded, note_names
from kg.exports.tex.prose import prose

needs_latex = pytest.mark.skipif(
    not shutil.which("kpsewhich")
    or subprocess.run(["kpsewhich", "glossaries.sty"], capture_output=True).returncode != 0,
    reason="needs pdflatex and its glossaries package",
)
PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb,tikz-cd}\usepackage[all]{xy}\usepackage{hyperref}
\newtheorem{definition}{Definition}\newcommand{\cat}[1]{\mathcal{#1}}
"""
PAPER = r"""\begin{document}\title{Snug things}\maketitle\section{Basics}
\begin{definition} A \emph{monad} (also called a \emph{triple}) on a category $\cat{C}$ is an endofunctor $T$ such that
\[\xymatrix{T^3 \ar[r]^{T\mu} \ar[d] & T^2 \ar[d]^\mu \\ T^2 \ar[r]_\mu & T}\] commutes in 100\% of cases.
\end{definition}
\begin{definition} A \emph{groupoid} is a category in which every morphism is invertible. \end{definition}
\begin{definition} A monad is \emph{snug} if \[\begin{tikzcd} A \arrow[r, "f", hook] & B \end{tikzcd}\] exists.
\end{definition}
\begin{definition} A \emph{\v{C}ech $\infty$-sheaf} is a functor $F$ with $F(x) < \infty$. \end{definition}
Every snug monad is a functor. Triples and \v{C}ech $\infty$-sheaves abound.
\end{document}"""
HOSTILE = [
    r"$\input{secret}$ and \input{secret}",
    r"$\immediate\write18{touch ran}$",
    r"$\csname input\endcsname{secret}$ $^^5cinput{secret}$ $\text{^^5cinput secret }$",
    r"$x}}\input{secret}{{$ and 5% & #1",
    r"$\makeatletter\@@input secret $ $\in\relax put{secret}$ $\def\x{\x}\x$",
    r"$\begin{tikzcd} A \arrow[r, to path={plot file{secret}}] & B \end{tikzcd}$ $\xymatrix{\input{secret}}$",
    r"$\begin{filecontents}{ran}x\end{filecontents}$ $\left( x^2^3 \frac{1}$ 中文 ℵ",
    r"$<img src=x onerror=alert(1)> \href{javascript:x}{y} [[nowhere]] [a](b)$ and [[nowhere]] &lt;script&gt;",
]


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    (folder / "paper.tex").write_text(PREAMBLE + PAPER)
    return kg.build(folder / "paper.tex", folder / "graph")


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """A curator's definitions reach the graph untouched by any reader."""
    folder = tmp_path_factory.mktemp("hostile")
    names = ["monad", "functor", "category", "topos", "sheaf", "limit", "operad", "adjunction", "groupoid"]
    texts = [*HOSTILE, "x\n---\nevil: true\n---\n# Heading <script>alert(1)</script> ![[monad]] %% #tag"]
    rows = (f'{name},define,"{text}"' for name, text in zip(names, texts, strict=True))
    (folder / "curation.csv").write_text("\n".join(["term,action,value", *rows]), encoding="utf-8")
    return kg.build("sample", folder / "graph", curation=folder / "curation.csv")


def compiled(graph, folder, preamble, before=""):
    graph.export(folder / "glossary.tex")
    (folder / "main.tex").write_text(
        preamble + rf"\usepackage{{glossaries}}\makenoidxglossaries {before}\input{{glossary}}"
        r"\begin{document}Text.\glsaddall\printnoidxglossaries\end{document}"
    )
    for _ in range(2):
        command = ["pdflatex", "-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "main"]
        done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", timeout=120)
        assert done.returncode == 0, done.stdout[-1500:]
    return " ".join(
        " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(folder / "main.pdf")).split()
    )


@needs_latex
def test_the_glossary_compiles_with_the_authors_preamble(paper, tmp_path):
    own = r"\newglossaryentry{snug-monad}{name=snug monad, description={my own words}}"
    text = compiled(paper, tmp_path, PREAMBLE, own)
    for part in (
        "is an endofunctor",
        "100% of cases",
        "(Definition 1.)",
        "Also: triple",
        "nLab: groupoid",
        "my own words",
    ):
        assert part in text
    source = (tmp_path / "glossary.tex").read_text()
    assert r"\xymatrix{" in source and r"\begin{tikzcd}" in source
    assert r"plural={\v{C}ech $\infty$-sheaves}" in source


@needs_latex
def test_no_definition_reads_a_file_or_runs_a_program(hostile, tmp_path):
    (tmp_path / "secret.tex").write_text("leaked")
    text = compiled(hostile, tmp_path, r"\documentclass{article}")
    assert "secret" in text and "leaked" not in text
    assert not list(tmp_path.glob("ran*"))


PIECES = r"""$ $ $ $$ { } ^ _ ^^ \ \\ & % # [ ] ' x input \in \input \left( \right) \frac \text{ \begin{cases}
\end{cases} \xymatrix{ \ar[r] \relax \limits < > [[ ]] ]( ` é α - ! 1. •"""
TEXTS = st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=14).map("".join).map("${}$".format)


@given(TEXTS)
def test_any_text_is_balanced_tex_without_a_command_of_its_own(text):
    tex = prose(text)
    bare = re.sub(r"\\.", "", tex)
    assert "input" not in re.findall(r"\\([A-Za-z]+|.)", tex)
    assert not re.search(r"[%#]|\^\^", bare)
    assert bare.count("{") == bare.count("}")


@given(TEXTS)
def test_any_text_is_markdown_without_html_or_links(text):
    written = markdown.paragraphs(text)
    assert "<" not in written and "[[" not in written
    assert not re.search("<(?:a|img|h\\d|code|hr)", pyromark.html(written))


@needs_latex
def test_the_glossary_compiles_as_its_own_comment_says(sample_graph, tmp_path):
    sample_graph.export(tmp_path / "glossary.tex")
    preamble, body = (line.partition(":")[2] for line in (tmp_path / "glossary.tex").read_text().splitlines()[1:3])
    (tmp_path / "main.tex").write_text(rf"\documentclass{{article}}{preamble}\begin{{document}}{body}\end{{document}}")
    subprocess.run(["pdflatex", "-halt-on-error", "main"], cwd=tmp_path, capture_output=True, timeout=120, check=True)
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "main.pdf"))
    assert 0 < text.index("A groupoid is") < text.index("A topos is")


def test_no_format_replaces_a_paper(sample_graph, tmp_path):
    (tmp_path / "paper.tex").write_text("My paper")
    with pytest.raises(kg.FileError, match="left alone"):
        sample_graph.export(tmp_path / "paper.tex", format="turtle")
    assert (tmp_path / "paper.tex").read_text() == "My paper"


def test_notes_exported_into_a_source_are_not_read_back(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "note.md").write_text("A **quorp** is a graph with one cycle.")
    kg.build(tmp_path / "mine", tmp_path / "graph").export(tmp_path / "mine" / "concepts", format="vault")
    assert (tmp_path / "mine" / "concepts" / "quorp.md").exists()
    assert kg.update(tmp_path / "graph").summary.counts.documents == 1


def test_a_tex_file_of_the_authors_is_never_replaced(paper, tmp_path):
    (tmp_path / "main.tex").write_text("mine")
    with pytest.raises(kg.FileError, match="left alone"):
        paper.export(tmp_path / "main.tex")
    assert (tmp_path / "main.tex").read_text() == "mine"
    for name in ("glossary.tex", "glossary.tex", "glossary.tex.gz", "glossary.tex.gz"):
        paper.export(tmp_path / name)


def notes_in(folder):
    return {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.md")}


def assert_links_resolve(folder):
    notes = notes_in(folder)
    targets = {target for text in notes.values() for target in re.findall(r"(?<!\\)\[\[([^]|]+)", text)}
    assert targets and targets <= notes.keys()


def test_a_note_has_properties_the_definition_and_what_is_known(paper, tmp_path):
    paper.export(f"{tmp_path}/notes/")
    notes = notes_in(tmp_path / "notes")
    assert len(notes) == len(paper.terms())
    properties = yaml.safe_load(notes["monad"].split("---\n")[1])
    assert "triple" in properties["aliases"]
    assert "[groupoid](https://ncatlab.org/nlab/show/groupoid)" in notes["groupoid"]
    assert r"$\mathcal{C}$" in notes["monad"] and "Definition 1 of Snug things" in notes["monad"]
    assert "- Every snug monad is a [[functor]]." in notes["snug monad"]
    assert_links_resolve(tmp_path / "notes")


def test_no_definition_puts_html_or_properties_into_a_note(hostile, tmp_path):
    hostile.export(tmp_path / "vault")
    notes = notes_in(tmp_path / "vault")
    assert "onerror" in notes["adjunction"] and "evil" in notes["groupoid"]
    for text in notes.values():
        _, properties, body = re.split("(?m)^---$", text)
        assert "evil" not in yaml.safe_load(properties)
        assert "<" not in text and "![[" not in body and "%%" not in body and r"\href" not in body
    assert_links_resolve(tmp_path / "vault")


def test_names_are_safe_and_distinct_on_every_file_system():
    labels = ["set", "Set", "𝐒𝐞𝐭", "I/O monad", "$A$ module", "a:b", "a-b", "C*-algebra", "con", "x.", "..", "é" * 300]
    labels += ["e\N{COMBINING ACUTE ACCENT}tale", "étale", "p[i]-leaf", "a|b#c^d"]
    names = note_names({f"urn:{number}": label for number, label in enumerate(labels)})
    assert len(set(map(folded, names.values()))) == len(labels)
    assert (names["urn:0"], names["urn:6"]) == ("set", "a-b")
    for name in names.values():
        assert not re.search(r'[<>:"/\\|?*#^$\[\]]|^[. ]|[. ]$|^con$', name) and len(name.encode()) < 200


def test_a_second_export_keeps_what_the_user_has_written(paper, sample_graph, mathkg, tmp_path):
    vault = tmp_path / "vault"
    paper.export(vault)
    changed = notes_in(vault)["monad"] + "Mine.\n"
    (vault / "monad.md").write_text(changed, encoding="utf-8")
    (vault / "Topos.md").write_text("My own note.")
    done = mathkg("export", sample_graph.embedded.folder, "-o", vault)
    assert done.returncode == 0 and "monad.md" in done.stderr and "Topos.md" in done.stderr
    notes = notes_in(vault)
    assert (notes["monad"], notes["Topos"]) == (changed, "My own note.")
    assert "topos" not in notes
    # The note that the changed one links to stays, though its concept is gone.
    assert "snug monad" in notes
    assert sample_graph.export(vault) == [vault / "Topos.md", vault / "monad.md"]
    for name in ("monad.md", "Topos.md"):
        (vault / name).unlink()
    assert sample_graph.export(vault) == []
    assert len(notes_in(vault)) == len(sample_graph.terms()) == len(json.loads((vault / ".mathkg-vault").read_text()))
    assert_links_resolve(vault)


def test_a_folder_that_is_not_ours_is_not_touched(paper, tmp_path):
    (tmp_path / "diary.md").write_text("mine")
    with pytest.raises(kg.FileError, match="left alone"):
        paper.export(tmp_path, format="vault")
    assert [path.name for path in tmp_path.iterdir()] == ["diary.md"]


def test_a_graph_of_the_first_format_gives_both(tmp_path, request):
    graph = kg.open(shutil.copytree(request.config.rootpath / "tests/kg/store/format-1", tmp_path / "graph"))
    graph.export(tmp_path / "vault")
    graph.export(tmp_path / "glossary.tex")
    defined = sum(bool(term.definition) for term in graph.terms())
    assert (tmp_path / "glossary.tex").read_text().count(r"\newglossaryentry") == defined > 0
    assert len(notes_in(tmp_path / "vault")) == len(graph.terms())
