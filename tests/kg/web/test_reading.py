"""Reading a book, a concept's entry, a person's page and a text of one's own."""

import re

import pytest

from kg.web.pages import documents
from kg.web.similar import SIMILAR_SHOWN

BOOK = "Squares and cones"


def test_a_book_can_be_read_from_its_contents_to_its_end(library, library_graph):
    contents = library.page("/").follow(BOOK)
    assert "1 Squares 1.1 Pullbacks 2 Categories with limits 2.1 Lextensive categories" in contents.words
    page = contents.follow("Read from the start")
    for title in ("1 Squares", "1.1 Pullbacks", "2 Categories with limits", "2.1 Lextensive categories"):
        page = page.follow(f"{title} →")
    assert not any(words.endswith("→") for words, _ in page.links)
    assert "Categories with limits" in page.follow("← 2 .*").words
    assert page.follow("Contents").words == contents.words


def test_blocks_are_numbered_and_references_lead_to_them(library):
    page = library.page("/search", q="Lemma 2.3").follow("Theorem 2.3")
    assert "Theorem 2.3 (Main theorem). Every abelian category is an exact category." in page.words
    assert "Proof. Use the square (1.1) of Definition 1.1." in page.words
    assert "Definition 1.1. A pullback of" in page.follow(r"\(1\.1\)").words
    assert page.follow(r"1\.1").words == library.page("/search", q="(1.1)").follow("Equation 1.1").words
    assert "Definition 1.1" in page.follow("What it rests on").words.partition("Run")[2]


def test_a_long_document_turns_its_pages_between_blocks(library, monkeypatch):
    monkeypatch.setattr(documents, "SENTENCES_A_PAGE", 4)
    page = library.page("/search", q="Theorem 2.3").follow("Theorem 2.3")
    assert "Page 1 of 2" in page.words and "continued" not in page.words
    assert "An abelian category has a generator" in page.follow("Next page →").words


def test_a_definition_keeps_its_diagram_its_list_and_its_source(library):
    pullback, cone = library.page("/concept/pullback"), library.page("/concept/cone")
    assert 'aria-label="Diagram: p from P to X; q from P to Y; f from X to Z; g from Y to Z"' in pullback.html
    assert '<span class="cited"' in pullback.follow(f"Definition 1.1 of {BOOK}").html
    assert "1.each triangle commutes; 2.each ‘leg’ is a morphism." in cone.words
    assert re.search(r"<summary>Picture, .*?</summary><code>.*\\draw \(0,0\)", cone.html)


def test_every_definition_that_is_shown_names_its_source(library):
    pages = [library.page("/concept/cone"), library.paste("A pullback in $C$."), library.page("/document?id=paper-15")]
    pages.append(library.page("/missing-from-nlab"))
    for page in pages[:3]:
        assert f" of {BOOK} · Emmy Example" in page.words
    for page in pages:
        shown = re.findall(r'<(blockquote|dd|td class="text")[^>]*>(<(?:p|div).*?)</(?:blockquote|dd|td)>', page.html)
        assert all("<cite><a href" in quoted for _, quoted in shown)


def test_what_is_known_has_its_sources_and_its_hypotheses(library):
    page = library.page("/concept/regular_category")
    known = page.words.partition("What is known")[2].partition("Its place")[0]
    assert known.startswith(" Every regular category with a generator has finite limits and has products. Theorem 2.4")
    assert known.count("has finite limits") == 1
    assert "Examples The category of groups is an exact category. Example 2.5" in known
    assert "Counterexamples The category of posets is not a regular category. Example 2.5" in known
    assert "Every abelian category is an exact category. Theorem 2.3" in library.page("/concept/abelian_category").words


def test_the_picture_of_its_place_has_what_is_above_and_below(library):
    picture = re.search(r'<svg class="hasse wide".*?</svg>', library.page("/concept/exact_category").html, re.DOTALL)[0]
    places = re.findall(r'href="/concept/(\w+)" transform="translate\(\S+ (\S+)\)', picture)
    assert [name for name, _ in sorted(places, key=lambda pair: float(pair[1]))] == [
        "category",
        "regular_category",
        "abelian_category",
    ]


def test_a_concept_has_its_authors_and_its_years(library):
    page = library.page("/concept/monad")
    assert "Who uses it Jana Příklad 12 Otto Beispiel 3" in page.words
    assert re.findall(r"<title>(\d{4}: \d of \d)", page.html)[:3] == ["2001: 3 of 4", "2002: 3 of 4", "2003: 2 of 4"]
    assert "12 papers with “monad”" in page.follow("Jana Příklad").words
    assert page.words.count("gives a Kleisli category") == 1
    assert "0.8" not in page.words.partition("Scores and reasons")[0]


def test_senses_and_other_names_are_shown(serve, senses_graph):
    client = serve(senses_graph)
    ring = client.page("/concept/ideal (ring)")
    assert "additive subgroup" in ring.words and "down-set" not in ring.words
    assert "down-set" in ring.follow(r"ideal \(lattice\)").words
    assert "Also written normal subgroups, normal." in client.page("/concept/normal_subgroup").words
    assert "Which is meant? “ideal” may mean ideal (" in client.paste("Let $I$ be an ideal.").words


def test_a_person_and_a_topic_have_their_papers(library):
    person = library.page("/people").follow("Jana Příklad")
    assert "Author · 20 papers Jana Příklad Also written J. Příklad" in person.words
    assert "Author · 3 papers" in person.follow("Otto Beispiel").words
    topic = library.page("/communities").follow("monad")
    assert sum(words.endswith("on monads") for words, _ in topic.links) == 12
    assert "monad" in topic.follow("Note 3 on monads").marks


def test_a_paper_marks_the_term_that_the_reader_came_from(library):
    assert set(library.page("/concept/comonad").follow("Note 0 on monads").marks) == {"comonad"}
    assert library.page("/document?id=paper-0").marks == []


def test_each_use_has_a_mark_and_the_counts_agree(library, library_graph):
    for term in library_graph.terms():
        concept = library.page(f"/concept/{term.label}")
        count = int(re.search(r"(\d+) sentences? in", concept.words)[1])
        uses = re.search('<ul class="uses">.*</ul>', concept.follow(r"\d+ sentences? in .*").html, re.DOTALL)[0]
        sentences = uses.split('<div class="paragraph">')[1:]
        assert len(sentences) == count and all("<mark>" in each for each in sentences), term.label
    assert library.page("/uses/left_adjoint").marks[:2] == ["left", "adjoints"]


def test_the_overview_counts_what_its_lists_hold(library):
    overview = library.page("/")
    for figure, _ in overview.links[:5]:
        rows = {href for _, href in overview.follow(figure).links if href.startswith("/concept/")}
        assert len(rows) == int(figure.split()[0]), figure


def test_related_documents_are_those_of_the_shipped_query(client, sample_graph):
    for name in ("sample-03", "sample-20", "sample-41"):
        related = client.page("/document", id=name).html.partition("Related documents")[2]
        shown = re.findall(r'<li><a href="/document\?id=[^"]*/([^/"]*)"', related)
        asked = [row["other"].rpartition("/")[2] for row in sample_graph.query("similar-papers", document=name)]
        assert shown == asked[:SIMILAR_SHOWN] != []


def test_a_pasted_abstract_reads_as_in_a_build(client):
    page = client.paste(
        "We study \\emph{Isbell conjugacy} for monads \\cite{Kelly}. % no sheaves\n"
        r"Let \begin{equation}\label{e} T = UF. \end{equation} By \eqref{e} it has a Kleisli category. "
        "We set out the state of the field."
    )
    assert page.words.startswith("Your text We study Isbell conjugacy for monads [Kelly]. Let T=UF.(1) By (1) it has")
    text = re.search('<div class="text">.*?Not in the graph', page.html, re.DOTALL)[0]
    assert re.findall(r'href="/concept/(\w+)"', text) == ["monad", "kleisli_category"]
    assert '<span class="new">Isbell conjugacy</span>' in text


def test_an_absent_phrase_has_its_sentences_and_a_next_step(library):
    page = library.page("/search", q="commutes").follow(r"Why is it not in the graph\?")
    assert "It is in 2 sentences, and in 1 more as “commute”." in page.words
    assert "commutes,accept" in page.words and page.marks == ["commutes", "commutes"]
    assert "in 1 sentence, within formulas" in library.page("/search", q="D(I)").follow("Why is it not.*").words


def test_a_search_by_author_has_all_their_papers(library):
    assert library.get("/suggest", params={"q": "priklad j"}).json()[0]["label"] == "Jana Příklad"
    first = library.page("/search", q="Priklad")
    titles = {words for page in (first, first.follow("Next →")) for words, _ in page.links if words.startswith("Note")}
    assert len(titles) == 20 and "exactly this name" not in first.words


@pytest.mark.parametrize("letter", ["A", "M", "T"])
def test_the_index_jumps_to_a_letter(client, letter):
    page = client.page("/concepts?order=alphabetical").follow(letter)
    assert re.search(rf'id="letter-{letter}"><a [^>]*>(.)', page.html)[1].upper() == letter
