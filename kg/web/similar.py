"""The documents that are most like a text: those of the query `similar-papers`, with what each shares."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from typing import Any

from kg.model.terms import TermRecord
from kg.web.library import Listing
from kg.web.snapshot import Snapshot, remembered

SIMILAR_SHOWN, SHARED_SHOWN = 5, 5
# As in the query: so many concepts count, each of at least this weight.
MOST_TELLING, LEAST_TELLING = 20, 40


def similar(
    snapshot: Snapshot, concepts: Iterable[TermRecord], but: str = ""
) -> list[tuple[Listing, list[TermRecord]]]:
    """`but` is the document that the concepts are from, if the graph has it. The rarest shared concepts come first."""
    telling = (term for term in concepts if term.documents > bool(but) and _weight(term) >= LEAST_TELLING)
    shared, documents = defaultdict(list), snapshot.library.documents
    for term in nsmallest(MOST_TELLING, telling, key=lambda term: (-_weight(term), term.iri)):
        for document in _documents(snapshot, term.iri):
            shared[document].append(term)
    others = (iri for iri in shared if iri != but and iri in documents)
    best = nsmallest(SIMILAR_SHOWN, others, key=lambda iri: (-sum(map(_weight, shared[iri])), iri))
    return [(documents[iri], sorted(shared[iri], key=lambda term: term.documents)[:SHARED_SHOWN]) for iri in best]


def _weight(term: TermRecord) -> int:
    return int(10_000 * (term.score or 0) / (term.documents + 10) + 0.5)


@remembered(4096)
def _documents(snapshot: Snapshot, term: str) -> list[str]:
    rows: Any = snapshot.ask("internal/term-documents", "term", [term]).rows
    return [document.value for _, document in rows]
