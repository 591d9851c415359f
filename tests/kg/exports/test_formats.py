import bz2
import gzip
import json
import lzma

import networkx
import pyoxigraph
import pytest
import rdflib
from rdflib import SKOS

import kg


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    records = [
        {
            "id": "https://example.org/a?b=1&c#d",
            "title": 'On <b>"monads"</b> & étale 𝒞-categories \\',
            "text": "Every $(\\infty,1)$-category  has a\r\nhomotopy\tcategory. A $C^*$-algebra is\x0c normed.",
            "keywords": ["]]> monad", "<x>"],
        },
        {"id": "not a URL/..", "text": "A comonad is dual to a monad. Each adjunction gives a monad."},
    ]
    (folder / "odd.json").write_text(json.dumps(records))
    return kg.build(folder / "odd.json", folder / "graph")


@pytest.mark.parametrize("ending", ["ttl", "nt", "nq", "trig", "jsonld", "rdf"])
def test_rdflib_reads_an_export_back_to_the_same_triples(awkward, tmp_path, ending):
    awkward.export(tmp_path / f"out.{ending}")
    stored = rdflib.Graph().parse(data=gzip.decompress(awkward.embedded.edition.triples.read_bytes()), format="nt")
    exported = rdflib.Dataset(default_union=True)
    exported.parse(tmp_path / f"out.{ending}")
    assert len(stored) == awkward.summary.triples
    assert set(exported.triples((None, None, None))) == set(stored) == set(awkward.to_rdflib())


def test_graphml_holds_the_concepts_and_their_edges(sample_graph, tmp_path):
    sample_graph.export(tmp_path / "out.graphml")
    network = networkx.read_graphml(tmp_path / "out.graphml")
    assert set(network) == {term.iri for term in sample_graph.terms()}
    assert {data["relation"] for *_, data in network.edges(data=True)} >= {"broader", "coOccursWith", "requires"}


def test_networkx_can_rank_the_concepts(sample_graph):
    network = sample_graph.to_networkx()
    ranks = networkx.pagerank(network)
    assert "category" in [network.nodes[iri]["label"] for iri in sorted(ranks, key=ranks.get)[-5:]]


def test_an_export_filters_by_connectivity(sample_graph, tmp_path):
    middle = sorted(term.connectivity for term in sample_graph.terms())[100]
    sample_graph.export(tmp_path / "out.nt", min_connectivity=middle)
    exported = rdflib.Graph().parse(tmp_path / "out.nt")
    kept = {term.iri for term in sample_graph.terms(min_connectivity=middle)}
    dropped = {term.iri for term in sample_graph.terms("all") if term.connectivity < middle}
    assert {str(node) for node in exported.subjects(rdflib.RDF.type, SKOS.Concept)} == kept
    assert dropped
    assert dropped.isdisjoint(map(str, exported.all_nodes()))


@pytest.mark.parametrize(("name", "message"), [("out.xyz", r"\.graphml"), ("nowhere/out.ttl", "Cannot write")])
def test_a_failed_export_leaves_nothing(sample_graph, tmp_path, name, message):
    with pytest.raises(kg.MathkgError, match=message):
        sample_graph.export(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "record"),
    [
        *((f"a.{ending}", "minConnectivity") for ending in ("ttl", "nq", "jsonld", "skos.ttl", "owl", "nif.ttl")),
        ("a.graphml", '<data key="d0">0.25</data>'),
        ("a.sssom.tsv", "connectivity of 0.25 or more"),
    ],
)
def test_only_a_filtered_export_records_a_filter(awkward, tmp_path, name, record):
    for least in (0, 0.25):
        awkward.export(tmp_path / name, min_connectivity=least)
        assert (record in (tmp_path / name).read_text(encoding="utf-8")) == bool(least)


@pytest.mark.parametrize(("ending", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_compressed_export_is_the_plain_one(awkward, tmp_path, ending, module):
    for name in ("a.sssom.tsv", f"a.sssom.tsv.{ending}", f"b.sssom.tsv.{ending}"):
        awkward.export(tmp_path / name)
    plain, first, second = (file.read_bytes() for file in sorted(tmp_path.iterdir()))
    assert (module.decompress(first), first) == (plain, second)


def test_standard_output(awkward, mathkg, tmp_path):
    folder = awkward.embedded.folder
    lines = mathkg("export", folder, "-o", "-", cwd=tmp_path)
    assert (lines.stdout.count(" .\n"), lines.stderr) == (awkward.summary.triples, "")
    assert "@context" in json.loads(mathkg("export", folder, "-o", "-", "--format", "jsonld", cwd=tmp_path).stdout)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("ending", "named"), [("trig", None), ("nq", "urn:test:g"), ("jsonld", "urn:test:g")])
def test_a_named_graph(awkward, tmp_path, ending, named):
    awkward.export(tmp_path / f"a.{ending}", graph=named)
    names = [quad.graph_name.value for quad in pyoxigraph.parse(path=tmp_path / f"a.{ending}")]
    assert names == [named or awkward.iris.base] * awkward.summary.triples


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.ttl", {"graph": "urn:g"}, "Turtle has no use for --graph"),
        ("a.nq", {"graph": "my graph"}, "not an absolute IRI"),
        ("a.conllu", {"min_connectivity": 0.5}, "no use for --min-connectivity"),
        ("a.gz", {}, "Cannot tell the format"),
        ("a", {"format": "n3"}, "Choose from: turtle"),
    ],
)
def test_options_that_do_not_fit(awkward, tmp_path, name, options, message):
    with pytest.raises(kg.MathkgError, match=message):
        awkward.export(tmp_path / name, **options)


def test_no_export_replaces_the_graph_or_a_users_file_in_a_folder(awkward, tmp_path):
    with pytest.raises(kg.FileError, match="part of the graph"):
        awkward.export(awkward.embedded.edition.triples)
    (tmp_path / "nodes.csv").write_text("mine")
    with pytest.raises(kg.FileError, match="not from an export"):
        awkward.export(tmp_path, format="neo4j")
    (tmp_path / "nodes.csv").rename(tmp_path / "mine.csv")
    for least in (0, 0.25):
        awkward.export(tmp_path, format="neo4j", min_connectivity=least)
    assert ",Scheme," in (tmp_path / "nodes.csv").read_text(encoding="utf-8")
    assert (tmp_path / "mine.csv").read_text() == "mine"


def test_the_ontology_and_the_shapes_by_command(mathkg):
    for option, kind in (([], rdflib.OWL.Ontology), (["--shapes"], rdflib.SH.NodeShape)):
        assert (None, rdflib.RDF.type, kind) in rdflib.Graph().parse(data=mathkg("ontology", *option).stdout)
