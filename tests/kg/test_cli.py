import csv
import io
import json
import subprocess
import sys

import pytest

import kg


def test_the_summary_says_what_to_try(mathkg, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Every monad has a Kleisli category."}\n{"text": \n')
    done = mathkg("build", "a.jsonl", cwd=tmp_path)
    assert done.returncode == 0
    assert "a.jsonl:2" in done.stderr
    for expected in ("1 document,", "1 left out", "mathkg terms graph"):
        assert expected in done.stdout


def test_terms_come_best_first_in_each_format(mathkg, sample_folder):
    listed = json.loads(mathkg("terms", sample_folder, "--format", "json").stdout)
    labels = [term["label"] for term in listed]
    fields = {"iri", "label", "variants", "score", "key", "flagged", "connectivity", "frequency", "nlab", "wikidata"}
    assert fields <= listed[0].keys()
    assert [term["score"] for term in listed] == sorted((term["score"] for term in listed), reverse=True)
    assert mathkg("terms", sample_folder, "--format", "txt").stdout.splitlines() == labels
    assert len(mathkg("terms", sample_folder).stdout.splitlines()) == len(labels) + 1


def test_the_selections_of_terms(sample_graph):
    accepted, key, flagged, everything = (set(sample_graph.terms(w)) for w in ("accepted", "key", "flagged", "all"))
    assert set() < key < accepted
    assert flagged
    assert all(term.flag for term in flagged)
    assert accepted == everything - flagged


def test_csv_is_safe_in_a_spreadsheet(mathkg, tmp_path):
    (tmp_path / "a.txt").write_text("Every monad has a Kleisli category.")
    (tmp_path / "c.csv").write_text("term,decision,value\nmonad,accept,\nmonad,relabel,=1+1\n")
    kg.build(tmp_path / "a.txt", tmp_path / "g", curation=tmp_path / "c.csv")
    for command in (["terms"], ["query", "SELECT ?label { ?term skos:prefLabel ?label }"]):
        out = mathkg(command[0], tmp_path / "g", *command[1:], "--format", "csv").stdout
        assert "'=1+1" in [row["label"] for row in csv.DictReader(io.StringIO(out))]


def test_query_gives_the_w3c_formats(mathkg, sample_folder):
    arguments = ["query", sample_folder, "SELECT ?label { ?t skos:prefLabel ?label }", "--bind", "label=monad"]
    assert json.loads(mathkg(*arguments, "--format", "json").stdout) == {
        "head": {"vars": ["label"]},
        "results": {"bindings": [{"label": {"type": "literal", "value": "monad", "xml:lang": "en"}}]},
    }
    assert mathkg(*arguments, "--format", "tsv").stdout == '?label\n"monad"@en\n'


def test_a_query_that_needs_one_value_takes_it_bare(mathkg, sample_folder):
    assert "endofunctor" in mathkg("query", sample_folder, "broader", "monads").stdout


def test_an_empty_answer_says_what_may_be_wrong(mathkg, sample_folder):
    done = mathkg("query", sample_folder, "SELECT ?x { ?x skos:prefLabel 'monad' ; mk:colour ?y }")
    assert "mk:colour is nowhere in the graph. Labels have a language: write 'monad'@en." in done.stderr


def test_query_lists_the_shipped_queries(mathkg):
    assert "neighbours --bind term=" in mathkg("query").stdout


def test_show_reads_like_a_glossary_entry(mathkg, sample_folder):
    shown = mathkg("show", sample_folder, "Monads").stdout
    for expected in ("A monad is an endofunctor", "Narrower", "comonad", "nlab/show/monad", "Q1630568", "Why"):
        assert expected in shown


@pytest.mark.parametrize(
    ("phrase", "stage"),
    [
        ("monda", "does not occur in the corpus. Did you mean: monad"),
        ("translate the basic", "was not taken for a name"),
    ],
)
def test_an_absent_term_is_explained(sample_graph, phrase, stage):
    assert stage in sample_graph.why_absent(phrase)


@pytest.mark.parametrize("command", [["--help"], ["terms"], ["show", "monad"], ["query", "duals"]])
def test_reading_a_graph_imports_no_heavy_library(sample_folder, command):
    arguments = command if command == ["--help"] else [command[0], sample_folder, *command[1:]]
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "kg", *arguments], capture_output=True, check=True)
    imported = {line.rpartition(b"|")[2].strip().decode() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"spacy", "numpy", "rdflib", "networkx"})


@pytest.mark.parametrize(
    "arguments",
    [["terms", "nowhere"], ["build", "sample", "--extractor", "magic"], ["build", "sample", "--base", "not an IRI"]],
)
def test_a_mistake_gets_one_line(mathkg, tmp_path, arguments):
    done = mathkg(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert arguments[-1] in done.stderr
