r"""Model-written drafts. A line that ends in `%! KIND TERM` is where that finding is due, and no other may be made."""

import json
import re
from pathlib import Path

import pytest

import kg

PREAMBLE = r"""\documentclass{article}
\newtheorem{definition}{Definition}\newtheorem{lemma}[definition]{Lemma}
\begin{document}
"""
SNUG = r"""\begin{definition}\label{snug}
A functor is \emph{snug} if it preserves all monomorphisms.
\end{definition}
"""
USE = "\nThe composite of two snug functors is snug.\n\n"
FILLER = "Limits commute with limits. Colimits do too. " * 4 + "\n\n"


def write(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PREAMBLE + body + "\n\\end{document}\n" if path.suffix == ".tex" else body, encoding="utf-8")
    return path


def due(path):
    lines = enumerate(path.read_text(encoding="utf-8").split("\n"), 1)
    return [(number, *found.groups()) for number, line in lines if (found := re.search(r"%! (\S+) (.*)", line))]


def found(source, **options):
    return [(each.line, each.kind, each.term) for each in kg.check(source, **options)]


CASES = {
    "a clean draft": rf"\section{{Basics}} {SNUG}{USE} Every compact Hausdorff space is normal.",
    "undefined, though termhood would pass over it": r"""\section{Basics}
        Every sturdy functor preserves limits. %! undefined sturdy functor
        The composite of sturdy functors is a sturdy functor.""",
    "undefined, as an adjective": r"""\section{Basics}
        Let $T$ be a wobbly monad. %! undefined wobbly monad
        Then its dual $S$ is wobbly, and $TS$ is wobbly.""",
    "undefined, of words that mathematics has": r"""\section{Basics}
        \begin{lemma} Every tame monad is finitary. \end{lemma} %! undefined tame monad

        Tame monads are closed under sums. A retract of a tame monad is one too.""",
    "undefined, as a noun": r"""\section{Basics}
        Let $G$ be a zorbloid. %! undefined zorbloid
        Zorbloids form a category, and the initial zorbloid is empty.""",
    "undefined, though the introduction stresses it": r"""\section{Introduction}
        We study \emph{sturdy functors} in this paper. %! undefined sturdy functor
        \section{Basics} Every sturdy functor preserves limits. Let $F$ be a sturdy functor.""",
    "undefined, from a defined one": rf"""\section{{Basics}} {SNUG}{USE}
        Every weakly snug functor is faithful. %! undefined weakly snug functor
        Weakly snug functors compose. Let $F$ be a weakly snug functor.""",
    "two uses are not enough": r"\section{Basics} Every sturdy functor is full. Sturdy functors compose.",
    "plain words and standard notions": r"""\section{Basics}
        \begin{lemma} Let $f$ be a bijective ring homomorphism and $g$ a continuous surjection. \end{lemma}
        Every bijective ring homomorphism is open. Each blue arrow is a bijective ring homomorphism. A blue arrow is a
        continuous surjection, and two blue arrows are continuous surjections. Let $T$ be a monad.""",
    "a name with its source": r"""\section{Basics}
        We use sturdy functors in the sense of Kelly. Every sturdy functor is full. Let $F$ be a sturdy functor.""",
    "before its definition": rf"""\section{{Basics}}
        Every snug functor is faithful. %! used-before-defined snug functor

        {SNUG}{USE}""",
    "before its definition, as an adjective in a lemma": rf"""\section{{Basics}}
        \begin{{lemma}} If $F$ is snug, then $F$ is faithful. \end{{lemma}} %! used-before-defined snug functor
        \section{{More}} {SNUG}{USE}""",
    "after an introduction that stresses it": rf"""\section{{Introduction}} We introduce \emph{{snug functors}}.
        \section{{Basics}}
        Snug functors are faithful. %! used-before-defined snug functor
        \section{{More}} {FILLER}{SNUG}{USE}""",
    "abstracts and introductions look ahead": rf"""\begin{{abstract}} Every snug functor is faithful. \end{{abstract}}
        \section{{Introduction}} \begin{{lemma}} Every snug functor is faithful. \end{{lemma}}
        \subsection{{History}} Snug functors are old. \section{{Basics}} {SNUG}{USE}""",
    "a signpost": rf"""\section{{Basics}} Every snug functor (Definition~\ref{{snug}}) is faithful.

        As we will see, snug functors abound. {FILLER} \section{{Snug functors}} Snug functors abound. {SNUG}{USE}""",
    "twice": rf"""\section{{Basics}} {SNUG}{USE} \section{{More}}
        \begin{{definition}}
        A functor is \emph{{snug}} if it preserves all epimorphisms. %! defined-twice snug functor
        \end{{definition}}""",
    "twice, but for a number": r"""\section{Basics}
        A \emph{quorp} is a graph with at most $3$ cycles.

        Every tree is a quorp. \section{More}
        A \emph{quorp} is a graph with at most $4$ cycles. %! defined-twice quorp""",
    "twice in the same words": rf"""\section{{Basics}} {SNUG}{USE} \section{{More}}
        \begin{{definition}} We call a functor $G$ \emph{{snug}} when it preserves all monomorphisms.
        \end{{definition}}""",
    "twice on purpose": rf"""\section{{Basics}} {SNUG}{USE} \section{{More}}
        \begin{{definition}} Equivalently, a functor is \emph{{snug}} if it preserves kernel pairs. \end{{definition}}

        \begin{{definition}} As in \ref{{snug}}, a functor is \emph{{snug}} if it keeps monics. \end{{definition}}""",
    "twice, of different things": r"""\section{Basics}
        \begin{definition} An \emph{orientation} of a vector space is a class of bases. \end{definition}

        Each line has two orientations.
        \begin{definition} An \emph{orientation} of a graph is a direction for each edge. \end{definition}""",
    "never used": r"""\section{Basics}
        \begin{definition}[Snug functor]
        A functor is \emph{snug} if it preserves all monomorphisms. %! never-used snug functor
        \end{definition}

        A \emph{quorp} is a graph with at most three cycles. %! never-used quorp""",
    "used in another form, by a synonym, by its number or by its notation": rf"""\section{{Basics}} {SNUG}
        Snugness is rare.
        \begin{{definition}} A \emph{{quorp}}, or \emph{{drofen}}, is a graph with one cycle. \end{{definition}}
        Every drofen is planar.
        \begin{{definition}}\label{{v}} A \emph{{vulmor}} is a graph with two cycles. \end{{definition}}
        The graphs of Definition~\ref{{v}} are planar.
        \begin{{definition}} The \emph{{cycle heft}} $\mathrm{{ch}}(G)$ is the number of cycles of $G$.
        \end{{definition}}
        Trees have $\mathrm{{ch}}(T) = 0$.""",
    "spelling": r"""\section{Basics}
        A presheaf on an abelian group has a fibre and a hom-set. Presheaves over abelian groups have fibres. Toposes
        have hom-sets, and toposes are cocomplete.
        Each pre-sheaf is small. %! spelling presheaf
        So is each fiber. %! spelling fibre
        So is each Abelian group. %! spelling abelian
        So is each hom set. %! spelling hom-set
        So are all topoi. %! spelling topos
        Each functor is full, a functor is faithful, and no functor is constant.
        So is each functer and each funtor. %! spelling functor""",
    "grammar is no spelling": r"""\section{Abelian Groups}
        Abelian groups are modules, and an abelian group is a set. A finite-dimensional space is finite dimensional.
        The pullback exists, so we pull back the map. Pullbacks compose, and $\mathrm{pull-back}$ is a symbol.""",
    "silenced": rf"""\section{{Basics}}
        % mathkg: ignore sturdy functor, wobbly
        % mathkg: ignore-all spelling
        Every sturdy functor is a pre-sheaf. Sturdy functors are presheaves. Let $F$ be a sturdy functor.
        Let $T$ be a wobbly monad. Each wobbly monad is a retract of a wobbly monad.
        Every snug functor is faithful. % mathkg: ignore -- as in the talk

        {SNUG}{USE}
        % mathkg: ignore never-used
        \begin{{definition}}\label{{q}}
        A \emph{{quorp}} is a graph with one cycle.
        \end{{definition}}

        \begin{{definition}} % mathkg: ignore undefined
        A \emph{{vulmor}} is a graph with two cycles. %! never-used vulmor
        \end{{definition}}""",
}


@pytest.mark.parametrize("case", CASES)
def test_findings_are_due(case, tmp_path):
    path = write(tmp_path / "draft.tex", CASES[case])
    assert sorted(set(found(path))) == due(path)


def test_what_another_graph_defines_needs_no_definition(tmp_path):
    kg.build(write(tmp_path / "earlier.tex", SNUG), tmp_path / "graph")
    draft = write(
        tmp_path / "draft.tex", "Every snug functor is full. Snug functors compose. Let $F$ be a snug functor."
    )
    assert [kind for _, kind, _ in found(draft)] == ["undefined"]
    assert found(draft, against=tmp_path / "graph") == []


def test_notes_define_for_each_other_and_numbered_ones_are_in_order(tmp_path):
    use = "# Uses\n\nEvery snug functor is full. Snug functors compose. Let $F$ be a snug functor.\n"
    definition = "# Terms\n\nA functor is **snug** if it preserves all monomorphisms.\n"
    write(tmp_path / "wiki/a.md", use), write(tmp_path / "wiki/b.md", definition)
    write(tmp_path / "book/ch2.md", use), write(tmp_path / "book/ch10.md", definition)
    write(tmp_path / "codes/18A05.md", use), write(tmp_path / "codes/18B10.md", definition)
    assert found(tmp_path / "wiki") == found(tmp_path / "codes") == []
    assert found(tmp_path / "book") == [(3, "used-before-defined", "snug functor")]


@pytest.mark.parametrize("comment", ["<!-- mathkg: ignore -->", "%% mathkg: ignore quorp %%"])
def test_a_comment_in_markdown_silences(comment, tmp_path):
    note = "# Graphs\n\nTrees are planar.\n\n{}\nA **quorp** is a graph with one cycle.\n"
    assert found(write(tmp_path / "a.md", note.format(""))) == [(6, "never-used", "quorp")]
    assert found(write(tmp_path / "a.md", note.format(comment))) == []


def test_files_of_one_name_keep_their_paths(tmp_path):
    paths = [
        write(tmp_path / name / "main.tex", rf"A \emph{{{name}}} is a graph with no cycle.")
        for name in ("quorp", "vulmor")
    ]
    for sources in (paths, [path.parent for path in paths]):
        assert [(each.term, Path(each.file)) for each in kg.check(sources)] == [
            (path.parent.name, path) for path in paths
        ]


def test_the_command_prints_places_that_an_editor_opens_and_leaves_nothing(mathkg, tmp_path, monkeypatch):
    write(tmp_path / "thesis/main.tex", "% mathkg: ignore-all spelling\n\\section{Basics}\\input{parts/one}")
    (tmp_path / "thesis/parts").mkdir()
    (tmp_path / "thesis/parts/one.tex").write_text("A presheaf is a pre-sheaf.\n\n" + SNUG)
    for name in ("TMPDIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    before = sorted(tmp_path.rglob("*"))
    done = mathkg("check", "thesis/", cwd=tmp_path)
    assert done.stdout == "thesis/parts/one.tex:4: never-used: “snug functor” is defined here, and never used\n"
    assert done.returncode == 1
    assert sorted(tmp_path.rglob("*")) == before


def test_json_and_the_exit_status(mathkg, tmp_path):
    clean = mathkg("check", write(tmp_path / "clean.tex", SNUG + USE), "--format", "json")
    assert (clean.returncode, json.loads(clean.stdout)) == (0, [])
    (finding,) = json.loads(mathkg("check", write(tmp_path / "draft.tex", SNUG), "--format", "json").stdout)
    assert finding.keys() >= {"kind", "term", "file", "line", "message"}
    missing = mathkg("check", tmp_path / "none.tex")
    assert missing.returncode == 2
    assert "none.tex" in missing.stderr
