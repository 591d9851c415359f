"""Prints commands.md, the command reference, from the commands' own help. `make docs` saves it."""

import click

from kg.cli.commands import COMMANDS, mathkg

WIDTH = 100
HEAD = """# Commands

This is the help that `mathkg COMMAND --help` prints. `GRAPH` is a folder that `mathkg build` made, and `URL` a SPARQL
endpoint that holds a graph. An error is one line on standard error, and an exit status that is not 0.
"""


def reference() -> str:
    root = click.Context(mathkg, info_name="mathkg", **mathkg.context_settings, terminal_width=WIDTH)
    sections = []
    for name in COMMANDS:
        command = mathkg.get_command(root, name)
        assert command
        sections.append(f"## {name}\n\n```text\n{command.get_help(click.Context(command, root, name))}\n```\n")
    return "\n".join([HEAD, " · ".join(f"[{name}](#{name})" for name in COMMANDS) + "\n", *sections])


if __name__ == "__main__":
    print(reference(), end="")
