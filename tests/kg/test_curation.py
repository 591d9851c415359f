import shutil

import pytest

import kg

DECISIONS = [
    ("Term", "Decision", "Value", "Note"),
    ("Kleisli categories", "Reject", "", "too special"),
    ("short proof", "accept", "", ""),
    ("laws of a monoid", "accept", "", ""),
    ("endofunctor", "merge", "functor", ""),
    ("adjunction", "relabel", "adjoint situation", ""),
    ("adjoint situation", "link", "https://www.wikidata.org/wiki/Q42", "a test"),
    ("colimit", "link", "https://ncatlab.org/nlab/show/direct+limit", ""),
    ("monad", "unlink", "wikidata", ""),
    ("category", "", "", "no decision yet"),
    ("unicorn bundle", "accept", "", ""),
    ("pegasus", "merge", "monad", ""),
    ("monad", "link", "no such page", ""),
    ("monad", "unlink", "definition", ""),
    ("monoidal category", "unlink", "categories", ""),
]


def table(separator=","):
    return "".join(separator.join(row) + "\n" for row in DECISIONS)


@pytest.fixture(scope="module")
def curated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("curated")
    (folder / "decisions.csv").write_text(table())
    return kg.build("sample", folder / "graph", curation=folder / "decisions.csv")


def test_reject_flags_with_the_reason(curated):
    assert curated.entry("Kleisli category").term.flag == "rejected by curation: too special"
    assert "Kleisli category" not in [term.label for term in curated.terms()]


@pytest.mark.parametrize("phrase", ["short proof", "law of a monoid"])
def test_accept_makes_a_concept_of_any_phrase_in_the_text(curated, phrase):
    entry = curated.entry(phrase)
    assert entry.term in curated.terms()
    assert entry.term.reason.startswith("accepted by curation")
    assert entry.uses


def test_merge_gives_one_term_all_the_uses(curated, sample_graph):
    merged = curated.entry("endofunctor").term
    assert merged.label == "functor"
    assert merged.frequency == sum(sample_graph.entry(name).term.frequency for name in ("functor", "endofunctor"))


def test_relabel_keeps_the_iri_and_the_old_name(curated, sample_graph):
    entry = curated.entry("adjoint situation")
    assert (entry.term.iri, entry.term.label) == (sample_graph.entry("adjunction").term.iri, "adjoint situation")
    assert "adjunction" in entry.term.variants


def test_links_are_set_and_removed(curated):
    assert curated.entry("adjunction").wikidata.iri == "http://www.wikidata.org/entity/Q42"
    assert curated.entry("adjunction").wikidata.reason == "linked by curation: a test"
    assert curated.entry("colimit").term.nlab == "https://ncatlab.org/nlab/show/direct+limit"
    monad = curated.entry("monad").term
    assert (monad.wikidata, monad.nlab) == (None, "https://ncatlab.org/nlab/show/monad")


def test_rows_that_match_nothing_are_reported(curated):
    assert [problem.place for problem in curated.summary.unmatched] == [f"decisions.csv:{n}" for n in (11, 12, 13)]


def test_unlink_removes_a_definition_or_an_edge(curated, sample_graph):
    def state(graph):
        broader = [related.label for related in graph.entry("monoidal category").broader]
        return bool(graph.entry("monad").term.definition), "category" in broader

    assert (state(sample_graph), state(curated)) == ((True, True), (False, False))


def test_a_spreadsheets_file_in_the_graph_folder_applies_to_every_build(curated, sample_folder, tmp_path):
    folder = shutil.copytree(sample_folder, tmp_path / "graph")
    (folder / "curation.csv").write_text("My decisions;;;\n;;;\n" + table(";"), encoding="utf-16", newline="\r\n")
    assert kg.build("sample", folder).terms("all") == curated.terms("all")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("monad,accept", "header row"),
        ("term,decision\nmonad,approve", "csv:2: unknown decision 'approve'"),
        ("term,decision,value\nmonad,merge,", "csv:2: merge needs"),
        ("term,decision,value\nmonad,merge,triple\ntriple,merge,monad", "circle"),
        ("term,decision,value\nmonad,link,https://example.org/", "neither a Wikidata item nor an nLab page"),
    ],
)
def test_a_bad_row_stops_the_build_and_is_named(tmp_path, rows, message):
    (tmp_path / "bad.csv").write_text(rows)
    with pytest.raises(kg.MathkgError, match=message):
        kg.build("sample", tmp_path / "graph", curation=tmp_path / "bad.csv")
