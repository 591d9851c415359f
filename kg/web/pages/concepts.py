"""A concept's page, and the long lists that continue it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any
from urllib.parse import unquote_plus

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from kg.model.terms import TermRecord
from kg.querying.glossary import GlossaryEntry
from kg.web.addresses import term_address
from kg.web.pages.absent import absent
from kg.web.pages.knowledge import knowledge
from kg.web.pages.linked_data import rdf_if_wanted
from kg.web.pages.naming import named, typed_name
from kg.web.paging import NAMES_A_PAGE, paged
from kg.web.pictures.hierarchy import Hasse, hasse
from kg.web.pictures.maps import NARROW, WIDE, Tie, fan
from kg.web.pictures.timeline import Timeline, timeline
from kg.web.reading.marking import Marker
from kg.web.reading.passages import from_graph, in_order
from kg.web.reading.quoting import quotations, source, source_of
from kg.web.rendering import current_snapshot, render
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import RefusedError

TIES_DRAWN = 12
# Of each relation that is no part of the hierarchy; co-occurring terms fill the rest of the picture.
KIN_DRAWN = {"variant_of": 1, "duals": 1, "variations": 2}
RELATIONS = {
    "requires": "Know first",
    "broader": "A kind of",
    "variant_of": "A variant of",
    "duals": "Dual",
    "narrower": "Kinds",
    "variations": "Variations",
}
USES_A_PAGE = 40
# What the page shows at first, and when it is asked for all.
USES_SHOWN, AUTHORS_SHOWN, OTHER_DEFINITIONS_SHOWN, CLAIMS_SHOWN, ALL_SHOWN = 5, 8, 2, 5, 500
# Fewer documents than this show no trend.
LEAST_PLOTTED = 3


def concept(request: Request) -> Response:
    snapshot = current_snapshot(request)
    try:
        term = named(request, snapshot)
    except RefusedError as refusal:
        return absent(request, snapshot, refusal)
    if term.iri != snapshot.iris.term(typed_name(request)):
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse(f"{term_address(snapshot, term.iri)}?{query}".removesuffix("?"), 303)
    if rdf := rdf_if_wanted(request, snapshot, term.iri):
        return rdf
    entry, spread, shows_all = snapshot.entry(term.iri), snapshot.spread(term.iri), "all" in request.query_params
    ties, library = _ties(entry, snapshot), snapshot.library
    return render(
        request,
        "concept",
        snapshot,
        entry=entry,
        sentences=spread.sentences,
        senses=snapshot.known(sense.iri for sense in entry.senses),
        relations=RELATIONS,
        **_definitions(snapshot, entry, ALL_SHOWN if shows_all else OTHER_DEFINITIONS_SHOWN),
        knowledge=knowledge(snapshot, entry, ALL_SHOWN if shows_all else CLAIMS_SHOWN),
        hierarchies=_hierarchies(snapshot, term),
        timelines=_timelines(snapshot, spread.documents),
        fans=[fan(term.label, ties, width) for width in (WIDE, NARROW)] if ties else [],
        authors=library.authors(library.wholes(spread.documents).values())[:AUTHORS_SHOWN],
        uses=quotations(snapshot, [(use.text, use, term) for use in entry.uses[:USES_SHOWN]]),
        nlab_name=unquote_plus((term.nlab or "").partition("/show/")[2]) or term.label,
    )


def related(request: Request) -> Response:
    snapshot, relation = current_snapshot(request), request.query_params.get("by", "")
    if relation not in RELATIONS:
        raise RefusedError(404, f"There is no relation {relation!r}. There are: {', '.join(RELATIONS)}.")
    entry = snapshot.entry(named(request, snapshot).iri)
    page = paged(request, snapshot.known(other.iri for other in getattr(entry, relation)), NAMES_A_PAGE)
    return render(request, "related", snapshot, term=entry.term, heading=RELATIONS[relation], page=page)


def uses(request: Request) -> Response:
    snapshot = current_snapshot(request)
    term = named(request, snapshot)
    rows: Any = snapshot.ask("term-sentences", "term", [term.iri]).rows
    page = paged(request, in_order(snapshot, [(node.value, home.value) for node, home in rows]), USES_A_PAGE)
    marker = Marker(snapshot, term)
    cited = [(source_of(snapshot, each, term.iri), marker(each)) for each in from_graph(snapshot, page.items).values()]
    groups = [list(group) for _, group in groupby(cited, key=lambda pair: (pair[0].listing, pair[0].citation))]
    found = [(group[0][0], [html for _, html in group]) for group in groups]
    return render(request, "uses", snapshot, term=term, page=page, groups=found)


def _definitions(snapshot: Snapshot, entry: GlossaryEntry, most: int) -> dict[str, Any]:
    term, place = entry.term, entry.defined_in
    others = [each for each in entry.definitions if each.text and each.text != term.definition]
    shown = quotations(snapshot, [(term.definition, place, term)] if term.definition else [], linking=True)
    quoted = quotations(snapshot, [(each.text or "", each.source, term) for each in others[:most]])
    return {
        "definition": next(iter(shown), None),
        "own_page": place and not term.definition and source(snapshot, place, term.iri),
        "others": list(zip(others, quoted, strict=False)),
        "others_left": len(others[most:]),
    }


def _hierarchies(snapshot: Snapshot, term: TermRecord) -> list[Hasse]:
    broader, kinds = snapshot.hierarchy.broader, snapshot.hierarchy.narrower.get(term.iri, [])
    return [hasse(term, broader, kinds, width) for width in (WIDE, NARROW)] if kinds or term.iri in broader else []


def _timelines(snapshot: Snapshot, documents: frozenset[str]) -> list[Timeline]:
    library = snapshot.library
    years = (library.documents[iri].date[:4] for iri in documents if iri in library.documents)
    used = Counter(year for year in years if year in library.years)
    if len(library.years) < LEAST_PLOTTED or used.total() < LEAST_PLOTTED:
        return []
    return [timeline(used, library.years, width) for width in (WIDE, NARROW)]


def _ties(entry: GlossaryEntry, snapshot: Snapshot) -> list[Tie]:
    def candidates() -> Iterator[tuple[str, str, str, float]]:
        for relation, count in KIN_DRAWN.items():
            yield from ((other.iri, relation, RELATIONS[relation], 0.3) for other in getattr(entry, relation)[:count])
        for other in entry.neighbours:
            note = f"Documents in common: {other.documents:,}"
            yield other.iri, "neighbours", note, other.strength / (entry.neighbours[0].strength or 1)

    ties: dict[str, Tie] = {}
    for iri, kind, note, strength in candidates():
        if term := snapshot.terms.get(iri):
            ties.setdefault(iri, Tie(iri, term.name, kind, note, strength, term.documents))
    return list(ties.values())[:TIES_DRAWN]
