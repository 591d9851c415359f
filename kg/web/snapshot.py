"""What the explorer keeps in memory of one edition of the graph, so that no page has to scan the store."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from pyoxigraph import NamedNode

from extractors.identity import term_key
from kg.model.terms import TermRecord
from kg.model.vocabulary import expand
from kg.querying.glossary import GlossaryEntry
from kg.querying.meanings import Names
from kg.querying.parameters import Bindings
from kg.querying.reader import Reader
from kg.store.results import Result
from kg.store.sparql import shipped
from kg.web.search import SearchIndex

SIMILAR_SHOWN, SHARED_SHOWN = 5, 5
_NOTHING = NamedNode(expand("rdf:nil"))
# The commonest concepts gather kinds and neighbours as a corpus grows, so their entries are made beforehand.
HUBS = 20


class Listing(NamedTuple):
    """A document as a list shows it."""

    iri: str
    title: str
    authors: list[str]
    date: str
    work: str


class Community(NamedTuple):
    """A topic. `members` are the most characteristic first."""

    iri: str
    label: str
    papers: int
    members: list[TermRecord]

    @property
    def size(self) -> int:
        """A graph of format 1 gives its topics no papers."""
        return self.papers or len(self.members)


class Snapshot:
    def __init__(self, graph: Reader) -> None:
        self.graph, self.digest, self.iris = graph, graph.embedded.edition.digest, graph.iris
        self.ranked = sorted(graph.terms("all"), key=lambda term: (term.flagged, -term.documents, -term.frequency))
        self.terms = {term.iri: term for term in self.ranked}
        self.concepts = [term for term in self.ranked if not term.flagged]
        self.flagged = sorted(self.ranked[len(self.concepts) :], key=lambda term: (-term.frequency, term.label))
        self.key_terms = sorted((term for term in self.concepts if term.key), key=lambda term: -(term.key_score or 0))
        self.names = Names.of(self.ranked, self.iris)
        self.by_key = {key: senses[0] for key, senses in self.names.senses.items()}
        self.term_index = SearchIndex((term.label, *self.keys(term)) for term in self.ranked)
        self.listings = _listings(graph)
        self.documents = {listing.iri: listing for listing in self.listings}
        self.document_index = SearchIndex((listing.title, *listing.authors) for listing in self.listings)
        self._hubs = {term.iri: graph.entry(f"<{term.iri}>") for term in self.concepts[:HUBS]}

    def entry(self, iri: str) -> GlossaryEntry:
        return self._hubs.get(iri) or self.graph.entry(f"<{iri}>")

    def keys(self, term: TermRecord) -> set[str]:
        """The term's own key, and those of its abbreviations and other names."""
        return {self.iris.key(term.iri), *map(term_key, term.variants)}

    def ask(self, name: str, variable: str, iris: Iterable[str]) -> Result:
        """One of the explorer's queries, about several nodes at once."""
        return self.graph.query(shipped(f"web/{name}"), {variable: list(map(NamedNode, iris))})

    def known(self, iris: Iterable[str]) -> list[TermRecord]:
        """A rebuild in mid-request may name terms that this edition lacks."""
        return [self.terms[iri] for iri in iris if iri in self.terms]

    def similar(self, concepts: Iterable[TermRecord], but: str = "") -> list[tuple[Listing, list[TermRecord]]]:
        """The documents most like the one `but`, or else like these concepts, each with the rarest that it shares."""
        own = {term.iri: term for term in concepts}
        given: Bindings = (
            {"document": NamedNode(but)} if but else {"document": _NOTHING, "concept": [*map(NamedNode, own)]}
        )
        rows = self.graph.query("similar-papers", given) if but or own else ()
        best = [row["other"] for row in rows if row["other"] in self.documents][:SIMILAR_SHOWN]
        shared = defaultdict(list)
        for row in self.ask("document-concepts", "document", best) if best else ():
            if row["concept"] in own:
                shared[row["document"]].append(own[row["concept"]])
        rarest = {iri: sorted(terms, key=lambda term: (term.documents, term.iri)) for iri, terms in shared.items()}
        return [(self.documents[iri], rarest[iri][:SHARED_SHOWN]) for iri in best if iri in rarest]

    @cached_property
    def alphabetical(self) -> list[TermRecord]:
        return sorted(self.concepts, key=lambda term: self.iris.key(term.iri).lstrip("$("))

    @cached_property
    def totals(self) -> Counter[str]:
        """How many concepts have a definition, and each kind of link."""
        fields = ("definition", "nlab", "wikidata")
        return Counter(field for term in self.concepts for field in fields if getattr(term, field))

    @cached_property
    def communities(self) -> dict[str, Community]:
        """By IRI, largest first."""
        found = {
            row["community"]: Community(row["community"], row["label"], row["papers"], [])
            for row in self.graph.query("communities")
        }
        homes = {row["concept"]: row for row in self.graph.ask("web/community-members")}
        members = (term for term in self.concepts if term.iri in homes)
        for term in sorted(members, key=lambda term: homes[term.iri]["rank"] or 0):
            if community := found.get(homes[term.iri]["community"]):
                community.members.append(term)
        return found


class Snapshots:
    """The snapshot of the graph's current edition, made again after each rebuild."""

    def __init__(self, graph: Reader) -> None:
        self._lock = threading.Lock()
        self._snapshot = Snapshot(graph)

    def current(self) -> Snapshot:
        with self._lock:
            if self._snapshot.graph.embedded.edition.digest != self._snapshot.digest:
                self._snapshot = Snapshot(self._snapshot.graph)
            return self._snapshot


def _listings(graph: Reader) -> list[Listing]:
    facts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in graph.ask("web/document-facts"):
        facts[row["document"]][row["property"]].append(row["value"])

    def listing(iri: str) -> Listing:
        names = ("dcterms:title", "dcterms:identifier", "dcterms:creator", "dcterms:date", "mk:work")
        title, identifier, authors, date, work = (sorted(facts[iri][expand(name)]) for name in names)
        authors = [name for byline in facts[iri][expand("mk:byline")] for name in byline.split("; ")] or authors
        return Listing(iri, (title or identifier or [iri])[0], authors, "".join(date), "".join(work))

    return sorted(map(listing, facts), key=lambda entry: (entry.work, entry.title.casefold().lstrip("$\\(\"'`"), entry))
