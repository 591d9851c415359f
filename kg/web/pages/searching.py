"""The search page, and the suggestions as one types."""

import re
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from extractors.identity import term_key
from kg.model.display import counted
from kg.model.terms import TermRecord
from kg.model.vocabulary import slug
from kg.querying.blocks import blocks_called
from kg.web.addresses import address, term_address
from kg.web.library import Listing, Person
from kg.web.paging import paged
from kg.web.rendering import current_snapshot, render
from kg.web.search import LONGEST_SEARCH
from kg.web.snapshot import Snapshot

SUGGESTIONS, PEOPLE_SUGGESTED = 8, 3
TERMS_A_PAGE, DOCUMENTS_A_PAGE, PEOPLE_A_PAGE, BLOCKS_A_PAGE = 60, 15, 30, 15
# Of each kind. A search that finds more says so.
MOST_FOUND = 600
_NUMBERED = re.compile(r"(?:.*, )?(?:[A-Za-z]+\.? )?(\(?[A-Z\d]+(?:\.\d+)+\)?)|[A-Za-z]+ \d+")


class Matches(NamedTuple):
    terms: list[TermRecord]
    people: list[Person]
    documents: list[Listing]
    has_more: bool


def suggest(request: Request) -> Response:
    snapshot = current_snapshot(request)
    found = _matches(snapshot, request.query_params.get("q", ""), SUGGESTIONS)
    terms = [
        (
            term.name,
            term_address(snapshot, term.iri),
            "flagged" if term.flagged else counted(term.documents, "document"),
        )
        for term in found.terms
    ]
    people = [
        (person.name, address("/person", id=person.id), f"author of {len(person.papers):,}") for person in found.people
    ]
    kept = SUGGESTIONS - len(people[:PEOPLE_SUGGESTED])
    offered = [*terms[:kept], *people][:SUGGESTIONS]
    return JSONResponse([{"label": label, "href": href, "note": note} for label, href, note in offered])


def search(request: Request) -> Response:
    snapshot, typed = current_snapshot(request), request.query_params.get("q", "").strip()[:LONGEST_SEARCH]
    found, key = _matches(snapshot, typed, MOST_FOUND), term_key(typed)
    is_known = key in snapshot.names.senses or key in snapshot.names.adjectives
    return render(
        request,
        "search",
        snapshot,
        typed=typed,
        terms=paged(request, found.terms, TERMS_A_PAGE, "terms"),
        people=paged(request, [(person, len(person.papers)) for person in found.people], PEOPLE_A_PAGE, "people"),
        documents=paged(request, found.documents, DOCUMENTS_A_PAGE, "documents"),
        blocks=paged(request, _blocks(snapshot, typed), BLOCKS_A_PAGE, "blocks"),
        most=found.has_more and MOST_FOUND,
        inquiry=None if is_known or not typed else f"/concept/{slug(typed)}",
    )


def _matches(snapshot: Snapshot, typed: str, count: int) -> Matches:
    """Words are taken to be misspelt only if nothing at all has them."""
    library = snapshot.library
    indexes = snapshot.term_index, library.people_index, library.document_index
    found = [index.find(typed, count, forgiving=False) for index in indexes]
    found = found if any(each.numbers for each in found) else [index.find(typed, count) for index in indexes]
    terms, people, documents = (each.numbers for each in found)
    return Matches(
        [snapshot.ranked[number] for number in terms],
        [library.prolific[number] for number in people],
        [library.searched[number] for number in documents],
        any(each.has_more for each in found),
    )


def _blocks(snapshot: Snapshot, typed: str) -> list[dict[str, Any]]:
    """Those called "Lemma 4.2.1" or, since a reader may misremember its kind, any with that number."""
    if not (numbered := _NUMBERED.fullmatch(typed)):
        return []
    found = (blocks_called(name, snapshot.iris, snapshot.graph.ask) for name in (typed, numbered[1]) if name)
    return next(filter(None, found), [])
