"""What is known of a concept: claims, examples and counterexamples, each with its source."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from kg.model.terms import TermRecord
from kg.querying.facts import Fact, Named, facts_from, news
from kg.querying.glossary import GlossaryEntry
from kg.web.addresses import term_address
from kg.web.reading.quoting import Quotation, quotations
from kg.web.snapshot import Snapshot
from kg.web.typesetting.prose import Wrap, typeset

_DENIALS = ("mk:notBroader", "mk:notInstanceOf")


class Claim(NamedTuple):
    """One without a `quotation` has only the fact's reason."""

    fact: Fact
    wording: Markup
    quotation: Quotation | None


class Claims(NamedTuple):
    """`by_name` are the examples that need no source, as the category of sets does not to be a category."""

    shown: list[Claim]
    by_name: list[Named]
    total: int


def knowledge(snapshot: Snapshot, entry: GlossaryEntry, most: int) -> dict[str, Claims]:
    """By heading."""
    term = entry.term
    against = [fact for fact in entry.facts if fact.relation in _DENIALS and fact.object.iri == term.iri]
    facts = news(fact for fact in entry.facts if fact not in against and not _is_genus(fact, term))
    examples = _examples(snapshot, term)
    groups = {
        "What is known": (facts[:most], len(facts)),
        "Examples": (_instances(snapshot, dict(list(examples.items())[:most])), len(examples)),
        "Counterexamples": (against[:most], len(against)),
    }
    return {heading: _claims(snapshot, term, own, total) for heading, (own, total) in groups.items() if own}


def _is_genus(fact: Fact, term: TermRecord) -> bool:
    """Whether it only repeats the start of the definition, which stands just above it."""
    is_defining = all(use.text in (term.definition or "") for use in fact.sources)
    return fact.relation == "skos:broader" and bool(fact.sources) and is_defining


def _claims(snapshot: Snapshot, term: TermRecord, facts: list[Fact], total: int) -> Claims:
    plain = [fact for fact in facts if fact.is_by_name and fact.subject.iri != term.iri]
    cited = {
        fact: (fact.sources[0].text, fact.sources[0], snapshot.terms.get(fact.subject.iri, term))
        for fact in facts
        if fact.sources
    }
    quoted = dict(zip(cited, quotations(snapshot, list(cited.values())), strict=True))
    shown = [Claim(fact, _wording(snapshot, fact, term), quoted.get(fact)) for fact in facts if fact not in plain]
    return Claims(shown, [fact.subject for fact in plain], total)


def _examples(snapshot: Snapshot, term: TermRecord) -> dict[str, str]:
    """The kind of each instance of the concept or of its kinds, the nearest first."""
    hierarchy, kinds, found = snapshot.hierarchy, [term.iri], dict[str, str]()
    seen = set(kinds)
    for kind in kinds:
        for example in hierarchy.instances.get(kind, ()):
            found.setdefault(example.iri, kind)
        kinds += [each.iri for each in hierarchy.narrower.get(kind, ()) if each.iri not in seen]
        seen.update(each.iri for each in hierarchy.narrower.get(kind, ()))
    return found


def _instances(snapshot: Snapshot, kinds: dict[str, str]) -> list[Fact]:
    # One at a time: given several, Oxigraph goes through every claim of the graph.
    facts = (fact for each in kinds for fact in facts_from(snapshot.ask("internal/term-claims", "term", [each])))
    stated = {
        (fact.subject.iri, fact.object.iri): fact
        for fact in facts
        if fact.relation == "mk:instanceOf" and not fact.given
    }
    return [stated[pair] for pair in kinds.items() if pair in stated]


def _wording(snapshot: Snapshot, fact: Fact, term: TermRecord) -> Markup:
    wording = fact.wording
    return typeset(wording, _links(snapshot, wording, fact, term))


def _links(snapshot: Snapshot, wording: str, fact: Fact, term: TermRecord) -> Iterator[Wrap]:
    places: Sequence[int] = wording.find(fact.subject.label), wording.rfind(fact.object.label)
    for (iri, label), start in zip((fact.subject, fact.object), places, strict=True):
        if iri != term.iri and start >= 0:
            end = start + len(label) + wording.startswith("s", start + len(label))
            yield Wrap(start, end, f'<a href="{escape(term_address(snapshot, iri))}">', "</a>")
