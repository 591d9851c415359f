import sys

import click

import kg
from kg.cli.common import graph_folder, min_connectivity_option, printable
from kg.exports.formats import FORMATS

_TABLE = "\n".join(
    f"{name:<9} {each.ending + '/' * each.is_folder:<11} {each.description}" for name, each in FORMATS.items()
)


@click.command(epilog=f"\b\n{_TABLE}")
@graph_folder
@click.option(
    "-o", "--output", metavar="FILE|-", required=True, help="Where to write. Add .gz, .bz2 or .xz to compress."
)
@click.option(
    "--format",
    type=click.Choice(list(FORMATS)),
    metavar="NAME",
    help="One of those below. Default: by the file's ending, and ntriples for standard output.",
)
@min_connectivity_option
@click.option("--graph", "named", metavar="IRI", help="In N-Quads, TriG and JSON-LD: the name of the graph.")
@click.option("--title", metavar="TEXT", help="In SKOS and OWL: the title of the vocabulary.")
def export(graph: str, output: str, format: str | None, min_connectivity: float, named: str, title: str) -> None:
    """Write the graph, its concepts or its corpus for other tools."""
    target = sys.stdout.buffer if output == "-" else output
    kept = kg.open(graph).export(target, format=format, min_connectivity=min_connectivity, graph=named, title=title)
    if output != "-":
        click.echo(f"Wrote {output}", err=True)
    for path in kept:
        click.echo(printable(f"Kept as you have it: {path}"), err=True)
