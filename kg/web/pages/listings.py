"""The overview, the search, and the lists of terms."""

from collections import Counter
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from extractors.errors import MathkgError
from extractors.identity import term_key
from kg.vocabulary import slug
from kg.web.addresses import term_address
from kg.web.atlas import Atlas
from kg.web.pictures import NARROW, BubbleMap, bubble_map
from kg.web.rendering import current_atlas, paged, render
from kg.web.search import LONGEST_SEARCH
from kg.web.sparql.messages import RefusedError

SUGGESTIONS, TERMS_FOUND, DOCUMENTS_FOUND = 8, 60, 15
NAMES_A_PAGE, ROWS_A_PAGE, COMMUNITIES_A_PAGE = 150, 100, 30
COMMUNITIES_MAPPED, MAP_WIDTH = 24, 1040
# The ties between communities are counted from this many of each one's most used concepts.
SPOKESMEN = 25


def overview(request: Request) -> Response:
    atlas = current_atlas(request)
    return render(request, "overview", atlas, maps=_maps(atlas), communities=list(atlas.communities.values()))


def suggest(request: Request) -> Response:
    atlas = current_atlas(request)
    found = atlas.term_index.find(request.query_params.get("q", ""), SUGGESTIONS)
    return JSONResponse(
        [
            {
                "label": term.label,
                "href": term_address(atlas, term.iri),
                "uses": term.frequency,
                "flagged": term.flagged,
            }
            for term in (atlas.ranked[number] for number in found.numbers)
        ]
    )


def search(request: Request) -> Response:
    atlas, typed = current_atlas(request), request.query_params.get("q", "").strip()[:LONGEST_SEARCH]
    terms, documents = atlas.term_index.find(typed, TERMS_FOUND), atlas.document_index.find(typed, DOCUMENTS_FOUND)
    return render(
        request,
        "search",
        atlas,
        typed=typed,
        terms=[atlas.ranked[number] for number in terms.numbers],
        documents=[atlas.listings[number] for number in documents.numbers],
        has_more=terms.has_more or documents.has_more,
        inquiry=None if term_key(typed) in atlas.by_key else f"/concept/{slug(typed)}",
    )


def concepts(request: Request) -> Response:
    atlas, order = current_atlas(request), request.query_params.get("order", "")
    order = order if order in ("key", "alphabetical") else "use"
    terms = atlas.alphabetical if order == "alphabetical" else atlas.key_terms if order == "key" else atlas.concepts
    return render(request, "concepts", atlas, order=order, page=paged(request, terms, NAMES_A_PAGE))


def flagged(request: Request) -> Response:
    atlas = current_atlas(request)
    return render(request, "flagged", atlas, page=paged(request, atlas.flagged, ROWS_A_PAGE))


def missing_from_nlab(request: Request) -> Response:
    """A small graph may have no such term in as many documents as the shipped query asks for by default."""
    atlas, least = current_atlas(request), request.query_params.get("minDocuments", "").strip() or "1"
    try:
        terms = atlas.known(row["concept"] for row in atlas.graph.query("missing-from-nlab", minDocuments=least))
    except MathkgError as error:
        raise RefusedError(400, str(error)) from error
    return render(request, "missing", atlas, least=least, page=paged(request, terms, ROWS_A_PAGE))


def communities(request: Request) -> Response:
    atlas = current_atlas(request)
    return render(request, "communities", atlas, page=paged(request, [*atlas.communities.values()], COMMUNITIES_A_PAGE))


def community(request: Request) -> Response:
    atlas = current_atlas(request)
    if not (found := atlas.communities.get(request.query_params.get("id", ""))):
        raise RefusedError(404, "The graph has no such community. A rebuild may have regrouped its concepts.")
    return render(request, "community", atlas, community=found, page=paged(request, found.members, NAMES_A_PAGE))


@lru_cache(maxsize=1)
def _maps(atlas: Atlas) -> list[BubbleMap]:
    if not (mapped := list(atlas.communities.values())[:COMMUNITIES_MAPPED]):
        return []
    home = {term.iri: number for number, community in enumerate(mapped) for term in community.members}
    edges = atlas.ask("companions", "term", (term.iri for own in mapped for term in own.members[:SPOKESMEN]))
    ends = ((home[row["term"]], home[row["other"]]) for row in edges if row["other"] in home)
    ties = Counter((min(pair), max(pair)) for pair in ends if pair[0] != pair[1])
    sizes, names = [len(own.members) for own in mapped], [own.label.partition(", ")[0] for own in mapped]
    return [bubble_map(sizes, names, ties, width) for width in (MAP_WIDTH, NARROW)]
