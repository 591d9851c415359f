"""A Markdown note for each concept, for Obsidian and its kin."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

import yaml

from extractors.identity import term_key
from extractors.identity.formulas import FORMULA
from kg.exports import markdown
from kg.exports.entries import RELATIONS, Entry, entries
from kg.exports.note_folder import update_notes
from kg.exports.note_names import note_names, safe_name
from kg.exports.request import Request
from kg.querying.citations import Use
from kg.querying.facts import Fact, facts_from, news
from kg.querying.spotting import spot

MOST_DEFINITIONS, MOST_FACTS, MOST_RELATED, MOST_COMPANIONS = 4, 30, 40, 8
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def write_vault(request: Request, folder: Path) -> list[Path]:
    """Returns the notes that were left as the user has them."""
    concepts = entries(request)
    names = note_names({iri: entry.term.name for iri, entry in concepts.items()})
    facts = _facts(request, names)
    notes = {
        f"{names[iri]}.md": "\n\n".join(_note(entry, concepts, names, facts[iri])) + "\n"
        for iri, entry in concepts.items()
    }
    return update_notes(folder, notes)


def _facts(request: Request, names: Mapping[str, str]) -> defaultdict[str, list[Fact]]:
    """By concept."""
    found = defaultdict(list)
    for fact in facts_from(request.graph.ask("internal/term-claims")):
        if fact.subject.iri in names and fact.object.iri in names and fact.is_news:
            found[fact.subject.iri].append(fact)
            if fact.relation in ("mk:notBroader", "mk:equivalentTo", "mk:leftAdjointTo", "mk:generalizes"):
                found[fact.object.iri].append(fact)
    return found


def _note(entry: Entry, concepts: Mapping[str, Entry], names: Mapping[str, str], facts: list[Fact]) -> Iterator[str]:
    yield f"---\n{_properties(entry, names)}---"
    yield f"# {markdown.line(entry.term.name)}"
    needed: dict[str, str] = {
        term_key(concepts[iri].term.label): names[iri] for iri in entry.related.get("Know first", ())
    }
    for number, (text, source, general) in enumerate(entry.definitions[:MOST_DEFINITIONS]):
        if number < 2:
            yield "## Also defined" if number else "## Definition"
        yield markdown.paragraphs(text, _links(text, needed))
        yield f"— {'' if general else 'Only in '}{_cited(source)}" if source else "— By curation"
    if facts:
        yield "## Known"
        yield "\n".join(f"- {_claim(fact, entry, names)}" for fact in news(facts)[:MOST_FACTS])
    if entry.related:
        yield "## Related"
        headings = (heading for heading in dict.fromkeys(RELATIONS.values()) if heading in entry.related)
        yield "\n".join(f"- {heading}: {_listed(heading, entry.related[heading], names)}" for heading in headings)
    if entry.links:
        yield "## Elsewhere"
        yield "\n".join(f"- {site}: [{markdown.words(page)}]({_address(url)})" for site, page, url in entry.links)


def _properties(entry: Entry, names: Mapping[str, str]) -> str:
    term = entry.term
    aliases = dict.fromkeys(map(safe_name, (term.label, *term.synonyms, *term.variants, *term.adjectives)))
    aliases.pop(names[term.iri], None)
    properties = {
        "aliases": list(aliases),
        "tags": ["concept", *["key-term"] * term.key, *["defined"] * bool(entry.definitions)],
        "broader": [markdown.wiki_link(names[iri]) for iri in entry.related.get("Broader", ())],
        "uses": term.frequency,
        "documents": term.documents,
        "nlab": term.nlab,
        "wikidata": term.wikidata,
        "iri": term.iri,
    }
    kept = {name: value for name, value in properties.items() if value or name == "aliases"}
    return yaml.dump(kept, Dumper=_DUMPER, allow_unicode=True, sort_keys=False, width=10_000)


def _links(text: str, notes: Mapping[str, str]) -> list[markdown.Link]:
    """The first mention of each of these keys, if it holds no formula."""
    formulas = [found.span() for found in FORMULA.finditer(text)]
    firsts: dict[str, markdown.Link] = {}
    for start, end, key in spot(text, notes) if notes else ():
        if not any(start < stop and first < end for first, stop in formulas):
            firsts.setdefault(key, (start, end, notes[key]))
    return list(firsts.values())


def _claim(fact: Fact, entry: Entry, names: Mapping[str, str]) -> str:
    other = fact.object if fact.subject.iri == entry.term.iri else fact.subject
    text = " ".join(fact.quotation.split()) or f"{fact.wording}."
    links = _links(text, {term_key(other.label): names[other.iri]})
    claim = markdown.paragraphs(text, links) + ("" if links else f" ({markdown.wiki_link(names[other.iri])})")
    return f"{claim} — {_cited(fact.sources[0]) if fact.sources else markdown.words(fact.reason)}"


def _listed(heading: str, iris: list[str], names: Mapping[str, str]) -> str:
    most = MOST_COMPANIONS if heading == "Often with" else MOST_RELATED
    more = f" and {len(iris) - most:,} more" if len(iris) > most and heading != "Often with" else ""
    return ", ".join(markdown.wiki_link(names[iri]) for iri in iris[:most]) + more


def _cited(source: Use) -> str:
    return markdown.line(source.citation)


def _address(url: str) -> str:
    return quote(url, safe="/:+%")
