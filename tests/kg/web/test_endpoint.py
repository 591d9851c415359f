import socket
import subprocess
import sys

import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import CSV, GET, JSON, POST, POSTDIRECTLY, TURTLE, XML, SPARQLWrapper

import kg
from kg.store.sparql import catalogue
from kg.web.negotiation import RDF, RESULTS, negotiate

MONAD = "https://w3id.org/mathkg/id/monad"
LABEL = f"SELECT ?label ?sign {{ <{MONAD}> skos:prefLabel ?label BIND ('∞ é&+%' AS ?sign) }}"
DESCRIBE = f"DESCRIBE <{MONAD}>"
COUNT = "SELECT (COUNT(*) AS ?triples) { ?s ?p ?o }"
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")


def ask(client, query, accept="*/*"):
    return client.post("/sparql", data={"query": query}, headers={"Accept": accept})


@pytest.fixture
def listener():
    """A loopback port that stands for another endpoint. Nothing may connect to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server.getsockname()[1]
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(("method", "is_direct"), [(GET, False), (POST, False), (POST, True)])
def test_sparqlwrapper_asks_in_each_way(address, method, is_direct):
    wrapper = SPARQLWrapper(f"{address}/sparql", returnFormat=JSON)
    wrapper.setMethod(method)
    if is_direct:
        wrapper.setRequestMethod(POSTDIRECTLY)
    wrapper.setQuery(LABEL)
    (row,) = wrapper.queryAndConvert()["results"]["bindings"]
    assert (row["label"]["value"], row["label"]["xml:lang"], row["sign"]["value"]) == ("monad", "en", "∞ é&+%")


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_sparqlwrapper_gets_each_format(address):
    def converted(query, form):
        wrapper = SPARQLWrapper(f"{address}/sparql", returnFormat=form)
        wrapper.setQuery(query)
        return wrapper.queryAndConvert()

    assert converted(LABEL, XML).getElementsByTagName("literal")[0].firstChild.data == "monad"
    assert converted(LABEL, CSV).decode() == "label,sign\r\nmonad,∞ é&+%\r\n"
    assert converted("ASK { ?s ?p ?o }", JSON)["boolean"] is True
    assert len(converted(DESCRIBE, XML)) == len(rdflib.Graph().parse(data=converted(DESCRIBE, TURTLE))) > 10


def test_rdflib_reads_it_as_a_store(address, sample_graph):
    graph = rdflib.Graph(SPARQLStore(f"{address}/sparql"))
    assert len(graph) == len(sample_graph.embedded.oxigraph)
    assert graph.value(rdflib.URIRef(MONAD), rdflib.SKOS.prefLabel) == rdflib.Literal("monad", lang="en")
    assert len(graph.query(DESCRIBE).graph) > 10


def test_mathkg_itself_reads_it_as_a_remote_store(address, sample_graph):
    assert list(kg.open(f"{address}/sparql").query("duals")) == list(sample_graph.query("duals")) != []


def test_shipped_queries_answer_as_in_the_embedded_store(client, sample_graph):
    values = {"term": "monad", "other": "functor", "document": "sample-01", "author": "A", "block": "Corollary 2.4"}
    for query in catalogue().values():
        sparql = sample_graph.prepare(query, {name: values[name] for name in query.parameters if name in values})
        assert ask(client, sparql).json() == sample_graph.store.run(sparql).to_json(), query.name


@pytest.mark.parametrize("media_type", RESULTS)
def test_every_results_type_is_served(client, media_type):
    answer = ask(client, LABEL, media_type)
    assert answer.headers["content-type"].startswith(media_type)
    assert "∞ é" in answer.text


@pytest.mark.parametrize("media_type", RDF)
def test_every_rdf_type_is_served(client, media_type):
    answer = ask(client, DESCRIBE, media_type)
    assert answer.headers["content-type"].startswith(media_type)
    assert "endofunctor" in answer.text


@pytest.mark.parametrize(
    ("accept", "chosen"),
    [
        (None, "application/sparql-results+json"),
        ("text/csv;q=0.5, Application/SPARQL-Results+XML", "application/sparql-results+xml"),
        ("text/*, text/csv; q=0", "text/tab-separated-values"),
        ("*/*, text/csv", "text/csv"),
        ("image/png", None),
    ],
)
def test_negotiation_weighs_the_accept_header(accept, chosen):
    assert negotiate(accept, RESULTS) == chosen


def test_service_description(client, address):
    graph = rdflib.Graph().parse(data=client.get("/sparql").text, format="turtle")
    service = graph.value(None, rdflib.RDF.type, SD.Service)
    assert graph.value(service, SD.endpoint) == rdflib.URIRef(f"{address}/sparql")
    assert set(graph.objects(service, SD.supportedLanguage)) == {SD.SPARQL11Query}
    assert client.get("/sparql", headers={"Accept": "text/html,*/*;q=0.8"}).headers["location"] == "/query"


@pytest.mark.parametrize(
    ("request_", "status", "words"),
    [
        ({"data": {"query": "SELECT {"}}, 400, "not valid SPARQL"),
        ({"data": {"query": "SELECT ?service {"}}, 400, "not valid SPARQL"),
        ({"data": {"query": [COUNT, COUNT]}}, 400, "not 2"),
        ({"data": {"qeury": COUNT}}, 400, "not 0"),
        ({"data": {"query": COUNT, "default-graph-uri": "urn:example:g"}}, 400, "default-graph-uri"),
        ({"data": {"query": COUNT, "named-graph-uri": "urn:example:g"}}, 400, "named-graph-uri"),
        ({"data": {"query": COUNT}, "headers": {"Accept": "text/turtle"}}, 406, "Accept"),
        ({"json": {"query": COUNT}}, 415, "application/sparql-query"),
        ({"content": b"ASK {}#\xff", "headers": {"Content-Type": "application/sparql-query"}}, 400, "UTF-8"),
        ({"data": {"query": "#" * 1_000_001}}, 413, "1 MB"),
    ],
)
def test_a_bad_request_is_told_why(client, request_, status, words):
    answer = client.post("/sparql", **request_)
    assert (answer.status_code, words in answer.text) == (status, True)


def test_updates_are_refused_and_change_nothing(client):
    before, update = ask(client, COUNT).json(), "DELETE WHERE { ?s ?p ?o }"
    for answer in (
        ask(client, update),
        client.post("/sparql", data={"update": update}),
        client.get("/sparql", params={"update": update}),
        client.post("/sparql", content=update, headers={"Content-Type": "application/sparql-update"}),
    ):
        assert (answer.status_code, "read-only" in answer.text) == (403, True)
    assert client.put("/sparql").status_code == 405
    assert ask(client, COUNT).json() == before


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE <URL> { ?s ?p ?o }",
        "sErViCe<URL>{?s ?p ?o}",
        "SERVICESILENT<URL>{?s ?p ?o}",
        "SERVICE # comment\n SILENT other:sparql {}",
        "SERVICEother:sparql{}",
        "?s ?p 1SERVICE<URL>{}",
        "?s ?p trueSERVICE<URL>{}",
        "BIND (<URL> AS ?url) FILTER(1<2)SERVICE?url#>\n{}",
        "FILTER EXISTS { { SELECT * { SERVICE <URL> {} } } }",
    ],
)
def test_service_is_refused_however_it_is_written(client, listener, pattern):
    base = f"http://127.0.0.1:{listener}/"
    query = f"PREFIX other: <{base}> ASK {{ {pattern.replace('URL', base)} }}"
    for answer in (ask(client, query), client.get("/query", params={"sparql": query})):
        assert (answer.status_code, "SERVICE is refused" in answer.text) == (403, True)


def test_service_spelt_with_an_escape_is_not_sparql_to_the_engine(client, listener):
    assert ask(client, rf"ASK {{ SER\u0056ICE <http://127.0.0.1:{listener}/> {{}} }}").status_code == 400


def test_the_word_service_may_be_used_otherwise(client):
    query = "PREFIX service: <urn:service:> SELECT ?service { VALUES ?service { 'SERVICE <a> {}' service:service } }"
    assert ask(client, query + "# SERVICE", "text/csv").text == "service\r\nSERVICE <a> {}\r\nurn:service:service\r\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the second safeguard is Linux's")
def test_the_engine_in_a_worker_cannot_connect(listener):
    script = (
        "import sys, pyoxigraph; from kg.web.sparql.screening import forgo_network; forgo_network();"
        "pyoxigraph.Store().query(sys.argv[1])"
    )
    query = f"ASK {{ SERVICE <http://127.0.0.1:{listener}/> {{ ?s ?p ?o }} }}"
    run = subprocess.run([sys.executable, "-c", script, query], capture_output=True, text=True, timeout=30, check=False)
    assert "Operation not permitted" in run.stderr


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]", 200), ("other.example", 403), ("localhost.other.example", 403), ("", 403)],
)
def test_only_its_own_names_are_served(client, host, status):
    for path in ("/", "/sparql", "/static/frame.css"):
        assert client.get(path, headers={"Host": host}).status_code == status


def test_csv_quotes_an_iri_that_has_a_comma(client):
    query = 'SELECT ?a ?b ?c { VALUES (?a ?b ?c) { (<urn:x:(m,n)_category> "say \\"x\\",\\ny" UNDEF) } }'
    assert ask(client, query, "text/csv").text == 'a,b,c\r\n"urn:x:(m,n)_category","say ""x"",\ny",\r\n'
