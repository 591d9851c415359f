"""The query page, and the evaluation's links to it."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kg.store.sparql import catalogue
from kg.web.pages import downloads
from kg.web.server import Limits

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


def answer(page):
    return page.words.rpartition(" Run ")[2]


def test_choices_are_menus_and_ratios_are_rounded(client):
    page = client.ask("scores", reference="nLab")
    assert re.findall(r'name="bind.reference" value="(\w+)" checked', page.html) == ["nlab"]
    assert answer(page) == answer(client.ask("scores", reference="nlab")) != answer(client.ask("scores"))
    assert {len(digits) for digits in re.findall(r"0\.(\d+)", answer(page))} == {3}
    assert "<option selected>key</option>" in client.ask("misses", extractor="termhood (key)").html


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        ("scores", {"reference": "author, nlba"}, "Choose from: author, nlab, nps, combined"),
        ("neighbours", {"term": "monad", "minConnectivity": 50}, "a number from 0 to 1"),
        ("prerequisites", {"term": "comonad"}, "the corpus gives no general one of “comonad”"),
        ("prerequisites", {"term": "flurble"}, "no term 'flurble'. Why is it not in the graph?"),
        ("author-concepts", {"author": "Priklad"}, "Jana Příklad: 20 papers"),
        ("author-concepts", {"author": "Beispiel, O."}, "Matched Otto Beispiel."),
        ("author-concepts", {"author": "Beispeil"}, "Did you mean: Otto Beispiel?"),
    ],
)
def test_an_answer_says_what_was_understood_or_why_it_is_empty(library, name, values, said):
    assert said in answer(library.ask(name, **values))


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("ASK { :monad mk:dualOf :monad }", "Answer CSV · Raw no"),
        ("SELECT ?other { ?other mk:dualOf :monad }", "1 row CSV · Raw other :comonad"),
        ("SELECT * { ?a sko:broader ?b }", "unknown prefix sko:"),
        ("SELECT * {\n?a skos:broader ?b\n?b skos:broader ?c }", "Line 2, “?a skos:broader ?b”, needs a full stop"),
    ],
)
def test_a_query_of_ones_own_is_answered_or_its_slip_named(library, query, said):
    assert said in answer(library.page("/query", sparql=query))


def test_a_claim_has_one_citation_under_its_quotation(library):
    page = library.ask("facts", term="abelian category")
    assert "Every abelian category is an exact category.Theorem 2.3 of Squares and cones" in answer(page)
    assert "Main theorem" in page.follow("Theorem 2.3 of .*").words


def test_an_answer_is_for_one_sense_and_offers_the_others(serve, senses_graph):
    first = serve(senses_graph).ask("uses", term="ideals")
    assert "The name may also mean ideal (" in answer(first)
    assert {"additive subgroup" in answer(page) for page in (first, first.follow(r"ideal \(.*"))} == {True, False}


def test_an_edited_default_outranks_what_its_field_held(library):
    text = catalogue()["widespread-concepts"].text
    default = catalogue()["widespread-concepts"].parameters["minDocuments"]
    held = {"name": "widespread-concepts", "bind.minDocuments": "1", "default.minDocuments": default}
    edited = re.sub(r"(\?minDocuments \{ )\d+", r"\g<1>10", text)
    assert answer(library.page("/query", sparql=edited, **held)) == answer(library.ask(held["name"], minDocuments=10))
    assert answer(library.page("/query", sparql=text, **held)) != answer(library.ask(held["name"], minDocuments=10))


def test_each_count_of_the_evaluation_leads_to_so_many_terms(library):
    counts = [(words, href) for words, href in library.page("/evaluation").links if href.startswith("/query")]
    assert {"misses", "false-hits"} == {re.search("name=([^&]*)", href)[1] for _, href in counts}
    for count, href in counts:
        assert re.match(rf"{count} rows? ", answer(library.page(href))), href


def test_the_form_does_not_wait_for_a_busy_worker(serve, sample_graph):
    client = serve(sample_graph, limits=Limits(workers=1))
    with client.stream("GET", "/query", params={"sparql": ENDLESS}, headers={"Accept": "text/html"}) as slow:
        pieces = slow.iter_text()  # Held, since the client leaves when they are dropped.
        assert "<textarea" in next(pieces)
        assert "Every worker is busy" in client.page("/query").words


def test_a_slow_download_holds_up_no_other(client, monkeypatch):
    started, released, export = threading.Event(), threading.Event(), downloads.export

    def slow_export(request, path):
        if path.suffix == ".ttl":
            started.set()
            assert released.wait(30)
        export(request, path)

    monkeypatch.setattr(downloads, "export", slow_export)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(client.get, "/downloads/graph.ttl")
        assert started.wait(30)
        other, has_waited = client.get("/downloads/graph.graphml"), slow.done()
        released.set()
    assert (other.status_code, has_waited, slow.result().status_code) == (200, False, 200)
