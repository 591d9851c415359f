"""How much of real works' structure is kept: numbers against the printed book, references, grids and debris."""

import os
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pypdfium2

from extractors.identity.formulas import FORMULA
from extractors.language.sentences import split_sentences
from extractors.language.words import split_words
from kg.model.document import Document
from kg.model.structure import Block
from kg.sources import read
from kg.sources.diagrams import diagrams_in

SOURCES = ("leinster", "real/poly.tar.xz", "real/blueprint.tar.xz", "real/knowledge-paper.tar.xz", "stacks.tar.xz")
SAMPLE = 100
# TeX outside a formula, and boxes, programs or settings within one.
IN_PROSE = re.compile(r"[\\{}$^_#]|\d(?:pt|em|ex|cm|mm)\b|\[#\]|\w=\w|-NoValue-")
IN_FORMULA = re.compile(
    r"\\(?:\w*(?:par|raise|reflect|rotate|scale|make|set|v)box|kern|if[a-z]{2,}|def|label|index)\b|\\\w*@[a-z]{2}"
)


def documents_of(source: Path) -> list[Document]:
    return list(read([source], data=source.parent, on_problem=lambda problem: None))


def printed_text(pdf: Path) -> str:
    with pypdfium2.PdfDocument(pdf) as pages:
        return "\n".join(page.get_textpage().get_text_range() for page in pages).replace("\ufffe", "").replace("\r", "")


def words_in(text: str) -> list[str]:
    """Those that a PDF spells alike, which has ligatures for "fi" and "fl"."""
    return [word for word in re.findall(r"[A-Za-z]{3,}", FORMULA.sub(" ", text)) if "f" not in word]


def is_as_printed(block: Block, document: Document, printed: str) -> bool:
    """Whether the book has this number just before the block's first words, or first after an equation's lead-in."""
    number = re.escape(block.number)
    if block.kind != "equation":
        opening = r".{0,150}?".join(words_in(document.body[block.start : block.end])[:3])
        return re.search(rf"(?s)(?<![\d.]){number}\s.{{0,150}}?{opening}", printed) is not None
    lead = r".{0,120}?".join(words_in(document.body[max(block.start - 600, 0) : block.start].partition(" ")[2])[-4:])
    return re.search(rf"(?s){lead}(?:(?!\([\dA]\.\d++\)\n).){{0,600}}\({number}\)", printed) is not None


def numbered(documents: Sequence[Document]) -> Iterator[tuple[Block, Document]]:
    return ((block, each) for each in documents for block in each.structure.blocks if block.number)


def has_debris(sentence: str) -> bool:
    return bool(IN_PROSE.search(FORMULA.sub(" ", sentence).replace("\\$", "")) or IN_FORMULA.search(sentence))


def sentences_of(documents: Sequence[Document]) -> list[str]:
    sentences = []
    for text in (document.body for document in documents):
        words, starts = split_words(text)
        sentences += [
            text[starts[own[0]] : starts[own[-1]] + len(words[own[-1]])] for own in split_sentences(text, words, starts)
        ]
    return sentences


def share(found: Sequence[object]) -> str:
    return f"{sum(map(bool, found)):,} of {len(found):,}"


def main() -> None:
    data = Path(os.environ["MATHKG_DATA"])
    print("| Source | References resolved | Proofs tied | Diagrams as grids | Debris in a sample | Debris in all |")
    for source in SOURCES:
        documents = documents_of(data / source)
        resolved = [reference.resolved for each in documents for reference in each.structure.references]
        tied = [block.proves for each in documents for block in each.structure.blocks if block.kind == "proof"]
        grids = [diagram.grid for each in documents for diagram in diagrams_in(each.body)]
        debris = list(map(has_debris, sentences_of(documents)))
        columns = (
            share(resolved),
            share(tied),
            share(grids),
            share(random.Random(0).sample(debris, SAMPLE)),
            share(debris),
        )
        print(f"| `{source}` | {' | '.join(columns)} |")
    printed, blocks = (
        printed_text(next((data / "leinster-pdf").glob("*.pdf"))),
        numbered(documents_of(data / "leinster")),
    )
    same = [(block.kind == "equation", is_as_printed(block, document, printed)) for block, document in blocks]
    print(f"Leinster's numbers as in its PDF: {share([holds for _, holds in same])}")
    print(f"  equations: {share([holds for is_equation, holds in same if is_equation])}")


if __name__ == "__main__":
    main()
