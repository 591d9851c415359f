from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

import kg
from kg.cli.common import format_option, graph_folder, printable, wrapped
from kg.model.display import counted, cut

if TYPE_CHECKING:
    from kg.querying.citations import Use
    from kg.querying.glossary import GlossaryEntry, Link

NAMES_SHOWN = 12
USES_SHOWN = 3
DEFINITIONS_SHOWN = 2
FACTS_SHOWN = 8
MARGIN = 14


@click.command()
@graph_folder
@click.argument("words", metavar="TERM", nargs=-1, required=True)
@format_option("text", "json")
def show(graph: str, words: tuple[str, ...], form: str) -> None:
    """Show a term as a glossary entry, or say why it is absent.

    A name with several senses shows them all, the commonest first. "ideal (lattice)" shows one.
    """
    from extractors.errors import UnknownTermError

    opened, name = kg.open(graph), " ".join(words)
    try:
        entries = opened.entries(name)
    except UnknownTermError:
        from kg.querying.absence import page_named

        click.echo(printable(f"{name!r} is not in the graph. {opened.why_absent(name)}"), err=form == "json")
        if page := page_named(name):
            click.echo(f"The nLab has a page of that name: {page}", err=form == "json")
        raise SystemExit(1) from None
    if form == "json":
        from kg.querying.glossary import as_json

        click.echo(as_json(entries))
        return
    for number, entry in enumerate(entries):
        click.secho("\n" * bool(number) + printable(entry.term.name), bold=True)
        lost = "" if entry.term.score is not None else f"Not a concept. {opened.why_absent(name)}"
        for heading, text in [("", lost), *_definitions(entry), *_known(entry), *_fields(entry)]:
            if text:
                _print_field(heading, text)
    if lacking := opened.lacks("senses, synonyms or claims"):
        click.echo(lacking, err=True)


def _definitions(entry: "GlossaryEntry") -> Iterator[tuple[str, str]]:
    term, place = entry.term, entry.defined_in
    yield "Flagged", term.flag or ""
    if term.definition:
        yield "Definition", f"{term.definition} {_source(place) if place else '[by curation]'}"
    elif place:
        yield "Definition", f"It has a page of its own, whose prose does not define it: {place.citation}."
    elif term.score is not None:
        none = "The corpus gives no general definition." if entry.definitions else "The corpus does not define it."
        yield "Definition", none + (f" See {term.nlab}" if term.nlab else "")
    others = [each for each in entry.definitions if each.source and each.text and each.text != term.definition]
    for number, (text, source, general) in enumerate(others[:DEFINITIONS_SHOWN]):
        assert source and text
        yield "" if number else "Also defined", f"{'In' if general else 'Only in'} {source.citation}: {cut(text, 300)}"
    yield "", _more(len(others) - DEFINITIONS_SHOWN, "definition", "--format json")
    yield "Other senses", _names([sense.label for sense in entry.senses])


def _known(entry: "GlossaryEntry") -> Iterator[tuple[str, str]]:
    from kg.querying.facts import news

    facts = news(entry.facts)
    for number, fact in enumerate(facts[:FACTS_SHOWN]):
        source = _source(fact.sources[0]) if fact.sources else f"({fact.reason})"
        yield (
            "" if number else "Known",
            f"“{fact.quotation}” {source}" if fact.quotation else f"{fact.wording}. {source}",
        )
    yield "", _more(len(facts) - FACTS_SHOWN, "claim", "The query facts")
    yield "Examples", _names([related.label for related in entry.examples])


def _more(number: int, noun: str, where: str) -> str:
    return f"{where} gives {counted(number, f'more {noun}')}." if number > 0 else ""


def _fields(entry: "GlossaryEntry") -> Iterator[tuple[str, str]]:
    term = entry.term
    yield "Know first", _names([related.label for related in entry.requires])
    yield "Synonyms", _names(term.synonyms)
    yield "Also written", _names([each for each in (*term.variants, *term.adjectives) if each not in term.synonyms])
    yield "Broader", _names([related.label for related in entry.broader])
    yield "Narrower", _names([related.label for related in entry.narrower])
    yield "Variant of", _names([related.label for related in entry.variant_of])
    yield "Variations", _names([related.label for related in entry.variations])
    yield "Dual", _names([related.label for related in entry.duals])
    yield "Neighbours", _names([neighbour.label for neighbour in entry.neighbours])
    yield "Topic", entry.community.label if entry.community else ""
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
    return f"[{use.citation}]"


def _link(link: "Link | None") -> str:
    if link is None:
        return ""
    named = ": ".join(filter(None, (link.label, link.description)))
    confidence = "" if link.confidence is None else f"; confidence {link.confidence:.2f}"
    return " ".join(filter(None, (link.iri, named, f"({link.reason}{confidence})")))


def _print_field(heading: str, text: str) -> None:
    click.echo(click.style(heading.ljust(MARGIN), dim=True) + wrapped(text, MARGIN)[MARGIN:])
