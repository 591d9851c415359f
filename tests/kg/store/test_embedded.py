import json
import shutil
import zlib
from pathlib import Path

import pytest

import kg

COUNT = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"


@pytest.fixture
def folder(sample_folder, tmp_path):
    return shutil.copytree(sample_folder, tmp_path / "graph")


def remove_index(folder):
    shutil.rmtree(next(folder.glob("index-*")))


def truncate_index(folder):
    for file in folder.glob("index-*/**/*"):
        if file.is_file():
            file.write_bytes(file.read_bytes()[:50])


def scribble_on_tables(folder):
    for file in folder.glob("index-*/oxigraph/*.sst"):
        with file.open("r+b") as table:
            table.seek(100)
            table.write(b"\0" * (file.stat().st_size // 2))


def cut_manifest(folder):
    (manifest,) = folder.glob("index-*/oxigraph/MANIFEST-*")
    manifest.write_bytes(manifest.read_bytes()[: manifest.stat().st_size // 2])


def cut_manifest_without_seal(folder):
    cut_manifest(folder)
    next(folder.glob("index-*/oxigraph/seal.json")).unlink()


@pytest.mark.parametrize(
    "damage", [remove_index, truncate_index, scribble_on_tables, cut_manifest, cut_manifest_without_seal]
)
def test_the_index_is_rebuilt_from_the_triples(folder, sample_graph, damage):
    damage(folder)
    graph = kg.open(folder)
    assert list(graph.query(COUNT)) == list(sample_graph.query(COUNT))
    assert graph.terms("all") == sample_graph.terms("all")


def first_member(data):
    unpacker = zlib.decompressobj(31)
    unpacker.decompress(data)
    return data.removesuffix(unpacker.unused_data)


@pytest.mark.parametrize("cut", [lambda data: data[:-1000], lambda data: b"", first_member])
def test_damaged_triples_are_named(folder, tmp_path, cut):
    triples = next(folder.glob("triples-*"))
    triples.write_bytes(cut(triples.read_bytes()))
    with pytest.raises(kg.FileError, match=triples.name):
        kg.open(folder).export(tmp_path / "graph.nt")
    remove_index(folder)
    with pytest.raises(kg.FileError, match=triples.name):
        kg.open(folder).query(COUNT)


def test_a_whole_index_without_a_seal_is_kept(folder, sample_graph):
    seal = next(folder.glob("index-*/oxigraph/seal.json"))
    identity = seal.with_name("IDENTITY").read_text()
    seal.unlink()
    assert list(kg.open(folder).query(COUNT)) == list(sample_graph.query(COUNT))
    assert seal.exists()
    assert seal.with_name("IDENTITY").read_text() == identity


def test_an_open_graph_survives_a_change_of_directory(folder, sample_graph, monkeypatch):
    monkeypatch.chdir(folder.parent)
    graph = kg.open("graph")
    monkeypatch.chdir(folder)
    assert graph.entry("monad") == sample_graph.entry("monad")


def test_a_later_format_is_refused(folder):
    manifest = json.loads((folder / "mathkg.json").read_text())
    (folder / "mathkg.json").write_text(json.dumps(manifest | {"format": 99}))
    with pytest.raises(kg.MathkgError, match="Upgrade"):
        kg.open(folder)


def test_a_stored_graph_of_format_1_opens_whole(tmp_path):
    graph = kg.open(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "graph"))
    assert len(graph.to_rdflib()) == 780
    monad = graph.entry("monads")
    assert monad.term.definition.startswith("A monad is an endofunctor")
    assert monad.term.nlab == "https://ncatlab.org/nlab/show/monad"
    assert "monad" in [term.label for term in graph.terms()]
    assert graph.evaluate()
    assert graph.validate() == []


def test_a_stored_graph_of_format_2_opens_whole(tmp_path):
    graph = kg.open(shutil.copytree(Path(__file__).with_name("format-2"), tmp_path / "graph"))
    assert (graph.format, len(graph.to_rdflib())) == (2, 8122)
    assert {entry.term.qualifier for entry in graph.entries("kernel")} == {"category theory", "measure theory"}
    steps = graph.query("implies", term="extensive category", other="topos")
    assert [(row["answer"], row["block"]) for row in steps] == [("no", "Example 2.5")] * 2 + [("no", None)]
    assert "Theorem 2.2" in [row["label"] for row in graph.query("depends-on", block="Corollary 2.4")]
    assert graph.evaluate()
    assert graph.validate() == []
