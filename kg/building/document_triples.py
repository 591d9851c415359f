"""The triples of a document and its sentences."""

import pickle
import re
from collections.abc import Callable, Iterator
from functools import partial

from extractors.identity import term_key
from kg.building.corpus import Batch, Corpus
from kg.building.examining import unpack
from kg.building.ntriples import describe, integer, name, text
from kg.building.pieces import Order
from kg.building.stamps import digest_of
from kg.building.structure_triples import digest, structure_triples
from kg.model.document import Document, locate
from kg.model.findings import Divided
from kg.model.vocabulary import Iris

_CHARACTERS_A_TRIPLE = 9
_BLANK_LINE = re.compile(r"\n\s*\n")


def sentence_prefix(iris: Iris, document: str) -> str:
    """A sentence's IRI is this and its position."""
    return f"{iris.base}sentence/{digest(document)}-"


def document_orders(corpus: Corpus, iris: Iris) -> Iterator[Order]:
    """A piece for each batch."""

    def prepare(batch: Batch) -> Callable[[], bytes]:
        return partial(_batch_triples, batch.documents(), batch.findings(), iris)

    for batch in corpus.batches:
        title, key = f"documents {corpus.sources[batch.numbers.start].id}", digest_of(batch.digest, iris.base)
        yield Order(title, key, batch.size // _CHARACTERS_A_TRIPLE + 5 * len(batch.numbers), partial(prepare, batch))


def _batch_triples(documents: bytes, findings: bytes, iris: Iris) -> bytes:
    pairs = zip(pickle.loads(documents), pickle.loads(findings), strict=True)
    return "".join([_document_triples(own.unpack(), unpack(found, Divided), iris) for own, found in pairs]).encode()


def _document_triples(document: Document, findings: Divided, iris: Iris) -> str:
    node, prefix = f"<{iris.document(document.id)}>", sentence_prefix(iris, document.id)
    content, lines = document.text().content, [_metadata(document, node), _subjects(document, iris)]
    paragraph, previous = 1, None
    for position, (start, end) in enumerate(findings.sentences):
        sentence = f"<{prefix}{position}>"
        facts = [("rdf:type", name("mk:Sentence")), ("mk:inDocument", node), ("mk:position", integer(position))]
        facts.append(("nif:anchorOf", text(content[start:end])))
        if start >= document.body_start:
            facts += _place(document, start - document.body_start, end - document.body_start)
            if previous is not None and _BLANK_LINE.search(content, previous, start):
                paragraph += 1
                facts.append(("mk:opensParagraph", integer(paragraph)))
            previous = end
        lines.append(describe(sentence, *facts))
    return "".join([*lines, structure_triples(document, findings.sentences, iris, prefix)])


def _metadata(document: Document, node: str) -> str:
    strings = [
        ("dcterms:identifier", document.id),
        ("dcterms:title", document.title),
        ("dcterms:date", document.date),
        ("dcterms:abstract", document.abstract),
        ("mk:byline", "; ".join(document.authors)),
        ("mk:work", document.part_of),
        *(("dcterms:alternative", alias) for alias in document.aliases),
        *(("dcterms:creator", author) for author in dict.fromkeys(document.authors)),
        *(("mk:keyword", keyword) for keyword in dict.fromkeys(document.keywords)),
    ]
    return describe(node, ("rdf:type", name("mk:Document")), *((p, text(value)) for p, value in strings if value))


def _subjects(document: Document, iris: Iris) -> str:
    """A keyword points to the IRI of its term, whether or not any text has it."""
    if not document.keywords:
        return ""
    keys = filter(None, (term_key(keyword.rstrip(".;,")) for keyword in document.keywords))
    terms = dict.fromkeys(f"<{iris.term(key)}>" for key in keys)
    return describe(f"<{iris.document(document.id)}>", *(("dcterms:subject", term) for term in terms))


def _place(document: Document, start: int, end: int) -> list[tuple[str, str]]:
    (file, begin, line, page), (last_file, last) = document.place(start), locate(document.origins, end - 1)
    stop = last + 1 if last_file == file and last >= begin else begin + end - start
    offsets = [("nif:beginIndex", integer(begin)), ("nif:endIndex", integer(stop))]
    if file:
        offsets.append(("mk:sourceFile", text(file)))
    if number := line or page:
        offsets.append(("mk:line" if line else "mk:page", integer(number)))
    return offsets
