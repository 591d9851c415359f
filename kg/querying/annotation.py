"""The terms in a text that is no part of a graph."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pyoxigraph import NamedNode

from extractors import language
from extractors.analysis import analyse
from extractors.identity import choose_label
from extractors.identity.formulas import FORMULA
from extractors.protocol import Extractor, Term
from extractors.registry import DEFAULT, extractor_class
from extractors.sayings import OWNED, PREDICATE, sayings_in
from extractors.tally import Tally, forms_by_key, tally
from extractors.termhood.background import WORD_COLUMNS, load_background
from extractors.termhood.idioms import IDIOM_WORDS
from extractors.text import Analysis, Mention, Text
from kg.model.document import locate
from kg.model.terms import TermRecord
from kg.querying.meanings import Company, Names, by_noun
from kg.querying.pasted import read_pasted
from kg.querying.reader import Reader
from kg.querying.spotting import spot
from kg.sources.prose import Body
from kg.store.embedded import EmbeddedStore
from kg.store.sparql import shipped

# The others need a download or an index, or may send the text to a server.
_SELF_CONTAINED = (DEFAULT, "textrank", "parmenides")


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
    """The characters `start:end`, which read `text`, name one of the graph's concepts `senses`.

    `term` is the one that is meant, or None if that is in doubt.
    """

    start: int
    end: int
    text: str
    term: TermRecord | None
    senses: tuple[TermRecord, ...]


class Reading(NamedTuple):
    """A text's prose. Within that: its sentences, the graph's concepts, and the terms that the graph lacks."""

    body: Body
    sentences: list[Span]
    known: list[Annotation]
    new: list[Mention]


def extract(text: str) -> list[ExtractedTerm]:
    body, extractor = read_pasted(text), extractor_class(DEFAULT)()
    analysis = _analysed(body, extractor)
    mentions = list(extractor.find(analysis))
    counts, terms = _selected(extractor, mentions, analysis)
    forms = forms_by_key(counts, [term.key for term in terms])
    spans: dict[str, set[Span]] = {key: set() for key in counts.keys}
    for mention in mentions:
        spans[mention.key].add(_in_source(body, mention.start, mention.end))
    return [
        ExtractedTerm(
            choose_label(forms[term.key]),
            term.score,
            term.is_key,
            tuple(sorted(spans[term.key].union(*(spans.get(alias, ()) for alias in term.aliases)))),
        )
        for term in terms
    ]


def annotate(text: str, graph: Reader) -> list[Annotation]:
    reading = read_against(text, graph, Names.of(graph.terms("all"), graph.iris))
    spans = ((_in_source(reading.body, found.start, found.end), found) for found in reading.known)
    return [found._replace(start=start, end=end, text=text[start:end]) for (start, end), found in spans]


def read_against(text: str, graph: Reader, names: Names) -> Reading:
    """`names` are those of the graph's concepts and flagged terms."""
    settings = graph.embedded.edition.settings if isinstance(graph.store, EmbeddedStore) else {}
    first = settings.get("extractors", [DEFAULT])[0]
    body, extractor = read_pasted(text), extractor_class(first if first in _SELF_CONTAINED else DEFAULT)()
    analysis = _analysed(body, extractor, settings.get("spacy_model"))
    sentences = [Span(*analysis.tokens.span(each.start, each.stop)) for each in analysis.tokens.sentences]
    found = list(extractor.find(analysis))
    spoken = [each for each in sayings_in(analysis).spoken if each.cues != OWNED and each.end > each.start + 1]
    curated = (
        [Mention(key, key, start, end) for start, end, key in spot(body.text, names.curated)] if names.curated else []
    )
    mentions = [*found, *(each for each in spoken if each.cues != PREDICATE), *curated]
    named = [each for each in mentions if each.key in names.senses]
    alone = [each for each in spoken if each.cues == PREDICATE and each.key in names.adjectives]
    chosen = _in_mathematics(_outermost([*alone, *named]), body.text, sentences, names)
    new = {term.key for term in _selected(extractor, found, analysis)[1] if _is_new(term, names, analysis)}
    lacking = [each for each in _outermost([*chosen, *(each for each in found if each.key in new)]) if each.key in new]
    # Within a name that the graph lacks, a modifier says nothing by itself: "reflexive completion".
    kept = [each for each in chosen if not any(own.start <= each.start and each.end < own.end for own in lacking)]
    keys = {each.key for each in mentions}
    return Reading(body, sentences, list(_annotations(kept, alone, keys, body.text, names, graph)), lacking)


def _annotations(
    mentions: Sequence[Mention], alone: Sequence[Mention], keys: set[str], text: str, names: Names, graph: Reader
) -> Iterator[Annotation]:
    """One text nearly always keeps to one sense of a name."""

    def candidates(mention: Mention) -> tuple[TermRecord, ...]:
        own = [term for term in names.senses.get(mention.key, ()) if not term.flagged]
        nouns = names.adjectives[mention.key] if mention in alone else []
        return tuple(by_noun(nouns, keys) or own or nouns)

    options = [(mention, senses) for mention in mentions if (senses := candidates(mention))]
    meant: dict[tuple[TermRecord, ...], TermRecord | None] = {senses: senses[0] for _, senses in options}
    if doubtful := [senses for senses in meant if len(senses) > 1]:
        company = Company((senses[0] for senses in meant if len(senses) == 1), keys, partial(_documents_of, graph))
        meant |= {senses: company.meant(senses) for senses in doubtful}
    for mention, senses in options:
        lacks_noun = mention.key not in names.senses and not by_noun(senses, keys)
        term = None if lacks_noun else meant[senses]
        yield Annotation(mention.start, mention.end, text[mention.start : mention.end], term, senses)


def _documents_of(graph: Reader, terms: Sequence[str]) -> dict[str, set[str]]:
    documents = defaultdict(set)
    for row in graph.query(shipped("internal/term-documents"), term=[*map(NamedNode, terms)]) if terms else ():
        documents[row["term"]].add(row["document"])
    return documents


def _outermost(mentions: Iterable[Mention]) -> list[Mention]:
    """Those that lie in no longer one, in order. In "left and right adjoints", "left" stands for the first."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda each: (each.start, -each.end)):
        if not kept or mention.end > kept[-1].end:
            kept.append(mention)
        elif mention.end == kept[-1].end and _is_conjunct(kept[-1], mention):
            first = kept[-1].form.removesuffix(mention.form.partition(" ")[2]).strip()
            kept[-1:] = [kept[-1]._replace(end=kept[-1].start + len(first)), mention]
    return kept


def _is_conjunct(whole: Mention, last: Mention) -> bool:
    """Whether one mention's span takes in another name, with which it shares its noun."""
    return whole.start < last.start and " " in last.form and last.key not in whole.key


def _in_mathematics(mentions: Sequence[Mention], text: str, sentences: list[Span], names: Names) -> list[Mention]:
    """A word of everyday English names a concept only in a sentence with a formula or a technical term.

    In a build one stray use among many does no harm. Here it would be a false link.
    """
    starts, everyday = [start for start, _ in sentences], _are_everyday([each.key for each in mentions])
    places = [bisect_right(starts, each.start) - 1 for each in mentions]
    technical = {
        place
        for place, each, is_everyday in zip(places, mentions, everyday, strict=True)
        if not is_everyday and not all(term.flagged for term in names.senses.get(each.key, ()))
    }
    technical.update(bisect_right(starts, formula.start()) - 1 for formula in FORMULA.finditer(text))
    return [each for place, each in zip(places, mentions, strict=True) if place in technical]


def _are_everyday(keys: list[str]) -> list[bool]:
    background = load_background()
    substance = background.words(keys)[:, WORD_COLUMNS.index("substance")]
    columns = zip(keys, background.are_english(keys), substance, strict=True)
    return [is_english and (key in IDIOM_WORDS or share < 1) for key, is_english, share in columns]


def _is_new(term: Term, names: Names, analysis: Analysis) -> bool:
    """One text is little evidence, so a lone word must be defined in it."""
    is_defined = any(definition.key == term.key for definition in analysis.definitions)
    return term.key not in names.senses and not term.generic and (" " in term.key or is_defined)


def _selected(extractor: Extractor, mentions: list[Mention], analysis: Analysis) -> tuple[Tally, Sequence[Term]]:
    counts = tally([mentions], len(analysis.tokens.words))
    return counts, extractor.select(counts)


def _analysed(body: Body, extractor: Extractor, spacy_model: str | None = None) -> Analysis:
    return analyse([Text(body.text, body.marks)], language.load(spacy_model, parse=extractor.needs_parse))[0]


def _in_source(body: Body, start: int, end: int) -> Span:
    return Span(locate(body.origins, start)[1], locate(body.origins, end - 1)[1] + 1)
