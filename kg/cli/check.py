import json

import click

import kg
from kg.cli.common import format_option, printable
from kg.model.display import counted

PROBLEMS_SHOWN = 10
# As with grep and diff, so that a script can tell a draft with findings from a check that failed.
FOUND, FAILED = 1, 2


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--against", metavar="GRAPH|URL", multiple=True, help="What this graph defines needs no definition.")
@format_option("text", "json")
def check(sources: tuple[str, ...], against: tuple[str, ...], form: str) -> None:
    """Check the terms of a draft: a paper, a thesis or notes.

    It finds terms that are undefined, used-before-defined, defined-twice or never-used, and differences in spelling.
    The exit status is 1 if there is any finding, and 2 if the check could not be made.

    \b
    A comment in the source silences findings:
      % mathkg: ignore                   on this line, or the next
      % mathkg: ignore snug functor      of this term, anywhere
      % mathkg: ignore-all spelling      of this kind, anywhere
    """
    left_out: list[str] = []
    try:
        findings = kg.check(sources, against=against, on_left_out=lambda *problem: left_out.append(": ".join(problem)))
    except kg.MathkgError as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(FAILED) from None
    for line in left_out[:PROBLEMS_SHOWN]:
        click.echo(printable(f"Left out: {line}"), err=True)
    if len(left_out) > PROBLEMS_SHOWN:
        click.echo(f"Left out: {len(left_out) - PROBLEMS_SHOWN:,} more.", err=True)
    if form == "json":
        click.echo(json.dumps([finding._asdict() for finding in findings], ensure_ascii=False, indent=1))
    else:
        click.echo("".join(f"{printable(str(finding))}\n" for finding in findings), nl=False)
        click.echo(f"{counted(len(findings), 'finding')}." if findings else "No findings.", err=True)
    if findings:
        raise SystemExit(FOUND)
