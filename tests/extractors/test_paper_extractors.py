"""textrank, parmenides and dygie, through the extractor interface."""

import json
import os
import pickle
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

from extractors.dygie import Dygie, read_predictions
from extractors.errors import MathkgError
from extractors.language import load
from extractors.parmenides import Parmenides
from extractors.tally import tally
from extractors.text import Analysis, Text
from extractors.textrank import TextRank

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs the dygie extra")
EXTRACTORS = [TextRank, Parmenides, pytest.param(Dygie, marks=needs_torch)]
ABSTRACTS = [
    "We construct a Quillen model structure on the category of simplicial\n sets. It has cofibrant objects.",
    "The category of simplicial sets is a topos. Our proof uses Kan extensions along a functor $F$.",
]


def mentions(extractor, content):
    text = Text(content)
    [(tokens, parse)] = load(parse=extractor.needs_parse).tag([text])
    return list(extractor.find(Analysis(text, tokens, (), parse)))


def keys(extractor, content):
    return [mention.key for mention in mentions(extractor, content)]


@pytest.mark.parametrize("kind", EXTRACTORS)
def test_terms_are_found_in_place_and_ranked(kind):
    extractor = pickle.loads(pickle.dumps(kind()))
    found = [mentions(extractor, content) for content in ABSTRACTS]
    for content, own in zip(ABSTRACTS, found, strict=True):
        assert [mention.form.split() for mention in own] == [content[m.start : m.end].split() for m in own]
    terms = extractor.select(tally(found, 40))
    assert {"quillen model structure", "kan extension"} <= {term.key for term in terms}
    assert not {"it", "we", "f"} & {term.key for term in terms}
    assert all(0 < term.score <= 1 for term in terms)
    assert terms == sorted(terms, key=lambda term: (-term.score, term.key))
    assert mentions(extractor, ABSTRACTS[0]) == found[0]


@pytest.mark.parametrize("kind", EXTRACTORS)
@pytest.mark.parametrize("content", ["", " \n", "$x$", "?!"])
def test_a_text_without_words_has_no_terms(kind, content):
    assert not kind().select(tally([mentions(kind(), content)], 0))


def test_textrank_puts_the_central_phrase_first():
    content = "Monoidal categories have duals. Braidings enrich monoidal categories. Knots give monoidal categories."
    assert TextRank().select(tally([mentions(TextRank(), content)], 15))[0].key == "monoidal category"


def test_textrank_needs_no_git_and_prints_nothing():
    script = (
        "from extractors import language, text, textrank; t = text.Text('Sets form a topos.')\n"
        "[(tokens, doc)] = language.load(parse=True).tag([t])\n"
        "assert list(textrank.TextRank().find(text.Analysis(t, tokens, (), doc)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PATH": ""}) == b""


def test_parmenides_gives_each_node_of_the_tree_once():
    found = keys(Parmenides(), "We sidestep the word problem for free double categories.")
    nodes = ["category", "double category", "free double category", "word problem"]
    assert {*nodes, "word problem for free double category"} <= set(found)
    assert "problem for free" not in found
    assert not any(key.startswith("sidestep ") for key in found)  # six roots
    assert len(found) == len(set(found))


def test_dygie_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(MathkgError, match=r"pip install '\.\[dygie\]'"):
        Dygie()


@needs_torch
def test_dygie_reads_a_sentence_longer_than_its_encoder_does():
    content = "we compute pseudocoequalizers of quasitriangular bialgebroids, " * 45
    assert any(mention.start > 0.9 * len(content) for mention in mentions(Dygie(), content))


@needs_torch
def test_dygie_uses_the_network_only_while_it_lacks_its_encoder(tmp_path):
    assert keys(Dygie(), ABSTRACTS[0])
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

    script = "from extractors.dygie import extractor as e, network as n; n.Model(e.WEIGHTS).entities(['Sets'], [1])"
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "NO_PROXY": "127.0.0.1"}
        subprocess.run([sys.executable, "-c", script], env=env, check=True)
        assert not requests
        env["HF_HUB_CACHE"] = str(tmp_path / "empty")
        failed = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
        hub.shutdown()
    assert requests
    assert "downloading its encoder" in failed.stderr
    assert "MathkgError: dygie could not download" in failed.stderr


@needs_torch
def test_dygie_on_the_scierc_test_set(data):
    command = [sys.executable, "-m", "training.dygie", "--test"]
    report = subprocess.check_output(
        command, cwd=Path(__file__).parents[2], env=os.environ | {"MATHKG_DATA": str(data)}
    )
    assert float(report.split()[-1]) >= 0.62


def test_predictions_count_tokens_through_the_document():
    document = {
        "sentences": [["It", "is", "new", "."], ["Take", "Eilenberg", "-", "Moore", " ", "algebras", "."]],
        "predicted_ner": [[[0, 0, "Generic", 9.0, 1.0]], [[5, 9, "Method", 8.0, 0.9]]],
    }
    assert read_predictions(f"{json.dumps(document)}\n\n" * 2) == ["Eilenberg-Moore algebras"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("monad", "Expecting value"),
        ('{"sentences": []}', "it has no 'predicted_ner'"),
        ('{"sentences": [["a"]], "predicted_ner": [[[0, 1, "Task"]]]}', "the entity at 0 to 1 lies outside"),
    ],
)
def test_a_bad_prediction_is_placed(line, cause):
    with pytest.raises(MathkgError, match=f"line 2 is not a DyGIE\\+\\+ prediction: {cause}"):
        read_predictions(f"\n{line}")


def test_the_published_predictions(data):
    phrases = read_predictions((data / "tac/paper/tac_dygiepp.jsonl").read_text("utf-8"))
    assert phrases[:2] == ["word problem", "free double categories"]
    assert len(phrases) > 4000
