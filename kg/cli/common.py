"""The options and the table layout that commands share."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from kg.model.display import cut

# Terminal escapes in a document must not reach the terminal.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
NARROWEST_COLUMN = 24
WIDEST_PROSE = 110
NOTE_MARGIN = 8

graph_folder = click.argument("graph")
graph_or_url = click.argument("graph", metavar="GRAPH|URL")
named_graph = click.option("--graph", "named", metavar="IRI", help="With a URL: the named graph to ask.")
data_option = click.option(
    "--data", metavar="DIR", help="The folder of public data. Default: $MATHKG_DATA, or your user data folder."
)
min_connectivity_option = click.option(
    "--min-connectivity",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="X",
    help="Leave out terms whose connectivity is below X, from 0 to 1.",
)


def format_option(*choices: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option("--format", "form", type=click.Choice(choices), default=choices[0], show_default=True)


def pairs(_context: click.Context, option: click.Parameter, given: Sequence[str]) -> list[tuple[str, str]]:
    """The callback for a repeated NAME=VALUE option."""
    for text in given:
        if not text.partition("=")[0] or "=" not in text:
            raise click.BadParameter(f"{text!r} is not of the form {option.metavar}")
    return [(name, value) for name, _, value in (text.partition("=") for text in given)]


def printable(text: str) -> str:
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], notes: Sequence[str] = ()) -> None:
    """Aligned columns, numbers to the right. On a terminal long text is cut to fit; in a pipe nothing is.

    Each row may have a note, which stands whole beneath it.
    """
    values = list(zip(*rows, strict=True)) or [() for _ in header]
    columns = [[name, *map(_cell, column)] for name, column in zip(header, values, strict=True)]
    widths = [max(map(len, column)) for column in columns]
    if sys.stdout.isatty():
        widths = _fitted(widths, shutil.get_terminal_size().columns)
        columns = [[cut(cell, width) for cell in column] for column, width in zip(columns, widths, strict=True)]
    sides = [">" if any(type(value) in (int, float) for value in column[:50]) else "<" for column in values]
    layout = "  ".join(f"{{:{side}{min(width, 100)}}}" for side, width in zip(sides, widths, strict=True))
    first, *rest = [layout.format(*row).rstrip() for row in zip(*columns, strict=True)] or [""]
    click.secho(first, bold=True)
    if notes:
        rest = [f"{line}\n{wrapped(note, NOTE_MARGIN)}".rstrip() for line, note in zip(rest, notes, strict=True)]
    sys.stdout.write("".join(line + "\n" for line in rest))


def wrapped(text: str, margin: int) -> str:
    """Indented lines that fit the terminal."""
    width = max(min(shutil.get_terminal_size().columns, WIDEST_PROSE) - margin, 30)
    lines = textwrap.wrap(printable(text), width, break_long_words=False, break_on_hyphens=False)
    return "\n".join(" " * margin + line for line in lines)


def _cell(value: object) -> str:
    if type(value) is str:
        return printable(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def _fitted(widths: list[int], room: int) -> list[int]:
    limit = room
    while limit > NARROWEST_COLUMN and sum(min(width, limit) + 2 for width in widths) > room + 2:
        limit -= 1
    return [min(width, limit) for width in widths]
