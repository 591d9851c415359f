import click

import kg
from kg.cli.common import graph_folder


@click.command()
@graph_folder
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
def serve(graph: str, port: int) -> None:
    """Browse the graph, and serve read-only SPARQL at /sparql."""
    from kg.web.server import serve

    serve(kg.open(graph), port=port)
