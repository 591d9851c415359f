"""The authors, each with their papers."""

from collections import Counter
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from kg.knowledge.people import parse
from kg.web.pages.linked_data import rdf_if_wanted
from kg.web.pages.naming import focus
from kg.web.paging import letters, paged, starting
from kg.web.rendering import current_snapshot, render
from kg.web.sparql.messages import RefusedError

PEOPLE_A_PAGE, PAPERS_A_PAGE, CONCEPTS_SHOWN, COAUTHORS_SHOWN = 300, 50, 20, 20


def people(request: Request) -> Response:
    snapshot = current_snapshot(request)
    everyone = list(snapshot.library.people.values())
    initials = letters([parse(person.name).family for person in everyone], PEOPLE_A_PAGE)
    page = paged(request, [(person, len(person.papers)) for person in everyone], PEOPLE_A_PAGE)
    return render(request, "people", snapshot, page=page, letters=initials, starts=starting(initials, page))


def person(request: Request) -> Response:
    snapshot, name = current_snapshot(request), request.query_params.get("id", "")
    library = snapshot.library
    if not (found := library.people.get(name)):
        raise RefusedError(404, f"The graph has no author {name!r}.")
    if not snapshot.is_older and (rdf := rdf_if_wanted(request, snapshot, found.id)):
        return rdf
    papers, term = found.papers, focus(request, snapshot)
    if term:
        using = library.wholes(snapshot.spread(term.iri).documents)
        papers = [paper for paper in papers if paper.iri in using]
    parts = (part.iri for paper in found.papers for part in library.parts(paper))
    rows: Any = snapshot.ask("document-concepts", "document", parts).rows
    used = Counter(concept.value for _, concept in rows)
    # Often in these papers, and seldom elsewhere.
    telling = sorted(
        (each for each in snapshot.known(used) if each.key),
        key=lambda each: (-(used[each.iri] ** 2) / (each.documents + 10), each.iri),
    )
    return render(
        request,
        "person",
        snapshot,
        person=found,
        focus=term,
        page=paged(request, papers, PAPERS_A_PAGE),
        concepts=telling[:CONCEPTS_SHOWN],
        used=used,
        coauthors=[pair for pair in library.authors(found.papers) if pair[0] is not found][:COAUTHORS_SHOWN],
    )
