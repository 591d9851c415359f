import hashlib
import json
import re
import time
from email.utils import formatdate

import pytest

import kg
from kg import MathkgError
from kg.fetch import Addresses, arxiv_api, fetch, pinned, wikidata
from kg.sources.indexes.wikidata import read_items

ABSTRACTS = json.dumps([{"url": "urn:1", "title": "Étale maps", "abstract": "On sites.", "keywords": ["k"]}]).encode()
CONTENTS = {"tac/tac_abstracts.json": ABSTRACTS, "nlab/page_names.txt": b"monad\n", "nlab/nlab_examples.csv": b"A.\n"}
WD, WDT = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/direct/"
LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
INTEGER = "<http://www.w3.org/2001/XMLSchema#integer>"
WANTED = f"""\
<{WD}Q1> <{WDT}P4215> "Čech \\"nerve\\"" .
<{WD}Q1> {LABEL} "Čech nerve"@en .
<{WD}Q1> <http://www.w3.org/2004/02/skos/core#altLabel> "nerve of a cover"@en .
<{WD}Q1> <http://schema.org/description> "a simplicial object"@en .
<{WD}Q1> <http://wikiba.se/ontology#sitelinks> "3"^^{INTEGER} .
<{WD}Q1> <http://wikiba.se/ontology#statements> "9"^^{INTEGER} .
<{WD}Q1> <{WDT}P279> <{WD}Q90> .
<{WD}Q1> <{WDT}P1889> <{WD}Q2> .
<{WD}Q2> <{WDT}P6104> <{WD}Q8487137> .
<{WD}Q2> {LABEL} "E8"@mul .
<{WD}Q3> <{WDT}P2579> <{WD}Q4> .
<{WD}Q4> <{WDT}P31> <{WD}Q1936384> .
"""
UNWANTED = f"""\
<{WD}Q1> {LABEL} "nerf de Čech"@fr .
<{WD}Q1> <{WDT}P646> "/m/0" .
<{WD}Q1> <{WDT}P18> <http://commons.example/picture> .
<{WD}Q90> {LABEL} "thing"@en .
<{WD}Q91> <{WDT}P2579> <{WD}Q92> .
"""


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses that fetching asks for, which take no time here."""
    asked = []
    clock = type("Clock", (), {"sleep": staticmethod(asked.append), "monotonic": staticmethod(lambda: sum(asked))})
    monkeypatch.setattr("kg.fetch.client.time", clock)
    monkeypatch.setattr("kg.remote.retries.time", clock)
    return asked


@pytest.fixture
def get(tmp_path):
    """Fetches into `tmp_path`, with every address at one server."""

    def run(url, *names, contact=""):
        return fetch(*names, data=tmp_path, addresses=Addresses(url, url, url, contact))

    return run


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def after(*faults, then):
    """Answers with each fault once, and by `then` from there on."""
    waiting = list(faults)
    return lambda request: waiting.pop(0) if waiting else then(request)


@pytest.fixture
def github(monkeypatch):
    """Small files, pinned in the place of the published ones."""
    served = {}
    for name in ("tac", "nlab"):
        pins = [pin._replace(sha256=hashlib.sha256(CONTENTS[pin.path]).hexdigest()) for pin in pinned.FILES[name]]
        monkeypatch.setitem(pinned.FILES, name, pins)
        served |= {"/" + pin.source: CONTENTS[pin.path] for pin in pins}
    return lambda request: served[request.path]


def test_the_published_files_match_their_pins(data, web, mathkg, tmp_path):
    served = {"/" + pin.source: data / pin.path for pins in pinned.FILES.values() for pin in pins}
    if not all(path.exists() for path in served.values()):
        pytest.skip("needs the data of `mathkg fetch tac nlab paper`")
    url = web(lambda request: served[request.path].read_bytes()).url
    done = mathkg("fetch", "tac", "nlab", "paper", "--data", tmp_path, "--files-url", url)
    assert (done.returncode, done.stdout, done.stderr.count("Fetched")) == (0, "", 3)
    fetched = files_of(tmp_path)
    assert len(fetched) == 18
    assert all(content == (data / path).read_bytes() for path, content in fetched.items())


def test_files_are_fetched_once_and_mended_when_damaged(github, web, get, tmp_path):
    server = web(github)
    get(server.url, "TAC", "nlab", "tac")
    corpus = '{"id": "urn:1", "title": "Étale maps", "text": "On sites."}\n'.encode()
    assert files_of(tmp_path) == CONTENTS | {"tac/corpus.jsonl": corpus}
    (tmp_path / "nlab/page_names.txt").write_text("damaged")
    get(server.url, "tac", "nlab")
    assert files_of(tmp_path).items() > CONTENTS.items()
    assert len(server.requests) == 4


def test_one_wrong_file_keeps_all_the_earlier_ones(github, web, get, tmp_path):
    (tmp_path / "nlab").mkdir()
    (tmp_path / "nlab/page_names.txt").write_text("earlier")
    with pytest.raises(MathkgError, match=r"Cannot fetch nlab: .*nlab_examples.csv is not the published file"):
        get(web(lambda request: b"other" if request.path.endswith(".csv") else github(request)).url, "nlab")
    assert files_of(tmp_path) == {"nlab/page_names.txt": b"earlier"}


@pytest.mark.parametrize(
    ("fault", "wait"),
    [
        (lambda: (429, {"Retry-After": 17}, b""), 17),
        (lambda: (503, {"Retry-After": formatdate(time.time() + 100, usegmt=True)}, b""), 100),
        (lambda: (429, {}, b""), 60),
        (lambda: (502, {}, b""), 0),
        (lambda: (200, {"Content-Length": 999}, b"[{"), 0),
    ],
)
def test_a_passing_fault_is_waited_out(github, web, get, waits, fault, wait):
    (fetched,) = get(web(after(fault(), then=github)).url, "tac")
    assert fetched.files[0].read_bytes() == ABSTRACTS
    assert waits == [pytest.approx(wait, rel=0.1)]


@pytest.mark.parametrize(
    ("fault", "message"), [((429, {"Retry-After": 7200}, b""), "120 min"), ((404, {}, b""), "404")]
)
def test_a_lasting_fault_is_not_tried_again(web, get, fault, message):
    server = web(lambda _: fault)
    with pytest.raises(MathkgError, match=message):
        get(server.url, "tac")
    assert len(server.requests) == 1


@pytest.mark.parametrize("name", ["tak", "arxiv", "arxiv:", "arxiv:../x", "arxiv:math.CT OR all:x", "nlab:x"])
def test_a_wrong_name_is_refused_before_anything_is_fetched(web, get, name):
    server = web(lambda _: b"")
    with pytest.raises(MathkgError, match="Choose from: tac, nlab, paper, wikidata, arxiv:CATEGORY"):
        get(server.url, "tac", name)
    assert server.requests == []


def test_the_user_agent_has_the_users_contact_and_no_stores_login(web, get, monkeypatch):
    monkeypatch.setenv("MATHKG_USER", "me")
    server = web(lambda _: (401, {"WWW-Authenticate": 'Basic realm="x"'}, b""))
    with pytest.raises(MathkgError, match="401"):
        get(server.url, "wikidata", contact="zoë@example.org\r\nX: y")
    (request,) = server.requests
    assert re.fullmatch(r"mathkg/\S+ \(zo%C3%AB@example.org%0D%0AX: y\) \S+", request.headers["User-Agent"])
    assert "Authorization" not in request.headers


def test_wikidata_itself_needs_a_contact():
    with pytest.raises(MathkgError, match="--contact"):
        wikidata.require_contact(wikidata.URLS, " ")
    wikidata.require_contact(wikidata.URLS, "me@example.org")


def extract(folder):
    return (folder / "wikidata/extract.nt").read_text(encoding="utf-8").splitlines()


def test_wikidata_gives_the_facts_of_mathematical_items(oxigraph, get, tmp_path):
    oxigraph.put(None, (WANTED + UNWANTED).encode())
    get(oxigraph.url + "/query", "wikidata")
    assert extract(tmp_path) == sorted(WANTED.splitlines())
    assert [item.label for item in read_items(tmp_path / "wikidata/extract.nt")] == ["Čech nerve", "E8"]


def test_wikidata_from_a_server_that_holds_the_extract(data, oxigraph, get, tmp_path):
    oxigraph.put(None, (data / "wikidata/extract.nt").read_bytes())
    get(oxigraph.url + "/query", "wikidata")
    fetched, whole = extract(tmp_path), extract(data)
    items = {line.split()[0] for line in fetched}
    assert set(fetched) == {line for line in whole if line.split()[0] in items}
    assert items > {line.split()[0] for line in whole if "/P4215>" in line}


def test_wikidatas_timeouts_split_the_query_or_keep_the_earlier_extract(oxigraph, web, get, tmp_path):
    many = "".join(f'<{WD}Q{number}> <{WDT}P4215> "page {number}" .\n' for number in range(100))
    oxigraph.put(None, many.encode())

    def timing_out_above(items):
        def answer(request):
            body = request.forward(oxigraph, target="/query")[2]
            too_many = "?value" in request.fields["query"] and request.fields["query"].count(f"<{WD}Q") > items
            return body[:200] + b"SPARQL-QUERY: queryStr=" if too_many else body

        return web(answer).url

    get(timing_out_above(30), "wikidata")
    with pytest.raises(MathkgError, match="cut off"):
        get(timing_out_above(0), "wikidata")
    assert extract(tmp_path) == sorted(many.splitlines())


def asks_for_facts(request):
    return "?value" in request.fields["query"] and f"<{WD}Q" in request.fields["query"]


def test_a_timeout_told_with_429_is_halved_and_never_sent_again(oxigraph, web, get, waits, tmp_path):
    many = "".join(f'<{WD}Q{number}> <{WDT}P4215> "page {number}" .\n' for number in range(100))
    oxigraph.put(None, many.encode())
    timeout = (
        429,
        {},
        json.dumps({"exception": "Operation timed out. Last operation: Join", "status": "ERROR"}).encode(),
    )

    def answer(request):
        too_many = asks_for_facts(request) and request.fields["query"].count(f"<{WD}Q") > 30
        return timeout if too_many else request.forward(oxigraph, target="/query")

    server = web(answer)
    get(server.url, "wikidata")
    queries = [request.fields["query"] for request in server.requests]
    assert (extract(tmp_path), waits) == (sorted(many.splitlines()), [])
    assert len(queries) == len(set(queries))
    assert not any(re.search(r"\{\s*\?\w+ \?\w+ \?\w+\s*\}", query) for query in queries)


def test_wikidatas_second_service_takes_over_in_the_middle(oxigraph, web, tmp_path):
    oxigraph.put(None, WANTED.encode())
    first = web(
        lambda request: (403, {}, b"") if asks_for_facts(request) else request.forward(oxigraph, target="/query")
    )
    second = web(lambda request: request.forward(oxigraph, target="/query"))
    fetch("wikidata", data=tmp_path, addresses=Addresses(first.url, f"{first.url} {second.url}", first.url))
    assert extract(tmp_path) == sorted(WANTED.splitlines())
    assert asks_for_facts(second.requests[0])


def test_wikidatas_second_service_stands_in_for_the_first(oxigraph, web, tmp_path):
    refusing = web(lambda _: (403, {}, b"Unauthorized User-Agent")).url
    addresses = Addresses(refusing, f"{refusing} {oxigraph.url}/query", refusing)
    with pytest.raises(MathkgError, match="no item with an nLab ID"):
        fetch("wikidata", data=tmp_path, addresses=addresses)
    oxigraph.put(None, WANTED.encode())
    fetch("wikidata", data=tmp_path, addresses=addresses)
    assert extract(tmp_path) == sorted(WANTED.splitlines())


def feed(total, entries=""):
    count = f'<totalResults xmlns="http://a9.com/-/spec/opensearch/1.1/">{total}</totalResults>'
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{count}{entries}</feed>'.encode()


def arxiv_of(papers, most=99):
    """The API, for a category with a paper each minute. It sends `most` papers a page at most."""

    def answer(request):
        search = re.fullmatch(
            r"cat:math.CT(?: AND submittedDate:\[2020010100(\d\d) TO \d{12}\])?", request.fields["search_query"]
        )
        matching, start = range(int(search[1] or 0), papers), int(request.fields["start"])
        assert start + int(request.fields["max_results"]) <= arxiv_api.RESULTS_PER_QUERY
        entries = (
            f"<entry><id>http://arxiv.org/abs/2001.{n:05}v1</id><title>Paper {n}</title>"
            f"<summary>We study {n} monads.</summary><published>2020-01-01T00:{n:02}:30Z</published></entry>"
            for n in matching[start:][: min(most, int(request.fields["max_results"]))]
        )
        return feed(len(matching), "".join(entries))

    return answer


def papers_in(folder):
    return len(list(kg.build("arxiv:math.CT", folder / "graph", data=folder).ask("internal/documents")))


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr(arxiv_api, "PAGE_SIZE", 5)
    monkeypatch.setattr(arxiv_api, "RESULTS_PER_QUERY", 15)


def test_arxiv_is_paged_past_its_limit_and_at_its_pace(small_pages, web, get, waits, tmp_path):
    server = web(after(feed(0), feed(23)[:60], then=arxiv_of(23, most=4)))
    get(server.url, "arxiv:math.CT")
    assert papers_in(tmp_path) == 23
    assert sum(waits) >= 3 * (len(server.requests) - 1)
    get(web(arxiv_of(3)).url, "arxiv:math.CT")
    assert list(files_of(tmp_path / "arxiv")) == ["math.CT/page-0001.xml"]


@pytest.mark.parametrize(
    ("first", "rest", "message"),
    [
        (arxiv_of(9), feed(9), "stopped after 5 papers"),
        (lambda _: feed(0), feed(0), "lists no papers"),
        (arxiv_of(9), feed(1, "<entry><id>http://arxiv.org/api/errors#x</id><summary>bad</summary></entry>"), ": bad"),
    ],
)
def test_a_failed_arxiv_fetch_keeps_the_earlier_pages(small_pages, web, get, tmp_path, first, rest, message):
    get(web(arxiv_of(3)).url, "arxiv:math.CT")
    earlier = files_of(tmp_path / "arxiv/math.CT")
    with pytest.raises(MathkgError, match=message):
        get(web(lambda request: first(request) if request.fields["start"] == "0" else rest).url, "arxiv:math.CT")
    assert files_of(tmp_path / "arxiv/math.CT") == earlier


THROTTLED = 406, {}, b""


def test_a_throttled_arxiv_fetch_goes_on_where_it_stopped(small_pages, web, get, waits, tmp_path):
    throttling = web(lambda request: THROTTLED if len(throttling.requests) > 4 else arxiv_of(23)(request))
    with pytest.raises(MathkgError, match=r"406.*\(4 pages\): fetch again"):
        get(throttling.url, "arxiv:math.CT")
    assert waits.count(60) == 4
    server = web(arxiv_of(23))
    get(server.url, "arxiv:math.CT")
    assert [request.fields["start"] for request in server.requests] == ["5"]
    assert papers_in(tmp_path) == 23
    assert [folder.name for folder in (tmp_path / "arxiv").iterdir()] == ["math.CT"]


def oai_of(papers, day=1):
    """OAI-PMH, four records a page. Its tokens are those of one day."""

    def answer(request):
        fields = request.fields
        assert fields.keys() == {"verb", "resumptionToken"} or fields == {
            "verb": "ListRecords",
            "metadataPrefix": "arXiv",
            "set": "math:math:CT",
        }
        issued, start = map(int, fields.get("resumptionToken", f"{day}|0").split("|"))
        records = "".join(
            f"<record><header/><metadata><arXiv><id>2001.{n:05}</id><title>Paper {n}</title>"
            f"<abstract>We study {n} monads.</abstract></arXiv></metadata></record>"
            for n in range(papers)[start : start + 4]
        )
        token = f"<resumptionToken>{f'{day}|{start + 4}' if start + 4 < papers else ''}</resumptionToken>"
        body = f"<ListRecords>{records}{token}</ListRecords>" if papers else '<error code="noRecordsMatch"/>'
        body = body if issued == day else '<error code="badResumptionToken"/>'
        return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{body}</OAI-PMH>'.encode()

    return answer


@pytest.fixture
def by_oai(web, tmp_path):
    """Fetches with an API that throttles. Gives the requests that OAI-PMH got."""

    def run(answer, refusal=THROTTLED):
        api, oai = web(lambda _: refusal).url, web(answer)
        fetch("arxiv:math.ct", data=tmp_path, addresses=Addresses(api, api, api, oai_url=oai.url))
        (tmp_path / "arxiv/math.ct").rename(tmp_path / "arxiv/math.CT")
        return oai.requests

    return run


@pytest.mark.parametrize("refusal", [THROTTLED, (429, {}, b""), (429, {"Retry-After": 7200}, b"")])
def test_oai_stands_in_for_an_api_that_will_not_serve(by_oai, waits, tmp_path, refusal):
    by_oai(after((503, {"Retry-After": 5}, b""), then=oai_of(10)), refusal)
    assert papers_in(tmp_path) == 10
    assert max(waits) == 5


@pytest.mark.parametrize(("day", "requests"), [(1, 1), (2, 4)])
def test_oai_goes_on_by_its_token_or_starts_again(by_oai, tmp_path, day, requests):
    with pytest.raises(MathkgError, match="fetch again"):
        by_oai(
            lambda request: (404, {}, b"") if "8" in request.fields.get("resumptionToken", "") else oai_of(10)(request)
        )
    assert len(by_oai(oai_of(10, day))) == requests
    assert papers_in(tmp_path) == 10


def test_oai_names_a_category_without_papers(by_oai):
    with pytest.raises(MathkgError, match="lists no papers"):
        by_oai(oai_of(0))
