"""What is done to each document. It runs the same in this process, in a local worker and on a cluster."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import msgspec

from extractors.grammar.passage import Passage
from extractors.language.spotting import sentence_keys, sentences_by_word
from extractors.noun_pairs import noun_pairs
from extractors.protocol import Extractor
from extractors.sayings import sayings_in
from extractors.tally import Mentions
from extractors.text import Analysis
from kg.building.cache import compressed, decompressed
from kg.building.stamps import digest_of, files_stamp
from kg.model.findings import Divided, Findings
from kg.sources.packing import Packed

Found = TypeVar("Found", bound=Divided)


def unpack(packed: bytes, kind: type[Found]) -> Found:
    return msgspec.msgpack.decode(decompressed(packed), type=kind)


@dataclass(frozen=True, slots=True)
class Job:
    extractors: tuple[Extractor, ...]
    spacy_model: str | None

    def stamp(self) -> str:
        """Changes with the settings that a text's findings depend on."""
        settings = [(each.name, each.settings) for each in self.extractors]
        return digest_of(settings, self.spacy_model, files_stamp(_model_folders(self.spacy_model)))


def _model_folders(model: str | None) -> list[Path]:
    """Where a spaCy pipeline is, given as a package or as a path."""
    package = find_spec(model) if model and model.isidentifier() else None
    if package and package.origin:
        return [Path(package.origin).parent]
    return [Path(model)] if model else []


def examine(pickled_job: bytes, documents: Sequence[Packed]) -> list[bytes]:
    """The packed findings of each."""
    from extractors import language
    from extractors.analysis import analyse_passages

    job = _unpickled(pickled_job)
    pipeline = language.load(job.spacy_model, parse=any(each.needs_parse for each in job.extractors))
    analyses = analyse_passages([document.unpack().text() for document in documents], pipeline)
    return [compressed(msgspec.msgpack.encode(_findings(*each, job))) for each in analyses]


@lru_cache(maxsize=1)
def _unpickled(job: bytes) -> Job:
    return pickle.loads(job)


def _findings(analysis: Analysis, passage: Passage, job: Job) -> Findings:
    tokens = analysis.tokens
    definitions, synonyms, statements, spoken = sayings_in(analysis, passage)
    mentions = list(map(Mentions.of, [*(each.find(analysis) for each in job.extractors), noun_pairs(analysis), spoken]))
    sentences = [tokens.span(sentence.start, sentence.stop) for sentence in tokens.sentences]
    keys = sentence_keys(tokens)
    return Findings(
        sentences, len(tokens.words), mentions, keys, sentences_by_word(keys), definitions, synonyms, statements
    )
