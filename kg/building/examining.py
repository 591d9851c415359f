"""The per-document stage. It runs the same in this process, in a local worker and on a cluster."""

import hashlib
import pickle
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec

import extractors
from extractors.language.spotting import sentence_keys, sentences_by_word
from extractors.noun_pairs import noun_pairs
from extractors.protocol import Extractor, Mention
from extractors.sayings import sayings_in
from extractors.tally import Tally, merge, tally
from extractors.text import Analysis, Text
from kg.model.findings import Findings, Mentions

_DECODER = msgspec.msgpack.Decoder(Findings)


def unpack(packed: bytes) -> Findings:
    return _DECODER.decode(zlib.decompress(packed))


@dataclass(frozen=True, slots=True)
class Job:
    extractors: tuple[Extractor, ...]
    spacy_model: str | None

    def fingerprint(self) -> bytes:
        """Changes with anything but a text that its findings depend on: settings, code and models."""
        folders = [Path(extractors.__file__).parent, *_model_folders(self.spacy_model)]
        files = [Path(__file__), *(file for folder in folders for file in folder.rglob("*"))]
        stamps = sorted((str(f), f.stat().st_mtime_ns) for f in files if f.is_file() and f.suffix != ".pyc")
        settings = [(each.name, each.settings) for each in self.extractors]
        return hashlib.sha256(repr((stamps, settings, self.spacy_model)).encode()).digest()


def _model_folders(model: str | None) -> list[Path]:
    """Where a spaCy pipeline is, given as a package or as a path."""
    package = find_spec(model) if model and model.isidentifier() else None
    if package and package.origin:
        return [Path(package.origin).parent]
    return [Path(model)] if model else []


def examine(job: bytes, texts: Sequence[Text | bytes]) -> tuple[list[bytes], list[Tally]]:
    """The packed findings of each text, and one tally for each entry of `Findings.mentions`.

    `job` is a pickled `Job`. A text that was examined before comes as its packed findings.
    """
    fresh = iter(_findings(_unpickled(job), [text for text in texts if isinstance(text, Text)]))
    findings = [next(fresh) if isinstance(text, Text) else unpack(text) for text in texts]
    packed = [
        zlib.compress(msgspec.msgpack.encode(found), 1) if isinstance(text, Text) else text
        for text, found in zip(texts, findings, strict=True)
    ]
    words = sum(found.words for found in findings)
    by_finder = zip(*(found.mentions for found in findings), strict=True)
    return packed, [tally([_rows(mentions) for mentions in own], words) for own in by_finder]


def merge_tallies(parts: Sequence[Sequence[Tally]]) -> list[Tally]:
    return [merge(own) for own in zip(*parts, strict=True)]


@lru_cache(maxsize=1)
def _unpickled(job: bytes) -> Job:
    return pickle.loads(job)


def _findings(job: Job, texts: list[Text]) -> list[Findings]:
    if not texts:
        return []
    from extractors import language
    from extractors.analysis import analyse

    pipeline = language.load(job.spacy_model, parse=any(each.needs_parse for each in job.extractors))
    return [_of(analysis, job.extractors) for analysis in analyse(texts, pipeline)]


def _of(analysis: Analysis, chosen: Sequence[Extractor]) -> Findings:
    tokens = analysis.tokens
    definitions, synonyms, statements, spoken = sayings_in(analysis)
    mentions = [_columns(each.find(analysis)) for each in chosen] + [_columns(noun_pairs(analysis)), _columns(spoken)]
    sentences = [tokens.span(sentence.start, sentence.stop) for sentence in tokens.sentences]
    keys = sentence_keys(tokens)
    return Findings(
        len(tokens.words), sentences, keys, sentences_by_word(keys), definitions, synonyms, statements, mentions
    )


def _columns(mentions: Iterable[Mention]) -> Mentions:
    return Mentions(*zip(*mentions, strict=True))


def _rows(mentions: Mentions) -> list[Any]:
    """Plain tuples in the order of `Mention`'s fields, which are quicker to make."""
    return list(zip(*msgspec.structs.astuple(mentions), strict=True))
