"""The definitions to show beside a text."""

from collections.abc import Iterator, Sequence
from itertools import islice

from kg.model.terms import TermRecord
from kg.querying.citations import Use
from kg.web.reading.quoting import Quotation, quotations
from kg.web.snapshot import Snapshot, remembered

# Of a text's concepts, so many are looked at for each definition that is wanted.
TRIED = 4


def definitions_of(
    snapshot: Snapshot, terms: Sequence[TermRecord], work: str = "", *, most: int, but: str = ""
) -> list[tuple[TermRecord, Quotation]]:
    """Of the first terms that have one: that of the work whose first document is `work`, or else the general one.

    Those in the document `but` are left out.
    """

    def chosen() -> Iterator[tuple[TermRecord, Quotation]]:
        for term in islice((term for term in terms if term.iri in snapshot.defined), TRIED * most):
            shown, *others = _definitions(snapshot, term)
            own = (each for each in (shown, *others) if each[1] and work in snapshot.library.wholes([each[1].document]))
            text, use = next((each for each in own if each[0]), shown)
            if text and (not use or use.document != but):
                yield term, _quoted(snapshot, text, use, term)

    return list(islice(chosen(), most))


@remembered(4096)
def _definitions(snapshot: Snapshot, term: TermRecord) -> list[tuple[str | None, Use | None]]:
    """The one that the term shows, and then all, the best first."""
    rows = list(snapshot.ask("definition-places", "term", [term.iri]))
    place = next((Use.from_row(row) for row in rows if row["text"] is None), None)
    return [(term.definition, place), *((row["text"], Use.from_row(row)) for row in rows if row["text"])]


@remembered(1024)
def _quoted(snapshot: Snapshot, text: str, use: Use | None, term: TermRecord) -> Quotation:
    return quotations(snapshot, [(text, use, term)])[0]
