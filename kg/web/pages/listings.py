"""The lists of terms."""

from starlette.requests import Request
from starlette.responses import Response

from extractors.errors import MathkgError
from kg.web.paging import NAMES_A_PAGE, Letter, letters, paged, starting
from kg.web.reading.definitions import definitions_of
from kg.web.rendering import current_snapshot, render
from kg.web.snapshot import Snapshot, remembered
from kg.web.sparql.messages import RefusedError

ROWS_A_PAGE = 100


def concepts(request: Request) -> Response:
    snapshot, order = current_snapshot(request), request.query_params.get("order", "")
    having = request.query_params.get("having", "")
    if having in ("definition", "nlab", "wikidata"):
        order, terms = having, snapshot.having[having]
    elif order in ("key", "alphabetical"):
        terms = snapshot.key_terms if order == "key" else snapshot.alphabetical
    else:
        order, terms = "use", snapshot.concepts
    initials = _letters(snapshot) if order == "alphabetical" else []
    page = paged(request, terms, NAMES_A_PAGE)
    return render(
        request, "concepts", snapshot, order=order, page=page, letters=initials, starts=starting(initials, page)
    )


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
    page = paged(request, terms, ROWS_A_PAGE)
    definitions = {term.iri: quoted for term, quoted in definitions_of(snapshot, page.items, most=ROWS_A_PAGE)}
    return render(request, "missing", snapshot, least=least, page=page, definitions=definitions)


@remembered()
def _letters(snapshot: Snapshot) -> list[Letter]:
    return letters([term.label for term in snapshot.alphabetical], NAMES_A_PAGE)
