"""The web app's addresses."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from extractors.errors import MathkgError
from kg.querying.reader import Reader
from kg.web.guard import Guard
from kg.web.negotiation import is_browser
from kg.web.pages import (
    concepts,
    documents,
    downloads,
    evaluation,
    listings,
    paste,
    people,
    querying,
    searching,
    topics,
)
from kg.web.rendering import render
from kg.web.snapshot import Snapshots
from kg.web.sparql.endpoint import sparql
from kg.web.sparql.messages import RefusedError
from kg.web.sparql.pool import Pool

EITHER = ["GET", "POST"]
ROUTES = [
    Route("/sparql", sparql, methods=EITHER),
    Route("/", topics.overview),
    Route("/search", searching.search),
    Route("/suggest", searching.suggest),
    Route("/concepts", listings.concepts),
    Route("/flagged", listings.flagged),
    Route("/missing-from-nlab", listings.missing_from_nlab),
    Route("/communities", topics.topics),
    Route("/community", topics.topic),
    Route("/people", people.people),
    Route("/person", people.person),
    Route("/concept/{name:path}", concepts.concept),
    Route("/related/{name:path}", concepts.related),
    Route("/uses/{name:path}", concepts.uses),
    Route("/documents", documents.documents),
    Route("/document", documents.document),
    Route("/work", documents.work),
    Route("/paste", paste.paste, methods=EITHER),
    Route("/query", querying.query),
    Route("/evaluation", evaluation.evaluation),
    Route("/evaluation/report", evaluation.report),
    Route("/downloads", downloads.downloads),
    Route("/downloads/{name}", downloads.download),
    Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
]


def create_app(graph: Reader, *, hosts: Sequence[str], pool: Pool) -> ASGIApp:
    """`hosts` are the names, besides the loopback ones, that the server answers to."""
    failures = dict.fromkeys((MathkgError, HTTPException, ClientDisconnect), _failure)
    app = Starlette(routes=ROUTES, exception_handlers=failures)
    app.state.pool, app.state.snapshots, app.state.exporting = pool, Snapshots(graph), defaultdict(asyncio.Lock)
    return Guard(app, hosts)


def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, f"{error.detail}.", error.headers
    else:
        status, message, headers = error.status if isinstance(error, RefusedError) else 500, str(error), None
    if request.scope["path"] == "/sparql" or not is_browser(request.headers.get("accept")):
        return PlainTextResponse(message + "\n", status, headers)
    return render(request, "failure", status=status, message=message)
