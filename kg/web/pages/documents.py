"""Texts with their concepts linked: the graph's documents, and one that the reader pastes."""

import re
from collections import defaultdict
from collections.abc import Mapping

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from kg.model.terms import TermRecord, best_first
from kg.web.addresses import term_address
from kg.web.pages.linked_data import rdf_if_wanted
from kg.web.prose import marked, spot
from kg.web.rendering import current_snapshot, paged, render
from kg.web.requests import parameters
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import RefusedError

DOCUMENTS_A_PAGE, SENTENCES_A_PAGE = 50, 120
# About fifteen printed pages. Anything longer is better built into a graph.
LONGEST_PASTE = 50_000
_BLANK_LINE = re.compile(r"\n\s*\n")


class _Linker:
    """Links the terms in texts, and remembers the concepts that it has linked."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._linked: set[TermRecord] = set()

    def link(self, text: str, terms: Mapping[str, TermRecord]) -> Markup:
        def anchor(key: str, words: Markup) -> Markup:
            self._linked.add(term := terms[key])
            tier = "flagged" if term.flagged else "key" if term.key else "plain"
            return Markup('<a class="term {}" href="{}">{}</a>').format(
                tier, term_address(self._snapshot, term.iri), words
            )

        return marked(text, spot(text, terms), anchor)

    @property
    def concepts(self) -> list[TermRecord]:
        return sorted(best_first(term for term in self._linked if not term.flagged), key=lambda term: not term.key)


def documents(request: Request) -> Response:
    snapshot = current_snapshot(request)
    return render(request, "documents", snapshot, page=paged(request, snapshot.listings, DOCUMENTS_A_PAGE))


def document(request: Request) -> Response:
    snapshot, name = current_snapshot(request), request.query_params.get("id", "")
    if not (listing := snapshot.documents.get(name) or snapshot.documents.get(snapshot.iris.document(name))):
        raise RefusedError(404, f"The graph has no document {name!r}.")
    if rdf := rdf_if_wanted(request, snapshot, listing.iri):
        return rdf
    sentences = list(snapshot.ask("document-sentences", "document", [listing.iri]))
    page = paged(request, [row for row in sentences if row["offset"] is not None], SENTENCES_A_PAGE)
    heading = [row["sentence"] for row in sentences if row["offset"] is None]
    mentioned = _mentioned(snapshot, [*heading, *(row["sentence"] for row in page.items)])
    linker = _Linker(snapshot)
    title = linker.link(listing.title, {key: term for iri in heading for key, term in mentioned[iri].items()})
    paragraphs: list[list[Markup]] = []
    for row in page.items:
        if row["paragraph"] or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(linker.link(row["text"], mentioned[row["sentence"]]))
    return render(
        request,
        "document",
        snapshot,
        listing=listing,
        linked_title=title,
        page=page,
        paragraphs=[Markup(" ").join(paragraph) for paragraph in paragraphs],
        keywords=[row["keyword"] for row in snapshot.ask("document-keywords", "document", [listing.iri])],
        concepts=linker.concepts,
        similar=snapshot.similar(linker.concepts, but=listing.iri),
    )


async def paste(request: Request) -> Response:
    text = (await parameters(request)).get("text", "").replace("\r\n", "\n")
    response = await run_in_threadpool(_pasted, request, text)
    response.headers["Cache-Control"] = "no-store"
    return response


def _pasted(request: Request, text: str) -> Response:
    snapshot, is_too_long = current_snapshot(request), len(text) > LONGEST_PASTE
    linker = _Linker(snapshot)
    paragraphs = [
        linker.link(part, snapshot.by_key) for part in _BLANK_LINE.split("" if is_too_long else text.strip()) if part
    ]
    return render(
        request,
        "paste",
        snapshot,
        status=413 if is_too_long else 200,
        text=text,
        limit=LONGEST_PASTE,
        paragraphs=paragraphs,
        concepts=linker.concepts,
        similar=snapshot.similar(linker.concepts),
    )


def _mentioned(snapshot: Snapshot, sentences: list[str]) -> dict[str, dict[str, TermRecord]]:
    """Each sentence's terms by key. The graph says which terms a sentence mentions, but not where."""
    mentioned: dict[str, dict[str, TermRecord]] = defaultdict(dict)
    for row in snapshot.ask("sentence-terms", "sentence", sentences):
        for term in snapshot.known([row["term"]]):
            mentioned[row["sentence"]] |= dict.fromkeys(snapshot.keys(term), term)
    return mentioned
