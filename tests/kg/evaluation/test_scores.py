import csv
import io
import json

import pytest
import rdflib

import kg
from kg.store.sparql import shipped

PUBLISHED = {
    "author": ["387/1118/688", "236/525/839", "959/13704/116", "590/3240/485"],
    "nlab": ["391/1114/881", "500/261/772", "1143/13520/129", "679/3151/593"],
    "nps": ["366/1139/2561", "210/551/2717", "2385/12278/542", "959/2871/1968"],
    "combined": ["736/769/3530", "543/218/3723", "3538/11125/728", "1633/2197/2633"],
}
PAPER_EXTRACTORS = ("dygie", "opentapioca", "parmenides", "textrank")
BOTH = {"reference": ["author", "nlab"], "minLists": 2}


def cells(graph):
    return {score[:4]: score for score in graph.evaluate()}


def counts(score):
    return score.tp, score.fp, score.fn


def labels(graph, query, **bind):
    return sorted(row["label"].lower() for row in graph.query(query, bind))


def test_the_papers_lists_give_the_papers_counts(data, tmp_path):
    def files(names):
        return {name: data / f"tac/paper/{name}_extractive.txt" for name in names}

    references, imports = files(("author", "nlab", "nps")), files(PAPER_EXTRACTORS)
    graph = kg.build("sample", tmp_path / "graph", references=references, import_terms=imports, verbatim=True)
    scores = cells(graph)
    assert {
        reference: ["{}/{}/{}".format(*counts(scores[name, "all", False, reference])) for name in PAPER_EXTRACTORS]
        for reference in PUBLISHED
    } == PUBLISHED
    assert next(iter(graph.query("list-overlap"))) == {"lists": "nps", "terms": 2348}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (("chosen", "all", False, "author"), (2, 2, 2)),
        (("chosen", "all", True, "author"), (2, 1, 2)),
        (("chosen", "key", False, "author"), (1, 1, 3)),
        (("chosen", "all", False, "nps"), (1, 3, 1)),
        (("chosen", "all", True, "nps"), (0, 3, 2)),
        (("chosen", "key", False, "nps"), (0, 2, 2)),
        (("chosen", "all", False, "combined"), (3, 1, 4)),
        (("other", "all", False, "nlab"), (2, 1, 2)),
        (("idle", "all", True, "combined"), (0, 0, 7)),
    ],
)
def test_counts_and_ratios(small, cell, expected):
    score, (tp, fp, fn) = cells(small)[cell], expected
    assert counts(score) == expected
    ratios = (tp / (tp + fp or 1), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn))
    assert (score.precision, score.recall, score.f1) == pytest.approx(ratios)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (("chosen", "all", False, "author"), (2 / 4, 1)),  # monad and sheaf come first
        (("chosen", "key", False, "author"), (1 / 4, 1 / 2)),
        (("chosen", "all", False, "nps"), (1 / 4 / 2, 0)),  # coffee break is fourth, and flagged
        (("chosen", "all", True, "nps"), (0, 0)),
        (("other", "all", False, "nlab"), ((1 + 2 / 3) / 4, 1 / 2)),  # functor, colimit, monad
        (("idle", "all", False, "nlab"), (0, 0)),
    ],
)
def test_average_precision_and_precision_at_two(small, cell, expected):
    (score,) = (score for score in small.evaluate(k=2) if score[:4] == cell)
    assert (score.average_precision, score.precision_at_k) == pytest.approx(expected)


@pytest.mark.parametrize("k", [1, 37, 100_000])
def test_sparql_gives_the_same_ranking_scores(sample_graph, k):
    for score in sample_graph.evaluate(k=k):
        if score.tier == "all" and not score.filtered and score.reference in ("author", "combined"):
            (row,) = sample_graph.query("ranking-scores", reference=score.reference, k=k)
            assert [row["averagePrecision"], row["precisionAtK"]] == pytest.approx(
                [score.average_precision, score.precision_at_k]
            )


def test_an_unranked_list_is_counted_and_has_no_order(build_small, mathkg, tmp_path):
    lists = {"sorted": ["colimit", "monad"], "ranked": ["colimit", "monad"]}
    graph = build_small({"own": ["monad"]}, lists, unranked=["sorted"])
    scores = {s.extractor: s for s in graph.evaluate() if s.reference == "own" and not s.filtered}
    assert (scores["sorted"].f1, scores["ranked"].average_precision) == (scores["ranked"].f1, 0.5)
    assert (scores["sorted"].average_precision, scores["sorted"].precision_at_k) == (None, None)
    assert [row["extractor"] for row in graph.query("ranking-scores")] == ["chosen", "ranked"]
    assert {term.label for term in graph.terms(extractor="sorted")} == {"colimit", "monad"}
    table = mathkg("evaluate", graph.embedded.folder, "--report", tmp_path / "a.html").stdout
    assert "sorted 1 1 0 0.500 1.000 0.667 - -" in " ".join(table.split())
    with pytest.raises(kg.MathkgError, match="no imported list"):
        build_small({}, lists, unranked=["chosen"])


def test_misses_come_commonest_first_even_if_no_extractor_found_them(build_small):
    texts = ["A monad is closed. A sheaf is closed, and so is a closed topos.", "Every topos is closed."]
    texts.append("We meet an adjunction in the coffee break.")
    graph = build_small({"own": ["sheaf", "topos", "closed", "every"]}, {}, texts)
    rows = [(row["label"], row["frequency"]) for row in graph.query("misses", reference="own")]
    assert rows == [("closed", 4), ("topos", 2), ("every", 1)]


def test_only_a_run_with_key_terms_has_that_tier(small):
    tiers = [("chosen", "all"), ("chosen", "key"), ("idle", "all"), ("other", "all")]
    assert [score[:4] for score in small.evaluate()] == [
        (*tier, filtered, reference)
        for reference in ("author", "nlab", "nps", "combined")
        for tier in tiers
        for filtered in (False, True)
    ]


def test_a_run_is_not_independent_of_a_list_that_it_read(small):
    dependent = {(score.extractor, score.reference) for score in small.evaluate() if not score.independent}
    assert dependent == {("chosen", "nps"), ("chosen", "combined")}
    for reference, independent in ((["author", "nlab"], 1), (["author", "nps"], 0)):
        rows = small.query("scores", reference=reference)
        assert {row["independent"] for row in rows if row["extractor"] == "chosen"} == {independent}


def test_the_flag_is_not_independent_of_its_anchors(sample_graph):
    assert {(s.reference, s.independent) for s in sample_graph.evaluate() if s.filtered} >= {
        ("nlab", False),
        ("combined", False),
        ("author", True),
    }


@pytest.mark.parametrize(
    ("bind", "expected"),
    [
        ({}, (3, 1, 4)),
        ({"reference": "nlab"}, (1, 3, 3)),
        ({"reference": ["author", "nlab"]}, (2, 2, 4)),
        (BOTH, (1, 3, 1)),
        ({"minLists": 2}, (1, 3, 2)),
        ({"minLists": 3}, (0, 4, 0)),
    ],
)
def test_any_union_or_intersection(small, bind, expected):
    row = next(iter(small.query("scores", bind)))
    assert (row["extractor"], row["tier"], row["filtered"]) == ("chosen", "all", 0)
    assert (row["tp"], row["fp"], row["fn"]) == expected
    assert (len(small.query("false-hits", bind)), len(small.query("misses", bind))) == expected[1:]


def test_misses_and_false_hits_are_the_terms_behind_every_count(small):
    assert labels(small, "misses", reference="author") == ["kan extension", "topos"]
    assert labels(small, "false-hits", reference="author") == ["adjunction", "coffee break"]
    for score in small.evaluate():
        bind = dict(zip(score._fields, score[:4], strict=False)) | {"filtered": int(score.filtered)}
        assert (len(small.query("false-hits", bind)), len(small.query("misses", bind))) == (score.fp, score.fn)


def test_overlap(small):
    overlap = {row["lists"]: row["terms"] for row in small.query("list-overlap")}
    assert overlap == {"author nlab": 2, "nlab": 2, "author": 1, "author nps": 1, "nps": 1}


def test_verbatim_lists_match_exact_strings_and_exact_labels(build_small):
    graph = build_small(
        {"author": ["monad", "Monad", "sheaves", "unicorn"]},
        {"other": ["Monad", "unicorn", "sheaf"], "copy": ["monad", "sheaf", "adjunction", "coffee break"]},
        verbatim=True,
    )
    scores = cells(graph)
    assert counts(scores["other", "all", False, "author"]) == (2, 1, 2)
    assert counts(scores["chosen", "all", False, "author"]) == (1, 3, 3)
    for (name, tier, *rest), score in scores.items():
        if name == "copy":
            assert counts(score) == counts(scores["chosen", tier, *rest])


def test_a_given_list_that_the_corpus_lacks_shows_as_empty(build_small, mathkg):
    graph = build_small({"zoo": ["unicorn", "griffin"]}, {})
    assert counts(cells(graph)["chosen", "all", False, "zoo"]) == (0, 4, 0)
    assert "has 0 of the file's 2 terms" in " ".join(mathkg("evaluate", graph.embedded.folder).stdout.split())


def test_evaluating_against_nothing_is_an_error(build_small):
    graph = build_small({"nlab": ["unicorn"], "nps": ["unicorn"]}, {})
    with pytest.raises(kg.MathkgError, match="no reference list"):
        graph.evaluate()


@pytest.fixture(scope="module")
def in_rdflib(sample_graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("rdflib") / "graph.nt"
    sample_graph.export(path)
    return rdflib.Graph().parse(path)


@pytest.mark.parametrize(
    ("name", "bind"),
    [
        *((f"evaluation/{name}", {}) for name in ("lists", "runs", "rankings")),
        *((name, bind) for name in ("scores", "misses", "false-hits") for bind in ({}, BOTH)),
        ("misses", {"tier": "key", "filtered": 1}),
        ("list-overlap", {}),
    ],
)
def test_rdflib_gives_the_same_answers(sample_graph, in_rdflib, name, bind):
    def plain(values):
        return [value and str(value) if isinstance(value, str | None) else round(float(value), 9) for value in values]

    sparql = sample_graph.prepare(shipped(name), bind)
    ours = sorted(repr(plain(row.values())) for row in sample_graph.query(sparql))
    theirs = [[None if node is None else node.toPython() for node in row] for row in in_rdflib.query(sparql)]
    assert ours
    assert ours == sorted(repr(plain(row)) for row in theirs)


def test_the_command_prints_every_format(small, mathkg):
    folder, expected = small.embedded.folder, [score._asdict() for score in small.evaluate()]
    assert json.loads(mathkg("evaluate", folder, "--format", "json").stdout) == expected
    rows = csv.DictReader(io.StringIO(mathkg("evaluate", folder, "--format", "csv").stdout))
    assert list(rows) == [
        {name: "" if value is None else str(value) for name, value in row.items()} for row in expected
    ]
    table = " ".join(mathkg("evaluate", folder).stdout.split())
    assert "author: 4 terms The authors' keywords" in table
    assert "chosen 2 2 2 0.500 0.500 0.500 0.500 0.020 0.667 0.500 0.571 chosen (key)" in table
    assert "chosen 1 3 1 0.250 0.500 0.333* 0.125 0.010 0.000 0.000 0.000*" in table
    assert "* Not independent" in table
