from importlib.resources import files
from pathlib import Path

import click

import kg
from kg.store.atomic import replacing


@click.command()
@click.option("--shapes", is_flag=True, help="The SHACL shapes that a graph must fit, in place of the vocabulary.")
@click.option("-o", "--output", metavar="FILE.ttl", default="-", help="Where to write. Default: standard output.")
def ontology(shapes: bool, output: str) -> None:
    """Print the graphs' OWL vocabulary, in Turtle."""
    turtle = files("kg.ontology").joinpath("shapes.ttl" if shapes else "mathkg.ttl").read_bytes()
    if output == "-":
        click.echo(turtle, nl=False)
    elif not output.lower().endswith(".ttl"):
        raise kg.FileError(f"This is Turtle, so {output} was left alone. End its name with .ttl.", Path(output))
    else:
        with replacing(Path(output)) as scratch:
            scratch.write_bytes(turtle)
        click.echo(f"Wrote {output}", err=True)
