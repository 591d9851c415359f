"""Why a phrase is not a concept: the stage at which it was lost."""

from collections.abc import Callable, Iterable

from extractors import language
from extractors.analysis import analyse
from extractors.identity import term_key
from extractors.language.spotting import spaced
from extractors.protocol import Explaining
from extractors.registry import BUILT_IN, extractor_class
from extractors.text import Text
from kg.model.vocabulary import nlab_url
from kg.sources.indexes import load_indexes
from kg.store.folder import Edition
from kg.store.rejections import saved_rejection


def why_absent(
    phrase: str, edition: Edition, sentences: Callable[[], Iterable[str]], suggestions: Callable[[], str]
) -> str:
    """`sentences` gives the corpus, and `suggestions` a sentence on the labels that are spelt nearly alike."""
    key = term_key(phrase)
    if reason := saved_rejection(edition.index, key):
        return f"It was a candidate, and was lost in scoring: {reason}."
    sentence = _first_use(sentences(), key) if key else None
    if sentence is None:
        return f"It does not occur in the corpus.{suggestions()}"
    name = edition.settings["extractors"][0]
    kind = extractor_class(name) if name in BUILT_IN else None
    if not (isinstance(kind, type) and issubclass(kind, Explaining)):
        return f"It occurs in “{sentence}”, but {name} did not choose it."
    extractor = kind()
    (analysis,) = analyse([Text(sentence)], language.load(edition.settings["spacy_model"]))
    if any(mention.key == key for mention in extractor.find(analysis)):
        return f"It occurs in “{sentence}” and was a candidate, but was lost in scoring or merged into another term."
    return f"It occurs in “{sentence}” and was lost in finding candidates: {extractor.why_no_candidate(analysis, key)}."


def page_named(phrase: str) -> str | None:
    """The URL of the nLab page that has the phrase for its name, by the shipped index."""
    page = load_indexes().namesake(term_key(phrase))
    return nlab_url(page) if page else None


def _first_use(sentences: Iterable[str], key: str) -> str | None:
    wanted = spaced(key)
    return next((" ".join(text.split()) for text in sentences if wanted in spaced(term_key(text))), None)
