"""The corpus in CoNLL-U, with the shipped pipeline's lemmas, tags and dependencies."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from extractors.language import load
from kg.model.chunks import chunks
from kg.sources.tidying import one_line

if TYPE_CHECKING:
    from spacy.tokens import Span

# Its IRI, and the IRI and text of each sentence.
Document = tuple[str, Sequence[tuple[str, str]]]
SCHEME = "ClearNLP, as in spaCy's English pipelines (dobj, prep, pobj); not Universal Dependencies"
# Parsed in one call, by one process. It is fixed, so that the file does not depend on the number of cores.
BATCH_CHARACTERS = 60_000


def write_conllu(documents: Iterable[Document], out: TextIO, spread: Callable[..., Iterator[str]] = map) -> None:
    """One tree for each sentence that is not blank. The first says which set of relations they have."""
    batches = chunks(_sentences(documents), BATCH_CHARACTERS, lambda sentence: len(sentence[1]))
    for number, trees in enumerate(spread(_trees, batches)):
        out.write(trees if number else f"# deprel_scheme = {SCHEME}\n{trees}")


def _sentences(documents: Iterable[Document]) -> Iterator[tuple[str, str]]:
    """Each sentence's comments and text."""
    for document, sentences in documents:
        opening = f"# newdoc id = {one_line(document)}\n"
        for iri, line in ((iri, line) for iri, text in sentences if (line := one_line(text))):
            # An id may have no space, and a slash in one marks a parallel treebank.
            name = re.split(r"[/:#]", iri)[-1]
            yield f"{opening}# sent_id = {name}\n# sent_iri = {iri}\n# text = {line}\n", line
            opening = ""


def _trees(batch: Sequence[tuple[str, str]]) -> str:
    trees = load(parse=True).parse_sentences([line for _, line in batch])
    return "".join(f"{comments}{''.join(_rows(tree))}\n" for (comments, _), tree in zip(batch, trees, strict=True))


def _rows(sentence: "Span") -> Iterator[str]:
    before, last = sentence.start - 1, len(sentence)
    for number, token in enumerate(sentence, 1):
        head = token.head.i - before
        misc = "_" if token.whitespace_ or number == last else "SpaceAfter=No"
        tags = f"{token.text}\t{token.lemma_}\t{token.pos_}\t{token.tag_}"
        yield f"{number}\t{tags}\t_\t{0 if head == number else head}\t{token.dep_.lower()}\t_\t{misc}\n"
