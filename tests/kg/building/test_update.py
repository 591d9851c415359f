"""An update is a fresh build that does less."""

import gzip
import shutil
from contextlib import closing

import pytest
import rocksdict
import zstandard
from click.testing import CliRunner

import kg
from kg.building.cache import Cache, decompressed
from kg.cli.commands import mathkg

WOBBLY = "A wobbly monad is a monad whose unit is invertible. Every wobbly monad is an idempotent monad."
CHAPTER = r"""\documentclass{article}\input{preamble}\externaldocument[%s-]{%s}\title{%s}
\begin{document}%s\end{document}"""


def run(*words):
    done = CliRunner().invoke(mathkg, list(map(str, words)), catch_exceptions=False)
    return done.stdout, done.stderr


def entries(graph):
    """Every key and value of the index, whether or not a query can reach it."""
    place, raw = str(graph.embedded.edition.index / "oxigraph"), rocksdict.Options(raw_mode=True)
    families = rocksdict.Rdict.list_cf(place, raw)
    database = rocksdict.Rdict(place, raw, dict.fromkeys(families, raw), rocksdict.AccessType.read_only(False))
    return {family: list(database.get_column_family(family).items()) for family in families}


def published(graph):
    edition = graph.embedded.edition
    return [
        file.read_bytes() for file in (edition.triples, edition.folder / "mathkg.json", edition.index / "terms.json")
    ]


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "project" / "notes").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    (tmp_path / "project" / "notes" / "a.txt").write_text("Every monad gives rise to an adjunction between categories.")
    (tmp_path / "project" / "wobbly.txt").write_text(WOBBLY)
    return tmp_path / "project"


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr("kg.building.corpus.BATCH_CHARACTERS", 4_000)


def test_an_amended_graph_is_a_fresh_one_and_keeps_no_trace(records, write_corpus, small_batches, tmp_path):
    secret = {
        "id": "secret",
        "authors": ["Qz Xw"],
        "text": f"Zyzzyvas are confidential until the referee replies. {WOBBLY}",
    }
    corpus = write_corpus(tmp_path / "corpus.jsonl", [*records[:20], secret, *records[20:30]])
    before = kg.build(corpus, tmp_path / "graph", jobs=1).embedded.edition
    assert b"Zyzzyvas" in gzip.decompress(before.triples.read_bytes())
    edited = {"id": "d5", "text": "A creaky functor is a functor that preserves no limit."}
    write_corpus(corpus, [*records[:5], edited, *records[6:24], *records[28:32]])
    updated = kg.update(tmp_path / "graph", jobs=1)
    fresh = kg.build(corpus, tmp_path / "fresh", jobs=1)
    assert published(updated) == published(fresh)
    assert entries(updated) == entries(fresh)
    assert not [file for file in (tmp_path / "graph").rglob("*") if file.is_file() and b"Qz Xw" in file.read_bytes()]
    changes = updated.summary.changes
    assert (changes.added, changes.edited) == (("d30", "d31"), ("d5",))
    assert changes.removed == ("secret", "d24", "d25", "d26", "d27")
    assert "creaky functor" in changes.concepts_gained
    assert "wobbly monad" in changes.concepts_lost


def test_only_what_changed_is_read_written_and_indexed(records, small_batches, project, monkeypatch):
    from kg.building import document_triples, pieces, reading

    for number, record in enumerate(records[:30]):
        (project / "notes" / f"{number:02}.md").write_text(record["text"])
    kg.build("notes", "graph", jobs=1)
    monkeypatch.delattr(pieces.Writer, "_from_nothing")
    calls = {}
    for module, name in ((reading, "_perform"), (document_triples, "_document_triples"), (pieces, "run_of")):
        real, log = getattr(module, name), calls.setdefault(name, [])
        monkeypatch.setattr(module, name, lambda *given, real=real, log=log: log.append(real(*given)) or log[-1])
    assert not any(kg.update("graph", jobs=1).summary.changes)
    assert calls["_perform"] == calls["_document_triples"] == []
    assert not any(run.comes or run.goes for run in calls["run_of"])
    (project / "notes" / "07.md").write_text(WOBBLY)
    assert kg.update("graph", jobs=1).summary.counts.reused == 30
    assert len(calls["_perform"]) == 2
    assert 0 < len(calls["_document_triples"]) < 8


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("one.tex", r"\begin{lemma}", r"\begin{lemma}Every set is small.\end{lemma}\begin{lemma}"),
        ("preamble.tex", "monad", "comonad"),
        ("hidden.tex", "", "Every functor preserves isomorphisms."),
        ("refs.bib", "", "@book{k, author={Max Kelly}, year=1982}"),
    ],
)
def test_a_work_follows_all_that_it_depends_on(project, file, old, new):
    files = {
        "preamble.tex": r"\newtheorem{lemma}{Lemma}\newcommand\thing{monad}\newcommand\load[1]{\input{#1}}",
        "one.tex": CHAPTER % ("two", "two", "One", r"\begin{lemma}\label{l}Every \thing{} is a functor.\end{lemma}"),
        "two.tex": CHAPTER
        % ("one", "one", "Two", r"By Lemma \ref{one-l} and \cite{k}. \load{hidden}\bibliography{refs}"),
    }
    (project / "book").mkdir()
    for name, text in files.items():
        (project / "book" / name).write_text(text)
    before = published(kg.build("book", "graph"))
    (project / "book" / file).write_text(files.get(file, "").replace(old, new))
    assert published(kg.update("graph")) == published(kg.build("book", "fresh")) != before


def test_it_keeps_the_settings_and_says_what_changed(project, monkeypatch):
    (project / "mine.csv").write_text("term,decision,value\nmonad,relabel,triple\n")
    (project / "list.txt").write_text("adjunction\n")
    options = "--curation", "mine.csv", "--reference", "mine=list.txt", "--base", "urn:kg:", "--flag-below", 0
    run("build", "notes", *options)
    run("build", "notes", "wobbly.txt", *options, "-o", "fresh")
    monkeypatch.chdir("notes")
    report, _ = run("update", "../graph", "../wobbly.txt", ".")
    assert published(kg.open("../graph")) == published(kg.open("../fresh"))
    assert "1 document added: wobbly.txt" in report
    assert "wobbly monad" in report.partition("gained: ")[2].splitlines()[0]
    assert "Every wobbly monad is an idempotent monad" in report.partition("new claim")[2]
    assert "has changed" in run("update", "../graph")[0]
    assert "1 document removed: wobbly.txt" in run("update", "../graph", "--drop", "../wobbly.txt")[0]


def test_a_build_says_what_it_leaves_behind(project):
    (project / "mine.csv").write_text("term,decision,value\nmonad,relabel,triple\n")
    assert run("build", "notes", "wobbly.txt", "--curation", "mine.csv", "--flag-below", 0)[1] == ""
    shutil.copytree("graph", "old", ignore=shutil.ignore_patterns(".mathkg"))
    said = run("build", "notes", "--flag-below", 0)[1]
    assert f"earlier build: {project / 'wobbly.txt'} --curation {project / 'mine.csv'}. " in said
    with pytest.raises(kg.FileError, match=r"mathkg build SOURCE\.\.\. -o old --curation"):
        kg.update("old")
    assert kg.build("notes", "old").summary.left_behind == ("--curation", "--flag-below")


def test_nothing_to_publish_names_a_path_and_the_cache_has_no_comments(project):
    (project / "notes" / "b.tex").write_text("Every monad is a functor. % the referee is wrong\n")
    kg.build(project / "notes", "graph")
    for file in (project / "graph").rglob("*"):
        if file.is_file() and ".mathkg" not in file.parts:
            content = file.read_bytes()
            assert str(project.parent).encode() not in (gzip.decompress(content) if file.suffix == ".gz" else content)
    with closing(Cache(project / "graph/.mathkg/cache.sqlite")) as cache:
        unpacked = b"".join(decompressed(entry[entry.index(zstandard.FRAME_HEADER) :]) for entry in cache.values())
    assert b"is a functor" in unpacked
    assert b"referee" not in unpacked


def test_lists_may_lie_in_the_folder_before_its_first_build(project):
    (project / "graph").mkdir()
    (project / "graph" / "modifiers.toml").write_text("")
    assert kg.build("notes", "graph").summary.counts.documents == 1


def test_sources_are_found_after_a_move(project):
    kg.build("notes", "graph")
    alone = shutil.copytree("graph", project.parent / "elsewhere" / "graph")
    copy = shutil.copytree(project, project.parent / "copy")
    (copy / "notes" / "b.txt").write_text(WOBBLY)
    assert kg.update(alone).summary.changes.added == ()
    assert kg.update(copy / "graph").summary.changes.added == ("b.txt",)


def test_a_source_that_has_vanished_stops_it(project):
    before = published(kg.build(["notes", "wobbly.txt"], "graph"))
    (project / "wobbly.txt").unlink()
    with pytest.raises(kg.FileError, match=r"--drop .*wobbly\.txt"):
        kg.update("graph")
    assert published(kg.open("graph")) == before
    assert kg.update("graph", drop="wobbly.txt").summary.changes.removed == ("wobbly.txt",)


def test_an_extractor_that_was_an_object_must_be_given_again(project):
    from extractors.termhood import Termhood

    before = published(kg.build("notes", "graph", extractors=[Termhood()]))
    with pytest.raises(kg.MathkgError, match="the object termhood"):
        kg.update("graph")
    assert published(kg.update("graph", extractors=[Termhood()])) == before


@pytest.mark.parametrize("pattern", ["triples-*", "index-*/oxigraph/*.sst", "index-*/oxigraph/MANIFEST*", None])
def test_damage_to_the_old_graph_does_not_reach_the_new(project, monkeypatch, pattern):
    monkeypatch.setattr("kg.building.corpus.BATCH_CHARACTERS", 2)
    kg.build("notes", "graph")
    for file in project.glob(f"graph/{pattern}"):
        content = file.read_bytes()
        file.write_bytes(content[:20] + bytes(len(content) // 3) + content[20 + len(content) // 3 :])
    if not pattern:  # A reader rebuilds it with Oxigraph's own loader.
        shutil.rmtree(next(project.glob("graph/index-*")))
        kg.open("graph").entry("monad")
    updated, fresh = kg.update("graph", "wobbly.txt"), kg.build(["notes", "wobbly.txt"], "fresh")
    assert (published(updated), entries(updated)) == (published(fresh), entries(fresh))


def test_a_corpus_past_the_limit_is_refused(project, monkeypatch):
    monkeypatch.setattr("kg.building.limit.MOST_BYTES", 100)
    with pytest.raises(kg.MathkgError, match=r"largest being .*wobbly\.txt.*limit"):
        kg.build(".", "../graph")
    archive = shutil.make_archive("../all", "gztar", ".")
    with pytest.raises(kg.MathkgError, match="too much text"):
        kg.build(archive, "../graph")
    assert not (project.parent / "graph").exists()
