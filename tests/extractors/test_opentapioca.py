import json
import pickle
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs

import pytest

import kg
from extractors import language
from extractors.analysis import analyse
from extractors.errors import MathkgError
from extractors.grounding.catalogue import Catalogue, Item
from extractors.opentapioca import OpenTapioca
from extractors.tally import tally
from extractors.text import Text
from kg.knowledge.links import link
from kg.model.indexes import Indexes
from kg.model.records import Concept
from kg.remote.opentapioca import OpenTapiocaServer

NOTHING = Catalogue.from_items(())
CATALOGUE = Catalogue.from_items(
    [
        Item("Q101", "monoidal category", "category with a tensor product"),
        Item("Q102", "symmetric monoidal category", "monoidal category with a symmetry", superclasses=("Q101",)),
        Item("Q103", "category theory"),
        Item("Q104", "and", "logic gate"),
        Item("Q105", "C", "speed of light"),
        Item("Q106", "work", "energy transferred by a force"),
    ]
)


def analysed(content):
    return analyse([Text(content)], language.load())[0]


def accepted(extractor, content):
    mentions = list(extractor.find(analysed(content)))
    assert all(content[mention.start : mention.end] == mention.form for mention in mentions)
    return {term.key for term in extractor.select(tally([mentions], len(content.split())))}


def test_nested_names_are_dropped_and_overlapping_ones_kept():
    extractor = OpenTapioca(CATALOGUE, {})
    assert accepted(extractor, "We study symmetric monoidal categories.") == {"symmetric monoidal category"}
    assert accepted(extractor, "We use monoidal category theory.") == {"monoidal category", "category theory"}


def test_it_abstains_on_letters_function_words_and_everyday_words():
    extractor = OpenTapioca(CATALOGUE, {"quasicategory": "quasi-category", "future": "future"})
    assert accepted(extractor, "In the future our work takes C and a quasi-category.") == {"quasicategory"}
    assert accepted(extractor, "Nothing here.") == set()


def test_settings_follow_the_indexes_and_survive_pickling():
    extractor = OpenTapioca(CATALOGUE, {})
    assert pickle.loads(pickle.dumps(OpenTapioca(CATALOGUE, {}))).settings == extractor.settings
    others = (
        OpenTapioca(NOTHING, {}),
        OpenTapioca(CATALOGUE, {"x": "x"}),
        OpenTapioca(NOTHING, {}, OpenTapiocaServer.at("http://127.0.0.1")),
    )
    assert len({extractor.settings, *(other.settings for other in others)}) == 4


def tag(qid, label, score, **fields):
    return {"id": qid, "label": label, "aliases": None, "desc": None, "rank": 1.0, "score": score, **fields}


# Candidates come in order of rank, so the winner need not be first.
TAGS = {
    "monad": [tag("Q2", "monad", -0.4), tag("Q1", "monad", 2.5, desc="triple"), tag("Q3", "Monad", 0.1)],
    "functor": [tag("Q4", ["functor"], 0.5)],
    "lax": [tag("Q5", "laser", -1.0)],
    "and": [tag("Q6", "AND gate", 1.0)],
    "Euclid": [tag("Q7", "Euclid", 3.0, types={"Q5": True, "P4215": True})],
}


class Tapioca(BaseHTTPRequestHandler):
    """Answers as the real application does, after any failures queued in `server.failures`."""

    def do_POST(self):
        text = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["query"][0]
        self.server.queries.append(text)
        if self.server.failures:
            return self.answer(*self.server.failures.pop(0))
        if self.path != "/api/annotate":
            return self.answer(404, "<html>Not found</html>")
        annotations = []
        for match in list(re.finditer(rf"\b({'|'.join(TAGS)})\b", text[:10_000]))[:500]:
            start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in match.span())
            best = max(TAGS[match[0]], key=lambda tag: tag["score"])
            winner = best["id"] if best["score"] > 0 else None
            annotations.append({"start": start, "end": end, "tags": TAGS[match[0]], "best_qid": winner})
        return self.answer(200, json.dumps({"text": text, "annotations": annotations}))

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body.encode())))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def tapioca(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("kg.remote.retries.time", SimpleNamespace(sleep=lambda seconds: None))
    with ThreadingHTTPServer(("127.0.0.1", 0), Tapioca) as mock:
        mock.queries, mock.failures, mock.url = [], [], f"http://127.0.0.1:{mock.server_port}"
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.mark.parametrize("path", ["", "/", "/api/annotate"])
def test_a_server_gives_only_its_winning_concepts(tapioca, path):
    extractor = OpenTapioca(NOTHING, {}, OpenTapiocaServer.at(tapioca.url + path))
    assert accepted(extractor, "On 𝒞 and 𝔸, Euclid has a lax functor and a monad.") == {"functor", "monad"}


@pytest.mark.parametrize("unit", ["𝒞 has a monad. ", "monad ", "monad," + "x" * 3000 + " "])
def test_nothing_is_lost_to_the_servers_silent_limits(tapioca, unit):
    text = unit * (25_000 // len(unit))
    found = OpenTapiocaServer.at(tapioca.url).annotate(text)
    assert [text[spot.start : spot.end] for spot in found] == ["monad"] * text.count("monad")


def test_passing_failures_are_retried(tapioca):
    tapioca.failures += [(503, "<html>Busy</html>"), (500, "<html>Solr is down</html>")]
    assert [spot.winner.id for spot in OpenTapiocaServer.at(tapioca.url).annotate("a monad")] == ["Q1"]


@pytest.mark.parametrize(
    ("failures", "message"),
    [
        ([(500, "<html>Solr is down</html>")] * 5, "answered 500"),
        ([(403, "<html>Forbidden</html>")], "answered 403"),
        ([(307, "")], "redirects to"),
        ([(200, "<html>Sign in</html>")], "not an OpenTapioca annotation"),
        ([(200, '{"annotations": [{"start": 0, "end": 2, "best_qid": "Q1"}]}')], "not an OpenTapioca annotation"),
    ],
)
def test_a_failure_is_one_clear_line_and_is_not_cached(tapioca, failures, message):
    tapioca.failures += failures
    cache = {}
    with pytest.raises(MathkgError, match=message) as error:
        OpenTapiocaServer.at(tapioca.url.replace("//", "//user:secret@"), cache).annotate("a monad")
    assert not re.search("html|secret|\n", str(error.value))
    assert (len(tapioca.queries), cache) == (len(failures), {})


@pytest.mark.parametrize("url", ["", "tapioca", "file:///tmp", "http://", "http://["])
def test_a_bad_url_is_refused(url):
    with pytest.raises(MathkgError, match="http:// or https://"):
        OpenTapiocaServer.at(url)


def test_a_server_chooses_the_links_and_its_replies_are_kept(tapioca):
    labels = ["monad", "functor", "lax", "strong monad", "Euclid"]
    entries = [Concept(label.lower(), label, (), 1.0, 1, 1) for label in labels]
    arguments = (
        entries,
        {"strong monad": ["monad", "functor"]},
        Indexes({}, NOTHING),
        OpenTapiocaServer.at(tapioca.url, {}),
    )
    links = link(*arguments)
    assert {key: found.wikidata.qid for key, found in links.items()} == {"monad": "Q1", "functor": "Q4"}
    assert links["monad"].wikidata.runners_up == ("Q3", "Q2")
    assert links["monad"].wikidata.exact and not links["functor"].wikidata.exact
    assert link(*arguments) == links
    assert len(tapioca.queries) == 1


def test_a_rebuild_asks_the_server_nothing(tapioca, tmp_path):
    options = {"extractors": ["opentapioca"], "opentapioca": tapioca.url, "jobs": 1}
    terms = kg.build("sample", tmp_path / "graph", **options).terms()
    assert {term.label: term.wikidata[-2:] for term in terms} == {"monad": "Q1", "functor": "Q4"}
    tapioca.queries.clear()
    assert kg.build("sample", tmp_path / "graph", **options).terms() == terms
    assert tapioca.queries == []
