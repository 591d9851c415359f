import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest

from extractors.errors import MathkgError
from kg.model.document import locate
from kg.sources import ReadOptions, read
from kg.sources.decoding import decode


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def tar_of(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            data = content if isinstance(content, bytes) else (content or "").encode()
            member.size = len(data)
            if content is None:
                member.type, member.linkname = tarfile.SYMTYPE, "../private.tex"
            tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["Café", "Gödel’s theorem – “so”", "étale\r\n", "x " * 200_000 + "naïve"], ids=len)
def test_decodes_what_windows_saves(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("absent.json", {}, "No such file or folder: absent.json"),
        ("tac", {}, "mathkg fetch tac"),
        ("arxiv:math.CT", {}, "mathkg fetch arxiv:math.CT"),
        ("sample", {"format": "word"}, "Choose from: arxiv, bibtex"),
        ("sample", {"columns": {"txet": "A"}}, "Unknown field 'txet'"),
    ],
)
def test_a_wrong_source_or_option_fails_before_anything_is_read(tmp_path, source, options, message):
    with pytest.raises(MathkgError, match=message):
        read(["sample", source], data=tmp_path, options=ReadOptions(**options), on_problem=print)


def test_a_stream_may_mix_utf8_and_windows_1252(read_files):
    content = '{"text": "An étale map."}\n'.encode() + '{"text": "A naïve “map”."}'.encode("cp1252")
    assert [found.body for found in read_files({"a.jsonl": content}).documents] == ["An étale map.", "A naïve “map”."]


def test_reading_is_lazy(write_files, tmp_path):
    problems = []
    folder = write_files({"a.jsonl": jsonl({"text": "One."}) + "{broken\n"})
    assert next(read([folder], data=tmp_path, on_problem=problems.append)).body == "One."
    assert problems == []


def test_repeats_count_once_and_namesakes_both_survive(read_files):
    first, second = {"id": "x", "text": "A monad."}, {"id": "x", "text": "A topos."}
    reading = read_files({"a.jsonl": jsonl(first, second, first, {"id": "y", "text": "A  monad. "})})
    assert [document.body for document in reading.documents] == ["A monad.", "A topos."]
    assert len({document.id for document in reading.documents}) == 2
    assert reading.complaints.count("repeats x") == 2


def test_ids_depend_neither_on_the_folder_nor_on_other_documents(read_files):
    files = {"notes/a.txt": "A sheaf.", "b.jsonl": jsonl({"text": "A site."})}
    more = {"0.txt": "A ring.", **files, "b.jsonl": jsonl({"text": "A field."}, {"text": "A site."})}
    few = read_files(files).documents
    assert set(few) < set(read_files(more).documents)
    assert (few[1].id, few[1].origins[0].file) == ("notes/a.txt", "notes/a.txt")


def test_skips_graphs_and_hidden_folders_and_names_the_rest(read_files):
    reading = read_files(
        {"a.txt": "A sheaf.", "graph/mathkg.json": "{}", "graph/b.txt": "No.", ".git/c.txt": "No."}
        | {"figure.png": b"\x89PNG", "empty.txt": " \n", "cut.txt.gz": gzip.compress(b"A long text. " * 99)[:30]}
    )
    assert [document.id for document in reading.documents] == ["a.txt"]
    assert [problem.place.rpartition("/")[2] for problem in reading.problems] == [
        "cut.txt.gz",
        "empty.txt",
        "figure.png",
    ]


def test_fields_hold_nothing_that_xml_forbids(read_files):
    record = {"id": "a\x00b", "title": "Two\nlines\x0b", "text": "A\x01monad\ud800.", "keywords": ["x\x02y"]}
    document = read_files({"a.jsonl": jsonl(record)}).only
    assert (document.id, document.title, document.body, document.keywords) == (
        "a b",
        "Two lines",
        "A monad .",
        ("x y",),
    )


@pytest.mark.parametrize(("suffix", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress)])
def test_reads_compressed_files(read_files, suffix, pack):
    assert read_files({f"a.jsonl.{suffix}": pack(jsonl({"text": "A monad."}).encode())}).only.body == "A monad."


def test_reads_arxiv_sources_in_place(read_files):
    main = r"\documentclass{article}\begin{document}\input{parts/one}\end{document}"
    reading = read_files(
        {"arXiv-2401.00001v2.tar.gz": tar_of({"./main.tex": main, "parts/one.tex": "A monad."})}
        | {"2401.00002": gzip.compress(rb"\documentclass{article}\begin{document}A topos.\end{document}")}
    )
    assert {document.id: document.body for document in reading.documents} == {
        "https://arxiv.org/abs/2401.00001": "A monad.",
        "https://arxiv.org/abs/2401.00002": "A topos.",
    }


def test_reads_zip_files(read_files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("notes/a.md", "A *monad*.")
        archive.writestr("__MACOSX/notes/._a.md", "No.")
    assert read_files({"project.zip": packed.getvalue()}).only.id == "project.zip/notes/a.md"


def test_members_never_lead_out_of_their_archive(write_files, read_sources):
    members = {"main.tex": r"A monad. \input{../private}\input{link}", "link.tex": None, "../up.txt": "Outside."}
    folder = write_files({"paper.tar.gz": tar_of(members), "private.tex": "Secret."})
    reading = read_sources(folder / "paper.tar.gz")
    assert [document.body for document in reading.documents] == ["A monad."]
    assert len(reading.problems) == 4


def test_refuses_what_is_past_the_limits(read_files, monkeypatch):
    monkeypatch.setattr("kg.sources.files.MAX_BYTES", 2**20)
    nested = tar_of({"b.tgz": tar_of({"c.tgz": tar_of({"a.txt": "Deep."})})})
    reading = read_files({"big.md.gz": gzip.compress(b"a " * 2**20), "deep.tgz": nested, "deep.json": "[" * 10**5})
    assert reading.documents == []
    for cause in ("larger than the limit of 1 MB", "nested deeper than the limit", "nested too deeply"):
        assert cause in reading.complaints


def test_one_text_a_line(read_files):
    lines = [f"Lemma {number}, at last, is true." for number in range(150)]
    text = "\n".join(lines)
    for name in ("a.txt", "a.csv"):
        documents = read_files({name: text}).documents
        assert [document.body for document in documents] == lines
        assert locate(documents[7].origins, 0) == (name, text.index(lines[7]))
    assert len(read_files({"a.txt": "One.\nTwo.\n"}).documents) == 1
    assert len(read_files({"a.txt": "One.\nTwo.\n"}, format="lines").documents) == 2


def test_a_long_text_is_cut_between_paragraphs_and_nothing_is_lost(read_files):
    text = "\n\n".join(f"Paragraph {number} is about\nsheaves on a site." for number in range(50_000))
    documents = read_files({"book.txt": text}).documents
    assert len(text) > 2_000_000 > 30 * max(len(document.body) for document in documents)
    assert "\n\n".join(document.body for document in documents) == text
    assert {document.part_of for document in documents[1:]} == {"book.txt"}
    assert text.startswith(documents[9].body, locate(documents[9].origins, 0)[1])
