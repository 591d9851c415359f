import click

import kg
from kg.cli.common import graph_folder


@click.command()
@graph_folder
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on. There is no login.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Another name that the server goes by. Repeatable.")
@click.option("--timeout", type=click.FloatRange(0, min_open=True), metavar="SECONDS", help="For a query. Default: 30.")
def serve(graph: str, port: int, host: str, allow_host: tuple[str, ...], timeout: float | None) -> None:
    """Browse the graph, and serve read-only SPARQL at /sparql."""
    from kg.web.server import Limits

    def announce(address: str) -> None:
        click.echo(f"Explorer:  {address}/\nSPARQL:    {address}/sparql\nStop with Ctrl-C.")

    limits = Limits(seconds=timeout) if timeout else Limits()
    kg.open(graph).serve(port=port, host=host, allowed_hosts=allow_host, limits=limits, on_ready=announce)
