"""Why a phrase is not a concept: where it stands in the corpus, what became of it, and what to do."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pyoxigraph import NamedNode

from extractors import language
from extractors.analysis import analyse
from extractors.identity import term_key
from extractors.protocol import Explaining
from extractors.registry import BUILT_IN, extractor_class
from extractors.text import Text
from kg.model.display import counted, cut
from kg.model.terms import TermRecord, from_facts
from kg.model.vocabulary import nlab_url
from kg.querying.lookup import look_up
from kg.querying.people import authors_in, named
from kg.querying.reader import Reader
from kg.querying.searching import Concordance, Hits, is_notation
from kg.querying.spotting import Span
from kg.sources.indexes import load_indexes
from kg.store.rejections import saved_rejection

# The extractor reads so many of a phrase's sentences again, to say what it made of them.
SENTENCES_REREAD = 9
QUOTED = 160


class Place(NamedTuple):
    """A sentence, and where the phrase stands in its text."""

    sentence: str
    text: str
    spans: list[Span]


class Absence(NamedTuple):
    """Three sentences for a reader, any of which may be empty: `where` it occurs, the `cause`, and `advice`.

    `places` are the sentences that `where` counts first, and `score` is the extractor's own note, if it left one.
    """

    where: str
    cause: str = ""
    advice: str = ""
    places: Sequence[Place] = ()
    score: str = ""

    @property
    def message(self) -> str:
        shortest = min((" ".join(place.text.split()) for place in self.places), key=_oddness, default="")
        example = shortest and f"For example: “{cut(shortest, QUOTED)}”"
        return " ".join(filter(None, (self.where, example, self.cause, self.advice)))


class Corpus:
    """A graph's sentences and keywords. They are read when first needed, and serve for any number of phrases."""

    def __init__(self, graph: Reader) -> None:
        self.graph = graph

    @cached_property
    def sentences(self) -> tuple[list[str], Concordance]:
        """Their IRIs, and their texts."""
        return self._read("internal/sentence-texts")

    @cached_property
    def keywords(self) -> tuple[list[str], Concordance]:
        """The IRIs of their documents, and their texts."""
        return self._read("internal/keywords")

    def _read(self, query: str) -> tuple[list[str], Concordance]:
        rows: Any = self.graph.ask(query).rows
        return [node.value for node, _ in rows], Concordance(text.value for _, text in rows)


def absence(graph: Reader, phrase: str, corpus: Corpus | None = None) -> Absence:
    phrase, edition = " ".join(phrase.split()), graph.embedded.edition
    if term := _extracted(graph, phrase):
        if term.flagged:
            return Absence("", f"It is flagged: {term.flag}.", f"To keep it, {curating(term.label, 'accept')}")
        return Absence(f"It is in the graph, as the concept “{term.name}”.")
    corpus = corpus or Corpus(graph)
    iris, sentences = corpus.sentences

    def places(hits: Hits) -> list[Place]:
        return sorted(Place(iris[at], sentences.texts[at], spans) for at, spans in hits.items())

    symbolic = sentences.in_formulas(phrase)
    if found := places(worded := sentences.in_words(phrase)):
        exact = [place for place in found if phrase.casefold() in map(str.casefold, _forms(place))]
        where = f"It is in {counted(len(exact or found), 'sentence')}{_in_other_forms(phrase, found, len(exact))}."
        if others := len(symbolic.keys() - worded.keys()):
            where += f" Formulas have it in {counted(others, 'other sentence')}."
        score = saved_rejection(edition.index, term_key(phrase))
        cause = _cause(phrase, exact or found, edition.settings["extractors"][0], edition.settings["spacy_model"])
        return Absence(where, cause, f"To add it, {curating(phrase, 'accept')}", exact or found, score)
    if found := places(symbolic):
        where = f"It is in {counted(len(found), 'sentence')}, within formulas."
        return Absence(where, "Concepts are names in words, and notation is none.", "Look up what it is called.", found)
    return _nowhere(corpus, phrase)


def curating(term: str, decision: str, value: str = "") -> str:
    """The end of a sentence that says how to make one decision."""
    row = io.StringIO()
    csv.writer(row, lineterminator="").writerow([term, decision, value])
    return (
        f"put the line “{row.getvalue()}” under the heading “term,decision,value” in the file curation.csv in the "
        "graph's folder, and build again."
    )


def page_named(phrase: str) -> str | None:
    """The URL of the nLab page that has the phrase for its name, by the shipped index."""
    page = None if is_notation(phrase) else load_indexes().namesake(term_key(phrase))
    return nlab_url(page) if page else None


def _extracted(graph: Reader, phrase: str) -> TermRecord | None:
    nodes = (NamedNode(row["concept"]) for row in look_up(phrase, graph.iris, graph.ask) if row["score"] is not None)
    return next((from_facts(graph.ask("internal/term-facts", term=node))[0] for node in nodes), None)


def _oddness(sentence: str) -> int:
    return abs(len(sentence) - QUOTED // 2) + 10 * sentence.count("\\")


def _forms(place: Place) -> list[str]:
    return [" ".join(place.text[start:end].split()) for start, end, _ in place.spans]


def _in_other_forms(phrase: str, found: list[Place], exact: int) -> str:
    others = Counter(form for place in found for form in _forms(place) if form.casefold() != phrase.casefold())
    if exact == len(found):
        return ""
    forms = " or ".join(f"“{form}”" for form, _ in others.most_common(2))
    return f", and in {len(found) - exact:,} more as {forms}" if exact else f", as {forms}"


def _cause(phrase: str, found: list[Place], name: str, spacy_model: str | None) -> str:
    kind = extractor_class(name) if name in BUILT_IN else None
    if not (isinstance(kind, type) and issubclass(kind, Explaining)):
        return f"The extractor {name} did not choose it."
    extractor, key = kind(), term_key(phrase)
    sample = found[:: -(-len(found) // SENTENCES_REREAD)]
    causes = Counter(
        "" if any(each.key == key for each in extractor.find(analysis)) else extractor.why_no_candidate(analysis, key)
        for analysis in analyse([Text(place.text) for place in sample], language.load(spacy_model))
    )
    cause, times = causes.most_common(1)[0]
    if cause:
        return f"It was not taken for a name{'' if times == len(sample) else ' in most of them'}: {cause}."
    if len(found) == 1:
        return "One use was too little to tell that it names a concept."
    return "It reads as a phrase of ordinary prose, or a part of longer names, more than as the name of a concept."


def _nowhere(corpus: Corpus, phrase: str) -> Absence:
    besides = list(_besides(corpus, phrase))
    where = f"It does not occur in the {'text of the ' * bool(besides)}corpus."
    close = corpus.graph.suggestions(phrase).strip()
    return Absence(where, " ".join(besides), close or "Try another name for it, or build with a text that uses it.")


def _besides(corpus: Corpus, phrase: str) -> Iterator[str]:
    documents, keywords = corpus.keywords
    if papers := {
        documents[at] for at in keywords.in_words(phrase) if term_key(keywords.texts[at]) == term_key(phrase)
    }:
        yield f"It is a keyword of {counted(len(papers), 'document')}."
    if people := named(phrase, authors_in(corpus.graph.ask)):
        yield f"It names an author: {', '.join(person.name for person in people[:3])}."
    if len(phrase) > 2 and (words := corpus.sentences[1].longer_words(phrase)):
        yield f"Its letters stand only within longer words, such as “{words[0]}”."
