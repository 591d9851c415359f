import json
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

import kg
from kg.cli.common import format_option, graph_or_url, named_graph, printable
from kg.evaluation.scores import DEFAULT_K, DEPENDENT_NOTE, Score, Table, tables
from kg.model.display import counted
from kg.store.atomic import replacing

NOTE_WIDTH = 80
_COUNTS = "{:>7}{:>7}{:>7}"
_RANKS = "{:>6} {:>6}"
_RATIOS = "{:>6} {:>6} {:>6}"


@click.command()
@graph_or_url
@named_graph
@format_option("table", "csv", "json")
@click.option(
    "--k", type=click.IntRange(1), default=DEFAULT_K, show_default=True, metavar="N", help="For precision at k."
)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with the tables, the overlap of the lists and precision-recall curves.",
)
def evaluate(graph: str, named: str | None, form: str, k: int, report: Path | None) -> None:
    """Score each extractor against the reference lists.

    For other unions or intersections, and the terms behind the counts, see the queries scores, misses and false-hits.
    """
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise kg.FileError(
            f"The report is a web page, so {report} was left alone. End its name with .html, or use --format csv.",
            report,
        )
    opened = kg.open(graph, graph=named)
    scores = opened.evaluate(k=k)
    if report:
        from kg.evaluation.report import render_report

        with replacing(report) as scratch:
            scratch.write_text(render_report(opened, scores), encoding="utf-8")
    if form == "json":
        click.echo("[" + ",\n".join(json.dumps(score._asdict(), ensure_ascii=False) for score in scores) + "]")
    elif form == "csv":
        from kg.exports.spreadsheet import write_csv

        write_csv(Score._fields, scores, sys.stdout)
    else:
        _print_tables(tables(opened, scores))
    if report:
        click.echo(f"Wrote {report}", err=True)


def _print_tables(shown: Sequence[Table]) -> None:
    width = max(len(label) for label in ("extractor", *(row.label for row in shown[0].rows)))
    counts, ratios = _COUNTS.format("TP", "FP", "FN"), _RATIOS.format("prec.", "recall", "F1")
    k = shown[0].rows[0].before.k
    ranks = _RANKS.format("AP", f"P@{k}")
    for table in shown:
        click.echo(click.style(printable(table.reference), bold=True) + f": {counted(table.size, 'term')}")
        click.echo(textwrap.fill(printable(table.note), NOTE_WIDTH) + "\n")
        click.secho(
            f"{'':{width + len(counts) + len(ratios) + len(ranks) + 4}}{'without flagged':^{len(ratios)}}".rstrip(),
            dim=True,
        )
        click.secho(f"{'extractor':{width}}{counts} {ratios} {ranks}  {ratios}", bold=True)
        for label, before, after in table.rows:
            numbers = _COUNTS.format(*(f"{count:,}" for count in (before.tp, before.fp, before.fn)))
            order = _RANKS.format(*map(_ratio, (before.average_precision, before.precision_at_k)))
            click.echo(
                f"{printable(label):{width}}{numbers} {_ratios(before)}{order:>{len(ranks)}}  {_ratios(after)}".rstrip()
            )
        click.echo()
    click.echo("TP: in both. FP: only extracted. FN: only listed. (key): the key terms alone.")
    click.echo(f"AP: average precision. P@{k}: the precision of the first {k:,}. -: unranked.")
    if not all(row.after.independent for table in shown for row in table.rows):
        click.echo(textwrap.fill(f"* {DEPENDENT_NOTE}", NOTE_WIDTH, subsequent_indent="  "))


def _ratio(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.3f}"


def _ratios(score: Score) -> str:
    ratios = _RATIOS.format(*map(_ratio, (score.precision, score.recall, score.f1)))
    return ratios + (" " if score.independent else "*")
