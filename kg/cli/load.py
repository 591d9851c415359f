from typing import Any

import click

import kg
from kg.cli.common import graph_folder


@click.command()
@graph_folder
@click.option("--endpoint", metavar="URL", required=True, help="The store, such as http://localhost:7878")
@click.option("--graph", "named", metavar="IRI", help="The named graph to fill or replace. Default: the base IRI.")
@click.option("--update-url", metavar="URL", help="The SPARQL Update service, if not at a known path.")
@click.option("--graph-store-url", metavar="URL", help="The Graph Store Protocol service, if not at a known path.")
@click.option("--overwrite", is_flag=True, help="Replace the named graph even if it is not one of mathkg's.")
def load(graph: str, endpoint: str, named: str | None, **options: Any) -> None:
    """Put the graph into a triplestore, replacing an earlier load safely.

    The paths of Oxigraph, Virtuoso, Fuseki, GraphDB and QLever are known. A login is read from MATHKG_USER and
    MATHKG_PASSWORD, and an access token from MATHKG_TOKEN.
    """
    from kg.cli.transfer import progress_bar

    with progress_bar("Loading") as progress:
        loaded = kg.open(graph).load(endpoint, graph=named, progress=progress, **options)
    before = f", in place of {loaded.replaced:,}" if loaded.replaced else ""
    click.echo(f"Loaded {loaded.triples:,} triples into the graph {loaded.graph}{before}", err=True)
