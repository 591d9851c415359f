"""The table of subcommands, and failures as messages."""

import io
import sys
from importlib import import_module

import click

from extractors.errors import MathkgError

COMMANDS = (
    "build",
    "update",
    "terms",
    "show",
    "query",
    "check",
    "evaluate",
    "export",
    "validate",
    "ontology",
    "load",
    "serve",
    "fetch",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"kg.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="mathkg")
def mathkg() -> None:
    """Turn mathematical text into an RDF knowledge graph of its concepts.

    Start with: mathkg build sample -o graph
    """


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        mathkg(prog_name="mathkg")
    except MathkgError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
