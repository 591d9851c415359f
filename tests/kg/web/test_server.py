"""The limits on a query, and the life of the server and its workers."""

import json
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest

import kg
from kg.web.server import Limits

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
DOCUMENTS = "SELECT (COUNT(*) AS ?n) { ?document a mk:Document }"


def ask(client, query, **options):
    return client.post("/sparql", data={"query": query}, headers={"Accept": "text/csv, text/turtle"}, **options)


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def busy_worker(server):
    """Starting takes a worker a small part of this much processor time."""
    return wait_for(lambda: next((child for child in server.children() if child.cpu_times().user > 0.5), None))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_slow_query_is_killed_while_others_are_answered(serve, sample_graph):
    client, before = serve(sample_graph, limits=Limits(seconds=3)), set(psutil.Process().children())
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(ask, client, ENDLESS)
        (worker,) = wait_for(lambda: set(psutil.Process().children()) - before)
        assert ask(client, DOCUMENTS).text.split() == ["n", "61"]
        assert client.get("/concept/monad").status_code == 200
        assert not slow.done()
    assert (slow.result().status_code, "time limit of 3 s" in slow.result().text) == (500, True)
    assert has_ended(worker)


def test_large_answers_are_stopped_and_never_cut_short(serve, sample_graph):
    client = serve(sample_graph, limits=Limits(rows=100, answer_bytes=100_000, memory_bytes=150_000_000))
    doubling = " ".join(f"BIND (CONCAT(?s{n}, ?s{n}) AS ?s{n + 1})" for n in range(30))
    for query, limit in {
        "SELECT ?a { ?a ?b ?c } LIMIT 101": "100 rows",
        "SELECT ?a { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }": "100 rows",
        "CONSTRUCT WHERE { ?a ?b ?c }": "100 rows",
        "SELECT (GROUP_CONCAT(STR(?a)) AS ?all) { ?a ?b ?c }": "0.1 MB",
        f"SELECT (STRLEN(?s30) AS ?n) {{ ?term skos:prefLabel ?s0 {doubling} }}": "memory limit of 150 MB",
    }.items():
        answer = ask(client, query)
        assert (answer.status_code, limit in answer.text) == (500, True), query
    assert len(ask(client, "SELECT ?a { ?a ?b ?c } LIMIT 100").text.splitlines()) == 101


def test_a_query_that_crashes_the_engine_harms_no_other(client):
    answer = ask(client, "ASK " + "{" * 100_000 + "}" * 100_000)
    assert (answer.status_code, "nested too deeply" in answer.text) == (500, True)
    assert ask(client, DOCUMENTS).status_code == 200


def test_a_query_stops_when_its_client_leaves(command):
    server, client = command
    with pytest.raises(httpx.ReadTimeout):
        ask(client, ENDLESS, timeout=1)
    started = time.monotonic()
    wait_for(lambda: not server.children())
    assert time.monotonic() - started < 10
    assert client.get("/", headers={"Host": "kg.example"}).status_code == 200


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_the_server(command, ending):
    server, client = command
    with ThreadPoolExecutor() as threads:
        threads.submit(ask, client, ENDLESS)
        worker = busy_worker(server)
        server.send_signal(ending)
        _, errors = server.communicate(timeout=20)
    assert wait_for(lambda: has_ended(worker))
    assert errors == ""


def test_a_busy_port_is_one_line(mathkg, sample_folder, client):
    run = mathkg("serve", sample_folder, "--port", client.base_url.port)
    assert run.returncode == 1
    assert run.stderr.startswith(f"Error: Port {client.base_url.port} is in use.")
    assert run.stderr.count("\n") == 1


def test_a_rebuild_while_serving_harms_neither(serve, mathkg, sample_folder, tmp_path):
    folder = shutil.copytree(sample_folder, tmp_path / "graph")
    source = tmp_path / "more.jsonl"
    source.write_text(json.dumps({"id": "new", "title": "Zebra functors", "text": "A zebra functor is a functor."}))
    client, counts = serve(kg.open(folder)), set()
    with ThreadPoolExecutor() as threads:
        build = threads.submit(mathkg, "build", "sample", source, "-o", folder)
        while not build.done():
            counts.add(ask(client, DOCUMENTS).raise_for_status().text.split()[1])
            assert client.get("/concept/monad").status_code == 200
            time.sleep(0.05)
    assert build.result().returncode == 0
    assert {"61"} <= counts <= {"61", "62"}
    assert ask(client, DOCUMENTS).text.split()[1] == "62"
    assert client.get("/suggest?q=zebra").json()[0]["label"] == "zebra functor"
