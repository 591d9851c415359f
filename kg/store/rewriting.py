"""Rewriting a user's query for a remote store: its missing prefixes, its pages, the rows behind a CONSTRUCT."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyoxigraph as ox

from extractors.errors import MathkgError
from kg.model.vocabulary import PREFIXES
from kg.store.results import Node, Result
from kg.store.sparql import skeleton

NO_UPDATES = "mathkg runs no updates. The query must be a SELECT, ASK, CONSTRUCT or DESCRIBE."
_PLACEHOLDER = "urn:mathkg:variable:"


def _keyword(pattern: str) -> re.Pattern[str]:
    """The keyword, and not a variable or a prefixed name that is spelt like it."""
    return re.compile(rf"(?<![\w?$:@-])(?:{pattern})(?![\w:-])", re.IGNORECASE)


_FORM = _keyword("SELECT|ASK|CONSTRUCT|DESCRIBE|(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)")
_OWN_DATASET = _keyword("FROM|GRAPH")
_FROM = _keyword(r"FROM(?:\s+NAMED)?")
_SOURCE = re.compile(r"\s*(?:<[^>]*>|[^\s{]+)")
_ORDER = _keyword(r"ORDER\s+BY")
_SLICE = _keyword(r"(LIMIT|OFFSET)\s+(\d+)")
_VALUES = _keyword("VALUES")


def form_of(sparql: str) -> str:
    """SELECT, ASK, CONSTRUCT or DESCRIBE. Anything else is refused, since some stores run an update sent as a query."""
    return _form(sparql)[0].upper()


def is_update(sparql: str) -> bool:
    return bool((found := _FORM.search(skeleton(sparql))) and found[1])


def names_its_graphs(sparql: str) -> bool:
    return bool(_OWN_DATASET.search(skeleton(sparql)))


def undeclared_prefixes(sparql: str) -> set[str]:
    bare, start = skeleton(sparql), _form(sparql).start()
    return set(re.findall(r"(?<![\w-])([a-z]+):", bare[start:])) - set(re.findall(r"([\w.-]+):", bare[:start]))


def with_prefixes(sparql: str) -> str:
    """Declare those of mathkg's prefixes that the query uses and lacks. Line numbers stay as they were."""
    start, missing = _form(sparql).start(), undeclared_prefixes(sparql)
    added = "".join(f"PREFIX {name}: <{iri}> " for name, iri in PREFIXES.items() if name in missing)
    return sparql[:start] + added + sparql[start:]


@dataclass(frozen=True, slots=True)
class Select:
    """A SELECT query, cut where paging must change it."""

    prologue: str
    dataset: str
    body: str  # from SELECT to the end of any ORDER BY, without the FROM clauses
    values: str
    ordered: bool
    offset: int
    limit: int | None

    @classmethod
    def parse(cls, sparql: str) -> "Select":
        outline, start = _outline(sparql), _form(sparql).start()
        end = found.start() if (found := _VALUES.search(outline)) else len(sparql)
        slices = list(_SLICE.finditer(outline))
        bounds = {clause[1].upper(): int(clause[2]) for clause in slices}
        body, sources = sparql[: slices[0].start() if slices else end], []
        for clause in reversed(list(_FROM.finditer(outline))):
            stop = source.end() if (source := _SOURCE.match(sparql, clause.end())) else clause.end()
            sources.append(sparql[clause.start() : stop])
            body = body[: clause.start()] + body[stop:]
        ordered, offset, limit = bool(_ORDER.search(outline)), bounds.get("OFFSET", 0), bounds.get("LIMIT")
        return cls(sparql[:start], " ".join(sources), body[start:], sparql[end:], ordered, offset, limit)

    def page(self, variables: Sequence[str], offset: int, limit: int) -> str:
        """Some rows, in an order that `variables` make total, so that pages neither overlap nor leave gaps.

        The sorting is done in a subquery because Virtuoso will not sort past its row cap under a LIMIT.
        """
        ties = " ".join(f"?{name}" for name in variables)
        order = ties if self.ordered or not ties else f"ORDER BY {ties}"
        inner = f"{self.body}\n{order}\n{self.values}\n"
        return f"{self.prologue}SELECT * {self.dataset} WHERE {{ {{ {inner} }} }} LIMIT {limit} OFFSET {offset}"


@dataclass(frozen=True, slots=True)
class Construct:
    """A CONSTRUCT query as a SELECT and a template.

    A cap on a CONSTRUCT's rows leaves no trace in its triples, so the rows are fetched and the template filled here.
    """

    select: str
    template: Sequence[ox.Triple]

    @classmethod
    def parse(cls, sparql: str) -> "Construct":
        outline, form = _outline(sparql), _form(sparql)
        start, end = outline.find("{"), outline.find("}") + 1
        prologue, template = sparql[: form.start()], sparql[start:end]
        is_short_form = bool(outline[form.end() : start].strip())
        names = sorted(set(re.findall(r"[?$](\w+)", skeleton(template))))
        variables = " ".join(f"?{name}" for name in names)
        select = f"{prologue}SELECT {variables or '*'} {sparql[form.end() if is_short_form else end :]}"
        placeholders = " ".join(f"VALUES ?{name} {{ <{_PLACEHOLDER}{name}> }}" for name in names)
        try:
            triples = ox.Store().query(f"{prologue}CONSTRUCT {template} WHERE {{ {placeholders} }}")
        except SyntaxError as error:
            raise MathkgError("The query is not valid SPARQL: its CONSTRUCT template cannot be read.") from error
        assert isinstance(triples, ox.QueryTriples)
        return cls(select, list(triples))

    def triples(self, answer: Result) -> Iterator[tuple[Node, ...]]:
        """As SPARQL has it: new blank nodes for each row, and no triple that is incomplete or not RDF."""
        template = [tuple(triple) for triple in self.template]
        blanks = {node for triple in template for node in triple if isinstance(node, ox.BlankNode)}
        placeholders = [ox.NamedNode(_PLACEHOLDER + name) for name in answer.variables]
        for row in answer.rows:
            filling = dict(zip(placeholders, row, strict=True)) | {blank: ox.BlankNode() for blank in blanks}
            for triple in template:
                subject, predicate, value = (filling.get(node, node) for node in triple)
                if isinstance(subject, ox.NamedNode | ox.BlankNode) and isinstance(predicate, ox.NamedNode) and value:
                    yield subject, predicate, value


def _form(sparql: str) -> re.Match[str]:
    found = _FORM.search(skeleton(sparql))
    if found and found[1]:
        raise MathkgError(NO_UPDATES)
    if not found:
        raise MathkgError("The query is not valid SPARQL: it must be a SELECT, ASK, CONSTRUCT or DESCRIBE.")
    return found


def _outline(sparql: str) -> str:
    """The skeleton with all that stands inside brackets blanked too."""
    kept, depth = [], 0
    for character in skeleton(sparql):
        depth -= character in ")}"
        kept.append(" " if depth else character)
        depth += character in "({"
    return "".join(kept)
