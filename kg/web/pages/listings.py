"""The overview, the search, and the lists of terms."""

from collections import Counter
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from extractors.errors import MathkgError
from extractors.identity import term_key
from kg.model.vocabulary import slug
from kg.web.addresses import term_address
from kg.web.pictures import NARROW, BubbleMap, bubble_map
from kg.web.rendering import current_snapshot, paged, render
from kg.web.search import LONGEST_SEARCH
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import RefusedError

SUGGESTIONS, TERMS_FOUND, DOCUMENTS_FOUND = 8, 60, 15
NAMES_A_PAGE, ROWS_A_PAGE, COMMUNITIES_A_PAGE = 150, 100, 30
COMMUNITIES_MAPPED, MAP_WIDTH = 24, 1040
# The ties between communities are counted from this many of each one's leading concepts.
SPOKESMEN = 25


def overview(request: Request) -> Response:
    snapshot = current_snapshot(request)
    return render(request, "overview", snapshot, maps=_maps(snapshot), communities=list(snapshot.communities.values()))


def suggest(request: Request) -> Response:
    snapshot = current_snapshot(request)
    found = snapshot.term_index.find(request.query_params.get("q", ""), SUGGESTIONS)
    return JSONResponse(
        [
            {
                "label": term.label,
                "href": term_address(snapshot, term.iri),
                "uses": term.frequency,
                "flagged": term.flagged,
            }
            for term in (snapshot.ranked[number] for number in found.numbers)
        ]
    )


def search(request: Request) -> Response:
    snapshot, typed = current_snapshot(request), request.query_params.get("q", "").strip()[:LONGEST_SEARCH]
    terms, documents = (
        snapshot.term_index.find(typed, TERMS_FOUND),
        snapshot.document_index.find(typed, DOCUMENTS_FOUND),
    )
    return render(
        request,
        "search",
        snapshot,
        typed=typed,
        terms=[snapshot.ranked[number] for number in terms.numbers],
        documents=[snapshot.listings[number] for number in documents.numbers],
        has_more=terms.has_more or documents.has_more,
        inquiry=None if term_key(typed) in snapshot.by_key else f"/concept/{slug(typed)}",
    )


def concepts(request: Request) -> Response:
    snapshot, order = current_snapshot(request), request.query_params.get("order", "")
    order = order if order in ("key", "alphabetical") else "use"
    terms = (
        snapshot.alphabetical
        if order == "alphabetical"
        else snapshot.key_terms
        if order == "key"
        else snapshot.concepts
    )
    return render(request, "concepts", snapshot, order=order, page=paged(request, terms, NAMES_A_PAGE))


def flagged(request: Request) -> Response:
    snapshot = current_snapshot(request)
    return render(request, "flagged", snapshot, page=paged(request, snapshot.flagged, ROWS_A_PAGE))


def missing_from_nlab(request: Request) -> Response:
    """A small graph may have no such term in as many documents as the shipped query asks for by default."""
    snapshot, least = current_snapshot(request), request.query_params.get("minDocuments", "").strip() or "1"
    try:
        terms = snapshot.known(row["concept"] for row in snapshot.graph.query("missing-from-nlab", minDocuments=least))
    except MathkgError as error:
        raise RefusedError(400, str(error)) from error
    return render(request, "missing", snapshot, least=least, page=paged(request, terms, ROWS_A_PAGE))


def communities(request: Request) -> Response:
    snapshot = current_snapshot(request)
    return render(
        request, "communities", snapshot, page=paged(request, [*snapshot.communities.values()], COMMUNITIES_A_PAGE)
    )


def community(request: Request) -> Response:
    snapshot = current_snapshot(request)
    if not (found := snapshot.communities.get(request.query_params.get("id", ""))):
        raise RefusedError(404, "The graph has no such community. A rebuild may have regrouped its concepts.")
    return render(request, "community", snapshot, community=found, page=paged(request, found.members, NAMES_A_PAGE))


@lru_cache(maxsize=1)
def _maps(snapshot: Snapshot) -> list[BubbleMap]:
    if not (mapped := list(snapshot.communities.values())[:COMMUNITIES_MAPPED]):
        return []
    home = {term.iri: number for number, community in enumerate(mapped) for term in community.members}
    edges = snapshot.ask("companions", "term", (term.iri for own in mapped for term in own.members[:SPOKESMEN]))
    ends = ((home[row["term"]], home[row["other"]]) for row in edges if row["other"] in home)
    ties = Counter((min(pair), max(pair)) for pair in ends if pair[0] != pair[1])
    sizes, names = [own.size for own in mapped], [own.label.partition(", ")[0] for own in mapped]
    return [bubble_map(sizes, names, ties, width) for width in (MAP_WIDTH, NARROW)]
