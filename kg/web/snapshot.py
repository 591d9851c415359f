"""What the explorer keeps in memory of one edition of the graph, so that no page has to scan the store."""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, lru_cache, partial, wraps
from typing import Any, NamedTuple, TypeVar

from pyoxigraph import NamedNode

from extractors.identity import term_key
from kg.model.terms import TermRecord
from kg.model.vocabulary import FORMAT_VERSION, expand
from kg.querying.absence import Corpus
from kg.querying.glossary import GlossaryEntry, glossary_entry
from kg.querying.meanings import Names, own_key
from kg.querying.reader import Reader
from kg.store.results import Result
from kg.store.sparql import shipped
from kg.web.library import Library
from kg.web.search import SearchIndex, folded, initial

# The commonest concepts gather kinds and neighbours as a corpus grows, so their entries are made beforehand.
HUBS = 20
_Function = TypeVar("_Function", bound=Callable[..., Any])


class Topic(NamedTuple):
    """`members` are the most characteristic first."""

    iri: str
    label: str
    papers: int
    members: list[TermRecord]

    @property
    def size(self) -> int:
        """A graph of format 1 gives its topics no papers."""
        return self.papers or len(self.members)


class Spread(NamedTuple):
    """How many sentences mention a term, and the documents that mention it or have it as a keyword."""

    sentences: int
    documents: frozenset[str]


class Hierarchy(NamedTuple):
    """By IRI, the commonest first."""

    broader: dict[str, list[TermRecord]]
    narrower: dict[str, list[TermRecord]]
    instances: dict[str, list[TermRecord]]


class Snapshot:
    def __init__(self, graph: Reader) -> None:
        self.graph, self.digest, self.iris = graph, graph.embedded.edition.digest, graph.iris
        self.ranked = sorted(graph.terms("all"), key=lambda term: (term.flagged, -term.documents, -term.frequency))
        self.terms = {term.iri: term for term in self.ranked}
        self.concepts = [term for term in self.ranked if not term.flagged]
        self.flagged = sorted(self.ranked[len(self.concepts) :], key=lambda term: (-term.frequency, term.label))
        self.key_terms = sorted((term for term in self.concepts if term.key), key=lambda term: -(term.key_score or 0))
        self.names = Names.of(self.ranked, self.iris)
        self._keys: dict[str, frozenset[str]] = {}
        self.term_index = SearchIndex((term.label, *self.keys(term), *term.adjectives) for term in self.ranked)
        self.library, self.hierarchy = Library(graph), self._hierarchy()
        self.caches: dict[object, Callable[..., Any]] = {}
        self.corpus = Corpus(graph)
        self.is_older = graph.format < FORMAT_VERSION
        self._hubs: dict[str, tuple[GlossaryEntry, Spread]] = {}
        self._hubs = {term.iri: (self.entry(term.iri), self.spread(term.iri)) for term in self.concepts[:HUBS]}

    def entry(self, iri: str) -> GlossaryEntry:
        if iri in self._hubs:
            return self._hubs[iri][0]
        return glossary_entry(lambda name: self.graph.ask(name, term=NamedNode(iri)))

    def spread(self, iri: str) -> Spread:
        if iri in self._hubs:
            return self._hubs[iri][1]
        rows: Any = self.ask("term-spread", "term", [iri]).rows
        return Spread(sum(int(n.value) for _, n in rows if n), frozenset(each.value for each, _ in rows if each))

    def keys(self, term: TermRecord) -> frozenset[str]:
        """The term's own key, and those of its abbreviations and other names."""
        if term.iri not in self._keys:
            self._keys[term.iri] = frozenset({own_key(term, self.iris), *map(term_key, term.variants)})
        return self._keys[term.iri]

    def lacks(self, what: str) -> str:
        return self.graph.lacks(what) if self.is_older else ""

    def ask(self, name: str, variable: str, iris: Iterable[str]) -> Result:
        """One of the explorer's queries, or another by its path, about several nodes at once."""
        query, nodes = shipped(name if "/" in name else f"web/{name}"), list(map(NamedNode, iris))
        return self.graph.store.run(query.bound({variable: nodes})) if nodes else Result()

    def known(self, iris: Iterable[str]) -> list[TermRecord]:
        """A rebuild in mid-request may name terms that this edition lacks."""
        return [self.terms[iri] for iri in iris if iri in self.terms]

    @cached_property
    def defined(self) -> frozenset[str]:
        return frozenset(row["term"] for row in self.graph.ask("web/defined"))

    @cached_property
    def alphabetical(self) -> list[TermRecord]:
        return sorted(self.concepts, key=lambda term: (initial(term.label), folded(term.name), term.iri))

    @cached_property
    def having(self) -> dict[str, list[TermRecord]]:
        """The concepts that have a definition, and each kind of link."""
        fields = ("definition", "nlab", "wikidata")
        return {field: [term for term in self.concepts if getattr(term, field)] for field in fields}

    @cached_property
    def topics(self) -> dict[str, Topic]:
        """By IRI, largest first."""
        found = {
            row["community"]: Topic(row["community"], row["label"], row["papers"], [])
            for row in self.graph.query("communities")
        }
        homes = {row["concept"]: row for row in self.graph.ask("web/community-members")}
        members = (term for term in self.concepts if term.iri in homes)
        for term in sorted(members, key=lambda term: homes[term.iri]["rank"] or 0):
            if topic := found.get(homes[term.iri]["community"]):
                topic.members.append(term)
        return found

    def _hierarchy(self) -> Hierarchy:
        found, broader = Hierarchy({}, {}, {}), expand("skos:broader")
        rows: Any = self.graph.ask("web/hierarchy").rows
        for name, *ends in rows:
            if len(terms := self.known(end.value for end in ends)) == 2:
                below, above = terms
                (found.narrower if name.value == broader else found.instances).setdefault(above.iri, []).append(below)
                if name.value == broader:
                    found.broader.setdefault(below.iri, []).append(above)
        for terms in (terms for relation in found for terms in relation.values()):
            terms.sort(key=lambda term: (-term.frequency, term.iri))
        return found


def remembered(most: int = 1) -> Callable[[_Function], _Function]:
    """An LRU cache for a function whose first argument is a snapshot. It ends with that, and so keeps no old one."""

    def decorate(function: Any) -> Any:
        @wraps(function)
        def cached(snapshot: Snapshot, *arguments: Hashable) -> Any:
            if function not in snapshot.caches:
                snapshot.caches[function] = lru_cache(most)(partial(function, snapshot))
            return snapshot.caches[function](*arguments)

        return cached

    return decorate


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
