"""Each export, read by the kind of program that it is for."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import conllu
import networkx
import pandas
import pyld
import pynif
import pytest
import rdflib
from rdflib import DCTERMS, RDF, SKOS

import kg

JARS = Path("/usr/share/java")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    texts = [
        "A monad on 𝒞 is a monoid. Every monad has a Kleisli category, and each adjunction gives a monad.",
        'A "comonad" is dual to a monad.\n\nThe Kan extensions of a functor give its codensity monad.',
    ]
    (folder / "a.json").write_text(json.dumps([{"id": f"a/{n}", "text": text} for n, text in enumerate(texts)]))
    return kg.build(folder / "a.json", folder / "graph", base="https://example.org/kg#")


def test_skos_has_what_skosmos_asks_for(sample_graph, tmp_path):
    sample_graph.export(tmp_path / "a.skos.ttl", title="Catégories")
    skos = rdflib.Graph().parse(tmp_path / "a.skos.ttl")
    (scheme,) = skos.subjects(RDF.type, SKOS.ConceptScheme)
    assert str(skos.value(scheme, DCTERMS.title)) == "Catégories"
    concepts = set(skos.subjects(RDF.type, SKOS.Concept))
    assert set(map(str, concepts)) == {term.iri for term in sample_graph.terms()}
    assert len({skos.value(concept, SKOS.prefLabel) for concept in concepts}) == len(concepts)
    down = networkx.DiGraph(list(skos.subject_objects(SKOS.narrower)))
    assert set(down.edges) == {(above, below) for below, above in skos.subject_objects(SKOS.broader)}
    reached = {
        c for top in skos.objects(scheme, SKOS.hasTopConcept) for c in skos.transitive_objects(top, SKOS.narrower)
    }
    assert reached == concepts
    stated = sample_graph.query("SELECT ?above ?below { ?below skos:broader ?above }")
    least = networkx.transitive_reduction(networkx.DiGraph([tuple(map(rdflib.URIRef, row.values())) for row in stated]))
    assert set(down.edges) == set(least.edges)
    assert not [name for name in skos.predicates() if "mathkg" in name]


def test_skos_leaves_out_an_edge_that_others_imply(small, tmp_path, monkeypatch):
    ask, (a, b, c) = small.ask, (term.iri for term in small.terms()[:3])
    rows = "".join(f"(<{below}> skos:broader <{above}>)" for below, above in ((a, b), (b, c), (a, c)))
    labels = [row for row in ask("exports/concept-facts").rows if row[1].value.endswith("prefLabel")]
    edges = small.query(f"SELECT ?a ?b ?c {{ VALUES (?a ?b ?c) {{ {rows} }} }}")
    answer = type(edges)(edges.variables, [*labels, *edges.rows])
    monkeypatch.setattr(small, "ask", lambda name, **given: answer if "facts" in name else ask(name, **given))
    small.export(tmp_path / "a.skos.ttl")
    kept = rdflib.Graph().parse(tmp_path / "a.skos.ttl").subject_objects(SKOS.broader)
    assert {tuple(map(str, edge)) for edge in kept} == {(a, b), (b, c)}


def test_pynif_reads_the_documents_and_their_mentions(small, tmp_path):
    small.export(tmp_path / "a.nif.ttl")
    contexts = pynif.NIFCollection.load(str(tmp_path / "a.nif.ttl")).contexts
    assert sorted(context.mention[:9] for context in contexts) == ['A "comona', "A monad o"]
    phrases = [(context.mention, phrase) for context in contexts for phrase in context.phrases]
    assert all(text[phrase.beginIndex : phrase.endIndex] == phrase.mention for text, phrase in phrases)
    meant = {phrase.mention: phrase.taIdentRef for _, phrase in phrases}
    assert meant["Kan extensions"] == "http://www.wikidata.org/entity/Q1723418"
    assert "Kleisli category" in meant


def test_the_conllu_package_reads_the_corpus(small, tmp_path):
    small.export(tmp_path / "a.conllu")
    sentences = conllu.parse((tmp_path / "a.conllu").read_text(encoding="utf-8"))
    ids = {sentence.metadata["sent_id"] for sentence in sentences}
    assert len(ids) == 4
    assert not set("/ ") & set("".join(ids))
    assert "not Universal Dependencies" in sentences[0].metadata["deprel_scheme"]
    assert all(sentence.to_tree().token["deprel"] == "root" for sentence in sentences)


def test_json_ld_is_plain_json_and_expands_to_the_graph(small, tmp_path):
    small.export(tmp_path / "a.jsonld")
    document = json.loads((tmp_path / "a.jsonld").read_text(encoding="utf-8"))
    (monad,) = [node for node in document["@graph"] if node["@id"] == "https://example.org/kg#monad"]
    assert (monad["skos:prefLabel"], type(monad["mk:frequency"])) == ("monad", int)
    quads = pyld.jsonld.to_rdf(document, {"format": "application/n-quads"})
    assert set(rdflib.Graph().parse(data=quads, format="nt")) == set(small.to_rdflib())


def test_the_tables_are_as_neo4js_importer_wants_and_pandas_reads_them(sample_graph, tmp_path):
    sample_graph.export(tmp_path / "neo4j")
    nodes, edges = (pandas.read_csv(tmp_path / f"neo4j/{name}.csv") for name in ("nodes", "relationships"))
    assert sorted(nodes["iri:ID"]) == sorted(term.iri for term in sample_graph.terms())
    assert {*edges[":START_ID"], *edges[":END_ID"]} <= set(nodes["iri:ID"])
    assert {"BROADER", "CO_OCCURS_WITH"} <= set(edges[":TYPE"])
    casts = {"long": int, "double": float, "boolean": ("true", "false").index}
    for file in tmp_path.glob("neo4j/*.csv"):
        header, *rows = (next(csv.reader([line])) for line in file.read_text(encoding="utf-8").splitlines())
        assert {"long", "double"} <= {name.partition(":")[2] for name in header}
        for name, cells in zip(header, zip(*rows, strict=True), strict=True):
            list(map(casts.get(name.partition(":")[2], str), filter(None, cells)))


@pytest.mark.skipif(
    not (shutil.which("javac") and (JARS / "owlapi-api.jar").exists()),
    reason="needs the Debian packages libowlapi-java and default-jdk-headless",
)
def test_protege_finds_the_ontology_in_owl_dl_and_the_classes_in_owl_el(sample_graph, mathkg, tmp_path):
    sample_graph.export(tmp_path / "a.owl", min_connectivity=0.001)
    mathkg("ontology", "-o", tmp_path / "mathkg.ttl")
    files = ["OWL2_EL", tmp_path / "a.owl", "OWL2_DL", tmp_path / "mathkg.ttl"]
    command = ["java", "-XX:TieredStopAtLevel=1", "-cp", JARS / "*", Path(__file__).with_name("Profiles.java"), *files]
    classes, ours, *violations = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert violations == []
    assert (int(classes), int(ours) > 10) == (len(sample_graph.terms(min_connectivity=0.001)), True)
