"""The corpus in CoNLL-U, with the shipped pipeline's lemmas, tags and dependencies."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from extractors.language import load

if TYPE_CHECKING:
    from spacy.tokens import Span


def write_conllu(documents: Iterable[tuple[str, Sequence[tuple[str, str]]]], out: TextIO) -> None:
    """Write documents given as (IRI, [(sentence IRI, sentence text)]), one tree for each sentence that is not blank.

    Relations have spaCy's English names (`dobj`, `pobj`), not those of Universal Dependencies.
    """
    pipeline = load(parse=True)
    for document, sentences in documents:
        written = [(iri, line) for iri, text in sentences if (line := _one_line(text))]
        if not written:
            continue
        out.write(f"# newdoc id = {_one_line(document)}\n")
        trees = pipeline.parse_sentences([line for _, line in written])
        for (iri, line), tree in zip(written, trees, strict=True):
            out.write(f"# sent_id = {_one_line(iri)}\n# text = {line}\n{''.join(_rows(tree))}\n")


def _one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _rows(sentence: "Span") -> Iterator[str]:
    for number, token in enumerate(sentence, 1):
        head = 0 if token.head == token else token.head.i - sentence.start + 1
        misc = "_" if token.whitespace_ or number == len(sentence) else "SpaceAfter=No"
        columns = [number, token.text, token.lemma_, token.pos_, token.tag_, "_", head, token.dep_.lower(), "_", misc]
        yield "\t".join(map(str, columns)) + "\n"
