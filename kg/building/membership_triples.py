"""The triples that evaluation counts: which run gave each term, and which list holds it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import NamedTuple

from extractors.protocol import Term
from kg.building.ntriples import TRUE, decimal, describe, english, integer, name, text
from kg.building.references import Reference, by_key
from kg.building.row_triples import scheme_node
from kg.model.vocabulary import FORMAT_VERSION, SCHEME_TITLE, Iris, nlab_url

SOFTWARE = f"mathkg {version('mathkg')}"


class Run(NamedTuple):
    """If the run is `verbatim`, its terms' keys are exact strings."""

    name: str
    description: str
    informed_by: frozenset[str]
    terms: Sequence[Term]
    verbatim: bool = False
    ranked: bool = True


def imported_run(run: str, lines: Sequence[str], verbatim: bool, ranked: bool) -> Run:
    keys = lines if verbatim else list(by_key(lines))
    terms = [Term(key, 1 - ranked * place / len(keys), "imported") for place, key in enumerate(keys)]
    taken = "taken verbatim" if verbatim else "reduced to those in the corpus"
    order = "ranked in the file's order" if ranked else "unranked"
    description = f"An imported list of {len(keys):,} terms, {taken} and {order}"
    return Run(run, description, frozenset(), terms, verbatim, ranked)


def membership_triples(
    runs: Sequence[Run],
    lists: Sequence[Reference],
    *,
    labels: Mapping[str, str],
    attested: Mapping[str, tuple[int, int]],
    anchored_by_nlab: bool,
    namesake: Callable[[str], str],
    iris: Iris,
) -> Iterator[str]:
    """`labels` has the keys that are terms already. Other keys of the lists become terms if they are `attested`.

    That has their uses and documents. `namesake` gives the nLab page of a key, or nothing.
    """
    listed = _listed_only(lists, attested.keys() - labels.keys())
    terms = {key: f"<{iris.term(key)}>" for key in (*labels, *listed)}
    for key, label in listed.items():
        yield _labelled(terms[key], "mk:Term", label)
        uses, documents = map(integer, attested[key])
        yield describe(terms[key], ("mk:frequency", uses), ("mk:documentCount", documents))
        if page := namesake(key):
            yield describe(terms[key], ("mk:nlabNamesake", f"<{nlab_url(page)}>"))
    strings = {label: terms[key] for key, label in (*listed.items(), *labels.items())}
    for string in _verbatim_strings(runs, lists):
        if string not in strings:
            strings[string] = f"<{iris.node('entry', string)}>"
            yield _labelled(strings[string], "mk:VerbatimEntry", string)

    list_nodes = {}
    for reference in lists:
        nodes = strings if reference.verbatim else terms
        # What the text attests, not what an extractor made of it, so that a list is the same whichever run with it.
        held = reference.entries if reference.verbatim else attested.keys() & reference.entries.keys()
        members = sorted({nodes[entry] for entry in held if entry in nodes})
        if members or reference.given:
            node = list_nodes[reference.name] = f"<{iris.node('list', reference.name)}>"
            yield _named(node, "mk:ReferenceList", reference.name, _note(reference, len(members)))
            yield "".join([f"{member} {name('mk:listedIn')} {node} .\n" for member in members])
    yield describe(_software(iris), ("rdf:type", name("prov:SoftwareAgent")), ("rdfs:label", text(SOFTWARE)))
    for run in runs:
        yield from _run(run, strings if run.verbatim else terms, list_nodes, iris, first=run is runs[0])
    yield describe(
        scheme_node(iris),
        ("rdf:type", name("skos:ConceptScheme")),
        ("rdf:type", name("mk:Scheme")),
        *((label, english(SCHEME_TITLE)) for label in ("skos:prefLabel", "dcterms:title")),
        ("mk:base", text(iris.base)),
        ("mk:format", integer(FORMAT_VERSION)),
        ("prov:wasGeneratedBy", f"<{iris.node('run', runs[0].name)}>"),
        ("mk:informedBy", list_nodes.get("nlab") if anchored_by_nlab else None),
    )


def _listed_only(lists: Sequence[Reference], unclaimed: set[str]) -> dict[str, str]:
    """The keys that only reference lists make into terms, each labelled as the first of those lists spells it."""
    labels: dict[str, str] = {}
    for reference in lists:
        for key in () if reference.verbatim else sorted(unclaimed.intersection(reference.entries)):
            labels.setdefault(key, reference.entries[key])
    return labels


def _verbatim_strings(runs: Sequence[Run], lists: Sequence[Reference]) -> Iterator[str]:
    yield from (term.key for run in runs if run.verbatim for term in run.terms)
    yield from (string for reference in lists if reference.verbatim for string in reference.entries)


def _note(reference: Reference, members: int) -> str:
    if reference.given and not reference.verbatim:
        return f"{reference.note} The corpus has {members:,} of the file's {len(reference.entries):,} terms."
    return reference.note


def _run(run: Run, nodes: Mapping[str, str], lists: Mapping[str, str], iris: Iris, *, first: bool) -> Iterator[str]:
    node = f"<{iris.node('run', run.name)}>"
    yield _named(node, "mk:ExtractionRun", run.name, run.description)
    yield describe(node, *(("mk:informedBy", lists.get(used)) for used in sorted(run.informed_by)))
    yield describe(node, ("prov:wasAssociatedWith", _software(iris)), ("mk:unranked", None if run.ranked else TRUE))
    written = set()
    for term in run.terms:
        if (member := nodes.get(term.key)) is None or member in written:
            continue
        written.add(member)
        yield describe(member, ("mk:extractedBy", node), ("mk:keyTermOf", node if term.is_key else None))
        if not first:  # The first run's scores are on the terms.
            facts = (("mk:term", member), ("mk:run", node), ("mk:score", decimal(term.score)))
            extraction = f"<{iris.node('extraction', run.name, term.key)}>"
            yield describe(extraction, ("rdf:type", name("mk:Extraction")), *facts)


def _software(iris: Iris) -> str:
    return f"<{iris.node('software', SOFTWARE)}>"


def _labelled(node: str, kind: str, label: str) -> str:
    return describe(node, ("rdf:type", name(kind)), ("skos:prefLabel", english(label)))


def _named(node: str, kind: str, short: str, comment: str) -> str:
    return describe(node, ("rdf:type", name(kind)), ("mk:name", text(short)), ("rdfs:comment", english(comment)))
