import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import psutil
import pytest

import kg
from kg.web.server import serving

UNRULY = {
    "id": "javascript:alert(1)",
    "title": "<script>alert(2)</script> Monads </title> on Čech nerves",
    "authors": ["<img src=x onerror=alert(3)>"],
    "keywords": ["=1+1", "<b>bold</b>"],
    "text": (
        r"A monad is a monoid $\href{javascript:alert(4)}{M}$ with $\text{<script>alert(5)</script>}$ in a category. "
        r'The Čech nerve of a monad is a "simplicial set" <i onclick="alert(6)">here</i>.'
        "\n\n"
        r"Every Čech nerve gives an $E_n$-operad, and each $E_n$-operad a monad $\style{position:fixed}{T}$."
    ),
}


@contextmanager
def client_of(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="package")
def address(sample_graph):
    with serving(sample_graph) as address:
        yield address


@pytest.fixture(scope="package")
def client(address):
    with client_of(address) as client:
        yield client


@pytest.fixture(scope="package")
def unruly(tmp_path_factory):
    """A client of a graph whose document is full of markup."""
    folder = tmp_path_factory.mktemp("unruly")
    (folder / "documents.jsonl").write_text(json.dumps(UNRULY))
    with serving(kg.build(folder / "documents.jsonl", folder / "graph")) as address, client_of(address) as client:
        yield client


@pytest.fixture
def serve():
    """Serves a graph until the test ends, and gives a client of it."""
    with ExitStack() as stack:
        yield lambda graph, **options: stack.enter_context(client_of(stack.enter_context(serving(graph, **options))))


@pytest.fixture
def command(sample_folder):
    """`mathkg serve` in a process of its own, and a client of it."""
    arguments = [sys.executable, "-m", "kg", "serve", sample_folder, "--port", "0", "--allow-host", "kg.example"]
    with psutil.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            with client_of(server.stdout.readline().split()[-1]) as client:
                yield server, client
        finally:
            if server.poll() is None:
                server.terminate()
