import gzip
import json

import networkx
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


@pytest.mark.parametrize("ending", ["ttl", "nt", "nq", "jsonld", "rdf"])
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
