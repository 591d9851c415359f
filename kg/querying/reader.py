"""Asking a graph, in a folder or behind a SPARQL endpoint."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

import pyoxigraph as ox

from extractors.errors import ChoiceError, MathkgError, UnknownTermError
from kg.model.terms import TermRecord, from_facts, qualified
from kg.model.vocabulary import FORMAT_VERSION, Iris, is_iri
from kg.querying.glossary import GlossaryEntry, glossary_entry
from kg.querying.parameters import Bindings, Value, as_iri, bound_to, checked, find_query, to_node
from kg.store.embedded import EmbeddedStore
from kg.store.listing import saved_listing
from kg.store.own_names import needs_own_prefix, own_iri, with_own_prefix
from kg.store.results import TRIPLE, Node, Result, Store
from kg.store.sparql import Query, shipped

Selection = Literal["accepted", "key", "flagged", "all"]


class Reader:
    def __init__(self, store: Store) -> None:
        self.store = store

    def terms(
        self, which: Selection = "accepted", *, extractor: str | None = None, min_connectivity: float = 0
    ) -> list[TermRecord]:
        """The concepts, the key terms among them, the flagged terms, or concepts and flagged terms; best first.

        `extractor` names another extractor of the build, or an imported list, to list in place of the first.
        """
        if which not in ("accepted", "key", "flagged", "all"):
            raise MathkgError(f"Unknown selection {which!r}. Choose accepted, key, flagged or all.")
        check_connectivity(min_connectivity)
        records = self._concepts() if extractor in (None, "") else self._extracted(str(extractor))
        if which != "all":
            records = [term for term in records if term.flagged == (which == "flagged")]
        if which == "key":
            if extractor and not any(term.key for term in records):
                raise MathkgError(f"{extractor} marks no key terms. List all of its terms instead.")
            records = sorted((term for term in records if term.key), key=lambda term: -(term.key_score or 0))
        return [term for term in records if term.connectivity is None or term.connectivity >= min_connectivity]

    def entry(self, term: str) -> GlossaryEntry:
        """All that the graph knows of a term, given in any spelling or by IRI. Raises UnknownTermError.

        Of a name with several senses this is the commonest. "ideal (lattice)" names another.
        """
        return glossary_entry(partial(self.ask, term=next(iter(self.find_terms(term)))))

    def entries(self, term: str) -> list[GlossaryEntry]:
        """The entry of each thing that a name may mean, the commonest first."""
        return [glossary_entry(partial(self.ask, term=node)) for node in self.find_terms(term)]

    def query(
        self, query: str | Path | Query, /, bind: Bindings | None = None, **values: Value | list[Value]
    ) -> Result:
        """Run a shipped query, a file or SPARQL text, with variables bound to RDF terms; a list binds several.

        A declared `term` is given in any spelling, a `document` by its URL, id or title, and an `author` by name.
        """
        query = query if isinstance(query, Query) else find_query(query)
        result = self._for_each_sense(query, bind := self._understood(query, {**(bind or {}), **values}))
        if query.name == "implies":
            from kg.querying.implying import explained

            term, other = (
                [node for value in bind[name] for node in self._nodes(value, name, query)] for name in ("term", "other")
            )
            result = explained(result, is_one_concept=term == other)
        return replace(result, notice=notice) if (notice := self.notice(query, bind)) else result

    def _for_each_sense(self, query: Query, bind: Bindings) -> Result:
        """Where a term has several senses, each gets its own rows, and a last column says whose they are."""
        given = bind.get("term")
        name = given[0] if isinstance(given, list) and len(given) == 1 else given
        senses = self._named(name, "term", query) if name is not None and not isinstance(name, list) else {}
        if len(senses) < 2:
            return self.store.run(self.prepare(query, {**bind, "term": list(senses)} if senses else bind))
        results = {sense: self.store.run(self.prepare(query, {**bind, "term": node})) for node, sense in senses.items()}
        first = next(iter(results.values()))
        if first.boolean is not None or list(first.variables) == TRIPLE:
            return self.store.run(self.prepare(query, bind))
        rows = [(*row, ox.Literal(sense)) for sense, result in results.items() for row in result.rows]
        return Result([*first.variables, "sense"], rows)

    def notice(self, query: Query, bind: Bindings) -> str:
        """Who an author's name matched, and what the answer lacks because the graph is of an older format."""
        said = [self.lacks(*need) for need in query.needs]
        if names := _authors_named(query, bind):
            from kg.querying.people import authors_in, who_matched

            said[:0] = [who_matched(name, authors_in(self.ask)) for name in names]
        return " ".join(filter(None, said))

    def lacks(self, what: str, since: int = 2) -> str:
        """A sentence for the user if the graph is older than the format that brought `what`, and otherwise nothing."""
        if self.format >= since:
            return ""
        return f"This graph is of format {self.format}, which has no {what}. A rebuild with `mathkg build` gives that."

    @property
    def format(self) -> int:
        """The version of the graph's format. The first did not state it."""
        return next((row["format"] or 1 for row in self.ask("internal/scheme")), FORMAT_VERSION)

    def prepare(self, query: str | Path | Query, bind: Bindings) -> str:
        """The SPARQL text that `query` would run."""
        query = query if isinstance(query, Query) else find_query(query)
        nodes = {
            name: [node for value in values for node in self._nodes(value, name, query)]
            for name, values in self._understood(query, bind).items()
        }
        if names := _authors_named(query, bind):
            from kg.querying.people import authors_in, matching

            found = [author.node for name in names for author in matching(name, authors_in(self.ask))]
            # A name that matches nobody stays as text, which no document has.
            nodes["author"] = [*found, *(node for node in nodes["author"] if isinstance(node, ox.NamedNode))] or nodes[
                "author"
            ]
        sparql = query.bound(nodes)
        for name, default in query.parameters.items():
            if default is None and name not in nodes and query.name:
                raise MathkgError(f"The query {query.name} needs a value for {name}. Add: --bind {name}=…")
        return with_own_prefix(sparql, self.iris.base) if needs_own_prefix(sparql) else sparql

    def ask(self, name: str, /, **nodes: Node) -> Result:
        """Run one of mathkg's own queries, by its path under `queries/`."""
        return self.store.run(shipped(name).bound({variable: [node] for variable, node in nodes.items()}))

    @property
    def embedded(self) -> EmbeddedStore:
        if not isinstance(self.store, EmbeddedStore):
            raise MathkgError("This needs a graph folder, not an endpoint.")
        return self.store

    @property
    def iris(self) -> Iris:
        return Iris(self._scheme()["base"])

    def find_terms(self, name: str) -> dict[ox.NamedNode, str]:
        """The terms that a name may mean, the commonest first, each with the name that picks it out alone."""
        from kg.querying.lookup import look_up

        if not (rows := look_up(name, self.iris, self.ask)):
            raise UnknownTermError(f"The graph has no term {name!r}. `mathkg show` says why.", name)
        return {ox.NamedNode(row["concept"]): qualified(row["label"], row["qualifier"]) for row in rows}

    def suggestions(self, phrase: str) -> str:
        """A sentence to add to a message, with the labels that are spelt nearly like `phrase`, if there are any."""
        from difflib import get_close_matches

        close = get_close_matches(phrase, [term.label for term in self.terms("all")], cutoff=0.75)
        return f" Did you mean: {', '.join(close)}?" if close else ""

    def find_document(self, name: str) -> ox.NamedNode:
        """By URL or id, or else by its title or a part that only one title has."""
        if (node := as_iri(name)) and self.ask("internal/document-exists", document=node):
            return node
        documents, wanted = list(self.ask("internal/documents")), name.casefold()
        matches = (
            [row for row in documents if row["id"] == name]
            or [row for row in documents if wanted == (row["title"] or "").casefold()]
            or [row for row in documents if wanted in (row["title"] or "").casefold()]
        )
        if len(matches) != 1:
            ids = ", ".join(row["id"] for row in (matches or documents)[:3])
            raise MathkgError(f"{len(matches) or 'No'} documents match {name!r}. Give a title or an id, such as {ids}.")
        return ox.NamedNode(matches[0]["document"])

    def _named(self, value: Value, name: str, query: Query) -> dict[ox.NamedNode, str]:
        """The terms that a value means, if it stands where a term does."""
        is_term = (name == "term" and query.has_subject(name)) or (
            name in ("term", "other") and name in query.parameters
        )
        if type(value) is not str or not is_term:
            return {}
        try:
            return self.find_terms(value)
        except UnknownTermError:
            if "dcterms:subject" in query.text and (keyword := self._keyword(value)):
                return {keyword: value}
            raise UnknownTermError(f"The graph has no term {value!r}.{self.suggestions(value)}", value) from None

    def _nodes(self, value: Value, name: str, query: Query) -> list[Node]:
        if terms := self._named(value, name, query):
            return list(terms)
        if type(value) is str and name == "document" and (name in query.parameters or query.has_subject(name)):
            return [self.find_document(value)]
        if type(value) is str and name == "block" and name in query.parameters:
            from kg.querying.blocks import find_block

            return [find_block(value, self.iris, self.ask)]
        return [to_node(value, name, query)]

    def _keyword(self, name: str) -> ox.NamedNode | None:
        """The term of a keyword that is in no text."""
        from extractors.identity import term_key

        node = ox.NamedNode(self.iris.term(term_key(name)))
        return node if self.ask("internal/keyword-exists", term=node) else None

    def _understood(self, query: Query, bind: Bindings) -> dict[str, list[Value]]:
        """The values checked, with `:monad` as its IRI, and an adjective with its noun."""

        def resolved(value: Value) -> Value:
            iri = own_iri(value, self.iris.base) if type(value) is str and value.startswith(":") else None
            return f"<{iri}>" if iri and is_iri(iri) else value

        values = {name: list(map(resolved, own)) for name, own in checked(query, bind, self.ask).items()}
        match values if query.name == "implies" else None:
            case {"term": [str(term)], "other": [str(other)]}:
                from kg.querying.implying import with_its_noun

                values["other"] = [with_its_noun(other, term, self.iris, self.ask)]
        return values

    def _scheme(self) -> dict[str, Any]:
        for row in self.ask("internal/scheme"):
            return row
        raise MathkgError("The store holds no mathkg graph. Put one there with `mathkg load`, or name it by --graph.")

    def _concepts(self) -> list[TermRecord]:
        def by_query() -> list[TermRecord]:
            return from_facts(self.ask("internal/scored-terms"))

        local = isinstance(self.store, EmbeddedStore)
        return saved_listing(self.embedded.edition.index, by_query) if local else by_query()

    def _extracted(self, extractor: str) -> list[TermRecord]:
        if extractor == self._scheme()["extractor"]:
            return self._concepts()
        if extractor not in (runs := [row["name"] for row in self.ask("internal/runs")]):
            raise ChoiceError(
                f"The graph was not built with {extractor!r}. It has: {', '.join(runs)}.", extractor, runs
            )
        return from_facts(self.ask("internal/extracted-terms", extractor=ox.Literal(extractor)))


def _authors_named(query: Query, bind: Bindings) -> list[str]:
    """The names that were given where a query asks for a person."""
    values = bound_to("author", bind) if "mk:author ?author" in query.text else []
    return [value.strip('"') for value in values if type(value) is str and not as_iri(value)]


def check_connectivity(least: object) -> None:
    if not isinstance(least, int | float) or not 0 <= least <= 1:
        raise MathkgError(f"min_connectivity must be a number from 0 to 1, not {least!r}.")
