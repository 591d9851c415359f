"""The explorer as a client with no browser sees it."""

import csv
import html
import io
import math
import re
from itertools import combinations
from urllib.parse import urljoin

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.store.sparql import catalogue
from kg.web.addresses import outside_address
from kg.web.pictures.maps import NARROW, bubble_map

BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
MONAD = rdflib.URIRef("https://w3id.org/mathkg/id/monad")


def links(page):
    return [html.unescape(href) for href in re.findall(r'href="([^"]*)"', page.text)]


def crawled(client, most, starts):
    """Every link of the fixed pages, and a few of each kind that the graph supplies."""
    waiting, kinds = [*starts], []
    for path in waiting:
        page = client.get(path, headers=BROWSER)
        assert page.status_code == 200, path
        for href in links(page) if page.headers["content-type"].startswith("text/html") else ():
            target = urljoin(path, href).partition("#")[0]
            kind = re.sub(r"(?<==)[^&]*", "", target) if "=" in target else target
            kind = re.sub(r"(?<=\w/)[^?]*", "", kind)
            if target.startswith("/") and target not in waiting and kinds.count(kind) < most:
                kinds.append(kind)
                waiting.append(target)
    return set(waiting)


def test_links_lead_somewhere(client):
    seen = crawled(client, 4, ["/", "/concept/category"])
    assert {"/related/category?by=narrower", "/uses/category", "/evaluation/report", "/downloads/graph.ttl"} <= seen


def test_a_graph_of_format_1_serves_every_page_and_says_what_it_lacks(serve, format_1_graph):
    client = serve(format_1_graph)
    kinds = {path.partition("?")[0] for path in crawled(client, 2, ["/", "/concept/monad", "/search?q=monad"])}
    assert {"/document", "/person", "/community", "/query", "/uses/monad"} <= kinds
    assert "This graph is of format 1" in client.page("/concept/monad").words
    assert ("monads", "/concept/monad") in client.paste("On monads and $T$.").links


def test_a_concept_page_has_the_whole_entry(client, sample_graph):
    entry, page = sample_graph.entry("monad"), client.get("/concept/monad")
    assert re.search("<mark>monad</mark> is an <a [^>]*>endofunctor</a> <math", page.text)
    assert "<mark>monads</mark>" in page.text
    assert html.escape(entry.term.reason) in page.text
    assert {entry.nlab.iri, "/concept/comonad", "/concept/finitary_monad"} <= set(links(page))
    assert sample_graph.entry("sheaf").wikidata.iri in links(client.get("/concept/sheaf"))


def test_a_flagged_term_says_why(client, sample_graph):
    term = sample_graph.terms("flagged")[0]
    for path in ("/flagged", f"/concept/{term.label}"):
        assert term.flag in html.unescape(client.get(path, follow_redirects=True).text)


def test_any_spelling_leads_to_the_concept(client):
    found = client.get(r"/concept/$(\infty,1)$-Categories?format=ttl")
    assert found.headers["location"] == "/concept/(infinity,1)_category?format=ttl"


def test_an_absent_term_is_explained(client):
    page = client.get("/concept/perfectoid_space", headers=BROWSER)
    assert (page.status_code, "does not occur in the corpus" in page.text) == (404, True)
    assert "/concept/perfectoid_space" in links(client.get("/search?q=perfectoid+space"))


@pytest.mark.parametrize("media_type", ["text/turtle", "application/ld+json", "application/rdf+xml"])
def test_the_same_address_gives_rdf(client, media_type):
    answer = client.get("/concept/monad", headers={"Accept": media_type})
    graph = rdflib.Graph().parse(data=answer.text, format=media_type)
    assert (MONAD, rdflib.SKOS.prefLabel, rdflib.Literal("monad", lang="en")) in graph
    assert (None, rdflib.RDF.subject, MONAD) in graph
    assert answer.headers["vary"] == "Accept"


def test_pages_of_a_list_hold_each_item_once(client, sample_graph):
    path, found = "/concepts?order=alphabetical", []
    while path:
        page = client.get(path)
        found += [href for href in links(page) if href.startswith("/concept/")]
        path = (turn := re.search(r'rel="next" href="([^"]*)"', page.text)) and f"/concepts{html.unescape(turn[1])}"
    assert len(found) == len(set(found)) == len(sample_graph.terms()) > 150
    assert {client.get(f"/concepts?page={page}").status_code for page in ("0", "x", "²", "9" * 5000)} == {200}


def test_a_document_links_its_concepts_and_its_relatives(client):
    page = client.get("/document?id=sample-03")
    assert re.search(r'href="/concept/eilenberg_moore_category">Eilenberg–Moore category</a>', page.text)
    assert "Monads and their algebras" in page.text


def test_a_pasted_text_is_linked_and_not_kept(client, sample_folder):
    before = sorted(sample_folder.rglob("*"))
    page = client.post("/paste", data={"text": "Xyzzy: Kan extensions of $F$.\r\n\r\nSheaves </textarea>"})
    assert {"/concept/kan_extension", "/concept/sheaf"} <= set(links(page))
    assert page.text.count("</textarea>") == 1
    assert page.headers["cache-control"] == "no-store"
    assert sorted(sample_folder.rglob("*")) == before
    too_long = client.post("/paste", data={"text": "monad " * 10_000})
    assert (too_long.status_code, too_long.text.count("monad ")) == (413, 10_000)


@pytest.mark.parametrize("name", catalogue())
def test_each_example_runs(client, name):
    page = client.get("/query", params={"name": name})
    assert (page.status_code, "<table>" in page.text or 'role="alert"' in page.text) == (200, True)


def test_query_fields_bind_parameters(client, sample_graph):
    def labels(**fields):
        answer = client.get("/query", params={"name": "neighbours", "format": "csv", **fields})
        return [row["label"] for row in csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))]

    assert labels(**{"bind.term": "Monads"}) == [row["label"] for row in sample_graph.query("neighbours", term="monad")]
    assert labels(**{"bind.term": "monad", "bind.minConnectivity": "1"}) == []
    assert "must be a number" in client.get("/query?name=neighbours&bind.minConnectivity=high").text


def test_query_results_stay_text(client):
    query = "SELECT * { VALUES (?a ?b) { ('=1+<b>' <javascript:alert(1)>) } }"
    page = client.get("/query", params={"sparql": query})
    assert "<b>" not in page.text
    assert not any(href.startswith("javascript") for href in links(page))
    assert client.get("/query", params={"sparql": query, "format": "csv"}).content.startswith(b"\xef\xbb\xbf")
    assert client.get("/query", params={"sparql": query, "format": "csv"}).text.split()[1].startswith("'=1+")


@pytest.mark.parametrize(("query", "cell"), [("ASK {}", "yes"), (f"DESCRIBE <{MONAD}>", "skos:prefLabel")])
def test_the_query_page_shows_every_form_of_answer(client, query, cell):
    assert f">{cell}<" in client.get("/query", params={"sparql": query}).text


def test_a_download_is_the_export(client, sample_graph, tmp_path):
    sample_graph.export(tmp_path / "graph.ttl")
    assert client.get("/downloads/graph.ttl").content == (tmp_path / "graph.ttl").read_bytes()
    assert client.get("/downloads/mathkg.json").status_code == 404


@settings(max_examples=15)
@given(st.lists(st.integers(1, 500), min_size=1, max_size=12), st.sampled_from([NARROW, 1040]))
def test_bubbles_stay_apart_and_in_the_picture(sizes, width):
    picture = bubble_map(sorted(sizes, reverse=True), ["name"] * len(sizes), {(0, 1): 3} if sizes[1:] else {}, width)
    assert all(math.dist(a[:2], b[:2]) > a.radius + b.radius for a, b in combinations(picture.bubbles, 2))
    assert all(r <= x <= width - r and r <= y <= picture.height - r for x, y, r in picture.bubbles)


@pytest.mark.parametrize("path", ["/nowhere", "/document?id=<b>", "/community", "/query?name=x", "/uses/%ff"])
def test_a_wrong_address_gets_a_page_that_says_so(client, path):
    page = client.get(path, headers=BROWSER)
    assert (page.status_code, "<h1>Nothing here</h1>" in page.text, "<b>" in page.text) == (404, True, False)


@pytest.mark.parametrize("iri", ["javascript:alert(1)", "data:text/html,x", "urn:x:y", "//host/", " https://host/"])
def test_only_web_addresses_are_links(iri):
    assert outside_address(iri) is None
