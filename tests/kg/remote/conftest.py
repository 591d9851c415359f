"""Real triplestores, and scripted web servers, all on loopback."""

import os
import shutil
import socket
import subprocess
import sysconfig
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests

# Far below the stock 10,000, so that the sample graph needs paging.
VIRTUOSO_ROW_CAP = 1_000
VIRTUOSO_INI = """
[Database]
DatabaseFile = data.db
ErrorLogFile = data.log
LockFile = data.lock
TransactionFile = data.trx
xa_persistent_file = data.pxa
TempStorage = TempDatabase
[TempDatabase]
DatabaseFile = temp.db
TransactionFile = temp.trx
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
CaseMode = 2
DirsAllowed = .
NumberOfBuffers = 10000
MaxDirtyBuffers = 6000
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerRoot = .
ServerThreads = 10
Charset = UTF-8
[SPARQL]
ResultSetMaxRows = {cap}
MaxQueryExecutionTime = 60
"""


@dataclass(frozen=True)
class Triplestore:
    """A running store, and a way to it that owes nothing to mathkg."""

    url: str
    query_path: str
    graph_store_path: str
    auth: object = None

    def put(self, graph, triples):
        """Into the default graph if `graph` is None."""
        url = self.url + self.graph_store_path + ("" if graph else "?default")
        headers = {"Content-Type": "application/n-triples"}
        requests.put(url, triples, params={"graph": graph}, headers=headers, auth=self.auth).raise_for_status()

    def sizes(self):
        """The number of triples in each named graph."""
        query = "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g"
        headers = {"Accept": "application/sparql-results+json"}
        rows = requests.post(self.url + self.query_path, {"query": query}, headers=headers).json()["results"]
        return {row["g"]["value"]: int(row["n"]["value"]) for row in rows["bindings"]}

    def drop(self, graph):
        requests.delete(self.url + self.graph_store_path, params={"graph": graph}, auth=self.auth).raise_for_status()


def free_ports():
    with socket.socket() as first, socket.socket() as second:
        for listener in (first, second):
            listener.bind(("127.0.0.1", 0))
        return first.getsockname()[1], second.getsockname()[1]


@contextmanager
def running(command, folder, store, source):
    program = shutil.which(command[0], path=sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    if not program:
        pytest.skip(f"needs {command[0]}, from {source}")
    with (folder / "output.log").open("w") as log:
        process = subprocess.Popen([program, *command[1:]], cwd=folder, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 120
        while not answers(store):
            assert process.poll() is None and time.monotonic() < deadline, (folder / "output.log").read_text()
            time.sleep(0.05)
        yield store
    finally:
        process.kill()
        process.wait()


def answers(store):
    with suppress(requests.RequestException):
        return store.sizes() is not None


@pytest.fixture
def oxigraph(tmp_path_factory):
    """A new one, in memory, where a move is many times quicker than on disk."""
    port, _ = free_ports()
    store = Triplestore(f"http://127.0.0.1:{port}", "/query", "/store")
    command = ["oxigraph", "serve", "--bind", f"127.0.0.1:{port}"]
    with running(command, tmp_path_factory.mktemp("oxigraph"), store, "the Python package oxigraph"):
        yield store


@pytest.fixture(scope="session")
def virtuoso_server(tmp_path_factory):
    folder, (sql, http) = tmp_path_factory.mktemp("virtuoso"), free_ports()
    (folder / "virtuoso.ini").write_text(VIRTUOSO_INI.format(sql=sql, http=http, cap=VIRTUOSO_ROW_CAP))
    login = requests.auth.HTTPDigestAuth("dba", "dba")
    store = Triplestore(f"http://127.0.0.1:{http}", "/sparql", "/sparql-graph-crud-auth", login)
    command = ["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"]
    with running(command, folder, store, "the Debian package virtuoso-opensource-7-bin"):
        yield store


@pytest.fixture
def virtuoso(virtuoso_server, monkeypatch):
    """With a new database's login in the environment. What a test adds is removed after it."""
    monkeypatch.setenv("MATHKG_USER", "dba")
    monkeypatch.setenv("MATHKG_PASSWORD", "dba")
    own_graphs = virtuoso_server.sizes()
    yield virtuoso_server
    for graph in virtuoso_server.sizes().keys() - own_graphs:
        virtuoso_server.drop(graph)


@pytest.fixture(params=["oxigraph", "virtuoso"])
def triplestore(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(autouse=True)
def no_settings_of_the_user(monkeypatch):
    for name in ("USER", "PASSWORD", "TOKEN", "OAI_URL", "CONTACT", "FILES_URL", "WIKIDATA_URL", "ARXIV_URL"):
        monkeypatch.delenv(f"MATHKG_{name}", raising=False)


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def fields(self):
        """Those of the query string and of a form."""
        is_form = "urlencoded" in self.headers.get("Content-Type", "")
        return dict(parse_qsl(urlsplit(self.target).query) + parse_qsl(self.body.decode() if is_form else ""))

    def forward(self, store, *, target=None, body=None):
        """Pass the request on to a real store, and give its reply."""
        headers = {name: self.headers.get(name) for name in ("Content-Type", "Accept")}
        url, body = store.url + (target or self.target), self.body if body is None else body
        reply = requests.request(self.method, url, data=body, headers=headers, auth=store.auth)
        return reply.status_code, {"Content-Type": reply.headers.get("Content-Type", "text/plain")}, reply.content


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers, body)
        self.server.requests.append(request)
        reply = self.server.answer(request)
        status, headers, content = (200, {}, reply) if isinstance(reply, bytes) else reply
        with suppress(ConnectionError):
            self.send_response_only(status)
            for name, value in ({"Content-Length": len(content)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_PUT = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def web():
    """Starts servers that answer by a function of the Request: with a body, or a status, headers and a body."""
    servers = []

    def start(answer):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Scripted)
        server.answer, server.requests, server.url = answer, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
