"""Our SHACL checker, with pySHACL for its oracle."""

import gzip
import random
from importlib.resources import files

import pyoxigraph as ox
import pyshacl
import pytest
import rdflib

import kg
from kg.querying.shacl import failures
from kg.querying.validation import validate_file

SHAPES = files("kg.ontology").joinpath("shapes.ttl").read_bytes()
PREFIXES = f"@prefix : <urn:x:> . @prefix sh: <{rdflib.SH}> . @prefix xsd: <{rdflib.XSD}> ."
DATA = """
:a a :A ; :p 1, 2.5 ; :q 3 ; :r :b .
:b a :B ; :p "one"@en-GB, ""@en-GB ; :q "one"@en-GB ; :r :c, :a .
:c a :A ; :p :a, "x\\"y\\n" ; :q :a, "x\\"y\\n" .
:d a :A ; :p 3 ; :q 3, 4 .
:e a :A .
:B <http://www.w3.org/2000/01/rdf-schema#subClassOf> :A .
"""


def by_both(lines, shapes):
    data = rdflib.Graph().parse(data="".join(lines), format="nt")
    _, report, _ = pyshacl.validate(data, shacl_graph=rdflib.Graph().parse(data=shapes, format="turtle"), inplace=True)
    results = report.objects(None, rdflib.SH.result)
    return {node for node, _ in failures(lines, shapes)}, {str(report.value(r, rdflib.SH.focusNode)) for r in results}


@pytest.mark.parametrize(
    "constraint",
    [
        *(f"sh:path :p ; sh:{each}" for each in ("minCount 2", "maxCount 1", "class :A", "datatype xsd:integer")),
        *(f"sh:path :p ; sh:{each}" for each in ("nodeKind sh:Literal", "minExclusive 1", "maxInclusive 2.5")),
        *(f"sh:path :p ; sh:{each}" for each in ("minLength 1", "maxLength 3", 'pattern "^\\\\d"', "hasValue 3")),
        *(f"sh:path :p ; sh:{each} :q" for each in ("equals", "disjoint", "lessThan", "lessThanOrEquals")),
        *(f"sh:path :q ; sh:{each}" for each in ('languageIn ("en")', "in (3 :a)", "not [ sh:datatype xsd:integer ]")),
        *(f"sh:path :q ; sh:{each} ([ sh:minInclusive 3 ] [ sh:minInclusive 4 ])" for each in ("and", "or", "xone")),
        "sh:path :r ; sh:node [ sh:property [ sh:path :r ; sh:minCount 1 ] ]",
        "sh:path [ sh:inversePath :r ] ; sh:minCount 1",
        "sh:path [ sh:alternativePath (:p :q) ] ; sh:maxCount 2 ; sh:minCount 1",
        "sh:path (:r :r :q) ; sh:minCount 1",
    ],
)
def test_each_constraint_fails_the_same_nodes_as_in_pyshacl(constraint):
    lines = [f"{quad} .\n" for quad in ox.parse(PREFIXES + DATA, ox.RdfFormat.TURTLE)]
    ours, theirs = by_both(lines, f"{PREFIXES} :s sh:targetClass :A ; sh:property [ {constraint} ] .".encode())
    assert ours == theirs
    assert 0 < len(ours) < 5


def test_a_constraint_that_is_not_implemented_is_an_error():
    with pytest.raises(kg.MathkgError, match="sh:closed"):
        failures([], f"{PREFIXES} :s sh:targetClass :A ; sh:closed true .".encode())


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("valid")
    (folder / "a.md").write_text(
        "# Monads\n\nA *monad* is a monoid of endofunctors. Every idempotent monad is a monad.\n\n"
        "## Duals\n\nA comonad is dual to a monad. Each adjunction gives a monad and a comonad."
    )
    return kg.build(folder / "a.md", folder / "graph")


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_graph_fails_the_same_nodes_as_in_pyshacl(graph, seed):
    chance = random.Random(seed)
    lines = gzip.decompress(graph.embedded.edition.triples.read_bytes()).decode().splitlines(keepends=True)
    for place in chance.sample(range(len(lines)), 12):
        subject, name, _ = lines[place].split(" ", 2)
        other = f"{subject} {name} {chance.choice(lines).split(' ', 2)[2]}"
        lines[place] = chance.choice([other, lines[0]])
    ours, theirs = by_both(lines, SHAPES)
    assert ours == theirs != set()


@pytest.mark.parametrize("name", ["a.ttl", "a.trig.gz", "a.jsonld"])
def test_a_filtered_export_is_valid(sample_graph, tmp_path, name):
    middle = sorted(term.connectivity for term in sample_graph.terms())[len(sample_graph.terms()) // 2]
    sample_graph.export(tmp_path / name, min_connectivity=middle)
    assert validate_file(tmp_path / name) == []


def test_the_command_names_what_a_file_breaks(graph, mathkg, tmp_path):
    graph.export(tmp_path / "a.ttl")
    monad = graph.entry("monad").term.iri
    with (tmp_path / "a.ttl").open("a") as file:
        file.write(f'<{monad}> skos:broader <{monad}> ; mk:frequency "many" .')
    done = mathkg("validate", tmp_path / "a.ttl")
    assert done.returncode == 1
    for rule in (
        "No concept is broader than itself",
        "has its evidence",
        "Its mk:frequency must be a valid xsd:integer",
    ):
        assert rule in done.stdout


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ttl", "<a", "line 1"),
        ("a.nt", "", "no mk:Scheme"),
        ("a.nt.gz", "x", "Cannot read"),
        ("a.csv", "", "nor RDF"),
    ],
)
def test_a_file_that_is_no_graph(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(kg.FileError, match=message):
        validate_file(tmp_path / name)
