import re

import pytest

from extractors.termhood import Termhood
from kg.evaluation import plots
from kg.evaluation.rankings import Rankings
from kg.evaluation.report import render_report
from kg.evaluation.scores import tables


class Marked(Termhood):
    description = "<script>alert(1)</script>"


def test_the_report_is_one_page_with_tables_and_plots(small, mathkg, tmp_path):
    assert mathkg("evaluate", small.embedded.folder, "--report", tmp_path / "report.html").returncode == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page == render_report(small)
    assert (page.count("<table"), page.count('<svg class="curves"'), page.count('<svg class="upset"')) == (4, 4, 1)
    assert "<title>author, nlab: 2</title>" in page
    assert "0.571" in page
    assert not re.search(r"<script|https?:|url\(|src=", page)


def test_text_from_the_graph_stays_text(build_small):
    page = render_report(build_small({"empty": ["unicorn"]}, {}, extractors=[Marked()]))
    assert "&lt;script&gt;alert" in page
    assert "<script" not in page


def test_a_curve_follows_the_ranking_to_the_tables_row(sample_graph):
    shown = tables(sample_graph, sample_graph.evaluate())
    curve = plots.curves(shown, Rankings(sample_graph))["author"][0]
    assert curve.points[-1] == pytest.approx((curve.score.recall, curve.score.precision))

    wrong = {row["term"] for row in sample_graph.query("false-hits", reference="author")}
    ranked = sample_graph.terms("all")
    best = [term for term in ranked if term.score >= ranked[plots.LEAST_RANKED - 1].score]
    right = sum(term.iri not in wrong for term in best)
    assert curve.points[0] == pytest.approx((right / shown[0].size, right / len(best)))


@pytest.mark.parametrize("level", plots.F1_LEVELS)
def test_a_contour_has_one_f1(level):
    assert {round(2 * r * p / (r + p), 9) for r, p in plots.contour(level)} == {level}
