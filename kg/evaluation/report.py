"""The evaluation as one HTML page that needs no other file, no script and no network."""

from collections.abc import Callable

from kg.evaluation import plots
from kg.evaluation.rankings import Rankings
from kg.evaluation.scores import DEPENDENT_NOTE, Score, evaluate, tables
from kg.exports.templating import templates_in
from kg.model.vocabulary import COMBINED
from kg.querying.reader import Reader

_TEMPLATES = templates_in("kg.evaluation")


def render_report(
    graph: Reader, scores: list[Score] | None = None, address_of: Callable[[str, Score], str] | None = None
) -> str:
    """The page. Pass the graph's `scores` if they are at hand, to save counting them again.

    `address_of` says where the answer of a query, `misses` or `false-hits`, is shown for a score.
    """
    shown = tables(graph, scores or evaluate(graph))
    regions = plots.regions(graph.ask("list-overlap"))
    return _TEMPLATES.get_template("report.html").render(
        tables=shown,
        address_of=address_of,
        lists=[table for table in shown if table.reference != COMBINED],
        runs=list(graph.ask("evaluation/runs")),
        regions=regions[: plots.MOST_REGIONS],
        regions_left_out=len(regions[plots.MOST_REGIONS :]),
        curves=plots.curves(shown, Rankings(graph)),
        contours={level: plots.contour(level) for level in plots.F1_LEVELS},
        dependent_note=DEPENDENT_NOTE,
    )
