"""A concept's page, and the long lists that continue it."""

from collections.abc import Iterator
from itertools import groupby
from urllib.parse import unquote_plus

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from extractors.errors import UnknownTermError
from kg.model.vocabulary import unslug
from kg.querying.absence import absence, page_named
from kg.querying.glossary import GlossaryEntry
from kg.web.addresses import term_address
from kg.web.pages.linked_data import rdf_if_wanted
from kg.web.pictures import NARROW, WIDE, Tie, fan
from kg.web.prose import highlighted
from kg.web.rendering import current_snapshot, paged, render
from kg.web.search import LONGEST_SEARCH
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import RefusedError

TIES_DRAWN = 20
# Of each relation in the hierarchy; co-occurring terms fill the rest of the picture.
KIN_DRAWN = {"broader": 2, "variant_of": 1, "duals": 1, "narrower": 5, "variations": 2}
RELATIONS = {
    "requires": "Know first",
    "broader": "A kind of",
    "variant_of": "A variant of",
    "duals": "Dual",
    "narrower": "Kinds",
    "variations": "Variations",
}
USES_A_PAGE, NAMES_A_PAGE = 40, 150


def concept(request: Request) -> Response:
    snapshot = current_snapshot(request)
    try:
        iri = _named(request, snapshot)
    except RefusedError:
        if "text/html" not in request.headers.get("accept", ""):
            raise
        return _absent(request, snapshot)
    if iri != _spelt(request, snapshot):
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse(f"{term_address(snapshot, iri)}?{query}".removesuffix("?"), 303)
    if rdf := rdf_if_wanted(request, snapshot, iri):
        return rdf
    entry = snapshot.entry(iri)
    keys, ties = snapshot.keys(entry.term), _ties(entry, snapshot)
    return render(
        request,
        "concept",
        snapshot,
        entry=entry,
        relations=RELATIONS,
        nlab_name=unquote_plus((entry.term.nlab or "").partition("/show/")[2]) or entry.term.label,
        highlight=lambda text: highlighted(text, keys),
        fans=[fan(entry.term.label, ties, width) for width in (WIDE, NARROW)] if ties else [],
        absence="" if entry.term.score is not None else absence(snapshot.graph, entry.term.label).message,
    )


def related(request: Request) -> Response:
    snapshot, relation = current_snapshot(request), request.query_params.get("by", "")
    if relation not in RELATIONS:
        raise RefusedError(404, f"There is no relation {relation!r}. There are: {', '.join(RELATIONS)}.")
    entry = snapshot.entry(_named(request, snapshot))
    page = paged(request, snapshot.known(other.iri for other in getattr(entry, relation)), NAMES_A_PAGE)
    return render(request, "related", snapshot, term=entry.term, heading=RELATIONS[relation], page=page)


def uses(request: Request) -> Response:
    snapshot = current_snapshot(request)
    if not (term := snapshot.terms.get(_named(request, snapshot))):
        raise RefusedError(404, "The graph records uses only of concepts and flagged terms.")
    sentences = sorted(node.value for (node,) in snapshot.ask("term-sentences", "term", [term.iri]).rows if node)
    page, keys = paged(request, sentences, USES_A_PAGE), snapshot.keys(term)
    by_document = groupby(snapshot.ask("sentences", "sentence", page.items), key=lambda row: row["document"])
    groups = [(iri, [highlighted(row["text"], keys) for row in rows]) for iri, rows in by_document]
    return render(request, "uses", snapshot, term=term, page=page, groups=groups)


def _typed(request: Request) -> str:
    """From the undecoded path, where an underscore is a space and %5F an underscore."""
    return unslug(request.scope["raw_path"].decode(errors="replace").split("/", 2)[-1])


def _spelt(request: Request, snapshot: Snapshot) -> str:
    return snapshot.iris.term(_typed(request))


def _named(request: Request, snapshot: Snapshot) -> str:
    """The IRI of the term that the address names, by its key or in any spelling."""
    if (iri := _spelt(request, snapshot)) in snapshot.terms:
        return iri
    name = _typed(request)[:LONGEST_SEARCH]
    try:
        return next(iter(snapshot.graph.find_terms(name))).value
    except UnknownTermError as error:
        raise RefusedError(404, f"The graph has no term {name!r}.") from error


def _absent(request: Request, snapshot: Snapshot) -> Response:
    name = _typed(request)[:LONGEST_SEARCH]
    near = [snapshot.ranked[number] for number in snapshot.term_index.find(name, 12).numbers]
    reason, page = absence(snapshot.graph, name).message, page_named(name)
    return render(request, "absent", snapshot, status=404, typed=name, reason=reason, near=near, page=page)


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
            ties.setdefault(iri, Tie(iri, term.label, kind, note, strength, term.documents))
    return list(ties.values())[:TIES_DRAWN]
