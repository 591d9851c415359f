"""A graph's documents, the works that they are parts of, and the people who wrote them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from kg.knowledge.people import parse
from kg.model.vocabulary import expand
from kg.querying.people import authors_in
from kg.querying.reader import Reader
from kg.web.search import SearchIndex


class Listing(NamedTuple):
    """A document as a list shows it. `work` is the IRI of its work, if that is more than a plain text."""

    iri: str
    title: str
    authors: list[str]
    date: str
    work: str
    position: int
    number: str


class Work(NamedTuple):
    iri: str
    title: str
    parts: list[Listing]


class Section(NamedTuple):
    """A line of a work's contents. `depth` counts the sections above it."""

    iri: str
    number: str
    title: str
    depth: int
    document: str
    is_title: bool


class Person(NamedTuple):
    """`id` is an IRI or, in a graph of format 1, a spelling. A work counts once among the `papers`, newest first."""

    id: str
    name: str
    spellings: tuple[str, ...]
    papers: list[Listing]


class Library:
    def __init__(self, graph: Reader) -> None:
        self._graph, listings = graph, sorted(_listings(graph), key=lambda each: (each.position, each.iri))
        self.documents = {listing.iri: listing for listing in listings}
        titles = {row["work"]: row["title"] for row in graph.ask("web/works")}
        self.works: dict[str, Work] = {}
        for listing in (each for each in listings if each.work):
            work = self.works.setdefault(listing.work, Work(listing.work, titles.get(listing.work, listing.title), []))
            work.parts.append(listing)
        # Each work once, by its first document.
        self.shelf = sorted({self.first(each).iri: self.first(each) for each in listings}.values(), key=_by_title)
        self.people, self.person_of = self._people()
        self.years = Counter(listing.date[:4] for listing in listings if listing.date[:4].isdecimal())
        self.searched = [*self.shelf, *(each for each in listings if self.first(each) is not each)]
        self.document_index = SearchIndex(
            (each.title, *(each.authors if self.first(each) is each else ())) for each in self.searched
        )
        self.prolific = sorted(self.people.values(), key=lambda person: -len(person.papers))
        self.people_index = SearchIndex(person.spellings for person in self.prolific)

    def first(self, listing: Listing) -> Listing:
        """The document that stands for its whole work."""
        return self.parts(listing)[0]

    def parts(self, listing: Listing) -> list[Listing]:
        """All the documents of its work, in order."""
        return self.works[listing.work].parts if listing.work else [listing]

    def book(self, listing: Listing) -> Work | None:
        """Its work, if that has other documents."""
        return work if (work := self.works.get(listing.work)) and len(work.parts) > 1 else None

    def wholes(self, documents: Iterable[str]) -> dict[str, Listing]:
        firsts = (self.first(self.documents[iri]) for iri in documents if iri in self.documents)
        return {first.iri: first for first in firsts}

    def authors(self, papers: Iterable[Listing]) -> list[tuple[Person, int]]:
        """Who wrote how many of some papers, the most first."""
        written = Counter(person for paper in papers for person in {self.person_of.get(n) for n in paper.authors})
        found = [(self.people[person], count) for person, count in written.items() if person]
        return sorted(found, key=lambda pair: (-pair[1], pair[0].id))

    def contents(self, work: Work) -> list[Section]:
        """In a long work without sections, its documents stand for them."""
        plain = (Section(part.iri, part.number, part.title, 0, part.iri, True) for part in work.parts)
        return self._sections.get(work.iri) or (list(plain) if work.parts[1:] else [])

    @cached_property
    def _sections(self) -> dict[str, list[Section]]:
        rows = [row for row in self._graph.ask("web/sections") if row["document"] in self.documents]
        rows.sort(key=lambda row: (self.documents[row["document"]].position, row["position"], row["section"]))
        depths: dict[str, int] = {}
        found = defaultdict(list)
        for row in rows:
            depth = depths[row["section"]] = depths.get(row["within"], -1) + 1
            about = row["section"], row["number"] or "", row["title"], depth, row["document"], not row["position"]
            found[self.documents[row["document"]].work].append(Section(*about))
        return found

    def _people(self) -> tuple[dict[str, Person], dict[str, str]]:
        """By id in the order of their surnames, and the id for each spelling."""
        authors = sorted(authors_in(self._graph.ask), key=lambda author: (parse(author.name).family, author.name))
        people = {each.node.value: Person(each.node.value, each.name, each.spellings, []) for each in authors}
        person_of = {spelling: person.id for person in people.values() for spelling in person.spellings}
        for paper in sorted(self.shelf, key=lambda paper: paper.date, reverse=True):
            for person in dict.fromkeys(person_of[name] for name in paper.authors if name in person_of):
                people[person].papers.append(paper)
        return people, person_of


def _by_title(listing: Listing) -> tuple[str, str]:
    return listing.title.casefold().lstrip("$\\(\"'`"), listing.iri


def _listings(graph: Reader) -> Iterator[Listing]:
    facts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    rows: Any = graph.ask("web/document-facts").rows
    for document, name, value in rows:
        facts[document.value][name.value].append(value.value)
    names = "dcterms:title dcterms:identifier dcterms:date dcterms:isPartOf mk:position mk:number mk:byline"
    properties, creator = list(map(expand, names.split())), expand("dcterms:creator")
    for iri, own in facts.items():
        title, identifier, date, work, position, number, byline = (min(own[each], default="") for each in properties)
        authors = byline.split("; ") if byline else sorted(own[creator])
        yield Listing(iri, title or identifier or iri, authors, date, work, int(position or 0), number)
