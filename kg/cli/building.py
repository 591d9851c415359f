"""What `build` and `update` share: options, progress and the report."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kg.cli.common import printable
from kg.model.display import counted

if TYPE_CHECKING:
    from kg.building.summary import OnProgress, Summary
    from kg.graph import Graph

# A log gets a line this often; a terminal's one line is rewritten at every step.
SECONDS_BETWEEN_LOG_LINES = 5
PROBLEMS_SHOWN = 15
LEFT_OUT = "left-out.txt"

jobs_option = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Worker processes. Default: one for each core."
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Do the work on this Dask cluster.")


def with_progress(run: "Callable[[OnProgress], Graph]", folder: str) -> "Summary":
    """Runs a build, and tells on the standard error how it goes and what it could not use."""
    try:
        summary = run(_progress()).summary
    finally:
        if sys.stderr.isatty():
            click.echo("\r\033[K", nl=False, err=True)
    assert summary
    _list_left_out(summary, Path(folder, LEFT_OUT))
    for problem in summary.unmatched:
        click.echo(printable(f"Not applied: {problem.place}: {problem.cause}"), err=True)
    return summary


def _list_left_out(summary: "Summary", file: Path) -> None:
    """The first few on the terminal; if there are more, all in a file, which goes wherever the graph goes."""
    from kg.sources.corpora import without_folders

    lines = [printable(f"{problem.place}: {problem.cause}") for problem in summary.left_out]
    for line in lines[:PROBLEMS_SHOWN]:
        click.echo(f"Left out: {line}", err=True)
    file.unlink(missing_ok=True)
    if len(lines) > PROBLEMS_SHOWN:
        listing = without_folders("".join(line + "\n" for line in lines), summary.sources)
        file.write_text(listing, encoding="utf-8", errors="backslashreplace")
        click.echo(f"Left out: {len(lines) - PROBLEMS_SHOWN:,} more. {file} lists them all.", err=True)


def _progress() -> "OnProgress":
    last = time.monotonic()

    def show(stage: str, documents: int) -> None:
        nonlocal last
        line = f"{stage.capitalize()}… {documents:,} documents" if documents else f"{stage.capitalize()}…"
        if sys.stderr.isatty():
            click.echo(f"\r\033[K{line}", nl=False, err=True)
        elif time.monotonic() - last > SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            click.echo(line, err=True)

    return show


def report(verb: str, summary: "Summary", output: str) -> Iterator[str]:
    counts = summary.counts
    cached = f" ({counts.reused:,} from the cache)" if counts.reused else ""
    yield f"{verb} {output} in {sum(summary.seconds.values()):.1f} s: {summary.triples:,} triples"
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
