import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

import kg
from kg.cli.common import graph_folder, printable
from kg.model.display import counted

if TYPE_CHECKING:
    from kg.querying.glossary import GlossaryEntry, Link, Use

NAMES_SHOWN = 12
USES_SHOWN = 3
MARGIN = 14


@click.command()
@graph_folder
@click.argument("words", metavar="TERM", nargs=-1, required=True)
def show(graph: str, words: tuple[str, ...]) -> None:
    """Show a term as a glossary entry, or say why it is absent."""
    from extractors.errors import UnknownTermError

    opened, name = kg.open(graph), " ".join(words)
    try:
        entry = opened.entry(name)
    except UnknownTermError:
        from kg.querying.absence import page_named

        click.echo(printable(f"{name!r} is not in the graph. {opened.why_absent(name)}"))
        if page := page_named(name):
            click.echo(f"The nLab has a page of that name: {page}")
        raise SystemExit(1) from None
    click.secho(printable(entry.term.label), bold=True)
    lost = "" if entry.term.score is not None else f"Not a concept. {opened.why_absent(name)}"
    for heading, text in [("", lost), *_fields(entry)]:
        if text:
            _print_field(heading, text)


def _fields(entry: "GlossaryEntry") -> Iterator[tuple[str, str]]:
    term = entry.term
    yield "Flagged", term.flag or ""
    yield "Definition", f"{term.definition} {_source(entry.defined_in)}" if entry.defined_in else ""
    yield "Know first", _names([related.label for related in entry.requires])
    yield "Also written", _names(term.variants)
    yield "Broader", _names([related.label for related in entry.broader])
    yield "Narrower", _names([related.label for related in entry.narrower])
    yield "Variant of", _names([related.label for related in entry.variant_of])
    yield "Variations", _names([related.label for related in entry.variations])
    yield "Dual", _names([related.label for related in entry.duals])
    yield "Neighbours", _names([neighbour.label for neighbour in entry.neighbours])
    yield "Community", entry.community.label if entry.community else ""
    doubt = "A page of this name: {}" if term.score is None else "Not linked: {} may be about another sense"
    yield "nLab", doubt.format(entry.namesake) if entry.namesake else _link(entry.nlab)
    yield "Wikidata", _link(entry.wikidata)
    if term.frequency:
        yield "Uses", f"{term.frequency:,} in {counted(term.documents, 'document')}"
    for use in entry.uses[:USES_SHOWN]:
        yield "", f"“{use.text}” {_source(use)}"
    if term.score is not None:
        tier = "Extracted" if term.flagged else "Key term" if term.key else "Concept"
        yield "Why", f"{tier}, score {term.score:.2f}, connectivity {term.connectivity:.2f}: {term.reason}"
    yield "Extracted by", _names(entry.extracted_by)
    yield (
        "Listed in",
        f"{_names(entry.listed_in)} (the reference lists of `mathkg evaluate`)" if entry.listed_in else "",
    )
    yield "IRI", term.iri


def _names(labels: Sequence[str]) -> str:
    more = len(labels) - NAMES_SHOWN
    return ", ".join(labels[:NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def _source(use: "Use") -> str:
    return f"[{', '.join(filter(None, (use.title, use.file))) or use.document}]"


def _link(link: "Link | None") -> str:
    if link is None:
        return ""
    named = ": ".join(filter(None, (link.label, link.description)))
    confidence = "" if link.confidence is None else f"; confidence {link.confidence:.2f}"
    return " ".join(filter(None, (link.iri, named, f"({link.reason}{confidence})")))


def _print_field(heading: str, text: str) -> None:
    width = max(min(shutil.get_terminal_size().columns, 110) - MARGIN, 30)
    lines = textwrap.wrap(printable(text), width, break_long_words=False, break_on_hyphens=False)
    click.echo(click.style(heading.ljust(MARGIN), dim=True) + ("\n" + " " * MARGIN).join(lines))
