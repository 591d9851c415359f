"""What follows a text whose concepts are linked: those concepts, their definitions, and the documents most like it."""

from collections.abc import Iterable
from typing import NamedTuple

from kg.model.terms import TermRecord, best_first
from kg.web.library import Listing
from kg.web.reading.definitions import definitions_of
from kg.web.reading.quoting import Quotation
from kg.web.similar import similar
from kg.web.snapshot import Snapshot

DEFINITIONS_SHOWN = 6


class Sequel(NamedTuple):
    """Key terms come first among the `concepts`. Each of the `similar` documents has the concepts that it shares."""

    concepts: list[TermRecord]
    definitions: list[tuple[TermRecord, Quotation]]
    similar: list[tuple[Listing, list[TermRecord]]]


def sequel(
    snapshot: Snapshot, linked: Iterable[TermRecord], home: Listing | None = None, whole: Iterable[TermRecord] = ()
) -> Sequel:
    """For a page of one of the graph's documents, `home` is that and `whole` the terms of all its pages."""
    concepts = sorted(best_first(term for term in linked if not term.flagged), key=lambda term: not term.key)
    work, own = (snapshot.library.first(home).iri, home.iri) if home else ("", "")
    return Sequel(
        concepts,
        definitions_of(snapshot, concepts, work, most=DEFINITIONS_SHOWN, but=own),
        similar(snapshot, [term for term in whole if not term.flagged] or concepts, own),
    )
