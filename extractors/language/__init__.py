"""A pipeline for mathematical English: tokens, sentences, tags and, on request, lemmas and dependencies."""

from functools import cache
from typing import TYPE_CHECKING

from extractors.language.pipeline import Pipeline

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["Pipeline", "load", "load_spacy"]


def load(model: str | None = None, *, parse: bool = False) -> Pipeline:
    """The shipped pipeline, or the installed spaCy pipeline `model` on our tokens and sentences; loaded once.

    Raises `MathkgError` if `model` is missing, or has no tagger, or has no parser when `parse` asks for one.
    """
    return _load(model, parse)


def load_spacy(model: str | None = None) -> "Language":
    """The whole pipeline as a spaCy `Language`, to call on strings and to add components to."""
    from extractors.language.for_spacy import as_language

    return as_language(load(model, parse=True))


@cache
def _load(model: str | None, parse: bool) -> Pipeline:
    if model is not None:
        from extractors.language.models import installed_model

        return Pipeline(None, installed_model(model, parse=parse), parse)
    if not parse:
        from extractors.language.tagger import Tagger

        return Pipeline(Tagger(), None, parse)
    from extractors.language.models import shipped_parser

    return Pipeline(load().tagger, shipped_parser(), parse)
