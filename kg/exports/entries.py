"""All the concepts as entries of a reference work, read with a few queries over the whole graph."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote_plus

from extractors.identity import singular, term_key, term_label
from extractors.identity.tex import plain
from kg.exports.request import Request
from kg.model.terms import TermRecord
from kg.model.vocabulary import expand
from kg.querying.citations import Use

# The ways in which a note lists other concepts: by the property, and whether the concept is its object.
RELATIONS = {
    ("mk:requires", False): "Know first",
    ("skos:broader", False): "Broader",
    ("skos:broader", True): "Narrower",
    ("mk:instanceOf", True): "Examples",
    ("mk:variantOf", False): "Variant of",
    ("mk:variantOf", True): "Variations",
    ("mk:dualOf", False): "Dual",
    ("mk:dualOf", True): "Dual",
    ("mk:homonym", False): "Other senses",
    ("mk:coOccursWith", False): "Often with",
    ("mk:coOccursWith", True): "Often with",
}
_HEADINGS = {(str(expand(name)), is_object): heading for (name, is_object), heading in RELATIONS.items()}


class Definition(NamedTuple):
    """One that the curator wrote has no `source`. One that is not `general` is a convention of its own work."""

    text: str
    source: Use | None
    general: bool


@dataclass(frozen=True, slots=True)
class Entry:
    """The best of the `definitions` is first. `related` has IRIs of other entries, by the headings of `RELATIONS`."""

    term: TermRecord
    definitions: list[Definition] = field(default_factory=list)
    related: dict[str, list[str]] = field(default_factory=dict)

    @property
    def other_names(self) -> list[str]:
        """Its synonyms and abbreviations, each once. A plural or another spelling is no other name."""
        names = {term_key(name): term_label(name) for name in (*self.term.variants[::-1], *self.term.synonyms)}
        names.pop(term_key(self.term.label), None)
        return sorted(names.values())

    @property
    def plural(self) -> str | None:
        """As the corpus has it."""
        label = self.term.label
        plurals = (each for each in map(plain, self.term.variants) if each != label and each[:1] == label[0])
        return next((each for each in plurals if _in_singular(each) == _in_singular(label)), None)

    @property
    def links(self) -> list[tuple[str, str, str]]:
        """The site, the page's name there, and its address."""
        sites = (("nLab", self.term.nlab), ("Wikidata", self.term.wikidata))
        return [(site, unquote_plus(url.rpartition("/")[2]), url) for site, url in sites if url]


def entries(request: Request) -> dict[str, Entry]:
    """By IRI, in the order of the alphabet."""
    terms = request.graph.terms(min_connectivity=request.min_connectivity)
    found = {
        term.iri: Entry(term) for term in sorted(terms, key=lambda term: (term_key(term.label).strip("$"), term.iri))
    }
    for row in request.graph.ask("exports/definitions"):
        if (entry := found.get(row["term"])) and all(row["text"] != each.text for each in entry.definitions):
            source = Use.from_row(row) if row["sentence"] else None
            entry.definitions.append(Definition(row["text"], source, not row["scope"]))
    for entry in found.values():
        entry.definitions.sort(key=lambda each: (each.text != entry.term.definition, not each.general))
    related: defaultdict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for row in request.graph.ask("internal/concept-edges"):
        if row["source"] in found and row["target"] in found:
            for is_object, (own, other) in enumerate([(row["source"], row["target"]), (row["target"], row["source"])]):
                if heading := _HEADINGS.get((row["relation"], bool(is_object))):
                    related[own, heading][other] = row["strength"] or found[other].term.frequency
    for (own, heading), weights in related.items():
        found[own].related[heading] = sorted(weights, key=lambda iri: (-weights[iri], iri))
    return found


def _in_singular(phrase: str) -> list[str]:
    return [singular(word) for word in phrase.replace("-", " - ").split()]
