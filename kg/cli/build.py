import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

import kg
from extractors.registry import BUILT_IN
from kg.cli.building import jobs_option, report, scheduler_option, with_progress
from kg.cli.common import data_option, pairs, printable

if TYPE_CHECKING:
    from kg.building.summary import Counts, Summary

SOURCES_SHOWN = 3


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
@jobs_option
@scheduler_option
def build(sources: tuple[str, ...], output: str, **options: Any) -> None:
    """Build a graph from files, folders or named corpora.

    The named corpora are sample (built in), tac, nlab and arxiv:CATEGORY (see `mathkg fetch`).
    """
    given = {name: value for name, value in options.items() if value is not None}
    summary = with_progress(lambda progress: kg.build(sources, output, on_progress=progress, **given), output)
    if summary.left_behind:
        click.echo(printable(_left_behind(summary)), err=True)
    click.echo("\n".join([*report("Built", summary, output), *_next_steps(summary.counts, shlex.quote(output))]))


def _left_behind(summary: "Summary") -> str:
    options = [word for word in summary.left_behind if word.startswith("--")]
    sources = [word for word in summary.left_behind if not word.startswith("--")]
    more = [f"(and {len(sources) - SOURCES_SHOWN:,} more sources)"] * (len(sources) > SOURCES_SHOWN)
    words = " ".join([*sources[:SOURCES_SHOWN], *more, *options])
    return f"Left behind from the earlier build: {words}. To keep a graph's sources and settings, use `mathkg update`."


def _next_steps(counts: "Counts", folder: str) -> Iterator[str]:
    yield "Try next:"
    yield f"  mathkg terms {folder}{' --key' * bool(counts.key_terms)}"
    if counts.concepts:
        yield f"  mathkg show {folder} {shlex.quote(printable(counts.best))}"
    yield f"  mathkg query {folder}"
    yield f"  mathkg serve {folder}"
