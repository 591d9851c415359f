"""Why a phrase is not a concept: the stage at which it was lost."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from extractors.identity import term_key
from extractors.registry import DEFAULT
from extractors.spotting import spaced

if TYPE_CHECKING:
    from extractors.protocol import Extractor
    from extractors.tally import Tally
    from kg.graph import Graph

REJECTIONS = "rejected.tsv"


def save_rejections(extractor: "Extractor", tally: "Tally", index: Path) -> None:
    """Keep the reasons of an extractor that gives them. They are too many, and of too little use, to be triples."""
    rejections = getattr(extractor, "rejections", lambda tally: ())(tally)
    with (index / REJECTIONS).open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(f"\n{key}\t{reason}" for key, reason in rejections)


def why_absent(graph: "Graph", phrase: str) -> str:
    key, edition = term_key(phrase), graph.embedded.edition
    with suppress(FileNotFoundError):
        if rest := (edition.index / REJECTIONS).read_bytes().partition(f"\n{key}\t".encode())[2]:
            return f"It was a candidate, and was lost in scoring: {rest[:1000].splitlines()[0].decode()}."
    sentence = _first_use(graph, key) if key else None
    if sentence is None:
        return f"It does not occur in the corpus.{graph.suggestions(phrase)}"
    if (extractor := edition.settings["extractors"][0]) != DEFAULT:
        return f"It occurs in “{sentence}”, but {extractor} did not choose it."
    return f"It occurs in “{sentence}” and {_lost_in(sentence, key, edition.settings['spacy_model'])}."


def _first_use(graph: "Graph", key: str) -> str | None:
    wanted, texts = spaced(key), (row["text"] for row in graph.ask("internal/sentence-texts"))
    return next((" ".join(text.split()) for text in texts if wanted in spaced(term_key(text))), None)


def _lost_in(sentence: str, key: str, model: str | None) -> str:
    from extractors import language
    from extractors.analysis import analyse
    from extractors.termhood import Termhood
    from extractors.text import Text

    (analysis,) = analyse([Text(sentence)], language.load(model))
    if any(mention.key == key for mention in Termhood().find(analysis)):
        return "was a candidate, but was lost in scoring or merged into another term"
    return f"was lost in finding candidates: {Termhood().why_no_candidate(analysis, key)}"
