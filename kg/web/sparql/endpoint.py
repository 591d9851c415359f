"""The query operation of the SPARQL 1.1 Protocol, and the service description."""

import pyoxigraph as ox
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kg.model.vocabulary import expand
from kg.store.own_names import needs_own_prefix, with_own_prefix
from kg.web.negotiation import HTML, RDF, RESULTS, negotiate
from kg.web.requests import FORM, body_text, content_type, parameters
from kg.web.sparql.messages import RefusedError
from kg.web.sparql.screening import READ_ONLY

QUERY, UPDATE = "application/sparql-query", "application/sparql-update"
SD = "http://www.w3.org/ns/sparql-service-description#"
# An answer holds whatever the query put there, and a browser treats an XML one as a page: it may load and run nothing.
HEADERS = {"Vary": "Accept", "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox"}


async def sparql(request: Request) -> Response:
    accept, query = request.headers.get("accept"), await _query(request)
    if query is None:
        return _description(request, negotiate(accept, (*RDF, HTML)) or RDF[0])
    if await run_in_threadpool(needs_own_prefix, query):
        query = with_own_prefix(query, (await run_in_threadpool(request.app.state.snapshots.current)).iris.base)
    types = negotiate(accept, RESULTS), negotiate(accept, RDF)
    answer = await request.app.state.pool.ask(query, *types, request.is_disconnected)
    return Response(answer.body, media_type=answer.media_type, headers=HEADERS)


async def _query(request: Request) -> str | None:
    given, posted = await parameters(request), content_type(request) if request.method == "POST" else None
    if "update" in given or posted == UPDATE:
        raise RefusedError(403, READ_ONLY)
    if posted not in (None, FORM, QUERY):
        raise RefusedError(415, f"POST a query as {QUERY} or as {FORM}.")
    for name in ("default-graph-uri", "named-graph-uri"):
        if any(given.getlist(name)):
            raise RefusedError(400, f"This endpoint has one graph, the default one, with no name. Leave out {name}.")
    queries = given.getlist("query") + ([await body_text(request)] if posted == QUERY else [])
    if not queries and posted is None and not given:
        return None
    if len(queries) != 1:
        raise RefusedError(400, f"Send one query, in the parameter `query` or as the body, not {len(queries)}.")
    return queries[0]


def _description(request: Request, media_type: str) -> Response:
    if media_type == HTML:
        return RedirectResponse("/query", 303, headers=HEADERS)
    address = str(request.url)
    formats = [*map(ox.QueryResultsFormat.from_media_type, RESULTS), *map(ox.RdfFormat.from_media_type, RDF)]
    facts = [
        (expand("rdf:type"), SD + "Service"),
        (SD + "endpoint", address),
        (SD + "supportedLanguage", SD + "SPARQL11Query"),
        (SD + "defaultEntailmentRegime", "http://www.w3.org/ns/entailment/Simple"),
        *((SD + "resultFormat", iri) for iri in sorted({form.iri for form in formats if form})),
    ]
    triples = [ox.Triple(ox.NamedNode(address), ox.NamedNode(name), ox.NamedNode(value)) for name, value in facts]
    body = ox.serialize(triples, format=ox.RdfFormat.from_media_type(media_type), prefixes={"sd": SD})
    return Response(body, media_type=media_type, headers=HEADERS)
