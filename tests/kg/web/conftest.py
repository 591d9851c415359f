import html
import json
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urljoin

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

# Model-written. One author has more papers than a page of results holds, under two spellings.
PAPERS = [
    {
        "id": f"paper-{number}",
        "title": f"Note {number} on {subject}s",
        "authors": ["J. Příklad" if number % 2 else "Jana Příklad", *["Otto Beispiel"] * (number < 3)],
        "date": str(2001 + number % 5),
        "keywords": [subject],
        "text": f"{text} That is case {number}.",
    }
    for number in range(20)
    for subject, text in [
        ("monad", "Every monad has left and right adjoints. A monad gives a Kleisli category and a comonad.")
        if number < 12
        else ("pullback", "A pullback is stable in a topos. Each sheaf on a site gives a pullback and a topos.")
    ]
]


def words_in(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(?:td|th|li|p|h\d|dt|dd)>", " ", markup))).split())


class Page:
    """A page's main part, as its reader meets it."""

    def __init__(self, client, response):
        self._client, self._address, self.status = client, str(response.url), response.status_code
        self.html = response.text.partition('<main id="main">')[2]
        self.words = words_in(self.html)
        self.marks = list(map(words_in, re.findall("<mark>(.*?)</mark>", self.html)))
        found = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', self.html, re.DOTALL)
        self.links = [(words_in(text), html.unescape(href)) for href, text in found]

    def follow(self, text):
        """The first link with these words. The place that it names must be there."""
        href = next(href for words, href in self.links if re.fullmatch(text, words))
        page, anchor = self._client.page(urljoin(self._address, href)), href.partition("#")[2]
        assert page.status in (200, 404) and (not anchor or f'id="{anchor}"' in page.html), href
        return page


class Client(httpx.Client):
    def page(self, path, **parameters):
        asked = self.get(path, params=parameters or None, headers={"Accept": "text/html"}, follow_redirects=True)
        return Page(self, asked)

    def ask(self, name, **values):
        return self.page("/query", name=name, **{f"bind.{field}": value for field, value in values.items()})

    def paste(self, text):
        return Page(self, self.post("/paste", data={"text": text}))


@contextmanager
def client_of(address):
    with Client(base_url=address, trust_env=False, timeout=60) as client:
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


@pytest.fixture(scope="package")
def library_graph(tmp_path_factory):
    """A book, and some papers with authors and years."""
    folder = tmp_path_factory.mktemp("library")
    (folder / "papers.jsonl").write_text("\n".join(map(json.dumps, PAPERS)))
    return kg.build([Path(__file__).with_name("notes.tex"), folder / "papers.jsonl"], folder / "graph")


@pytest.fixture(scope="package")
def library(library_graph):
    with serving(library_graph) as address, client_of(address) as client:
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
