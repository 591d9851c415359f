"""A failed build loses nothing."""

import resource
import shutil
import signal
import subprocess
import sys

import pytest

import kg

# Dies, as by a power cut, just before its nth change of a name on disk, those of the many sorted runs aside.
DYING_BUILD = """
import os, signal, sys, kg
left = int(sys.argv[3])
def die(event, arguments):
    global left
    is_step = event == "os.rename" and sys.argv[2] in str(arguments[0]) and "pieces" not in str(arguments[1])
    if is_step and (left := left - 1) == 0:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(die)
kg.build(sys.argv[1], sys.argv[2])
"""


@pytest.fixture
def old(sample_folder, tmp_path):
    return shutil.copytree(sample_folder, tmp_path / "graph")


@pytest.fixture
def note(tmp_path):
    (tmp_path / "note.txt").write_text("Every monad gives rise to an adjunction between two categories.")
    return tmp_path / "note.txt"


def documents_in(folder):
    return len(kg.open(folder).query("SELECT ?d { ?d a mk:Document }"))


def test_a_kill_at_any_step_leaves_the_old_graph_whole(old, note, sample_graph):
    for step in range(1, 10):
        status = subprocess.run([sys.executable, "-c", DYING_BUILD, note, old, str(step)], check=False).returncode
        if status == 0:
            break
        assert status == -signal.SIGKILL
        assert documents_in(old) == 61
        assert kg.open(old).terms() == sample_graph.terms()
    assert step > 3
    assert documents_in(old) == 1
    assert len(list(old.glob("triples-*"))) == len(list(old.glob("index-*"))) == 1


@pytest.mark.parametrize("room", [2_000, 250_000])
def test_a_full_disk_leaves_the_old_graph_whole(old, corpus, mathkg, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = mathkg("build", corpus, "-o", old, "--jobs", 1, preexec_fn=limit)
    assert done.returncode == 1
    assert "unchanged" in done.stderr
    assert "Traceback" not in done.stderr
    assert documents_in(old) == 61


def test_a_folder_that_is_not_a_graph_is_left_alone(note):
    with pytest.raises(kg.MathkgError, match="not a graph"):
        kg.build("sample", note.parent)
    assert list(note.parent.iterdir()) == [note]


def test_a_users_files_in_the_graph_folder_survive(old, note):
    (old / "notes.md").write_text("mine")
    kg.build(note, old)
    assert (old / "notes.md").read_text() == "mine"


def test_two_builds_cannot_write_one_folder(old, note):
    def intrude(stage, documents):
        if stage == "writing":
            with pytest.raises(kg.MathkgError, match="Another build"):
                kg.build("sample", old)

    kg.build(note, old, on_progress=intrude)
    assert documents_in(old) == 1


def test_an_open_graph_follows_a_rebuild(old, note):
    graph = kg.open(old)
    before = len(graph.query("SELECT ?d { ?d a mk:Document }"))
    kg.build(note, old)
    assert (before, len(graph.query("SELECT ?d { ?d a mk:Document }"))) == (61, 1)


@pytest.mark.parametrize(
    ("content", "message"), [(None, "corpus.jsonl"), ("", "no documents"), ('{"text": "cut off', "jsonl:1")]
)
def test_bad_sources_get_one_line_and_leave_no_folder(mathkg, tmp_path, content, message):
    if content is not None:
        (tmp_path / "corpus.jsonl").write_text(content)
    done = mathkg("build", "corpus.jsonl", "-o", "graph", cwd=tmp_path)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1
    assert message in done.stderr
    assert not (tmp_path / "graph").exists()


def test_a_new_folder_may_hold_a_curation(note, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "curation.csv").write_text("term,decision,value\nmonad,relabel,triple\n")
    assert kg.build(note, tmp_path / "new").entry("monad").term.label == "triple"


def test_the_list_of_what_was_left_out_names_no_folder_above_the_source(mathkg, note, tmp_path):
    (source := tmp_path / "private" / "notes").mkdir(parents=True)
    shutil.copy(note, source)
    (source / "bad.jsonl").write_text('{"text": 7}\n' * 20)
    assert str(source) in mathkg("build", source, "-o", tmp_path / "graph").stderr
    lines = (tmp_path / "graph" / "left-out.txt").read_text().splitlines()
    assert [line.partition(": ")[0] for line in lines] == [f"bad.jsonl:{number}" for number in range(1, 21)]


def test_a_report_overwrites_no_other_kind_of_file(mathkg, sample_folder, note):
    before, done = note.read_text(), mathkg("evaluate", sample_folder, "--report", note)
    assert (done.returncode, note.read_text()) == (1, before)
    assert ".html" in done.stderr


@pytest.mark.parametrize("module", ["click", "pyoxigraph"])
def test_an_interrupt_while_the_command_loads_prints_no_traceback(module):
    program = f"""
import sys
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "{module}":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
from kg.cli import main
main()
"""
    done = subprocess.run(
        [sys.executable, "-c", program, "terms", "graph"], capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")
