import re
import tarfile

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
    numbers, printed_numbers = (
        [
            (block.kind, block.number)
            for part in work.documents
            for block in part.structure.blocks
            if block.kind != "equation"
        ]
        for work in (book, printed)
    )
    assert set(numbers) == set(printed_numbers)
    assert [part.number for part in book.documents[4:-2]] == [part.number for part in printed.documents[4:-2]]
    prose, printed_prose = (
        FORMULA.sub(" ", " ".join(part.body for part in work.documents)) for work in (book, printed)
    )
    assert not re.search(r"[\\{}$^_]", prose)
    words, printed_words = (set(re.findall("[a-z]{4,}", text)) for text in (prose, printed_prose))
    assert len(words & printed_words) > 0.97 * len(words | printed_words)


@pytest.mark.parametrize("project", ["jupyter-book", "obsidian"])
def test_a_real_project_in_markdown_leaves_no_markup_and_loses_no_prose(read_sources, data, project):
    archive = data / "real" / f"{project}.tar.xz"
    reading = read_sources(archive)
    text = " ".join(f"{document.title} {document.body}" for document in reading.documents)
    assert len(re.findall(r"```|:::|\[\[|\[!|\]\(|\*\*|\{\w+\}|:label:|\)=|\\\w|＄|%%", FORMULA.sub(" ", text))) <= 3
    left_out = {problem.place.partition(".tar.xz/")[2] for problem in reading.problems}
    with tarfile.open(archive) as tar:
        sources = [
            tar.extractfile(each).read().decode()
            for each in tar
            if each.isfile() and each.name.removeprefix("./") not in left_out
        ]
    code = r"(?ms)^[> ]*```(?:\{code|\{image|python|tikz).*?^[> ]*```|\A---.*?^---|:::\{raw.*?:::|!?\[\[.*?\]\]"
    prose = re.sub(
        r"(?m)^\s*:\w+:.*|\{(?:index|figure)\}.*", "|", "\n".join(re.sub(code, "|", each) for each in sources)
    )
    runs = re.findall(r"(?<=\s)(?:[a-z]+ ){3}[a-z]+(?=\s)", prose)
    assert len(runs) > 500
    assert [run for run in runs if run not in text] == []


@pytest.mark.parametrize(("project", "definitions"), [("poly", 44), ("blueprint", 30), ("knowledge-paper", 3)])
def test_a_real_latex_project_is_one_work_whose_references_resolve(read_sources, data, project, definitions):
    reading = read_sources(data / "real" / f"{project}.tar.xz")
    assert (len({document.work for document in reading.documents}), len(reading.problems)) == (1, 1)
    assert len(reading.marked("definition")) == definitions
    resolved = [reference.resolved for document in reading.documents for reference in document.structure.references]
    assert sum(resolved) > 0.98 * len(resolved)
    assert not re.search(r"[\\{}$^]", FORMULA.sub(" ", " ".join(document.body for document in reading.documents)))
