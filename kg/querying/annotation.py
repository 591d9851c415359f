"""The terms in a text that is no part of a graph."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from extractors import language
from extractors.analysis import analyse
from extractors.identity import choose_label, term_key
from extractors.tally import forms_by_key, tally
from extractors.termhood import Termhood
from extractors.text import Analysis, Mention, Text
from kg.model.document import locate
from kg.model.terms import TermRecord
from kg.model.vocabulary import Iris
from kg.sources.fields import clean_field
from kg.sources.prose import Body


class Span(NamedTuple):
    """The characters `start:end` of a text."""

    start: int
    end: int


class ExtractedTerm(NamedTuple):
    """`is_key` says whether it is a key term. `spans` are its mentions, those inside longer terms included."""

    label: str
    score: float
    is_key: bool
    spans: tuple[Span, ...]


class Annotation(NamedTuple):
    """The characters `start:end`, which read `text`, mention the graph's concept `term`."""

    start: int
    end: int
    text: str
    term: TermRecord


def extract(text: str) -> list[ExtractedTerm]:
    body, extractor = clean_field(text), Termhood()
    analysis = _analysed(body)
    mentions = extractor.find(analysis)
    counts = tally([mentions], len(analysis.tokens.words))
    terms = extractor.select(counts)
    forms = forms_by_key(counts, [term.key for term in terms])
    spans: dict[str, set[Span]] = {key: set() for key in counts.keys}
    for mention in mentions:
        spans[mention.key].add(_in_source(body, mention))
    return [
        ExtractedTerm(
            choose_label(forms[term.key]),
            term.score,
            term.is_key,
            tuple(sorted(spans[term.key].union(*(spans.get(alias, ()) for alias in term.aliases)))),
        )
        for term in terms
    ]


def annotate(text: str, concepts: Mapping[str, TermRecord]) -> list[Annotation]:
    """`concepts` are by the keys of all their names."""
    body = clean_field(text)
    mentions = outermost(Termhood().find(_analysed(body)), concepts.__contains__)
    spans = ((_in_source(body, mention), concepts[mention.key]) for mention in mentions)
    return [Annotation(start, end, text[start:end], concept) for (start, end), concept in spans]


def by_key(terms: Iterable[TermRecord], iris: Iris) -> dict[str, TermRecord]:
    """Each term under the keys of all its names. Its own key outranks another's abbreviation."""
    terms = list(terms)
    others: dict[str, TermRecord] = {
        term_key(name): term for term in reversed(terms) for name in (term.label, *term.variants)
    }
    return others | {iris.key(term.iri): term for term in terms}


def outermost(mentions: Iterable[Mention], is_wanted: Callable[[str], bool]) -> list[Mention]:
    """The mentions of the wanted keys that lie in no longer one, in order."""
    kept: list[Mention] = []
    for mention in sorted((each for each in mentions if is_wanted(each.key)), key=lambda each: (each.start, -each.end)):
        if not kept or mention.end > kept[-1].end or (mention[2:4] == kept[-1][2:4] and mention.key != kept[-1].key):
            kept.append(mention)
    return kept


def _analysed(body: Body) -> Analysis:
    return analyse([Text(body.text, body.marks)], language.load())[0]


def _in_source(body: Body, mention: Mention) -> Span:
    return Span(locate(body.origins, mention.start)[1], locate(body.origins, mention.end - 1)[1] + 1)
