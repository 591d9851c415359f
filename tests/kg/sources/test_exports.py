"""Records as databases and reference managers export them."""

import json
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.sources.authors import split_authors
from kg.sources.curation import read_curation
from kg.sources.decoding import decode
from kg.sources.mathml import tex_of
from kg.sources.term_lists import read_term_list

TEXT = "Every stable model category is pointed."
WOS = {
    "PT": "J",
    "AU": "Doe, JA\nVan Roe, R",
    "AF": "Doe, Jane A.\nVan Roe, Rex",
    "TI": "Stable model\ncategories",
    "DE": "model category; stable\nhomotopy",
    "ID": "THEOREM; SPACES",
    "AB": f"{TEXT} (C) 2020 Example Inc.\nAll rights reserved.",
    "EM": "doe@example.edu",
    "PY": "2020",
    "DI": "10.1000/x",
}
COLUMNS = {tag: value.replace("\n", "; " if tag[0] == "A" and tag != "AB" else " ") for tag, value in WOS.items()}
EXPORTS = {
    "savedrecs.txt": "\ufeffFN Clarivate\nVR 1.0\n"
    + "".join(f"{tag} {value}".replace("\n", "\n   ") + "\n" for tag, value in WOS.items())
    + "ER\n\nEF",
    "tabs.txt": ("\t".join(COLUMNS) + "\r\n" + "\t".join(COLUMNS.values()) + "\t\r\n").encode("utf-16"),
    "endnote.txt": "%0 Journal Article\n%A Doe, Jane A.\n%A Van Roe, Rex\n%+ doe@example.edu\n"
    f"%T Stable model categories\n%D 2020\n%R 10.1000/x\n%K model category\nstable homotopy\n%X {TEXT}\n",
    "scopus.csv": "Authors,Author full names,Title,Year,DOI,Link,Abstract,Author Keywords,Index Keywords\n"
    '"Doe J.A.; Van Roe R.","Doe, Jane A. (57); Van Roe, Rex (66)",Stable model categories,2020,10.1000/x,'
    f'https://www.scopus.com/inward/record.uri?eid=2,"{TEXT} © 2020, The Author(s).",model category; stable homotopy,X',
}


def record(read_files, **fields):
    return read_files({"a.json": json.dumps({"text": TEXT, **fields})}).only


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_record(read_files, name):
    found = read_files({name: EXPORTS[name]}).only
    assert (found.id, found.title, found.body) == ("https://doi.org/10.1000/x", "Stable model categories", TEXT)
    assert (found.authors, found.date) == (("Jane A. Doe", "Rex Van Roe"), "2020")
    assert found.keywords == ("model category", "stable homotopy")


def test_endnotes_xml(read_files):
    xml = (
        '<xml><records><record><database path="/home/me/My.enl"/><ref-type>17</ref-type><contributors><authors><author>'
        "<style>Doe, Jane</style></author></authors></contributors><titles><title><style>On models</style></title>"
        f"</titles><keywords><keyword>thesis</keyword></keywords><abstract>{TEXT}</abstract></record></records></xml>"
    )
    found = read_files({"a.xml": xml}).only
    assert (found.title, found.body, found.authors, found.keywords) == ("On models", TEXT, ("Jane Doe",), ())


@pytest.mark.parametrize(
    ("byline", "people"),
    [
        ("Doe J.A., Van Roe R.", "J.A. Doe|R. Van Roe"),
        ("Doe J., Li Y.-H., and Šoe Ž.", "J. Doe|Y.-H. Li|Ž. Šoe"),
        ("Doe, J. A., Roe, R., & Poe, E.", "J. A. Doe|R. Roe|E. Poe"),
        ("Doe, JA; Roe, R", "J. A. Doe|R. Roe"),
        ("J.Doe, R.Roe", "J.Doe|R.Roe"),
        ("van der Roe, Rex Alan", "Rex Alan van der Roe"),
        ("Mac Roe, F. W.", "F. W. Mac Roe"),
        ("L. Jane Doe, Jr., Rex Roe et al.", "L. Jane Doe Jr.|Rex Roe"),
        ("Jane Doe (Univ. of X, Y) <doe@example.edu>, R. R&ouml;e", "Jane Doe|R. Röe"),
        ("[No author name available]", ""),
    ],
)
def test_a_byline(byline, people):
    assert "|".join(split_authors(byline)) == people


def test_very_many_authors(read_files):
    names = " and ".join(f"Doe{number}, J." for number in range(15_000))
    authors = read_files(
        {"a.bib": f"@book{{a, title={{Rings}}, author={{{names} and {{Roe and Sons}}}}}}"}
    ).only.authors
    assert (len(authors), authors[0], authors[-1]) == (15_001, "J. Doe0", "Roe and Sons")


@pytest.mark.parametrize(
    "abstract",
    [
        f"{TEXT} Crown Copyright (C) 2019 Published by Example B.V. All rights reserved.",
        f"{TEXT} Copyright 2004 John Doe & Sons, Ltd.",
        f"{TEXT} [ABSTRACT FROM AUTHOR] Copyright of Algebra is the property of Example",
        f"© 2015 Example Inc.{TEXT}",
        f"© 2016, Example Science+Business Media B.V. All rights reserved. {TEXT}",
        f"Abstract: {TEXT}",
        f"Abstract{TEXT}",
        f"<jats:title>Abstract</jats:title><jats:p>{TEXT}</jats:p>",
        f"&lt;p class=&quot;a&quot;&gt;{TEXT}&lt;/p&gt;",
    ],
)
def test_a_publishers_words_leave_the_abstract(read_files, abstract):
    assert record(read_files, text=abstract).body.strip() == TEXT


@pytest.mark.parametrize(
    "abstract",
    [
        "Abstract Wiener spaces exist.",
        "Abstract elementary classes.",
        "We show (a) this and (c) 2 more.",
        "If a<b or c>d.",
    ],
)
def test_an_authors_words_stay(read_files, abstract):
    assert record(read_files, text=abstract).body == abstract


Z_P = '<mml:math><mml:msub><mml:mi mathvariant="double-struck">Z</mml:mi><mml:mi>p</mml:mi></mml:msub></mml:math>'


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (Z_P, r"$\mathbb{Z}_{p}$"),
        (
            "<jats:inline-formula><jats:alternatives><jats:tex-math><![CDATA[\\documentclass{minimal}\\begin{document}"
            f"$$a<b$$\\end{{document}}]]></jats:tex-math>{Z_P}</jats:alternatives></jats:inline-formula>",
            "$a<b$",
        ),
        (
            '<math><semantics><mi>x</mi><annotation encoding="application/x-tex">\\xi</annotation></semantics></math>',
            r"$\xi$",
        ),
        (
            "<math><mfrac><mi>Hom</mi><mover><mi>x</mi><mo>¯</mo></mover></mfrac><mo>{</mo></math>",
            r"$\frac{\mathrm{Hom}}{\overline{x}}\{$",
        ),
        ("<i>L</i><sup>2</sup> and C<inf>n</inf>", "$L^{2}$ and $C_{n}$"),
        ('<italic>p</italic>-adic <a href="x">fields</a>', "p-adic fields"),
    ],
)
def test_formulas_in_tags(read_files, markup, text):
    found = record(read_files, text=f"On {markup} here.", title=f"On {markup}")
    assert (found.body, found.title) == (f"On {text} here.", f"On {text}")


def test_italics_are_emphasis(read_files):
    reading = read_files({"a.json": json.dumps({"text": "It is <jats:italic>placid</jats:italic>."})})
    assert (reading.only.body, reading.marked("emphasis")) == ("It is placid.", [("placid", "")])


@given(st.lists(st.sampled_from(["<mi>", "</mi>", "<msubsup>", "</msubsup>", "<mover>", "<mfenced/>", "x", "{", "$"])))
def test_any_mathml_gives_balanced_tex(pieces):
    tex = tex_of("".join(pieces)).replace(r"\{", "").replace(r"\$", "")
    assert (tex.count("{"), "$" in tex) == (tex.count("}"), False)


@pytest.mark.parametrize(
    ("field", "text"),
    [
        (r"A \${\textbackslash}mathbb\{{Z}\}\_p{\textasciicircum}2\$ of {G}{\"o}del", r"A $\mathbb{Z}_p^2$ of Gödel"),
        (r"A \${\textbackslash}{Gamma}\$-space", r"A $\Gamma$-space"),
        (r"A \$\textbackslash infty\$-{{Category}} \$n\^{}2\$", r"A $\infty$-Category $n^2$"),
        (r"An \$n\$-fold {\textbackslash}emph\{loop\}", "An $n$-fold loop"),
        (r"From \$5 to \$10", r"From \$5 to \$10"),
    ],
)
def test_zoteros_escapes(read_files, field, text):
    assert read_files({"a.bib": f"@misc{{a, abstract = {{{field}}}}}"}).only.body == text


def test_what_is_commented_out_of_a_bibliography_is_not_read(read_files):
    bib = (
        "%@book{a,\n% title={Cut}}\n@comment{\n@book{b, title={Cut}}\n}\n@book{c,\n % abstract={Cut},\n title={Rings}}"
    )
    found = read_files({"a.bib": bib}).only
    assert (found.title, found.body) == ("Rings", "")


@pytest.mark.parametrize(
    ("url", "identifier"),
    [
        *(
            (url, "k")
            for url in (
                "/home/me/a.pdf",
                "C:\\Users\\me\\a.pdf",
                "papers/a.pdf",
                "https://www-example-com.lib.example.edu/a",
                "https://login.ezproxy.example.edu/login?url=https://example.org/a",
                "https://me:word@example.org/a",
                "http://192.168.0.2/a",
                "http://localhost:8080/a",
                "https://example.org/a.pdf?X-Amz-Signature=1f",
                "https://example.org/a?accountid=12",
                "https://www.overleaf.com/read/abcdef",
            )
        ),
        ("https://example.org/a;jsessionid=1F?casa_token=1f&id=7#access_token=1f", "https://example.org/a?id=7"),
        ("https://doi-org.proxy.example.edu/10.1000/x?token=1f", "https://doi.org/10.1000/x"),
        ("https://example.org/show/a+b#Idea", "https://example.org/show/a+b#Idea"),
    ],
)
def test_only_a_public_address_is_an_id(read_files, url, identifier):
    assert record(read_files, url=url, key="k").id == identifier
    assert record(read_files, url=url, doi="10.1000/x").id == "https://doi.org/10.1000/x"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.bib", f"@book{{doe_stable_2020, abstract={{{TEXT}}}, keywords={{for chapter 3, model categories}}}}"),
        ("a.bib", f"@book{{a, abstract={{{TEXT}}}, file={{a.pdf}}, keywords={{for chapter 3, model categories}}}}"),
        ("a.bib", f"@book{{a, abstract={{{TEXT}}}, keywords={{to-read, _tablet, model categories}}}}"),
        ("a.ris", f"TY  - BOOK\nAB  - {TEXT}\nKW  - wrong\nKW  - model categories\nL1  - a.pdf\nER  -\n"),
    ],
)
def test_a_readers_tags_are_no_keywords(read_files, name, content):
    assert read_files({name: content}).only.keywords == ("model categories",)


def test_tags_are_keywords_on_request(read_files):
    files = {"a.csv": f"Abstract Note,Manual Tags\n{TEXT},spectra\n"}
    assert read_files(files).only.keywords == ()
    assert read_files(files, columns={"keywords": "Manual Tags"}).only.keywords == ("spectra",)


@pytest.mark.parametrize(
    ("volume", "year"), [("1997", "1997"), ("9", "2001"), ("27", "2012"), ("35", "2020"), ("99", "")]
)
def test_a_paper_in_tac_has_its_volumes_year(read_files, volume, year):
    assert record(read_files, url=f"http://www.tac.mta.ca/tac/volumes/{volume}/1/abs.html").date == year


def test_an_id_does_not_depend_on_how_accents_are_encoded(read_files):
    composed, apart = (record(read_files, text=unicodedata.normalize(form, "An étale map.")) for form in ("NFC", "NFD"))
    assert composed.id == apart.id


def test_a_stray_byte_spoils_nothing_else():
    assert decode(b"\xef\xbb\xbfcaf\xe9 " + "étale ∞".encode()) == "café étale ∞"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Sur la théorie des ensembles", "French"),
        ("Sei $G$ eine endliche Gruppe. Dann ist jede Darstellung von $G$ halbeinfach.", "German"),
        ("Demostramos que todo grupo finito de orden impar es resoluble.", "another language"),
        ("Мы доказываем, что группа $G$ разрешима.", "Russian"),
        ("我们证明每个有限群的表示都是半单的。", "Chinese"),
    ],
)
def test_another_language_is_left_out_and_named(read_files, text, language):
    reading = read_files({"a.txt": text})
    assert reading.documents == []
    assert f"is not in English: it seems to be in {language}" in reading.complaints


@pytest.mark.parametrize(
    "text",
    [
        "On Hofmann–Streicher universes",
        "Étale de Rham cohomology",
        "Let Σ be κ-pure: αβ=γδ.",
        r"$\mathrm{Spec}\,A \to \mathrm{Spec}\,B$ lisse",
        "Every finite group has a composition series, which is unique. 这个定理很重要。",
        "Topos",
        "(See also Van den Bergh et al.)",
    ],
)
def test_short_or_mixed_english_stays(read_files, text):
    assert read_files({"a.txt": text}).only.body == text


def save(path, **sheets):
    """A workbook whose tables start at B2."""
    if path.suffix == ".ods":
        return save_ods(path, sheets)
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in [[], *rows]:
            sheet.append([None, *row])
    book.save(path)
    return path


def save_ods(path, sheets):
    def element(name, content, attributes=""):
        return f"<table:{name} {attributes}>{''.join(content)}</table:{name}>"

    def row(cells):
        texts = (f"<text:p>{cell}</text:p>" for cell in ["", *cells])
        return element("table-row", (element("table-cell", text, 'office:value-type="string"') for text in texts))

    tables = (element("table", map(row, [[], *rows]), f'table:name="{name}"') for name, rows in sheets.items())
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f"<office:spreadsheet>{''.join(tables)}</office:spreadsheet>")
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks_are_read_wherever_a_csv_is(read_sources, tmp_path, suffix):
    rows = [["My papers"], ["id", "Abstract", "Year"], [7, TEXT, 2020], [8, "", 2021]]
    reading = read_sources(save(tmp_path / f"a.{suffix}", Papers=rows))
    assert [(found.id, found.body, found.date) for found in reading.documents] == [("7", TEXT, "2020")]
    assert reading.complaints.endswith(f"a.{suffix}:5: has no text")
    terms = [["monad"], ["(2,1)-category"]]
    assert read_term_list(save(tmp_path / f"b.{suffix}", Terms=terms)) == ["monad", "(2,1)-category"]
    decisions = [["term", "decision", "value"], ["monad", "relabel", "triple"]]
    (decision,) = read_curation(save(tmp_path / f"c.{suffix}", Notes=[["Hello"]], Terms=decisions)).decisions
    assert (decision.place, decision.value) == (f"c.{suffix}:3", "triple")


def test_a_hidden_sheet_is_not_read_and_a_cut_workbook_is_named(read_sources, read_files, tmp_path):
    book = openpyxl.load_workbook(save(tmp_path / "a.xlsx", A=[["text"], [TEXT]], B=[["text"], ["A secret."]]))
    book["B"].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    assert read_sources(tmp_path / "a.xlsx").only.body == TEXT
    assert "a.xlsx: not a workbook" in read_files({"a.xlsx": (tmp_path / "a.xlsx").read_bytes()[:900]}).complaints


def test_a_url_is_the_id_on_request(read_files):
    files = {"a.csv": f"url,doi,text\nhttps://example.org/a,10.1000/x,{TEXT}\n"}
    assert read_files(files, columns={"id": "url"}).only.id == "https://example.org/a"
