import shlex
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import kg
from extractors.registry import BUILT_IN
from kg.cli.common import data_option, pairs, printable
from kg.model.display import counted

if TYPE_CHECKING:
    from kg.building.summary import OnProgress, Summary
    from kg.model.document import Problem

# A log gets a line this often; a terminal's one line is rewritten at every step.
SECONDS_BETWEEN_LOG_LINES = 5
PROBLEMS_SHOWN = 15
LEFT_OUT = "left-out.txt"


def _mapping(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    found = dict(pairs(context, option, given))
    if len(found) < len(given):
        raise click.BadParameter("a name is given twice")
    return found


def _named(flag: str, destination: str, metavar: str, text: str) -> Any:
    return click.option(flag, destination, metavar=metavar, multiple=True, callback=_mapping, help=text)


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="GRAPH", default="graph", show_default=True, help="The folder to build in.")
@click.option(
    "--extractor",
    "extractors",
    metavar="NAME",
    multiple=True,
    help=f"{', '.join(BUILT_IN)}, all, or your own FILE.py:Class. Repeatable; the first supplies the concepts.",
)
@_named("--reference", "references", "NAME=FILE", "A list of terms to evaluate against. Repeatable.")
@_named("--import-terms", "import_terms", "NAME=FILE", "Another tool's list of terms, to evaluate. Repeatable.")
@click.option("--unranked", metavar="NAME", multiple=True, help="An imported list whose order is no ranking.")
@click.option("--verbatim", is_flag=True, help="Take imported and reference lists exactly as they are.")
@click.option("--curation", metavar="FILE", help="A CSV file of your decisions. Default: GRAPH/curation.csv.")
@click.option("--modifiers", metavar="FILE", help="More lists of modifiers, in TOML. Default: GRAPH/modifiers.toml.")
@data_option
@click.option("--base", metavar="IRI", help="What the graph's IRIs start with. A rebuild keeps it.")
@click.option("--anchors", metavar="FILE", help="The terms that stand for the domain's core.")
@click.option(
    "--flag-below", type=click.FloatRange(0, 1), metavar="X", help="The connectivity threshold; 0 flags none."
)
@_named("--column", "columns", "FIELD=COLUMN", "Which column of a table holds a field: text=Summary. Repeatable.")
@click.option("--input-format", metavar="NAME", help="The format of every file, such as lines (one text a line).")
@click.option("--opentapioca", metavar="URL", help="Send terms and text to this OpenTapioca server for linking.")
@click.option("--spacy-model", metavar="NAME", help="An installed spaCy pipeline, in place of the shipped one.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Worker processes. Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Examine the documents on this Dask cluster.")
def build(sources: tuple[str, ...], output: str, **options: Any) -> None:
    """Build a graph from files, folders or named corpora.

    The named corpora are sample (built in), tac, nlab and arxiv:CATEGORY (see `mathkg fetch`).
    """
    given = {name: value for name, value in options.items() if value is not None}
    try:
        graph = kg.build(sources, output, on_progress=_progress(), **given)
    finally:
        if sys.stderr.isatty():
            click.echo("\r\033[K", nl=False, err=True)
    assert graph.summary
    _list_left_out(graph.summary.left_out, Path(output, LEFT_OUT), sources, options["data"])
    for problem in graph.summary.unmatched:
        click.echo(printable(f"Not applied: {problem.place}: {problem.cause}"), err=True)
    click.echo("\n".join(_report(graph.summary, output)))


def _list_left_out(problems: "Sequence[Problem]", file: Path, sources: Sequence[str], data: str | None) -> None:
    """The first few on the terminal; if there are more, all in a file, which goes wherever the graph goes."""
    from kg.sources.corpora import without_folders
    from kg.sources.datafolder import data_folder

    lines = [printable(f"{problem.place}: {problem.cause}") for problem in problems]
    for line in lines[:PROBLEMS_SHOWN]:
        click.echo(f"Left out: {line}", err=True)
    file.unlink(missing_ok=True)
    if len(lines) > PROBLEMS_SHOWN:
        listing = without_folders("".join(line + "\n" for line in lines), sources, data_folder(data))
        file.write_text(listing, encoding="utf-8", errors="backslashreplace")
        click.echo(f"Left out: {len(lines) - PROBLEMS_SHOWN:,} more. {file} lists them all.", err=True)


def _progress() -> "OnProgress":
    last = time.monotonic()

    def report(stage: str, documents: int) -> None:
        nonlocal last
        line = f"{stage.capitalize()}… {documents:,} documents" if documents else f"{stage.capitalize()}…"
        if sys.stderr.isatty():
            click.echo(f"\r\033[K{line}", nl=False, err=True)
        elif time.monotonic() - last > SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            click.echo(line, err=True)

    return report


def _report(summary: "Summary", output: str) -> Iterator[str]:
    counts, folder = summary.counts, shlex.quote(output)
    cached = f" ({counts.reused:,} from the cache)" if counts.reused else ""
    yield f"Built {output} in {sum(summary.seconds.values()):.1f} s: {summary.triples:,} triples"
    yield f"  {counted(counts.documents, 'document')}{cached}, {counted(counts.sentences, 'sentence')}"
    yield f"  {counted(counts.concepts, 'concept')}: {counts.key_terms:,} key, {counts.definitions:,} defined"
    yield f"  {counts.nlab:,} with an nLab page, {counts.wikidata:,} with a Wikidata ID"
    rejected = ", or rejected" if summary.curated else ""
    yield f"  {counted(counts.flagged, 'term')} flagged as not the domain's language{rejected}"
    if summary.left_out:
        yield f"  {len(summary.left_out):,} left out of the sources: see above"
    if summary.curated:
        yield f"  {counted(summary.curated, 'curation row')} applied"
    if summary.unmatched:
        yield f"  {counted(len(summary.unmatched), 'curation row')} matched nothing: see above"
    yield "Try next:"
    yield f"  mathkg terms {folder}{' --key' * bool(counts.key_terms)}"
    if counts.concepts:
        yield f"  mathkg show {folder} {shlex.quote(printable(counts.best))}"
    yield f"  mathkg query {folder}"
    yield f"  mathkg serve {folder}"
