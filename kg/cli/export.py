import click

import kg
from kg.cli.common import graph_folder, min_connectivity_option


@click.command()
@graph_folder
@click.option("-o", "--output", metavar="FILE", required=True, help="Where to write. Its extension is the format.")
@min_connectivity_option
def export(graph: str, output: str, min_connectivity: float) -> None:
    """Write the graph as RDF, GraphML, SSSOM or CoNLL-U.

    The extensions are .ttl .nt .nq .jsonld .rdf .graphml .sssom.tsv .conllu
    """
    kg.open(graph).export(output, min_connectivity=min_connectivity)
    click.echo(f"Wrote {output}", err=True)
