"""Which sentences and documents mention each term. These are the most numerous triples."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from kg.building.corpus import Corpus
from kg.building.document_triples import sentence_prefix
from kg.building.ntriples import name
from kg.building.pieces import Order
from kg.building.stamps import digest_of
from kg.knowledge.census import Census
from kg.model.vocabulary import Iris


def mention_orders(census: Census, corpus: Corpus, iris: Iris) -> Iterator[Order]:
    """A piece for each batch. Terms are in the order of their IRIs, since their rows move with their scores."""
    nodes = {row: f"<{iris.term(each.id)}>" for row, each in enumerate(census.concepts) if each.frequency}
    rows = np.array(sorted(nodes, key=nodes.__getitem__), np.intp)
    terms = np.array([nodes[row] for row in rows.tolist()], object)
    judged = np.flatnonzero(rows < census.judged)  # Sentences mention only the first extractor's terms.
    by_sentence = census.incidence.sentences.astype(bool)[rows[judged]].T.tocsr()
    by_document = census.incidence.documents.astype(bool)[rows].T.tocsr()
    firsts = np.searchsorted(census.document_of, np.arange(census.documents + 1))
    for batch in corpus.batches:
        first, stop = batch.numbers.start, batch.numbers.stop
        (in_sentences, mentioned), (in_documents, held) = (
            _part(by_sentence, *firsts[[first, stop]]),
            _part(by_document, first, stop),
        )
        used = np.unique(held)
        ids = [source.id for source in corpus.sources[first:stop]]
        sentences = in_sentences, np.searchsorted(used, judged[mentioned])
        documents = in_documents, np.searchsorted(used, held)
        numbers = [
            each.astype(np.intc).tobytes() for each in (firsts[first:stop] - firsts[first], *sentences, *documents)
        ]
        arguments = iris, ids, terms[used].tolist(), numbers
        prepare: Callable = partial(partial, _mention_triples, *arguments)
        yield Order(f"mentions {ids[0]}", digest_of(*arguments), len(mentioned) + len(held), prepare)


def _part(matrix: csr_array, first: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
    """The row, counted from `first`, and the column of each entry in some rows."""
    bounds = matrix.indptr[first : stop + 1]
    return np.repeat(np.arange(stop - first), np.diff(bounds)), matrix.indices[bounds[0] : bounds[-1]]


def _mention_triples(iris: Iris, ids: Sequence[str], terms: Sequence[str], numbers: Sequence[bytes]) -> bytes:
    firsts, sentences, mentioned, documents, held = (np.frombuffer(each, np.intc) for each in numbers)
    mentions, occurs_in = name("mk:mentions"), name("mk:occursIn")
    prefixes, nodes = [sentence_prefix(iris, each) for each in ids], [f"<{iris.document(each)}>" for each in ids]
    owners = np.searchsorted(firsts, sentences, "right") - 1
    columns = zip(owners.tolist(), (sentences - firsts[owners]).tolist(), mentioned.tolist(), strict=True)
    lines = [f"<{prefixes[own]}{position}> {mentions} {terms[term]} .\n" for own, position, term in columns]
    pairs = zip(held.tolist(), documents.tolist(), strict=True)
    lines += [f"{terms[term]} {occurs_in} {nodes[own]} .\n" for term, own in pairs]
    return "".join(lines).encode()
