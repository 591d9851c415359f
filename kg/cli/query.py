import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import kg
from kg.cli.common import format_option, named_graph, pairs, print_table, printable

if TYPE_CHECKING:
    from kg.store.results import Result
    from kg.store.sparql import Query


@click.command()
@click.argument("graph", metavar="[GRAPH|URL]", required=False)
@click.argument("sparql", metavar="[NAME|FILE|SPARQL]", required=False)
@click.argument("given", metavar="[VALUE...]", nargs=-1)
@click.option("--bind", metavar="VAR=VALUE", multiple=True, callback=pairs, help="Give a variable a value. Repeatable.")
@named_graph
@format_option("table", "csv", "tsv", "json", "turtle")
def query(
    graph: str | None,
    sparql: str | None,
    given: tuple[str, ...],
    bind: list[tuple[str, str]],
    named: str | None,
    form: str,
) -> None:
    """Run a SPARQL query, or list the shipped ones.

    The values are for the variables that the query needs, in order. For example: mathkg query graph neighbours monad
    """
    from kg.querying.parameters import find_query
    from kg.store.sparql import catalogue

    if graph is None or sparql is None:
        _list_queries()
        return
    if graph in catalogue() and not Path(graph).exists():
        raise kg.MathkgError(f"Name the graph before the query: mathkg query GRAPH {graph} …")
    opened, found = kg.open(graph, graph=named), find_query(sparql)
    values: dict[str, Any] = {}
    for name, text in [*bind, *_by_position(found, given)]:
        values.setdefault(name.lstrip("?$"), []).append(text)
    result = opened.query(found, values)
    _print(result, form)
    is_empty = form == "table" and result.boolean is None and not result
    said = ["No rows.", result.notice, opened.why_empty(found, values)] if is_empty else [result.notice]
    if any(said):
        click.echo(printable(" ".join(filter(None, said))), err=True)


def _by_position(found: "Query", given: tuple[str, ...]) -> list[tuple[str, str]]:
    parameters = found.parameters
    needed = [name for name, default in parameters.items() if not default] or list(parameters)[:2]
    if len(given) > len(needed) or (given and len(needed) > 1 and all(parameters.values())):
        takes = f"only {' and '.join(needed)}" if not all(parameters.values()) else "no value of its own"
        raise kg.MathkgError(f"This query takes {takes}. Quote a phrase, or name the variable: --bind VAR=VALUE")
    return list(zip(needed, given, strict=False))


def _list_queries() -> None:
    from kg.store.sparql import catalogue

    for name, shipped in catalogue().items():
        needs = [f"--bind {v}=…" if d is None else f"[--bind {v}={d}]" for v, d in shipped.parameters.items()]
        click.echo(" ".join([click.style(name, bold=True), *needs]) + f"\n    {shipped.description}")


def _print(result: "Result", form: str) -> None:
    from kg.querying.citations import CITING

    if form == "json":
        click.echo(json.dumps(result.to_json(), ensure_ascii=False))
    elif form == "turtle":
        click.echo(result.to_turtle(), nl=False)
    elif result.boolean is not None:
        click.echo(str(result.boolean).lower())
    elif form == "tsv":  # The W3C format: each cell is an RDF term, quoted and escaped.
        click.echo("\t".join(f"?{name}" for name in result.variables))
        sys.stdout.writelines(
            "\t".join("" if node is None else str(node) for node in row) + "\n" for row in result.rows
        )
    elif form == "csv":
        from kg.exports.spreadsheet import write_csv

        write_csv(result.variables, (row.values() for row in result), sys.stdout)
    elif set(result.variables) >= CITING:
        _print_cited(result)
    else:
        print_table(result.variables, (list(row.values()) for row in result))


def _print_cited(result: "Result") -> None:
    """A quotation is never cut to a column's width, which could cut its hypotheses off."""
    from kg.querying.citations import CITING, Use

    rows = list(result)
    shown = [name for name in result.variables if name not in CITING | {"concept", "evidence"}]
    notes = [
        f"“{row['because']}” [{Use.from_row(row).citation}]" if row["document"] else row["because"] or ""
        for row in rows
    ]
    print_table(shown, ([row[name] for name in shown] for row in rows), notes)
