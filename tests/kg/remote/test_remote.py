import json

import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg import MathkgError
from kg.store.rewriting import Select, with_prefixes

NUMBERS = "".join(
    f'<urn:n:{n}> <urn:p:value> "{n % 1250}"^^<http://www.w3.org/2001/XMLSchema#integer> .\n' for n in range(2500)
)
GRAPH = "urn:test:numbers"


def scheme(base):
    return f'<{base}scheme> <https://w3id.org/mathkg/ontology#base> "{base}" .\n'.encode()


def bases(graph):
    return [row["base"] for row in graph.query("SELECT ?base { ?scheme mk:base ?base }")]


def expected(sparql):
    store = ox.Store()
    for graph in (ox.DefaultGraph(), ox.NamedNode(GRAPH)):
        store.load(NUMBERS, ox.RdfFormat.N_TRIPLES, to_graph=graph)
    return list(map(tuple, store.query(sparql)))


@pytest.fixture(params=["virtuoso", "oxigraph"])
def capped(request, web):
    """The numbers in Virtuoso, and in an Oxigraph whose answers are cut to 700 rows without a sign."""
    store = request.getfixturevalue(request.param)
    store.put(GRAPH, NUMBERS)

    def cut(asked):
        status, headers, body = asked.forward(store)
        if status == 200 and b'"bindings"' in body:
            answer = json.loads(body)
            del answer["results"]["bindings"][700:]
            body = json.dumps(answer).encode()
        return status, headers, body

    return store.url if request.param == "virtuoso" else web(cut).url


def test_answers_are_paged_past_the_cap(capped):
    graph = kg.open(capped, graph=GRAPH)
    for ordered in (
        "SELECT ?s ?o { ?s ?p ?o } ORDER BY DESC(?o) ?s # last",
        "select ?s where { ?s ?p ?limit } order by ?limit ?s offset 7 limit 1800",
        "SELECT ?o (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?o HAVING (COUNT(*) > 1) ORDER BY ?o",
        "SELECT ?s { ?s ?p ?o FILTER (?o < 500) } ORDER BY ?s",
        "SELECT ?s { ?s ?p ?o } ORDER BY ?s LIMIT 5 OFFSET 2000",
    ):
        assert list(graph.query(ordered).rows) == expected(ordered), ordered
    for unordered in (
        "SELECT ?o { ?s ?p ?o }",
        "SELECT ?p { ?s ?p ?o }",
        "CONSTRUCT WHERE { ?s <urn:p:value> ?o }",
        "PREFIX p: <urn:p:> CONSTRUCT { p:all p:has ?o . ?o p:never ?s } { ?s ?p ?o }",
    ):
        assert sorted(map(str, graph.query(unordered).rows)) == sorted(map(str, expected(unordered))), unordered


def test_a_query_that_names_its_graphs_keeps_them(capped):
    assert len(kg.open(capped).query(f"SELECT ?s FROM <{GRAPH}> WHERE {{ ?s ?p ?o }}")) == 2500
    assert len(kg.open(capped).query("SELECT ?s { GRAPH ?g { ?s <urn:p:value> ?o } }")) == 2500


def test_a_description_is_whole_or_refused(virtuoso):
    virtuoso.put(GRAPH, NUMBERS)
    graph = kg.open(virtuoso.url, graph=GRAPH)
    assert list(graph.query("DESCRIBE <urn:n:7>")) == [{"subject": "urn:n:7", "predicate": "urn:p:value", "object": 7}]
    with pytest.raises(MathkgError, match="cut the description short"):
        graph.query("DESCRIBE ?s { ?s ?p ?o }")


def test_a_change_between_pages_is_noticed(virtuoso, web):
    virtuoso.put(GRAPH, NUMBERS)

    def change_midway(request):
        if "OFFSET 999" in request.fields.get("query", ""):
            virtuoso.put(GRAPH, NUMBERS.partition("\n")[2])
        return request.forward(virtuoso)

    with pytest.raises(MathkgError, match="pages do not join up"):
        kg.open(web(change_midway).url, graph=GRAPH).query("SELECT ?s { ?s ?p ?o }")


def test_virtuosos_partial_answer_after_a_timeout_is_refused(virtuoso):
    virtuoso.put(GRAPH, NUMBERS)
    slow = "SELECT (COUNT(*) AS ?n) { ?a ?p ?x . ?b ?q ?y . ?c ?r ?z FILTER (CONCAT(STR(?a), STR(?b)) > STR(?c)) }"
    with pytest.raises(MathkgError, match="ran out of time"):
        kg.open(virtuoso.url + "/sparql?timeout=1000", graph=GRAPH).query(slow)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda body: body[:-20] + b"SPARQL-QUERY: queryStr=",
        lambda body: (200, {"Content-Length": len(body) + 1}, body),
        lambda body: (206, {}, body),
        lambda _: b"<html>Sign in</html>",
    ],
)
def test_a_spoilt_reply_is_an_error(oxigraph, web, spoil):
    def answer(request):
        reply = request.forward(oxigraph)
        return spoil(reply[2]) if "?wanted" in request.fields["query"] else reply

    with pytest.raises(MathkgError, match=r"cut off|broke off|only part"):
        kg.open(web(answer).url + "/query").query("SELECT ?wanted { VALUES ?wanted { 1 2 } }")


def test_terms_come_back_as_they_went_in(triplestore):
    values = ['"é𝒞 \\\\cal \\"x\\"\\n"@en', '"Čech"', "<urn:é>", '"true"^^<http://www.w3.org/2001/XMLSchema#boolean>']
    triplestore.put(GRAPH, "".join(f"<urn:s> <urn:p> {value} .\n" for value in [*values, "_:b"]).encode())
    found = [node for (node,) in kg.open(triplestore.url, graph=GRAPH).query("SELECT ?o { ?s ?p ?o }").rows]
    assert {"_:b" if isinstance(node, ox.BlankNode) else str(node) for node in found} == {*values, "_:b"}


def test_the_only_mathkg_graph_is_chosen_and_several_are_not_mixed(triplestore):
    with pytest.raises(MathkgError, match="holds no mathkg graph"):
        bases(kg.open(triplestore.url))
    triplestore.put("urn:mathkg:staging:left", scheme("urn:partial:"))
    with pytest.raises(MathkgError, match="unfinished load"):
        bases(kg.open(triplestore.url))
    triplestore.put("urn:test:one", scheme("urn:one:"))
    assert bases(kg.open(triplestore.url)) == ["urn:one:"]
    triplestore.put("urn:test:two", scheme("urn:two:"))
    with pytest.raises(MathkgError, match="--graph: urn:test:one, urn:test:two"):
        bases(kg.open(triplestore.url))
    assert bases(kg.open(triplestore.url, graph="urn:test:two")) == ["urn:two:"]
    with pytest.raises(MathkgError, match="has no graph urn:test:too"):
        bases(kg.open(triplestore.url, graph="urn:test:too"))


def test_data_in_the_default_graph(oxigraph):
    oxigraph.put(None, scheme("urn:default:"))
    assert bases(kg.open(oxigraph.url + "/query")) == ["urn:default:"]


def test_a_query_is_never_sent_as_an_update(oxigraph):
    oxigraph.put(GRAPH, scheme("urn:one:"))
    graph = kg.open(oxigraph.url)
    assert graph.query("PREFIX mk: <urn:mine:> # add or delete\nASK { FILTER (STR(mk:a) = 'urn:mine:a') }")
    with pytest.raises(MathkgError, match="must be a SELECT"):
        graph.query("DELETE { GRAPH ?g { ?s ?p ?o } } WHERE { SELECT * { GRAPH ?g { ?s ?p ?o } } }")
    assert oxigraph.sizes() == {GRAPH: 1}


def test_a_stores_complaint_is_one_line(triplestore):
    with pytest.raises(MathkgError, match=r"\A[^\n]*answered 400: [^\n]+\Z"):
        kg.open(triplestore.url).query("SELECT ?s { ?s oops }")


@given(
    text=st.text("{}()#<>'\"\n\\x", max_size=8),
    word=st.sampled_from(["limit", "from", "values", "order", "select", "offset"]),
    ending=st.sampled_from(["", "ORDER BY DESC(?n)", "order by (?n + 1) LIMIT 9", "OFFSET 0 VALUES ?n { 1 2 3 }"]),
)
def test_pages_add_up_to_the_answer_whatever_the_query_quotes(text, word, ending):
    literal = ox.Literal(f"{text} {word} 1")
    sparql = (
        f"# {word} {{\nSELECT ?n ({literal} AS ?{word}) {{ VALUES ?n {{ 3 1 2 }} FILTER (?n != mk:{word}) }} {ending}"
    )
    select, store = Select.parse(with_prefixes(sparql)), ox.Store()
    pages = [(row["n"], row[word]) for offset in (0, 2) for row in store.query(select.page(["n", word], offset, 2))]
    order = (3, 2, 1) if "DESC" in ending else (1, 2, 3)
    assert pages == [(ox.Literal(n), literal) for n in order]
