"""The triples that evaluation counts: which run gave each term, and which list holds it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from extractors.protocol import Term
from kg.building.ntriples import decimal, describe, english, name, text
from kg.building.references import Reference, by_key
from kg.building.term_triples import scheme_node
from kg.vocabulary import Names


class Run(NamedTuple):
    """If the run is `verbatim`, its terms' keys are exact strings."""

    name: str
    description: str
    informed_by: frozenset[str]
    terms: Sequence[Term]
    verbatim: bool = False


def imported_run(run: str, lines: Sequence[str], verbatim: bool) -> Run:
    keys = lines if verbatim else list(by_key(lines))
    terms = [Term(key, 1 - place / len(keys), "imported") for place, key in enumerate(keys)]
    return Run(run, "An imported list of terms.", frozenset(), terms, verbatim)


def membership_triples(
    runs: Sequence[Run],
    lists: Sequence[Reference],
    *,
    labels: Mapping[str, str],
    attested: set[str],
    merges: Mapping[str, str],
    anchored_by_nlab: bool,
    names: Names,
) -> Iterator[str]:
    """`labels` has the keys that are terms already. Other keys of the lists become terms if they are `attested`."""
    known = dict(labels)
    for reference in lists:
        for key in () if reference.verbatim else sorted(attested.intersection(reference.entries)):
            if key not in known and key not in merges:
                known[key] = reference.entries[key]
                yield _labelled(f"<{names.term(key)}>", "mk:Term", known[key])
    by_key = {key: f"<{names.term(key)}>" for key in known}
    by_key |= {key: by_key[target] for key, target in merges.items() if target in by_key}
    by_string = {label: by_key[key] for key, label in known.items()}
    strings = [term.key for run in runs if run.verbatim for term in run.terms]
    for string in strings + [string for reference in lists if reference.verbatim for string in reference.entries]:
        if string not in by_string:
            by_string[string] = f"<{names.node('entry', string)}>"
            yield _labelled(by_string[string], "mk:VerbatimEntry", string)

    list_nodes = {}
    for reference in lists:
        nodes = by_string if reference.verbatim else by_key
        if members := sorted({nodes[entry] for entry in reference.entries if entry in nodes}):
            node = list_nodes[reference.name] = f"<{names.node('list', reference.name)}>"
            yield _named(node, "mk:ReferenceList", reference.name, reference.note)
            yield "".join([f"{member} {name('mk:listedIn')} {node} .\n" for member in members])
    for run in runs:
        yield from _run(run, by_string if run.verbatim else by_key, list_nodes, names, first=run is runs[0])
    yield describe(
        scheme_node(names),
        ("rdf:type", name("skos:ConceptScheme")),
        ("rdf:type", name("mk:Scheme")),
        ("skos:prefLabel", english("Mathematical concepts extracted by mathkg")),
        ("mk:base", text(names.base)),
        ("prov:wasGeneratedBy", f"<{names.node('run', runs[0].name)}>"),
        ("mk:informedBy", list_nodes.get("nlab") if anchored_by_nlab else None),
    )


def _run(run: Run, nodes: Mapping[str, str], lists: Mapping[str, str], names: Names, *, first: bool) -> Iterator[str]:
    node = f"<{names.node('run', run.name)}>"
    yield _named(node, "mk:ExtractionRun", run.name, run.description)
    yield describe(node, *(("mk:informedBy", lists.get(used)) for used in sorted(run.informed_by)))
    written = set()
    for term in run.terms:
        if (member := nodes.get(term.key)) is None or member in written:
            continue
        written.add(member)
        yield describe(member, ("mk:extractedBy", node), ("mk:keyTermOf", node if term.is_key else None))
        if not first:  # The first run's scores are on the terms.
            facts = (("mk:term", member), ("mk:run", node), ("mk:score", decimal(term.score)))
            extraction = f"<{names.node('extraction', run.name, term.key)}>"
            yield describe(extraction, ("rdf:type", name("mk:Extraction")), *facts)


def _labelled(node: str, kind: str, label: str) -> str:
    return describe(node, ("rdf:type", name(kind)), ("skos:prefLabel", english(label)))


def _named(node: str, kind: str, short: str, comment: str) -> str:
    return describe(node, ("rdf:type", name(kind)), ("mk:name", text(short)), ("rdfs:comment", english(comment)))
