"""The manual's commands and examples run, in a folder that holds the sample's graph as `graph`.

A fence that names a file after its language is written there first. An `output` fence has what the commands before it
print, apart from spaces and from what … stands for.
"""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import kg
from kg.cli.commands import COMMANDS, mathkg

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return str(page.relative_to(ROOT))


def run(command):
    words = shlex.split(command, comments=True)
    assert words[0] == "mathkg"
    result = CliRunner().invoke(mathkg, words[1:], catch_exceptions=False)
    assert result.exit_code == ("# exits with 1" in command), f"{command}: {result.output}"
    return result.stdout


def shows(printed, expected):
    pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("…"))
    return re.search(".*".join(pieces), " ".join(printed.split()))


@pytest.mark.parametrize("page", [p for p in PAGES if re.search("```(console|python|sparql)", text_of(p))], ids=name_of)
def test_the_examples_run(page, sample_folder, tmp_path, monkeypatch):
    shutil.copytree(sample_folder, tmp_path / "graph")
    monkeypatch.chdir(tmp_path)
    printed = ""
    for language, file, code in FENCE.findall(text_of(page)):
        if file:
            Path(file).write_text(code, encoding="utf-8")
        elif language == "console":
            printed = "".join(map(run, re.findall(r"^\$ (.*)", code.replace("\\\n", " "), re.MULTILINE)))
        elif language == "output":
            assert shows(printed, code), printed
        elif language == "python":
            subprocess.run([sys.executable, "-c", code], check=True)
        elif language == "sparql":
            assert kg.open("graph").query(code), code


def test_the_cookbooks_table_runs(sample_folder):
    rows = re.findall(r"^\| .*\? \| (.*) \|$", text_of(ROOT / "docs" / "queries.md"), re.MULTILINE)
    queries = re.findall("`(.*?)`", " ".join(rows))
    assert len(queries) > 10
    for query in queries:
        assert run(f"mathkg query {sample_folder} {query}")


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_every_command_and_option(name):
    manual = "".join(text_of(page) for page in PAGES if page.name != "commands.md")
    command = mathkg.get_command(None, name)
    options = [max(parameter.opts, key=len) for parameter in command.params if parameter.opts[0].startswith("-")]
    assert command.help
    assert [word for word in (f"mathkg {name}", *options) if word not in manual and word != "--output"] == []


def test_the_command_reference_is_the_real_help():
    generated = runpy.run_path(str(ROOT / "docs" / "commands.py"))["reference"]()
    assert text_of(ROOT / "docs" / "commands.md") == generated, "Run `make docs`."


def test_the_demo_asks_the_question_of_the_readme():
    asked = re.findall(r"^\$ mathkg (.*)", text_of(ROOT / "README.md"), re.MULTILINE)
    assert re.findall(r"/mathkg (.*)", text_of(ROOT / "Makefile")) == asked[:2]


def anchors_of(page):
    headings = re.findall("^#+ (.*)", FENCE.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", text_of(page)))
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]
    assert [path for path, _ in targets if not path.exists()] == []
    assert [(path.name, anchor) for path, anchor in targets if anchor and anchor not in anchors_of(path)] == []
