import re

import pytest

from extractors.identity.formulas import FORMULA


@pytest.mark.parametrize(
    ("source", "count"),
    [("formats/arxiv-atom", 105), ("formats/arxiv-oai", 21), ("formats/arxiv-jsonl", 200), ("planetmath/20", 400)],
)
def test_reads_real_files(read_sources, data, source, count):
    documents = read_sources(data / source).documents
    assert len(documents) >= count
    assert all(document.id.startswith("https://") for document in documents)


def test_tac(read_sources, data):
    reading = read_sources("tac", data=data)
    assert (len(reading.documents), reading.problems) == (755, [])


def test_a_book_leaves_no_tex_outside_formulas_and_its_pdf_has_the_same_words(read_sources, data):
    book, printed = read_sources(data / "leinster"), read_sources(data / "leinster-pdf")
    assert book.problems == printed.problems == []
    assert len(book.marked("definition")) == len(printed.marked("definition")) == 43
    prose, printed_prose = (
        FORMULA.sub(" ", " ".join(part.body for part in work.documents)) for work in (book, printed)
    )
    assert not re.search(r"[\\{}$^_]", prose)
    words, printed_words = (set(re.findall("[a-z]{4,}", text)) for text in (prose, printed_prose))
    assert len(words & printed_words) > 0.97 * len(words | printed_words)
