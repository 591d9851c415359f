"""Which sentences and documents mention each term. These are the most numerous triples."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from kg.building.document_triples import sentence_prefix
from kg.building.ntriples import name
from kg.knowledge.census import Census
from kg.knowledge.network.incidence import row_numbers
from kg.model.said import Source
from kg.model.vocabulary import Iris

_SENTENCES_AT_ONCE = 20_000


def mention_triples(nodes: Mapping[int, str], census: Census, sources: Sequence[Source], iris: Iris) -> Iterator[str]:
    """Sentences mention only the first extractor's terms."""
    mentions, occurs_in = name("mk:mentions"), name("mk:occursIn")
    prefixes = [sentence_prefix(iris, source.id) for source in sources]
    firsts = np.searchsorted(census.document_of, np.arange(census.documents))
    by_sentence = census.incidence.sentences[: census.judged].T.tocsr()
    for start in range(0, by_sentence.shape[0], _SENTENCES_AT_ONCE):
        part = by_sentence[start : start + _SENTENCES_AT_ONCE]
        sentences = row_numbers(part) + start
        documents = census.document_of[sentences]
        columns = zip(documents.tolist(), (sentences - firsts[documents]).tolist(), part.indices.tolist(), strict=True)
        yield "".join([f"<{prefixes[own]}{position}> {mentions} {nodes[row]} .\n" for own, position, row in columns])
    by_document = census.incidence.documents.T.tocsr()
    for source, first, stop in zip(sources, by_document.indptr, by_document.indptr[1:], strict=False):
        ending = f" {occurs_in} <{iris.document(source.id)}> .\n"
        yield "".join([nodes[row] + ending for row in by_document.indices[first:stop].tolist()])
