"""The graph's documents with their concepts linked, and the contents of its works."""

from bisect import bisect_right
from html import escape
from typing import Any

from markupsafe import Markup
from pyoxigraph import NamedNode
from starlette.requests import Request
from starlette.responses import Response

from kg.model.terms import TermRecord
from kg.model.vocabulary import is_iri
from kg.web.addresses import address, anchor
from kg.web.library import Listing
from kg.web.pages.linked_data import rdf_if_wanted
from kg.web.pages.naming import focus
from kg.web.pages.sequel import sequel
from kg.web.paging import Page, page_asked, paged
from kg.web.reading.layout import laid_out
from kg.web.reading.marking import Marker
from kg.web.reading.passages import Block, Sentence, from_graph
from kg.web.rendering import current_snapshot, render
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import RefusedError

DOCUMENTS_A_PAGE = 50
# A page ends at the first paragraph outside any block after so many sentences, or at worst after twice as many.
SENTENCES_A_PAGE = 100


def documents(request: Request) -> Response:
    snapshot = current_snapshot(request)
    return render(request, "documents", snapshot, page=paged(request, snapshot.library.shelf, DOCUMENTS_A_PAGE))


def work(request: Request) -> Response:
    snapshot, name = current_snapshot(request), request.query_params.get("id", "")
    if not (found := snapshot.library.works.get(name)):
        raise RefusedError(404, f"The graph has no work {name!r}. {snapshot.lacks('works')}".strip())
    if rdf := rdf_if_wanted(request, snapshot, found.iri):
        return rdf
    return render(request, "work", snapshot, work=found, contents=snapshot.library.contents(found))


def document(request: Request) -> Response:
    snapshot = current_snapshot(request)
    listing, at, position = _asked(request, snapshot)
    if rdf := rdf_if_wanted(request, snapshot, listing.iri):
        return rdf
    library, page = snapshot.library, _page(request, snapshot, listing, position)
    sentences = list(from_graph(snapshot, page.items).values())
    blocks = list(dict.fromkeys(block for each in sentences for block in each.blocks))
    here = {listing.iri, *(block.iri for block in blocks), *(each.heading.iri for each in sentences if each.heading)}
    term = focus(request, snapshot)
    marker = Marker(snapshot, term, linking=True, here=here)

    def set_(sentence: Sentence) -> str:
        html = marker(sentence)
        return f'<span class="cited" id="{escape(anchor(at))}">{html}</span>' if sentence.iri == at else html

    titles = [each for each in sentences if each.is_title]
    title = Markup(" ".join(map(set_, titles)))
    text = laid_out([each for each in sentences if not each.is_title], set_, _rests_on)
    contents = library.contents(library.works[listing.work]) if listing.work else []
    parts = library.parts(listing)
    return render(
        request,
        "document",
        snapshot,
        listing=listing,
        book=library.book(listing),
        title=title,
        title_id=next((anchor(each.heading.iri) for each in titles if each.heading), ""),
        text=text,
        page=page,
        focus=term,
        previous=next(iter(parts[: parts.index(listing)][::-1]), None),
        following=next(iter(parts[parts.index(listing) + 1 :]), None),
        sections=[each for each in contents if each.document == listing.iri and not each.is_title],
        blocks=[block for block in blocks if block.kind in ("definition", "theorem")],
        keywords=[row["keyword"] for row in snapshot.ask("document-keywords", "document", [listing.iri])],
        sequel=sequel(snapshot, marker.linked.values(), listing, _mentioned(snapshot, listing, sentences, page)),
    )


def _asked(request: Request, snapshot: Snapshot) -> tuple[Listing, str, int]:
    """The document that `id` names, or that holds the node `at`, with that node and its position."""
    documents, name = snapshot.library.documents, request.query_params.get("id", "")
    if place := request.query_params.get("at"):
        at = snapshot.iris.base + place
        for row in snapshot.graph.ask("web/place", node=NamedNode(at)) if is_iri(at) else ():
            if row["document"] in documents:
                return documents[row["document"]], at, row["position"]
        raise RefusedError(404, f"The graph has no place {place!r}. A rebuild may have moved it.")
    if not (listing := documents.get(name) or documents.get(snapshot.iris.document(name))):
        raise RefusedError(404, f"The graph has no document {name!r}.")
    return listing, "", 0


def _page(request: Request, snapshot: Snapshot, listing: Listing, position: int) -> Page[str]:
    found: Any = snapshot.ask("document-sentences", "document", [listing.iri]).rows
    rows, starts = sorted(found, key=lambda row: int(row[1].value)), [0]
    for number, (_, _, paragraph, block) in enumerate(rows[: -SENTENCES_A_PAGE // 4]):
        length = number - starts[-1]
        if length >= 2 * SENTENCES_A_PAGE or (length >= SENTENCES_A_PAGE and paragraph and not block):
            starts.append(number)
    number = page_asked(request, len(starts), default=bisect_right(starts, position))
    shown = [row[0].value for row in rows[starts[number - 1] : [*starts, len(rows)][number]]]
    given = {"id": listing.iri, "term": request.query_params.get("term")}
    return Page(shown, number, len(starts), len(rows), lambda to: address("/document", **given, page=to))


def _mentioned(snapshot: Snapshot, listing: Listing, sentences: list[Sentence], page: Page[str]) -> list[TermRecord]:
    """The terms of the whole document."""
    if page.last == 1:
        return snapshot.known({term for sentence in sentences for term in sentence.terms})
    return snapshot.known(row["concept"] for row in snapshot.ask("document-concepts", "document", [listing.iri]))


def _rests_on(block: Block) -> str:
    href = escape(address("/query", **{"name": "depends-on", "bind.block": block.iri}))
    return f'<a class="rests" href="{href}#answer">What it rests on</a>' * (block.kind == "theorem")
