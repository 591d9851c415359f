import sys
from typing import Any

import click

import kg
from kg.cli.common import format_option, graph_folder, min_connectivity_option, print_table, printable


@click.command()
@graph_folder
@click.option("--key", is_flag=True, help="Only the key terms: what an author would give as keywords.")
@click.option("--flagged", is_flag=True, help="The terms flagged as not the domain's language.")
@click.option("--all", is_flag=True, help="Both the concepts and the flagged terms.")
@click.option("--extractor", metavar="NAME", help="List another extractor of the build.")
@min_connectivity_option
@format_option("table", "txt", "csv", "json")
def terms(graph: str, extractor: str | None, min_connectivity: float, form: str, **switches: bool) -> None:
    """List the concepts, best first."""
    chosen: list[Any] = [name for name, on in switches.items() if on] or ["accepted"]
    if len(chosen) > 1:
        raise kg.MathkgError("Choose only one of --key, --flagged and --all.")
    records = kg.open(graph).terms(chosen[0], extractor=extractor, min_connectivity=min_connectivity)
    if form == "txt":
        sys.stdout.write("".join(printable(term.label) + "\n" for term in records))
    elif form == "json":
        import msgspec

        click.echo(b"[" + b",\n".join(msgspec.json.encode(term._asdict()) for term in records) + b"]")
    elif form == "csv":
        from kg.exports.spreadsheet import write_csv
        from kg.model.terms import TermRecord, as_cells

        write_csv(TermRecord._fields, (as_cells(term).values() for term in records), sys.stdout)
    else:
        notes = [term.flag or _notes(term.key, term.nlab, term.wikidata) for term in records]
        print_table(
            ("term", "score", "uses", "documents", "connectivity", "notes"),
            (
                (t.name, t.score, t.frequency, t.documents, t.connectivity, n)
                for t, n in zip(records, notes, strict=True)
            ),
        )


def _notes(key: bool, nlab: str | None, wikidata: str | None) -> str:
    return " ".join(filter(None, ("key" * key, nlab and "nLab", wikidata and wikidata.rpartition("/")[2])))
