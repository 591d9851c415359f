import json

import pytest

from kg.model.document import locate
from kg.sources.tables import read_table

TEXT = "Every $(\\infty,1)$-topos is 100% presentable, they say."
EXPECTED = ("https://doi.org/10.1000/a_b", "On Gödel", TEXT, ("Saunders Mac Lane", "Ross Street"), "2020")
KEYWORDS = ("(∞,1)-topos", "monad")
CSL = {
    "id": "A",
    "type": "article-journal",
    "DOI": "10.1000/a_b",
    "title": "On <i>Gödel</i>",
    "abstract": f"<jats:p>{TEXT}</jats:p>",
    "author": [{"family": "Mac Lane", "given": "Saunders"}, {"literal": "Ross Street"}],
    "keyword": "(∞,1)-topos, monad",
    "issued": {"date-parts": [[2020]]},
}
PLAIN = {
    "ID": "doi:10.1000/a_b",
    "Title": "On Gödel",
    "TEXT": TEXT,
    "authors": "Saunders Mac Lane, Ross Street",
    "keywords": KEYWORDS,
    "year": 2020,
}
HEADER = ("Key", "Item Type", "Publication Year", "Author", "Title", "DOI", "Abstract Note", "Author Keywords")
ROW = ("AB12", "book", "2020", "Mac Lane, Saunders; Street, Ross", "On Gödel", "10.1000/a_b", TEXT, "; ".join(KEYWORDS))


def table(separator):
    return "".join(separator.join(f'"{cell}"' for cell in row) + "\r\n" for row in (HEADER, ROW))


FILES = {
    "csl.json": json.dumps([CSL], indent=2),
    "one.json": json.dumps(PLAIN, indent=2),
    "lines.json": json.dumps(PLAIN) + "\n\n",
    "reply.json": json.dumps({"total": 1, "items": [PLAIN]}),
    "zotero.csv": table(",").encode("utf-8-sig"),
    "excel.csv": "My library;;\r\n;;\r\n" + table(";") + ";;\r\n",
    "unicode.txt": table("\t").replace('"', "").replace("Abstract Note", "Abstract").encode("utf-16"),
    "a.bib": r"""@string{on = "On "} @comment{nothing}
        @Article{k, TITLE = on # {{G}\"odel}, author = "Mac Lane, Saunders and
        Ross Street and others", doi = {10.1000/a\_b}, year = 2020, keywords = {(∞,1)-topos, monad}, abstract = {"""
    + TEXT
    + "}}",
    "a.ris": "\ufeffTY  - JOUR\r\nTI  - On\r\nGödel\r\nAU  - Mac Lane, Saunders\r\nAU  - Street, Ross\r\n"
    f"PY  - 2020///\r\nDO  - 10.1000/a_b\r\nKW  - (∞,1)-topos\r\nKW  - monad\r\nAB  - {TEXT}\r\nER  - \r\n",
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_record(read_files, name):
    found = read_files({name: FILES[name]}).only
    assert (found.id, found.title, found.body.strip(), found.authors, found.date) == EXPECTED
    assert found.keywords == KEYWORDS


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.jsonl", '{"text": "Good."}\n{"text": "cut\n', "a.jsonl:2: not valid JSON"),
        ("a.jsonl", '{"text": 7}\n{"text": "Good."}', "a.jsonl:1: its text is not a string"),
        ("a.json", '[{"text": "Good."}, {"title": "T", "prose": "P"}]', "record 2: has no text; name its field"),
        ("a.json", '[\n {\n  "text": "Bad" "x"\n },\n {\n  "text": "Good."\n }\n]', "a.json:3: not valid JSON"),
        ("a.json", '[{"text": "Good."}, {"text": "cu', "a.json:1: not valid JSON"),
        ("a.json", '[null, {"text": "Good."}]', "record 1: expected an object"),
        ("a.csv", "id,text\n1,Good.\n2,Bad, very\n", "a.csv:3: has 3 cells under 2 columns"),
        ("a.csv", 'id,text\n1,Good.\n2,"Open\n3,More\n', "line 3 is never closed"),
        ("a.csv", "id,text\n1,\n2,Good.\n", "a.csv:2: has no text"),
        ("a.bib", "@book{a, title={Un{closed},\n}\n@book{b, abstract={Good.}}", "a.bib:1: "),
        ("a.bib", "@book{a, abstract={Good.}}\n@book{b, title={T} year={1}}", "a.bib:2: a comma is missing"),
        ("a.ris", "TY  - JOUR\nAB  - Good.\nER  -\nTY  - JOUR\nER  -\n", "a.ris:4: has no text"),
        ("a.xml", "<feed><entry><summary>Good.</summary></entry><entry><summ", "not well-formed XML"),
    ],
)
def test_a_bad_record_is_named_and_the_rest_is_read(read_files, name, content, complaint):
    reading = read_files({name: content})
    assert [document.body for document in reading.documents] == ["Good."]
    assert len(reading.problems) == 1
    assert complaint in reading.complaints


@pytest.mark.parametrize(
    ("written", "date"),
    [
        *((written, "2020-03-14") for written in ("14/03/2020", "3/14/2020", "14 March 2020", "2020/03/14/", "43904")),
        *(("02.03.2020", "2020-03-02"), ("Mar. 2020", "2020-03"), ("02/03/2020", "2020"), ("2020-21", "2020")),
        ("2.020", "2020"),
    ],
)
def test_a_date_keeps_what_is_certain(read_files, written, date):
    assert read_files({"a.csv": f"text,date\nA sheaf.,{written}\n"}).only.date == date


def test_options_name_other_columns(read_files):
    files = {"a.csv": "Nr;Titel;Inhalt\n7;Garben;A sheaf.\n"}
    assert "--column text=NAME (it has: Nr, Titel, Inhalt)" in read_files(files).complaints
    document = read_files(files, columns={"text": "inhalt", "id": "Nr", "title": "Titel"}).only
    assert (document.id, document.title, document.body) == ("7", "Garben", "A sheaf.")
    assert "has no column 'Tag'" in read_files(files, columns={"text": "Inhalt", "keywords": "Tag"}).complaints


def test_a_table_gives_each_row_its_first_line():
    lines = ["Decisions, so far\n", "\n", "Term;Note\n", 'monad;"two\n', 'lines"\n', ";\n", "topos; one\n"]
    header, rows = read_table(lines, lambda cell: cell.lower() in ("term", "note"))
    assert (header, list(rows)) == (("Term", "Note"), [(4, ("monad", "two\nlines")), (7, ("topos", "one"))])


def test_a_quotation_mark_in_a_tsv_file_is_text(read_files):
    reading = read_files({"a.tsv": 'id\ttext\n1\t"Lax" functors exist.\n2\t"Open sets cover.\n3\tMonads compose.\n'})
    assert [document.body[:5] for document in reading.documents] == ['"Lax"', '"Open', "Monad"]


@pytest.mark.parametrize("address", ["file:///papers/a.pdf", "http://zotero.org/users/1/items/A"])
def test_a_private_address_is_no_id(read_files, address):
    assert address not in read_files({"a.csv": f"url,abstract\n{address},Monads compose.\n"}).only.id


def test_tex_and_entities_in_an_abstract(read_files):
    text = r"If $n &gt; 1$, 5% of \emph{\'etale maps} \cite{k} are \Set-valued & flat."
    reading = read_files({"a.json": json.dumps({"text": text})})
    assert reading.only.body == r"If $n > 1$, 5% of étale maps [k] are $\Set$-valued & flat."
    assert reading.marked("emphasis") == [("étale maps", "")]
    assert locate(reading.only.origins, reading.only.body.index("flat")) == ("", text.index("flat"))


def test_a_line_of_keywords_leaves_the_text(read_files):
    document = read_files({"a.txt": "A result.\n\nKeywords: monad, Kan extension.\n\nA proof."}).only
    assert (document.body, document.keywords) == ("A result.\n\nA proof.", ("monad", "Kan extension"))


ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title>{}</feed>'
OAI = '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{}</OAI-PMH>'
ARXIV = {
    "a.xml": ATOM.format(
        "<entry><id>http://arxiv.org/abs/0704.0010v2</id><title>On\n  sites</title><summary>A sheaf.</summary>"
        "<published>2007-04-02T10:00:00Z</published><author><name>A. B. Cee</name></author></entry>"
    ),
    "b.xml": OAI.format(
        '<ListRecords><record><header/><metadata><arXiv xmlns="http://arxiv.org/OAI/arXiv/"><id>0704.0010</id>'
        "<created>2007-04-02</created><authors><author><keyname>Cee</keyname><forenames>A. B.</forenames></author>"
        "</authors><title>On sites</title><abstract>A sheaf.</abstract></arXiv></metadata></record></ListRecords>"
    ),
    "c.json": '{"id": "0704.0010", "title": "On sites", "abstract": "A sheaf.", "doi": "10.1000/x", '
    '"authors_parsed": [["Cee", "A. B.", ""]], "update_date": "2007-04-02"}',
}


@pytest.mark.parametrize("name", ARXIV)
def test_arxiv_records(read_files, name):
    found = read_files({name: ARXIV[name]}).only
    assert (found.id, found.title, found.body) == ("https://arxiv.org/abs/0704.0010", "On sites", "A sheaf.")
    assert (found.authors, found.date) == (("A. B. Cee",), "2007-04-02")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (ATOM.format(""), "an empty feed"),
        (ATOM.format("<entry><id>https://arxiv.org/api/errors#x</id><summary>bad id</summary></entry>"), "bad id"),
        (OAI.format('<error code="noRecordsMatch"/>'), "noRecordsMatch"),
        (OAI.format('<record><header status="deleted"><identifier>x</identifier></header></record>'), "x was deleted"),
        ('<!DOCTYPE feed [<!ENTITY a "b">]><feed/>', "declares XML entities"),
        ("<svg/>", "neither an Atom feed"),
    ],
)
def test_feeds_without_papers_say_why(read_files, content, complaint):
    reading = read_files({"a.xml": content})
    assert reading.documents == []
    assert complaint in reading.complaints
