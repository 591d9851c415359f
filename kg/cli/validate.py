import click

import kg
from kg.cli.common import graph_folder, print_table
from kg.model.display import counted


@click.command()
@graph_folder
def validate(graph: str) -> None:
    """Check the graph against its SHACL shapes and SKOS's rules."""
    if violations := kg.open(graph).validate():
        print_table(("node", "rule"), violations)
        raise kg.MathkgError(f"{graph} breaks its rules in {counted(len(violations), 'place')}.")
    click.echo(f"{graph} passes the SHACL shapes and the SKOS integrity conditions.")
