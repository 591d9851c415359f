from pathlib import Path

import click

import kg
from kg.cli.common import print_table
from kg.model.display import counted


@click.command()
@click.argument("graph", metavar="GRAPH|FILE")
def validate(graph: str) -> None:
    """Check a graph, or an RDF export, against the shapes and SKOS's rules."""
    from kg.querying.validation import validate_file

    if violations := validate_file(Path(graph)) if Path(graph).is_file() else kg.open(graph).validate():
        print_table(("node", "rule"), violations)
        raise kg.MathkgError(f"{graph} breaks its rules in {counted(len(violations), 'place')}.")
    click.echo(f"{graph} passes the SHACL shapes and the SKOS integrity conditions.")
