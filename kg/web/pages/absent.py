"""The page of a phrase that is no concept."""

from starlette.requests import Request
from starlette.responses import Response

from extractors.errors import UnknownTermError
from kg.querying.absence import absence, page_named
from kg.querying.searching import is_notation
from kg.web.negotiation import is_browser
from kg.web.pages.linked_data import rdf_if_wanted
from kg.web.pages.naming import typed_name
from kg.web.paging import paged
from kg.web.reading.marking import Marker
from kg.web.reading.passages import from_graph, in_order
from kg.web.reading.quoting import source_of
from kg.web.rendering import render
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import RefusedError
from kg.web.typesetting.prose import Wrap

SENTENCES_A_PAGE, NEAR_SHOWN = 40, 12


def absent(request: Request, snapshot: Snapshot, refusal: RefusedError) -> Response:
    """A term that only a reference list or another extractor gave has a node, and so its address is no error."""
    name = typed_name(request)
    try:
        entry = None if is_notation(name) else snapshot.graph.entry(name)
    except UnknownTermError:
        entry = None
    if entry and (rdf := rdf_if_wanted(request, snapshot, entry.term.iri)):
        return rdf
    if not entry and not is_browser(request.headers.get("accept")):
        raise refusal
    if entry and entry.term.iri == snapshot.iris.term(name):  # The address has its key, which need not be words.
        name = name if name.replace(" ", "").isalpha() else entry.term.label
    found, marker = absence(snapshot.graph, name, snapshot.corpus), Marker(snapshot)
    homes = [
        (row["node"], row["document"])
        for row in snapshot.ask("place", "node", (each.sentence for each in found.places))
    ]
    places = {place.sentence: place for place in found.places}
    page = paged(request, in_order(snapshot, homes), SENTENCES_A_PAGE)
    sentences = [
        (source_of(snapshot, each), [marker(each, (Wrap(start, end) for start, end, _ in places[iri].spans))])
        for iri, each in from_graph(snapshot, page.items).items()
    ]
    near = snapshot.term_index.find(name, NEAR_SHOWN).numbers
    return render(
        request,
        "absent",
        snapshot,
        status=200 if entry else 404,
        typed=name,
        shown=f"${name}$" if is_notation(name) and "$" not in name else name,
        absence=found,
        entry=entry,
        page=page,
        groups=sentences,
        near=[snapshot.ranked[number] for number in near],
        nlab=(entry and entry.term.nlab) or page_named(name),
    )
