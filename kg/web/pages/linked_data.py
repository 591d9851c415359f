"""A page's subject as RDF, for the clients that ask for that."""

from itertools import starmap

import pyoxigraph as ox
from starlette.requests import Request
from starlette.responses import Response

from kg.model.vocabulary import PREFIXES
from kg.web.negotiation import HTML, RDF, negotiate
from kg.web.snapshot import Snapshot
from kg.web.sparql.endpoint import HEADERS

# For links, which cannot set an Accept header.
FORMATS = {"ttl": "text/turtle", "jsonld": "application/ld+json"}


def rdf_if_wanted(request: Request, snapshot: Snapshot, iri: str) -> Response | None:
    media_type = FORMATS.get(request.query_params.get("format", ""))
    media_type = media_type or negotiate(request.headers.get("accept"), (HTML, *RDF))
    if media_type in (None, HTML):
        return None
    triples = sorted(starmap(ox.Triple, snapshot.ask("describe", "node", [iri]).rows), key=str)
    body = ox.serialize(triples, format=ox.RdfFormat.from_media_type(media_type), prefixes=PREFIXES)
    return Response(body, media_type=media_type, headers=HEADERS)
