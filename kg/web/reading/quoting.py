"""Definitions and other quotations, each with its source.

The graph has a definition's text on one line. Its lists, links, numbers and pictures come back by finding the
sentences that it was made from.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from extractors.identity.formulas import FORMULA
from kg.model.terms import TermRecord
from kg.querying.citations import Use
from kg.web.addresses import place_address
from kg.web.library import Listing
from kg.web.reading.layout import laid_out
from kg.web.reading.marking import Marker
from kg.web.reading.passages import Sentence, from_graph
from kg.web.snapshot import Snapshot

# A quotation is looked for so many sentences to either side of the one that is cited.
REACH = 40
# What a text on one line has besides its sentences: the markers of lists, and the numbers of equations.
_ADDED = re.compile(r"\([\w.′'*]{1,9}\)\.?|[•–∗·\s]")
_BREAK = re.compile(r"[.?!] |\$\$ |[•–] |\(\w{1,4}\)\.? ")
_STRUCTURED = re.compile(r"\d|\$\$|[•–] |\(\w{1,4}\)")
_BULLET = re.compile(rf"{FORMULA.pattern}|( • )")


class Source(NamedTuple):
    """`citation` reads like "Definition 3.2.1 of …", and `href` leads to the very sentence."""

    citation: str
    href: str
    listing: Listing | None


class Quotation(NamedTuple):
    """One that the curator wrote has no `source`."""

    html: Markup
    source: Source | None


def quotations(
    snapshot: Snapshot, cited: Sequence[tuple[str, Use | None, TermRecord]], *, linking: bool = False
) -> list[Quotation]:
    """Each text with its term marked and, if `linking`, its other terms linked."""
    places = [
        use.sentence if use and (linking or _STRUCTURED.search(FORMULA.sub(_if_display, text))) else None
        for text, use, _ in cited
    ]
    windows = [_window(place, text) if place else [] for place, (text, _, _) in zip(places, cited, strict=True)]
    near = dict.fromkeys(iri for window in windows if window[1:] for iri in window)
    rows: Any = snapshot.ask("sentence-texts", "sentence", near).rows
    texts = {sentence.value: _bare(text.value) for sentence, text in rows}
    runs = [
        _run(text, place, window, texts) if place and window[1:] else window
        for (text, _, _), place, window in zip(cited, places, windows, strict=True)
    ]
    sentences = from_graph(snapshot, [iri for run in runs for iri in run])
    found = []
    for (text, use, term), run in zip(cited, runs, strict=True):
        own = [sentences[iri] for iri in run if iri in sentences]
        html = laid_out(_as_quoted(text, own), Marker(snapshot, term, linking=linking))
        found.append(Quotation(html, use and source(snapshot, use, term.iri)))
    return found


def source(snapshot: Snapshot, use: Use, term: str = "") -> Source:
    listing = snapshot.library.documents.get(use.document)
    if listing:
        work = snapshot.library.works.get(listing.work)
        use = use._replace(title=listing.title, work=work and work.title)
    return Source(use.citation, place_address(snapshot, use.sentence or "", term), listing)


def source_of(snapshot: Snapshot, sentence: Sentence, term: str = "") -> Source:
    block = sentence.blocks[-1].label if sentence.blocks else None
    return source(snapshot, Use(sentence.text, sentence.document, None, None, None, block, sentence.iri), term)


def _if_display(formula: re.Match[str]) -> str:
    return "$$" * formula[0].startswith("$$")


def _bare(text: str) -> str:
    return _ADDED.sub("", text)


def _window(place: str, text: str) -> list[str]:
    """A sentence's IRI ends in its position."""
    stem, _, position = place.rpartition("-")
    reach = min(len(_BREAK.findall(text)), REACH)
    return [f"{stem}-{at}" for at in range(max(int(position) - reach, 0), int(position) + reach + 1)]


def _run(text: str, place: str, window: list[str], texts: Mapping[str, str]) -> list[str]:
    """The most sentences, `place` among them, that the text starts with."""
    bare, best = _bare(text), list[str]()
    for first in range(window.index(place) + 1):
        run, at = [], 0
        for iri in window[first:]:
            if iri not in texts or not bare.startswith(texts[iri], at):
                break
            run.append(iri)
            at += len(texts[iri])
        best = run if place in run and len(run) > len(best) else best
    return best


def _as_quoted(text: str, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences without their blocks, and whatever the text has after them in square brackets."""
    bare = "".join(_bare(sentence.text) for sentence in sentences)
    ends = (len(text), *(found.start() for found in re.finditer(r" \[", text)))
    end = next((end for end in ends if _bare(text[:end]) == bare), None) if sentences else None
    if end is None:
        return list(_listed(text))
    # One item of a list is quoted without the list.
    base = sentences[0].depth if not any(each.marker for each in sentences[1:]) else 0
    own = [each._replace(blocks=(), heading=None, depth=max(each.depth - base, 0)) for each in sentences]
    return [*own, *_listed(text[end:].strip())]


def _listed(text: str) -> Iterator[Sentence]:
    """Without its sentences, only a bullet is sure to start an item."""
    cuts = [found.span() for found in _BULLET.finditer(text) if found[1]]
    for number, ((_, start), (end, _)) in enumerate(zip([(0, 0), *cuts], [*cuts, (len(text), 0)], strict=True)):
        if start < end:
            yield Sentence("", text[start:end], opens=True, depth=bool(number), marker="•" * bool(number))
