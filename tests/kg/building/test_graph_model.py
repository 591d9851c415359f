import json
import re
from collections import defaultdict
from importlib.resources import files
from itertools import product
from string import ascii_lowercase

import pytest
import rdflib
from rdflib import OWL, RDF, RDFS

import kg
from extractors.protocol import Mention, Term

MK = "https://w3id.org/mathkg/ontology#"


class Capitals:
    """An extractor from outside the package."""

    name, description, settings, needs_parse, informed_by = "capitals", "Capitalised words.", "", False, frozenset()

    def find(self, analysis):
        tokens = analysis.tokens
        for at, word in enumerate(tokens.words):
            if word.istitle() and len(word) > 3:
                yield Mention(tokens.keys[at], word, *tokens.span(at, at + 1))

    def select(self, tally):
        return [Term(key, 0.5, "capitalised") for key in tally.keys]


@pytest.fixture(scope="module")
def rich_graph(tmp_path_factory):
    """A graph with every kind of node."""
    folder = tmp_path_factory.mktemp("rich")
    (folder / "list.txt").write_text("monad\nMonads\nno such thing\n")
    (folder / "paper.tex").write_text(
        "\\title{On sieves}\\begin{document}A sieve is closed.\n\nSo is a site.\\end{document}"
    )
    lists = {"mine": folder / "list.txt"}
    options = {"references": lists, "import_terms": lists, "verbatim": True, "base": "https://example.org/my-kg"}
    return kg.build(["sample", folder / "paper.tex"], folder / "graph", extractors=["termhood", Capitals()], **options)


def test_a_built_graph_passes_its_shapes_and_skos(rich_graph):
    assert rich_graph.validate() == []


def test_the_ontology_documents_every_class_and_property(rich_graph):
    ontology = rdflib.Graph().parse(data=files("kg.ontology").joinpath("mathkg.ttl").read_bytes())
    used = rich_graph.query("SELECT DISTINCT ?name { { ?s ?name ?o } UNION { ?s a ?name } }")
    ours = {rdflib.URIRef(row["name"]) for row in used if row["name"].startswith(MK)}
    kinds = (OWL.Class, OWL.ObjectProperty, OWL.DatatypeProperty)
    declared = {name for kind in kinds for name in ontology.subjects(RDF.type, kind) if name.startswith(MK)}
    assert len(ours) > 40
    assert ours <= declared
    assert all(ontology.value(name, RDFS.label) and ontology.value(name, RDFS.comment) for name in declared)


def test_a_terms_iri_is_the_base_and_its_key(rich_graph):
    assert rich_graph.entry("Kan extensions").term.iri == "https://example.org/my-kg/kan_extension"


def test_a_rebuild_keeps_the_base(tmp_path):
    (tmp_path / "a.txt").write_text("Every monad has a Kleisli category.")
    kg.build(tmp_path / "a.txt", tmp_path / "g", base="https://example.org/own/")
    assert kg.build(tmp_path / "a.txt", tmp_path / "g").entry("monad").term.iri == "https://example.org/own/monad"


def test_there_are_no_blank_nodes(rich_graph):
    assert not rich_graph.query("ASK { ?s ?p ?o FILTER (isBlank(?s) || isBlank(?o)) }")


def test_a_second_extractor_is_listed_and_changes_no_concept(sample_graph, tmp_path):
    graph = kg.build("sample", tmp_path / "g", extractors=["termhood", Capitals()])
    assert "Yoneda" in [term.label for term in graph.terms("all", extractor="capitals")]
    assert graph.terms("all") == sample_graph.terms("all")


def test_sentence_offsets_point_into_the_source(sample_graph):
    lines = files("kg").joinpath("sample/abstracts.jsonl").read_text(encoding="utf-8").splitlines()
    texts = {record["id"]: record["text"] for record in map(json.loads, lines)}
    sentences = sample_graph.query(
        "SELECT * { ?s nif:anchorOf ?text ; nif:beginIndex ?a ; nif:endIndex ?b ; "
        "mk:inDocument/dcterms:identifier ?id FILTER STRSTARTS(?id, 'sample-') }"
    )
    assert len(sentences) > 150
    for row in sentences:
        source = texts[row["id"]][row["a"] : row["b"]]
        assert re.sub(r"\\emph\{(\w+)\}", r"\1", source.replace(r"\'e", "é")) == row["text"]


def test_cooccurrence_counts_are_those_of_the_mentions(sample_graph):
    sentences, documents = defaultdict(set), defaultdict(set)
    for row in sample_graph.query("SELECT * { ?s mk:mentions ?term ; mk:inDocument ?d }"):
        sentences[row["term"]].add(row["s"])
        documents[row["term"]].add(row["d"])
    pairs = sample_graph.query(
        "SELECT * { ?a mk:coOccursWith ?b . ?p mk:between ?a, ?b ; mk:sharedSentences ?s ; mk:sharedDocuments ?d }"
    )
    assert len(pairs) > 500
    for pair in pairs:
        assert pair["s"] == len(sentences[pair["a"]] & sentences[pair["b"]])
        assert pair["d"] == len(documents[pair["a"]] & documents[pair["b"]])


def test_a_sentence_of_500_terms_makes_linearly_many_edges(tmp_path):
    words = ["Qu" + "".join(letters) + "or" for letters in product(ascii_lowercase, repeat=2)][:500]
    (tmp_path / "list.txt").write_text("we have " + " ".join(words) + " here.")
    graph = kg.build(tmp_path / "list.txt", tmp_path / "g", extractors=[Capitals()])
    assert len(graph.terms("all")) == 500
    assert 0 < len(graph.query("SELECT ?p { ?p a mk:Cooccurrence }")) <= 2 * 500


def test_a_text_without_terms_builds(tmp_path):
    (tmp_path / "note.txt").write_text("It is so.")
    graph = kg.build(tmp_path / "note.txt", tmp_path / "g")
    assert (graph.terms("all"), graph.summary.counts.sentences) == ([], 1)


def test_tac_is_linked(tac_graph):
    counts = tac_graph.summary.counts
    assert counts.documents == 755
    assert counts.nlab >= 1000
    assert counts.wikidata >= 500
