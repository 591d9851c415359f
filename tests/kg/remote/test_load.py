import base64
import subprocess
import sys
import threading

import pytest

import kg
from kg import MathkgError

OTHER = b'<urn:test:a> <urn:test:b> "someone else\'s" .\n'
EARLIER = b'<urn:test:scheme> <https://w3id.org/mathkg/ontology#base> "urn:test:" .\n' + OTHER
TARGET = "https://example.org/graph"


@pytest.fixture
def in_use(triplestore):
    """A store with an earlier mathkg graph at TARGET, and another graph beside it."""
    triplestore.put(TARGET, EARLIER)
    triplestore.put("urn:test:other", OTHER)
    return triplestore


def is_piece(request):
    return request.headers.get("Content-Type") == "text/turtle"


def pieces(server):
    return sum(map(is_piece, server.requests))


def test_a_load_replaces_its_graph_and_touches_no_other(in_use, sample_graph):
    before = in_use.sizes()
    loaded = sample_graph.load(in_use.url, graph=TARGET)
    assert loaded.triples > len(sample_graph.embedded.oxigraph)
    assert loaded.replaced == 2
    assert in_use.sizes() == before | {TARGET: loaded.triples}
    assert kg.open(in_use.url).query("ASK { mk:Term rdfs:label ?label FILTER NOT EXISTS { <urn:test:a> ?p ?o } }")


def test_the_command_loads_what_query_then_finds(oxigraph, sample_folder, mathkg):
    loading = mathkg("load", sample_folder, "--endpoint", oxigraph.url + "/store")
    assert (loading.returncode, loading.stdout) == (0, "")
    assert f"{sum(oxigraph.sizes().values()):,} triples" in loading.stderr
    here, there = (mathkg("query", place, "widespread-concepts") for place in (sample_folder, oxigraph.url + "/store"))
    assert "category" in there.stdout
    assert there.stdout == here.stdout


def test_a_graph_of_other_data_is_replaced_only_on_request(oxigraph, sample_graph):
    oxigraph.put(TARGET, OTHER)
    with pytest.raises(MathkgError, match="--overwrite"):
        sample_graph.load(oxigraph.url, graph=TARGET)
    assert oxigraph.sizes() == {TARGET: 1}
    assert sample_graph.load(oxigraph.url, graph=TARGET, overwrite=True).triples == oxigraph.sizes()[TARGET]


@pytest.mark.parametrize(
    ("fault", "message"), [((507, {}, b"disk full"), "507: disk full"), ((204, {}, b""), r"kept [\d,]+ of the")]
)
def test_a_refused_or_lost_piece_leaves_the_store_as_it_was(in_use, sample_graph, web, fault, message):
    before = in_use.sizes()
    proxy = web(lambda request: fault if is_piece(request) and pieces(proxy) == 3 else request.forward(in_use))
    with pytest.raises(MathkgError, match=f"{message}.*is as it was"):
        sample_graph.load(proxy.url, graph=TARGET)
    assert in_use.sizes() == before


def test_a_kill_leaves_the_old_graph_and_the_next_load_tidies_up(in_use, sample_graph, sample_folder, web):
    before, midway, killed = in_use.sizes(), threading.Event(), threading.Event()

    def stall_before_the_move(request):
        if "MOVE" not in request.fields.get("update", ""):
            return request.forward(in_use)
        midway.set()
        killed.wait()
        return b""

    url = web(stall_before_the_move).url
    command = [sys.executable, "-m", "kg", "load", sample_folder, "--endpoint", url, "--graph", TARGET]
    with subprocess.Popen(command) as process:
        reached = midway.wait(60)
        process.kill()
    killed.set()
    assert reached
    assert in_use.sizes().items() > before.items()
    assert len(kg.open(in_use.url).query("SELECT * { ?s ?p ?o }")) == 2
    loaded = sample_graph.load(in_use.url, graph=TARGET)
    assert in_use.sizes() == before | {TARGET: loaded.triples}


@pytest.mark.parametrize(
    ("given", "paths", "options"),
    [
        ("/ds/sparql", {"/ds/sparql": "/query", "/ds/update": "/update", "/ds/data": "/store"}, {}),
        (
            "/repositories/r",
            {
                "/repositories/r": "/query",
                "/repositories/r/statements": "/update",
                "/repositories/r/rdf-graphs/service": "/store",
            },
            {},
        ),
        ("/a", {"/a": "/query", "/b": "/update", "/c": "/store"}, {"update_url": "/b", "graph_store_url": "/c"}),
    ],
    ids=["Fuseki's paths", "GraphDB's paths", "given paths"],
)
def test_services_at_other_paths(oxigraph, sample_graph, web, given, paths, options):
    def rename(request):
        if request.path not in paths:
            return 404, {}, b""
        return request.forward(oxigraph, target=request.target.replace(request.path, paths[request.path], 1))

    root = web(rename).url
    loaded = sample_graph.load(root + given, **{name: root + path for name, path in options.items()})
    assert oxigraph.sizes() == {sample_graph.iris.base: loaded.triples}


def test_a_read_only_endpoint_is_sent_no_triples(oxigraph, sample_graph, web):
    server = web(lambda request: request.forward(oxigraph) if request.path == "/query" else (404, {}, b""))
    with pytest.raises(MathkgError, match="--update-url"):
        sample_graph.load(server.url)
    assert pieces(server) == 0


def test_a_missing_or_wrong_digest_login_is_named_but_not_shown(virtuoso, sample_graph, monkeypatch):
    monkeypatch.setenv("MATHKG_PASSWORD", "hunter2")
    with pytest.raises(MathkgError, match="refused the login") as refusal:
        sample_graph.load(virtuoso.url + "/sparql")
    assert "hunter2" not in str(refusal.value)
    monkeypatch.delenv("MATHKG_USER")
    with pytest.raises(MathkgError, match="Set MATHKG_USER and MATHKG_PASSWORD"):
        sample_graph.load(virtuoso.url + "/sparql")


@pytest.fixture
def guarded(web, monkeypatch):
    """Starts a server that wants the Basic login which is in the environment."""
    monkeypatch.setenv("MATHKG_USER", "émile")
    monkeypatch.setenv("MATHKG_PASSWORD", "s:cret∞")
    login = "Basic " + base64.b64encode("émile:s:cret∞".encode()).decode()
    challenge = 401, {"WWW-Authenticate": 'Basic realm="store"'}, b""
    return lambda answer: web(lambda asked: answer(asked) if asked.headers.get("Authorization") == login else challenge)


def test_a_basic_login(oxigraph, sample_graph, guarded):
    url = guarded(lambda request: request.forward(oxigraph)).url
    sample_graph.load(url)
    assert kg.open(url).iris == sample_graph.iris


def qlever(store):
    """One URL for everything, as QLever has. A write needs the token, and is refused in words without it."""

    def answer(request):
        path = "/query" if "query" in request.fields else "/update" if "update" in request.fields else "/store"
        if request.path != "/":
            return 404, {}, b""
        if path != "/query" and request.headers.get("Authorization") != "Bearer s3cret":
            return 403, {}, b'{"exception": "Update requires a valid access token but none was provided"}'
        return request.forward(store, target=request.target.replace("/", path, 1))

    return answer


def test_a_token_is_sent_only_when_asked_for_and_never_shown(oxigraph, sample_graph, web, monkeypatch):
    server = web(qlever(oxigraph))
    with pytest.raises(MathkgError, match=r"needs an access token\. Set MATHKG_TOKEN"):
        sample_graph.load(server.url)
    for wrong in ("hunter2", "hunter2\r\nX: y"):
        monkeypatch.setenv("MATHKG_TOKEN", wrong)
        with pytest.raises(MathkgError, match="MATHKG_TOKEN") as refusal:
            sample_graph.load(server.url)
        assert "hunter2" not in str(refusal.value)
    monkeypatch.setenv("MATHKG_TOKEN", "s3cret\n")
    assert sample_graph.load(server.url).triples == sum(oxigraph.sizes().values())
    server.requests.clear()
    assert kg.open(server.url).iris == sample_graph.iris
    assert not any("Authorization" in request.headers for request in server.requests)


def test_the_token_goes_to_no_other_server(oxigraph, sample_graph, web, monkeypatch):
    monkeypatch.setenv("MATHKG_TOKEN", "s3cret")
    elsewhere = web(qlever(oxigraph))
    with pytest.raises(MathkgError, match="403"):
        sample_graph.load(web(qlever(oxigraph)).url, graph_store_url=elsewhere.url)
    assert [request.headers.get("Authorization") for request in elsewhere.requests] == [None]


def test_a_store_with_one_url_and_no_graph_store_is_sent_no_triples(oxigraph, sample_graph, web):
    def blazegraph(request):
        path = "/query" if "query" in request.fields else "/update"
        return request.forward(oxigraph, target=path) if request.path == "/namespace/kb" else (404, {}, b"")

    server = web(blazegraph)
    with pytest.raises(MathkgError, match="mathkg export"):
        sample_graph.load(server.url + "/namespace/kb")
    assert pieces(server) == 0


def test_a_virtuoso_that_refuses_the_type_of_n_triples(virtuoso, sample_graph, web):
    def answer(request):
        return (500, {}, b"") if "n-triples" in request.headers["Content-Type"] else request.forward(virtuoso)

    assert sample_graph.load(web(answer).url, graph=TARGET).triples == virtuoso.sizes()[TARGET]


def test_a_load_that_stops_midway_leaves_oxigraph_as_it_was(oxigraph, sample_graph):
    def interrupt(sent, total):
        raise KeyboardInterrupt

    oxigraph.put(TARGET, EARLIER)
    with pytest.raises(KeyboardInterrupt):
        sample_graph.load(oxigraph.url, graph=TARGET, progress=interrupt)
    assert oxigraph.sizes() == {TARGET: 2}


def test_oxigraph_behind_a_proxy_that_takes_no_long_request(oxigraph, sample_graph, web):
    def answer(request):
        status, headers, body = (411, {}, b"") if request.method == "PUT" else request.forward(oxigraph)
        return status, headers | {"Server": "Oxigraph/0.5.13"}, body

    proxy = web(answer)
    assert sample_graph.load(proxy.url).triples == sum(oxigraph.sizes().values())
    assert "PUT" in [request.method for request in proxy.requests]


def test_the_login_goes_to_no_other_server(oxigraph, sample_graph, guarded):
    elsewhere = guarded(lambda request: request.forward(oxigraph))
    with pytest.raises(MathkgError, match=f"redirects to {elsewhere.url}"):
        sample_graph.load(guarded(lambda _: (307, {"Location": elsewhere.url}, b"")).url)
    assert elsewhere.requests == []
    with pytest.raises(MathkgError, match="401"):
        sample_graph.load(guarded(lambda request: request.forward(oxigraph)).url, update_url=elsewhere.url)
    assert [request.headers.get("Authorization") for request in elsewhere.requests] == [None]


@pytest.mark.parametrize(
    ("url", "graph", "message"),
    [
        ("http://me:hunter2@{host}", None, "Leave the login out"),
        ("http://me:hunter2?@{host}", None, "Leave the login out"),
        ("{host}?token=hunter2", None, "is not a URL"),
        ("http://{host}", "my graph", "not an absolute IRI"),
        ("http://{host}", "urn:a> ; DROP ALL #", "not an absolute IRI"),
    ],
)
def test_bad_addresses_are_refused_before_any_request(sample_graph, web, url, graph, message):
    server = web(lambda _: b"")
    with pytest.raises(MathkgError, match=message) as refusal:
        sample_graph.load(url.format(host=server.url.removeprefix("http://")), graph=graph)
    assert "hunter2" not in str(refusal.value)
    assert server.requests == []
