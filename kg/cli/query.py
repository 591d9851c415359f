import json
import sys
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
@click.argument("value", required=False)
@click.option("--bind", metavar="VAR=VALUE", multiple=True, callback=pairs, help="Give a variable a value. Repeatable.")
@named_graph
@format_option("table", "csv", "tsv", "json", "turtle")
def query(
    graph: str | None, sparql: str | None, value: str | None, bind: list[tuple[str, str]], named: str | None, form: str
) -> None:
    """Run a SPARQL query, or list the shipped ones.

    VALUE is for a query that needs just one. For example: mathkg query graph neighbours monad
    """
    from kg.querying.parameters import find_query

    if graph is None or sparql is None:
        _list_queries()
        return
    opened, found = kg.open(graph, graph=named), find_query(sparql)
    values: dict[str, Any] = {}
    for name, text in [*bind, *([] if value is None else [(_sole_parameter(found), value)])]:
        values.setdefault(name.lstrip("?$"), []).append(text)
    result = opened.query(found, values)
    _print(result, form)
    if result.notice:
        click.echo(printable(result.notice), err=True)
    elif form == "table" and result.boolean is None and not result:
        from kg.querying.hints import hints

        click.echo(printable(" ".join(["No rows.", *([] if found.name else hints(opened, found.text))])), err=True)


def _sole_parameter(found: "Query") -> str:
    needed = [name for name, default in found.parameters.items() if default is None] or list(found.parameters)
    if len(needed) != 1:
        raise kg.MathkgError("This query takes no value of its own. Name the variable: --bind VAR=VALUE")
    return needed[0]


def _list_queries() -> None:
    from kg.store.sparql import catalogue

    for name, shipped in catalogue().items():
        needs = [f"--bind {v}=…" if d is None else f"[--bind {v}={d}]" for v, d in shipped.parameters.items()]
        click.echo(" ".join([click.style(name, bold=True), *needs]) + f"\n    {shipped.description}")


def _print(result: "Result", form: str) -> None:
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
    else:
        print_table(result.variables, (list(row.values()) for row in result))
