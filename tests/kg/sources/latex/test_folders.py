"""A folder that is one project is that work; a folder of many works is all of them."""

import shutil
import subprocess

import pytest

PROSE = "".join(f"Every monad on the category number {n} has a Kleisli category of free algebras.\n" for n in range(9))


def paper(body, title="", kind="article"):
    titled = title and f"\\title{{{title}}}"
    return f"\\documentclass{{{kind}}}{titled}\n\\begin{{document}}\n{body}\n\\end{{document}}"


PROJECT = {"main.tex": paper("\\input{intro}\n%\\input{cut}\n\\iffalse\\input{off}\\fi", "Monads"), "intro.tex": PROSE}


@pytest.mark.parametrize(
    ("files", "works"),
    [
        ({**PROJECT, "cut.tex": "Cut.", "off.tex": "Off.", "notes.md": "Notes.", "refs/a.txt": "Cited."}, ["main.tex"]),
        ({**PROJECT, "old/a.tex": paper("Old.", "Old"), "to-editor.tex": paper("Dear.", "Hi", "letter")}, ["main.tex"]),
        ({**PROJECT, "ideas.tex": paper("Ideas."), "response_2.tex": paper("No.", "Response")}, ["main.tex"]),
        ({**PROJECT, "arxiv/monads.tex": paper(PROSE + "More.", "On monads")}, ["main.tex"]),
        ({"p_v2.tex": paper(PROSE + "Two.", "P"), "p_v10.tex": paper(PROSE + "Ten.", "P")}, ["p_v10.tex"]),
        ({**PROJECT, "other.tex": paper("Other.", "Other"), "cut.tex": "Cut."}, ["main.tex", "other.tex"]),
        (
            {f"{n}/{name}": text for n in "ab" for name, text in {"main.tex": paper(n), "x.txt": f"Note {n}."}.items()},
            ["a/main.tex", "b/main.tex"],
        ),
        (
            {f"{n}.tex": paper(n, n) for n in ("a", "b", "c", "d", "old-problems")},
            [f"{n}.tex" for n in ("a", "b", "c", "d", "old-problems")],
        ),
        ({"a.tex": paper("A."), "b.md": "B.", "c.tex": "C.", "cover letter.txt": "Dear."}, ["a.tex", "c.tex", "b.md"]),
        ({"main.tex": paper(r"\includeonly{a}\include{a}\include{b}"), "a.tex": "A.", "b.tex": "B."}, ["main.tex"]),
    ],
)
def test_which_files_are_works(read_files, files, works):
    reading = read_files(files)
    assert [document.id for document in reading.documents] == works
    read = {origin.file for document in reading.documents for origin in document.origins}
    passed_over = files.keys() - read - set(works)
    assert len(reading.problems) == bool(passed_over)
    assert all(name in reading.complaints for name in passed_over)


def test_a_named_file_is_read(write_files, read_sources):
    folder = write_files({**PROJECT, "cut.tex": "Cut.", "old.tex": paper("Old."), "response.txt": "No."})
    named = [folder / name for name in ("main.tex", "intro.tex", "cut.tex", "old.tex", "response.txt")]
    assert [each.id for each in read_sources(*named).documents] == ["main.tex", "old.tex", "cut.tex", "response.txt"]


def test_a_subfile_is_read_with_its_main_files_macros(write_files, read_sources):
    part = "\\documentclass[main]{subfiles}\nPreamble.\\begin{document}A \\own.\\end{document}Beyond."
    folder = write_files({"main.tex": "\\def\\own{sheaf}" + paper(r"\subfile{part} End."), "part.tex": part})
    assert (read_sources(folder).only.body, read_sources(folder / "part.tex").only.body) == (
        "A sheaf. End.",
        "A sheaf.",
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pictures_and_the_compiled_paper_are_no_documents(write_files, read_sources):
    folder = write_files({"a.tex": paper(PROSE, "A"), "x.tex": paper("A sheaf is a presheaf that glues along covers.")})
    for name in ("a", "x"):
        subprocess.run(["pdflatex", f"-jobname={name}2024", name], cwd=folder, check=True, capture_output=True)
    (folder / "art").mkdir()
    shutil.copy(folder / "x2024.pdf", folder / "art/cone.pdf")
    (folder / "x.tex").write_text(paper(r"\graphicspath{{art/}}See \includegraphics{cone}.", "X"))
    assert [document.id for document in read_sources(folder).documents] == ["a.tex", "x.tex", "x2024.pdf"]
