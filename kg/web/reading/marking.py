"""Which words of a sentence are marked or linked."""

from collections.abc import Collection, Iterable, Iterator
from html import escape

from markupsafe import Markup

from extractors.identity import term_key
from kg.model.terms import TermRecord
from kg.querying.spotting import Span, Words, apart
from kg.web.addresses import anchor, place_address, term_address
from kg.web.reading.passages import Sentence
from kg.web.snapshot import Snapshot
from kg.web.typesetting.prose import Wrap, typeset


class Marker:
    """Sets sentences with the `focus` marked and, if `linking`, their other terms linked. It remembers those.

    A reference to one of the nodes `here` stays within the page.
    """

    def __init__(
        self, snapshot: Snapshot, focus: TermRecord | None = None, *, linking: bool = False, here: Collection[str] = ()
    ) -> None:
        self._snapshot, self._focus, self._linking, self._here = snapshot, focus, linking, here
        self.linked: dict[str, TermRecord] = {}

    def __call__(self, sentence: Sentence, wraps: Iterable[Wrap] = ()) -> Markup:
        """A sentence that does not say which terms it mentions is taken to mention the focus."""
        references = [Wrap(start, end, self._reference(target), "</a>") for start, end, target in sentence.references]
        focus = self._focus if self._focus and (not sentence.document or self._focus.iri in sentence.terms) else None
        terms = self._snapshot.known(sentence.terms) if self._linking else []
        words = Words(sentence.text if focus or terms else "")
        marks = [Wrap(start, end) for start, end, _ in self._places(words, focus)] if focus else []
        links = [*self._links(words, terms), *wraps]
        # One link cannot lie within another.
        links = [link for link in links if not any(r.start < link.end and link.start < r.end for r in references)]
        return typeset(sentence.text, [*references, *links, *marks], sentence.equations, sentence.pictures)

    def link(self, start: int, end: int, term: TermRecord) -> Wrap:
        """A term's later links are quiet, or a page of a book would be all links."""
        tier = "again" if term.iri in self.linked else "flagged" if term.flagged else "key" if term.key else "plain"
        self.linked[term.iri] = term
        title = f' title="{escape(term.name)}"' * bool(term.qualifier)
        opening = f'<a class="term {tier}"{title} href="{escape(term_address(self._snapshot, term.iri))}">'
        return Wrap(start, end, opening, "</a>")

    def _reference(self, target: str) -> str:
        href = f"#{anchor(target)}" if target in self._here else place_address(self._snapshot, target)
        return f'<a class="reference" href="{escape(href)}">'

    def _places(self, words: Words, term: TermRecord) -> list[Span]:
        """By its names, or else by an adjective that stands for it, or else by its words where they stand apart."""
        keys = self._snapshot.keys(term)
        return (
            words.spot(keys)
            or words.spot(set(map(term_key, term.adjectives)))
            or max((words.scattered(key) for key in sorted(keys)), key=lambda spans: sum(z - a for a, z, _ in spans))
        )

    def _links(self, words: Words, terms: list[TermRecord]) -> Iterator[Wrap]:
        by_key = {key: term for term in terms for key in self._snapshot.keys(term)}
        found = list(words.occurrences(by_key)) if terms else []
        spans, seen = apart(found), {by_key[span.key].iri for span in found}
        for term in (term for term in terms if term.iri not in seen):
            free = (
                own for own in self._places(words, term) if all(z <= own.start or own.end <= a for a, z, _ in spans)
            )
            if span := next(free, None):
                spans.append(span._replace(key=term.iri))
                by_key[term.iri] = term
        for start, end, key in sorted(spans):
            if by_key[key] != self._focus or self._here:
                yield self.link(start, end, by_key[key])
